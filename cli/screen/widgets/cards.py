"""Draws one card, in any of four sizes."""

from enum import Enum, auto
from typing import NamedTuple

from cli.screen.widgets.canvas import Canvas
from engine import Card, Joker
from engine.cards import COLOUR_LETTERS

_SHAPES = "●■▲+"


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
    TENTATIVE = auto()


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
    inner, rows = size.width - 1, _face(card, size, letters)
    x += 1
    if size in (COMPACT, MEDIUM):
        style = f"card.{colour}" if look is Look.SOLID else f"ink.{colour},tentative"
        canvas.put(x, y + size.middle, rows[0], style)
        if size is MEDIUM and look is Look.SOLID:
            canvas.put(x, y, "▄" * inner, f"edge.{colour}")
        return
    if look is Look.SOLID:
        style, edge = f"card.{colour}", f"edge.{colour}"
        top, bottom = "▄" * inner, "▀" * inner
    else:
        style = edge = f"ink.{colour}"
        top, bottom = f"╭{'─' * (inner - 2)}╮", f"╰{'─' * (inner - 2)}╯"
    if look is Look.TENTATIVE or canvas.frame.terminal.ascii:
        rows = [f"│{row[1:-1]}│" for row in rows]
    canvas.put(x, y, top, edge)
    for down, row in enumerate(rows, 1):
        canvas.put(x, y + down, row, style)
    canvas.put(x, y + size.height - 1, bottom, edge)


def hides_star(card: Card, size: Size, *, letters: bool) -> bool:
    """A declared joker with a colour letter has no room on it for its star."""
    return (
        letters and isinstance(card, Joker) and card.face is not None and size in (COMPACT, LARGE)
    )


def _face(card: Card, size: Size, letters: bool) -> list[str]:
    face, inner = card.face, size.width - 1
    if face is None:
        rows = ["*     *", "*", "*     *"] if size is HUGE else ["*"]
        return [row.center(inner) for row in rows]
    shape, star = _SHAPES[face.shape], "*" if isinstance(card, Joker) else " "
    letter = COLOUR_LETTERS[face.colour] if letters else " "
    if size is HUGE:
        pips = " ".join(shape * face.number)
        rows = [f"{face.number}     {letter}", pips, f"{star}     {face.number}"]
    elif size is MEDIUM and letters:
        rows = [f"{letter}{shape}{face.number}{star}"]
    elif size is LARGE and not (letters or isinstance(card, Joker)):
        rows = [f"{shape} {face.number}"]
    else:  # never with the shape at the edge, where a white one would melt into a light screen
        rows = [f"{letter if letters else star}{shape}{face.number}"]
    return [row.center(inner) for row in rows]
