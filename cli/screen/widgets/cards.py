"""Draws a card in any of four sizes, or a row of small ones."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from cli.screen.widgets.canvas import Canvas
from cli.terminal.symbols import IN_ASCII
from engine import Card, Joker
from engine.cards import COLOUR_LETTERS

_SHAPES = "●■▲✘"
"""Not a plus for the cross, which would read as points."""


class Size(NamedTuple):
    """The room that a card takes, with the empty column on its left."""

    width: int
    height: int

    @property
    def middle(self) -> int:
        return self.height // 2


COMPACT, MEDIUM, LARGE, HUGE = SIZES = (Size(4, 1), Size(5, 2), Size(6, 3), Size(10, 5))


class Look(Enum):
    SOLID = auto()
    DARKER = auto()
    """For every other row of compact cards, which have no gap between rows to part them."""
    TENTATIVE = auto()

    @staticmethod
    def in_row(row: int) -> "Look":
        return Look.DARKER if row % 2 else Look.SOLID


def draw_card(
    canvas: Canvas,
    x: int,
    y: int,
    card: Card,
    size: Size,
    *,
    letters: bool,
    look: Look = Look.SOLID,
) -> None:
    colour = card.face.colour.name.lower() if card.face else "joker"
    inner, rows, is_solid = size.width - 1, _face(card, size, letters), look is not Look.TENTATIVE
    x += 1
    if size in (COMPACT, MEDIUM) and not is_solid:
        canvas.put(x, y + size.middle, rows[0].strip("▐▌").center(inner), f"ink.{colour},tentative")
    elif size is COMPACT:
        shade = "dark" if look is Look.DARKER else "light"
        for place, letter in enumerate(rows[0]):
            canvas.put(x + place, y, letter, f"{shade}{'-edge' * (letter in '▐▌')}.{colour}")
    elif size is MEDIUM:
        canvas.put(x, y, "▄" * inner, f"edge.{colour}")
        canvas.put(x, y + 1, rows[0], f"card.{colour}")
    else:
        style, edge = (f"card.{colour}", f"edge.{colour}") if is_solid else (f"ink.{colour}",) * 2
        top, bottom = "▄" * inner, "▀" * inner
        if not is_solid or canvas.frame.symbols is IN_ASCII:
            star = "*" if rows[0].endswith("*") else "─"
            top, bottom = f"╭{star:─^{inner - 2}}╮", f"╰{'─' * (inner - 2)}╯"
            rows = [f"│{row[1:-1]}│" for row in rows]
        canvas.put(x, y, top, edge)
        for down, row in enumerate(rows, 1):
            canvas.put(x, y + down, row, style)
        canvas.put(x, y + size.height - 1, bottom, edge)


def draw_row(canvas: Canvas, x: int, y: int, cards: Iterable[Card], *, letters: bool) -> int:
    """Returns the column after the last."""
    for card in cards:
        draw_card(canvas, x, y, card, COMPACT, letters=letters, look=Look.in_row(canvas.top + y))
        x += COMPACT.width + is_wider(card, letters=letters)
    return x + 1


def is_wider(card: Card, *, letters: bool) -> bool:
    """As a compact card, a declared joker with a colour letter takes a column more for its star."""
    return letters and isinstance(card, Joker) and card.face is not None


def _face(card: Card, size: Size, letters: bool) -> list[str]:
    face, inner = card.face, size.width - 1
    if face is None:
        if size is COMPACT and not letters:
            return ["▐**▌"]
        rows = ["*     *", "*", "*     *"] if size is HUGE else ["**" if size is MEDIUM else "*"]
        return [row.center(inner) for row in rows]
    shape, star = _SHAPES[face.shape], "*" * isinstance(card, Joker)
    letter = COLOUR_LETTERS[face.colour] * letters
    if size is HUGE:
        pips = " ".join(shape * face.number)
        rows = [f"{face.number}     {letter or ' '}", pips, f"{star or ' '}     {face.number}"]
    elif letters:
        return [f"{' ' * (size is LARGE)}{letter}{shape}{face.number}{star}".ljust(inner)]
    elif size is COMPACT:  # half a column on each side centres two characters in a card of three
        return [f"{star or '▐'}{shape}{face.number}▌"]
    elif size is LARGE and not star:
        rows = [f"{shape} {face.number}"]
    else:  # never with the shape at the edge, where a white one would melt into a light screen
        return [f"{star or ' '}{shape}{face.number} ".rjust(inner)]
    return [row.center(inner) for row in rows]
