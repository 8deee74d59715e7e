"""Where the parts of a game go, for any size of terminal. The board's needs come first."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from cli.screen.table.board import largest_size
from cli.screen.widgets.canvas import Canvas, wrapped
from cli.screen.widgets.cards import COMPACT, HUGE, LARGE, Size
from cli.words.text import Text
from engine import Board
from engine.cards import HAND_SIZE

_NARROW = 68
"""Below this many columns there is no side panel, and the commentary goes above the hand."""
_ROOMY = (110, 30)
"""From this size, the hand goes under the side panel, and the board gets the full height."""
_NARROW_COMMENTARY, _ROOMY_COMMENTARY = 4, 7


@dataclass(frozen=True)
class Areas:
    header: Canvas
    board: Canvas
    card_size: Size
    side: Canvas | None
    strip: Canvas | None
    """For the scores, when there is no side panel."""
    hand: Canvas
    hand_size: Size
    commentary: Canvas


def arrange(
    canvas: Canvas, board: Board, comments: Sequence[Text] = (), strip_rows: int = 1
) -> Areas:
    """Draws the frames between them. The commentary grows to hold all of `comments`."""
    width, height = canvas.width, canvas.height
    is_roomy = width >= _ROOMY[0] and height >= _ROOMY[1]
    size = HUGE if height >= 46 and width >= 170 else LARGE if height >= 20 else COMPACT
    hand_width, hand_height = HAND_SIZE * (size.width + 1), size.height + 1
    header = canvas.part(0, 0, height=1)
    fit = partial(largest_size, board)

    def rows_for(columns: int, usual: int) -> int:
        return min(max(usual, len(wrapped(comments, columns))), height // 2)

    if width < _NARROW:
        top, hand_top = 1 + strip_rows, height - hand_height
        foot = hand_top - rows_for(width - 1, _NARROW_COMMENTARY)
        cards = fit(width, hand_top - _NARROW_COMMENTARY - top) or COMPACT
        field, strip = canvas.part(0, top, height=foot - top), canvas.part(1, 1, height=strip_rows)
        commentary = canvas.part(1, foot, height=hand_top - foot)
        return Areas(header, field, cards, None, strip, canvas.part(1, hand_top), size, commentary)

    side_width = max(hand_width + 4, min(width // 4, 44)) if is_roomy else 24
    split, usual_foot = width - side_width - 2, height - max(3, hand_height) - 1
    beside = fit(split, (height if is_roomy else usual_foot) - 1)
    alone = fit(width, usual_foot - 1)
    needs_width = beside is None or (beside is COMPACT and alone not in (None, COMPACT))
    if is_roomy and not needs_width:
        _rule_down(canvas, split, height)
        column = canvas.part(split + 2, 1, side_width - 1)
        hand_top = column.height - hand_height
        foot = hand_top - rows_for(column.width, _ROOMY_COMMENTARY)
        column.put(0, foot - 1, "─" * column.width, "frame")
        side, hand = column.part(0, 0, height=foot - 1), column.part(0, hand_top)
        commentary = column.part(0, foot, height=hand_top - foot)
        return Areas(
            header, canvas.part(0, 1, split), beside or COMPACT, side, None, hand, size, commentary
        )

    foot = height - rows_for(width - hand_width - 3, max(3, hand_height)) - 1
    canvas.put(0, foot, "─" * width, "frame")
    hand, commentary = (
        canvas.part(1, usual_foot + 1, hand_width),
        canvas.part(hand_width + 3, foot + 1),
    )
    if needs_width:
        field, strip = canvas.part(0, 1, height=foot - 1), canvas.part(1, foot, height=1)
        return Areas(header, field, alone or COMPACT, None, strip, hand, size, commentary)
    _rule_down(canvas, split, foot)
    field, side = (
        canvas.part(0, 1, split, foot - 1),
        canvas.part(split + 2, 1, side_width - 1, foot - 1),
    )
    return Areas(header, field, beside or COMPACT, side, None, hand, size, commentary)


def _rule_down(canvas: Canvas, x: int, end: int) -> None:
    for y in range(1, end):
        canvas.put(x, y, "│", "frame")
