"""Where the board lies on the screen. It holds still until a card would be out of sight."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from cli.screen.widgets.canvas import Canvas
from cli.screen.widgets.cards import COMPACT, SIZES, Size
from engine import Board, Cell

LABEL = Size(4, 1)
"""The least that an empty cell needs, for its points. So much is kept free around the cards."""


class Extent(NamedTuple):
    """The columns and the rows that hold cards."""

    columns: range
    rows: range

    @staticmethod
    @lru_cache(maxsize=16)
    def of(cells: Board | frozenset[Cell]) -> "Extent":
        return Extent(*(range(min(each), max(each) + 1) for each in zip(*cells, strict=True)))

    def fits(self, size: Size, room: Size, spare: int = 0) -> bool:
        """With so many more cells each way."""
        width, height = room.width - 2 * LABEL.width - 1, room.height - 2 * LABEL.height
        columns, rows = len(self.columns) + spare, len(self.rows) + spare
        return columns * size.width <= width and rows * size.height <= height

    def nearest(self, cell: Cell) -> Cell:
        """To this one, among the cards and the cells around them."""
        pairs = zip(cell, self, strict=True)
        return Cell(*(max(span.start - 1, min(value, span.stop)) for value, span in pairs))


class _Axis:
    """The columns or the rows. Places are the terminal's own, so that no panel can shift them."""

    def __init__(self, margin: int) -> None:
        self._margin, self._origin, self._pitch = margin, 0, 1
        self.window, self._cards = range(0), range(0)
        self.wider: Collection[int] = ()
        """Those that take one place more."""

    def start(self, index: int) -> int:
        return self._origin + index * self._pitch + sum(each < index for each in self.wider)

    def in_sight(self, index: int) -> range:
        """The places of this column or row that are in the window."""
        start, stop = self.start(index), self.start(index + 1)
        return range(max(start, self.window.start), min(stop, self.window.stop))

    def shows(self, index: int, *, is_card: bool) -> bool:
        return len(self.in_sight(index)) >= (self._pitch if is_card else self._margin)

    def centre(self, cards: range, pitch: int) -> None:
        self._cards, self._pitch = cards, pitch
        middle = (self.start(cards.start) + self.start(cards.stop)) // 2
        self._origin += (self.window.start + self.window.stop) // 2 - middle

    def hold(self, cards: range) -> None:
        """Centres them if some are out of sight, and all can be seen."""
        self._cards = cards
        before, after = self._overhang(cards, self._margin)
        if before + after <= 0 < max(before, after):
            self.centre(cards, self._pitch)

    def bring(self, index: int, margin: int = 0) -> None:
        before, after = self._overhang(range(index, index + 1), margin)
        self._origin += max(0, before) - max(0, after)

    def pan(self, steps: int) -> None:
        """No further than to the last card."""
        before, after = self._overhang(self._cards, self._margin)
        self._origin -= max(-max(0, before), min(steps * self._pitch, max(0, after)))

    def _overhang(self, indices: range, margin: int) -> tuple[int, int]:
        """How far they reach past each end of the window. It is negative where they fall short."""
        start, stop = self.start(indices.start) - margin, self.start(indices.stop) + margin
        return self.window.start - start, stop - self.window.stop


class Viewport:
    def __init__(self) -> None:
        self.across, self.down, self.size = _Axis(LABEL.width), _Axis(LABEL.height), COMPACT
        self._zoom: Size | None = None
        self._centred_for: object = None
        self._extent: Extent | None = None
        self._follow: list[Cell] = []

    def follow(self, cells: Iterable[Cell]) -> None:
        """Brings these into sight at the next drawing. The last matters most."""
        self._follow = list(cells)

    def pan(self, columns: int, rows: int) -> None:
        self.across.pan(columns)
        self.down.pan(rows)

    def zoom(self) -> None:
        self._zoom = self.size = SIZES[(SIZES.index(self.size) + 1) % len(SIZES)]

    def shows(self, cell: Cell, *, is_card: bool = False) -> bool:
        across, down = self.across, self.down
        return across.shows(cell.x, is_card=is_card) and down.shows(cell.y, is_card=is_card)

    def aim(self, canvas: Canvas, size: Size, extent: Extent, cards: Collection[Cell]) -> None:
        """`extent` leaves out any of the `cards` that may yet go back to the hand."""
        axes, self.size = (self.across, self.down), self._zoom or size
        self.across.window = range(canvas.left, canvas.left + canvas.width - 1)  # and a bracket
        self.down.window = range(canvas.top, canvas.top + canvas.height)
        is_new = self._centred_for != (self.size, canvas.frame.size)
        for axis, span, pitch in zip(axes, extent, self.size, strict=True):
            if is_new:
                axis.centre(span, pitch)
            elif extent != self._extent:
                axis.hold(span)
        for cell in self._follow:
            for axis, index, margin in zip(axes, cell, LABEL, strict=True):
                if not axis.shows(index, is_card=cell in cards):
                    axis.bring(index, margin if cell in cards else 0)
        self._centred_for, self._extent = (self.size, canvas.frame.size), extent
        self._follow = []
