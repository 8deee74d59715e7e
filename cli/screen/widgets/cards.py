"""Draws a card in any of four sizes, or a row of small ones."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from cli.screen.widgets.canvas import Canvas
from cli.terminal.symbols import IN_ASCII
from engine import Card, Joker
from engine.cards import COLOUR_LETTERS
from engine.notation import parse_hand

_EMBLEM = parse_hand("Rc1 Gs2 Bt3 Ox4")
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
_ORDER = "¹²³⁴⁵⁶"
"""Raised, so as not to be taken for a card's number. A turn may swap both jokers and lay four."""


def draw_card(
    canvas: Canvas,
    x: int,
    y: int,
    card: Card,
    size: Size,
    *,
    letters: bool,
    below: Card | None = None,
    is_narrow: bool = False,
    is_faint: bool = False,
) -> None:
    """Compact cards touch, so a line parts one from a card `below` that would look like it.

    In a column of one colour, every other card `is_narrow` too, which leaves a notch on the right.
    """
    colour, rows = "faint" if is_faint else _colour(card), _face(card, size, letters)
    if size is COMPACT:
        is_parted = below and (letters or are_alike(card, below))
        style, face = f"card.{colour},parted" if is_parted else f"card.{colour}", rows[0]
        if face.endswith("▌"):
            canvas.put(x + 1, y, face[:-1] if is_narrow else face, f"edge.{colour}")
        canvas.put(x + 1 + face.startswith("▐"), y, face.strip("▐▌"), style)
    elif size is not MEDIUM and canvas.frame.symbols is IN_ASCII:
        _draw_box(canvas, x + 1, y, rows, f"edge.{colour}", f"card.{colour}")
    else:
        canvas.put(x + 1, y, "▄" * (size.width - 1), f"edge.{colour}")
        for down, row in enumerate(rows, 1):
            canvas.put(x + 1, y + down, row, f"card.{colour}")
        if size is not MEDIUM:
            canvas.put(x + 1, y + size.height - 1, "▀" * (size.width - 1), f"edge.{colour}")


def draw_outline(canvas: Canvas, x: int, y: int, card: Card, *, letters: bool) -> None:
    """A large card that is about to leave the hand."""
    style = f"ink.{_colour(card)}"
    _draw_box(canvas, x + 1, y, _face(card, LARGE, letters), style, style)


def draw_frame(
    canvas: Canvas, x: int, y: int, card: Card, size: Size, number: int | None, *, letters: bool
) -> None:
    """On a card, in the colour of the terminal's own text: the plainest that there is."""
    rows, style = _face(card, size, letters), f"framed.{_colour(card)}"
    for down, row in enumerate(rows if letters else (), 0 if size is COMPACT else 1):
        canvas.put(x + 1, y + down, row, f"card.{_colour(card)},hollow")
    if size is COMPACT and letters:
        canvas.put(x + 1 + len(rows[0]), y, _ORDER[number - 1] if number else "•", "order")
        return
    for down, row in enumerate(rows, 0 if size is COMPACT else 1):
        for place, side in ((0, "▌"), (len(row) - 1, "▐")):
            if row[place] in " ▐▌":
                canvas.put(x + 1 + place, y + down, side, style)
    if size is COMPACT:
        canvas.put(x + size.width, y, _ORDER[number - 1] if number else "", "order")
        return
    canvas.put(x + 1, y, f"▛{'▀' * (size.width - 3)}▜", style)
    if size is MEDIUM:
        canvas.put(x + 1, y, _ORDER[number - 1] if number else "", "order")
    else:
        canvas.put(x + size.width // 2, y, str(number or ""), "order")
        canvas.put(x + 1, y + size.height - 1, f"▙{'▄' * (size.width - 3)}▟", style)


def draw_row(
    canvas: Canvas, x: int, y: int, cards: Iterable[Card], *, letters: bool, is_parted: bool = False
) -> int:
    """Returns the column after the last. `is_parted` is for when another row may lie below."""
    for card in cards:
        draw_card(canvas, x, y, card, COMPACT, letters=letters, below=card if is_parted else None)
        x += COMPACT.width + is_wider(card, letters=letters)
    return x + 1


def draw_emblem(canvas: Canvas, *, letters: bool) -> int:
    """A chain, in the middle of the first rows. Returns how many it took."""
    cards = canvas.centred(len(_EMBLEM) * LARGE.width + 1, canvas.height)
    for place, card in enumerate(_EMBLEM):
        draw_card(cards, place * LARGE.width, 0, card, LARGE, letters=letters)
    return LARGE.height


@cache
def _colour(card: Card) -> str:
    return card.face.colour.name.lower() if card.face else "joker"


def _draw_box(canvas: Canvas, x: int, y: int, rows: Sequence[str], edge: str, style: str) -> None:
    inner, star = len(rows[0]) - 2, "*" if "*" in (rows[0][0], rows[0][-1]) else "─"
    canvas.put(x, y, f"╭{star:─^{inner}}╮", edge)
    for down, row in enumerate(rows, 1):
        canvas.put(x, y + down, f"│{row[1:-1]}│", style)
    canvas.put(x, y + len(rows) + 1, f"╰{'─' * inner}╯", edge)


def are_alike(card: Card, other: Card | None) -> bool:
    return other is not None and _colour(card) == _colour(other)


def is_wider(card: Card, *, letters: bool) -> bool:
    """As a compact card, a declared joker with a colour letter takes a column more for its star."""
    return letters and isinstance(card, Joker) and card.face is not None


@cache
def _face(card: Card, size: Size, letters: bool) -> Sequence[str]:
    face, inner = card.face, size.width - 1
    if face is None:
        if size is COMPACT and not letters:
            return ["▐**▌"]
        rows = ["*     *", "*", "*     *"] if size is HUGE else ["**" if size is MEDIUM else "*"]
        return [row.center(inner) for row in rows]
    shape, star = _SHAPES[face.shape], "*" if isinstance(card, Joker) else ""
    letter = COLOUR_LETTERS[face.colour] if letters else ""
    if size is HUGE:
        pips = " ".join(shape * face.number)
        rows = [f"{face.number}     {letter or ' '}", pips, f"{star or ' '}     {face.number}"]
    elif letters:
        return [f"{' ' if size is LARGE else ''}{letter}{shape}{face.number}{star}".ljust(inner)]
    elif size is COMPACT:  # half a column on each side centres two characters in a card of three
        return [f"{star or '▐'}{shape}{face.number}▌"]
    elif size is LARGE and not star:
        rows = [f"{shape} {face.number}"]
    else:  # never with the shape at the edge, where a white one would melt into a light screen
        return [f"{star or ' '}{shape}{face.number} ".rjust(inner)]
    return [row.center(inner) for row in rows]
