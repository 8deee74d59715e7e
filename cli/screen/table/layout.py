"""Where the parts of a game go, for any size of terminal. The board's needs come first."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cli.screen.table.ranking import rows_for_ranking
from cli.screen.table.viewport import Extent
from cli.screen.widgets.canvas import NARROW, Canvas, wrapped
from cli.screen.widgets.cards import COMPACT, HUGE, LARGE, MEDIUM, Size
from cli.words.text import Text
from engine.cards import HAND_SIZE

_ROOMY = Size(110, 30)
"""From this size, the hand goes under the side panel, and the board gets the full height."""
LOW = 20
"""With fewer rows, the hand is small and the commentary gets only those that it must have."""
_NARROW_COMMENTARY, _ROOMY_COMMENTARY = 4, 7
_BESIDE_A_RANKING = 2
"""Rows of the side panel that a ranking must leave."""
_FIRST_TURN = range(-2, 3)
"""With the spare cells, it holds any line through the first card."""


@dataclass(frozen=True, kw_only=True)
class Areas:
    header: Canvas
    board: Canvas
    card_size: Size
    side: Canvas | None = None
    strip: Canvas | None = None
    """For the scores, when there is no side panel."""
    hand: Canvas
    hand_size: Size
    commentary: Canvas


class _Plan(NamedTuple):
    size: Size
    has_side: bool


_PLANS = (
    *(_Plan(size, has_side=True) for size in (HUGE, LARGE, MEDIUM)),
    *(_Plan(size, has_side=False) for size in (HUGE, LARGE, MEDIUM)),
    _Plan(COMPACT, has_side=True),
    _Plan(COMPACT, has_side=False),
)
"""The best first."""


class Layout:
    """Keeps the size of the cards, and the side panel, for as long as the cards fit.

    A board that `grows` gets room for more than the next card when they are chosen anew.
    """

    def __init__(self, *, grows: bool = True) -> None:
        self._grows, self._plan, self._screen = grows, _PLANS[0], (0, 0)

    def arrange(
        self,
        canvas: Canvas,
        extent: Extent,
        comments: Sequence[Text] = (),
        *,
        strip_rows: int = 0,
        has_hand: bool = True,
        ranked: int = 0,
    ) -> Areas:
        """Draws the frames between them. The commentary grows to hold all of `comments`.

        `ranked` is how many players there are, if their scores are shown as a ranking.
        """
        width, height = canvas.width, canvas.height
        size = HUGE if height >= 46 and width >= 170 else LARGE if height >= LOW else COMPACT
        hand = Size(HAND_SIZE * (size.width + 1), size.height + 1) if has_hand else Size(0, 0)

        def rows_for(columns: int, usual: int) -> int:
            return min(max(usual, len(wrapped(comments, columns))), (height + 1) // 2)

        def areas(board: Canvas, hand: Canvas, commentary: Canvas, **panel: Canvas) -> Areas:
            return Areas(
                header=canvas.part(0, 0, height=1),
                board=board,
                card_size=self._plan.size,
                hand=hand,
                hand_size=size,
                commentary=commentary,
                **panel,
            )

        if ranked:
            strip_rows = min(rows_for_ranking(ranked, width), height // 3)
        if width < NARROW:
            top, hand_top = 1 + strip_rows, height - hand.height
            usual = _NARROW_COMMENTARY if height >= LOW else 1
            self._choose(canvas, extent, Size(0, 0), Size(width, hand_top - usual - top))
            foot = hand_top - rows_for(width - 1, usual)
            return areas(
                board=canvas.part(0, top, height=foot - top),
                hand=canvas.part(1, hand_top),
                commentary=canvas.part(1, foot, height=hand_top - foot),
                strip=canvas.part(1, 1, height=strip_rows),
            )

        is_roomy = width >= _ROOMY.width and height >= _ROOMY.height
        side_width = max(hand.width + 4, min(width // 4, 44)) if is_roomy else 24
        split, usual = width - side_width - 2, max(2, hand.height)
        beside = Size(split, height - 1 if is_roomy else height - usual - 2)
        under = strip_rows if ranked else 0
        side_rows = beside.height - is_roomy * (hand.height + _ROOMY_COMMENTARY + 1)
        alone, has_room = Size(width, height - usual - 2 - under), side_rows - _BESIDE_A_RANKING
        self._choose(canvas, extent, beside, alone, has_side=ranked <= has_room or not ranked)
        if is_roomy and self._plan.has_side:
            _rule_down(canvas, split, height)
            column = canvas.part(split + 2, 1, side_width - 1)
            hand_top = column.height - hand.height
            foot = hand_top - rows_for(column.width, _ROOMY_COMMENTARY)
            column.put(0, foot - 1, "─" * column.width, "frame")
            return areas(
                board=canvas.part(0, 1, split),
                hand=column.part(0, hand_top),
                commentary=column.part(0, foot, height=hand_top - foot),
                side=column.part(0, 0, height=foot - 1),
            )

        indent = hand.width + 3 if has_hand else 1
        foot = height - rows_for(width - indent, usual) - 1
        canvas.put(0, foot, "─" * width, "frame")
        below = canvas.part(1, height - usual, hand.width), canvas.part(indent, foot + 1)
        if not self._plan.has_side:
            strip = canvas.part(1, foot - under, height=under or 1)
            return areas(canvas.part(0, 1, height=foot - 1 - under), *below, strip=strip)
        _rule_down(canvas, split, foot)
        side = canvas.part(split + 2, 1, side_width - 1, foot - 1)
        return areas(canvas.part(0, 1, split, foot - 1), *below, side=side)

    def _choose(
        self, canvas: Canvas, extent: Extent, beside: Size, alone: Size, *, has_side: bool = True
    ) -> None:
        def holds(plan: _Plan, cards: Extent, spare: int = 0) -> bool:
            return cards.fits(plan.size, beside if plan.has_side else alone, spare)

        is_resized, self._screen = self._screen != canvas.frame.size, canvas.frame.size
        if holds(self._plan, extent) and not is_resized and (has_side or not self._plan.has_side):
            return
        may_have_side = has_side and (is_resized or self._plan.has_side)  # once gone, it stays away
        least = (_FIRST_TURN, _FIRST_TURN if self._grows else range(3))
        wanted = Extent(*(max(pair, key=len) for pair in zip(extent, least, strict=True)))
        plans = (plan for plan in _PLANS if may_have_side or not plan.has_side)
        spare = 2 if self._grows else 1
        self._plan = next((plan for plan in plans if holds(plan, wanted, spare)), _PLANS[-1])
        if may_have_side and holds(with_side := self._plan._replace(has_side=True), extent):
            self._plan = with_side


def _rule_down(canvas: Canvas, x: int, end: int) -> None:
    for y in range(1, end):
        canvas.put(x, y, "│", "frame")
