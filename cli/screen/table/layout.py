"""Where the parts of a game go, for any size of terminal."""

from dataclasses import dataclass

from cli.screen.widgets.canvas import Canvas
from cli.screen.widgets.cards import COMPACT, HUGE, LARGE, Size
from engine.cards import HAND_SIZE

_NARROW = 68
"""Below this many columns there is no side panel, and the commentary goes above the hand."""


@dataclass(frozen=True)
class Areas:
    header: Canvas
    board: Canvas
    side: Canvas | None
    strip: Canvas | None
    """One row for the scores, when there is no side panel."""
    hand: Canvas
    hand_size: Size
    commentary: Canvas


def arrange(canvas: Canvas) -> Areas:
    width, height = canvas.width, canvas.height
    header = canvas.part(0, 0, height=1)
    size = HUGE if height >= 46 and width >= 110 else LARGE if height >= 20 else COMPACT
    hand_width, hand_height = HAND_SIZE * (size.width + 1), size.height + 1
    if width < _NARROW:
        foot = height - hand_height - 3
        board = canvas.part(0, 2, height=foot - 2)
        hand, commentary = canvas.part(1, foot + 3), canvas.part(1, foot, height=3)
        return Areas(header, board, None, canvas.part(1, 1, height=1), hand, size, commentary)
    foot = height - max(3, hand_height) - 1
    side_width = max(24, min(width // 4 + 2, 44))
    split = width - side_width - 2
    for y in range(1, foot):
        canvas.put(split, y, "│", "frame")
    canvas.put(0, foot, "─" * width, "frame")
    return Areas(
        header,
        canvas.part(0, 1, split, foot - 1),
        canvas.part(split + 2, 1, side_width - 1, foot - 1),
        None,
        canvas.part(1, foot + 1, hand_width),
        size,
        canvas.part(hand_width + 3, foot + 1),
    )
