"""Draws the board, and keeps the part that matters in view."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial

from cli.screen.widgets.canvas import Canvas
from cli.screen.widgets.cards import COMPACT, SIZES, Look, Size, draw_card, is_wider
from engine import Board, Cell
from engine.lines import fitting

_LEAST_ROOM = 5
"""Cells each way. Larger cards than that allows would shrink again at the first move."""
_RULER = 3
"""Columns for the numbers of the rows."""


@dataclass(frozen=True)
class Marks:
    cursor: Cell | None = None
    fits: Mapping[Cell, int | None] = field(default_factory=dict)
    """Where the chosen card can go, and its points there. None for a swap."""
    tentative: Collection[Cell] = ()
    fresh: Collection[Cell] = ()
    faults: Collection[Cell] = ()


class Viewport:
    def __init__(self) -> None:
        self._zoom: Size | None = None
        self._size = COMPACT
        self._corner = Cell(0, 0)
        self._shape = (0, 0)
        self._follow: list[Cell] = []
        self._wider: set[int] = set()

    def follow(self, cells: Iterable[Cell]) -> None:
        """Brings these into view at the next drawing. The last matters most."""
        self._follow = list(cells)

    def pan(self, columns: int, rows: int) -> None:
        self._corner = Cell(self._corner.x + columns, self._corner.y + rows)

    def zoom(self) -> None:
        self._zoom = self._size = SIZES[(SIZES.index(self._size) + 1) % len(SIZES)]

    def draw(
        self,
        canvas: Canvas,
        board: Board,
        marks: Marks,
        size: Size,
        *,
        letters: bool,
        click: Callable[[Cell], object] | None = None,
        hover: Callable[[Cell], object] | None = None,
    ) -> None:
        field = canvas.part(_RULER, 1)
        self._aim(field, board, marks, size)
        wide = (cell.x for cell in board.jokers if is_wider(board[cell], letters=letters))
        self._wider = set(wide) if self._size is COMPACT else set()
        size, corner, (columns, rows) = self._size, self._corner, self._shape
        self._draw_rulers(canvas, board, marks.cursor)
        dead = _dead_cells(board)
        for cell in {*board, *board.frontier, *marks.faults, *filter(None, [marks.cursor])}:
            column, row = cell.x - corner.x, cell.y - corner.y
            if not (0 <= column < columns and 0 <= row < rows):
                continue
            x, y = self._left(cell.x), row * size.height
            if card := board.get(cell):
                look = Look.TENTATIVE if cell in marks.tentative else Look.in_row(cell.y)
                draw_card(field, x, y, card, size, letters=letters, look=look)
            elif (points := marks.fits.get(cell)) is not None:
                # Not a plus, which is a card's cross. The sign goes if there is no room for it.
                label = f"={points}"[1 - size.width :]
                field.put(x + 1, y + size.middle, label.center(size.width - 1), "fits")
            else:
                field.put(x + size.width // 2, y + size.middle, "×" if cell in dead else "·", "dim")
            if click:
                zone = field.part(x + 1, y, size.width, size.height)
                zone.on_click(partial(click, cell), hover and partial(hover, cell))
        self._draw_marks(field, board, marks, letters)

    def _draw_marks(self, field: Canvas, board: Board, marks: Marks, letters: bool) -> None:
        """They go in the gaps beside the cards, the more urgent over the less."""
        size, corner, (columns, rows) = self._size, self._corner, self._shape
        for cells, left, right, style in (
            (marks.fresh, "", "•", "fresh"),
            ([cell for cell in marks.fits if cell in board], "›", "‹", "fits"),
            (marks.faults, "!", "!", "fault"),
            (filter(None, [marks.cursor]), "[", "]", "cursor"),
        ):
            for cell in cells:
                column, row = cell.x - corner.x, cell.y - corner.y
                if 0 <= column < columns and 0 <= row < rows:
                    x, y = self._left(cell.x), row * size.height + size.middle
                    has_edges = size is COMPACT and not letters and cell in board
                    field.put(
                        x + (has_edges and cell not in (*marks.tentative, *board.jokers)),
                        y,
                        left,
                        style,
                    )
                    field.put(self._left(cell.x + 1), y, right, style)

    def _left(self, x: int) -> int:
        """Where a column of the board begins on the screen."""
        wider = sum(self._corner.x <= each < x for each in self._wider)
        return (x - self._corner.x) * self._size.width + wider

    def _draw_rulers(self, canvas: Canvas, board: Board, cursor: Cell | None) -> None:
        size, corner, (columns, rows) = self._size, self._corner, self._shape
        (left, right), (top, bottom) = _extent(board)
        beside = max(0, left - corner.x) * size.width
        above = max(0, top - corner.y) * size.height
        for x in range(max(corner.x, left), min(corner.x + columns, right + 1)):
            style = "key" if cursor and cursor.x == x else "dim"
            text = str(x).center(size.width - 1)
            canvas.put(_RULER + self._left(x) + 1, above, text, style)
        for y in range(max(corner.y, top), min(corner.y + rows, bottom + 1)):
            style = "key" if cursor and cursor.y == y else "dim"
            canvas.put(beside, 1 + (y - corner.y) * size.height + size.middle, f"{y:>3}", style)
        for is_hidden, x, y, arrow, step in (
            (left + 1 < corner.x, 0, canvas.height // 2, " ← ", (-2, 0)),
            (right > corner.x + columns, canvas.width - 1, canvas.height // 2, "→", (2, 0)),
            (top + 1 < corner.y, 0, 0, " ↑ ", (0, -2)),
            (bottom > corner.y + rows, 0, canvas.height - 1, " ↓ ", (0, 2)),
        ):
            if is_hidden:
                canvas.put(x, y, arrow, "banner")
                canvas.part(x, y, len(arrow), 1).on_click(partial(self.pan, *step))

    def _aim(self, field: Canvas, board: Board, marks: Marks, size: Size) -> None:
        """Moves as little as it can, so that cards do not slide from under the mouse."""
        extent, self._size = _extent(board), self._zoom or size
        shape = _shape(self._size, field.width, field.height)
        is_new, self._shape = shape[0] != self._shape[0], shape
        follow = self._follow or ([marks.cursor] if is_new and marks.cursor else [])
        corner = []
        for axis, (room, (low, high)) in enumerate(zip(self._shape, extent, strict=True)):
            start, spare = self._corner[axis], room - (high - low + 1)
            is_hidden = not high - room < start <= low and not marks.tentative
            if is_new or (spare >= 0 and (is_hidden or marks.cursor is None)):
                start = low - spare // 2
            for cell in follow:
                margin = room > 2
                start = max(min(start, cell[axis] - margin), cell[axis] + margin - room + 1)
            least, most = sorted((low, high - room + 1))
            corner.append(max(least, min(start, most)))
        self._corner, self._follow = Cell(*corner), []


def largest_size(board: Board, width: int, height: int) -> Size | None:
    """At which the whole board can be seen in so much room."""
    needed = [max(high - low + 1, _LEAST_ROOM) for low, high in _extent(board)]
    for size in reversed(SIZES):
        columns, rows = _shape(size, width - _RULER, height - 1)
        if columns >= needed[0] and rows >= needed[1]:
            return size
    return None


def _shape(size: Size, width: int, height: int) -> tuple[int, int]:
    """In cells. The spare columns are for the marks on the right, and two jokers' stars."""
    spare = 3 if size is COMPACT else 1
    return max(1, (width - spare) // size.width), max(1, height // size.height)


@lru_cache(maxsize=16)
def _extent(board: Board) -> tuple[tuple[int, int], ...]:
    """The first and last column, and row, with a margin of one for the cells that touch a card."""
    return tuple((min(values) - 1, max(values) + 1) for values in zip(*board, strict=True))


@lru_cache(maxsize=16)
def _dead_cells(board: Board) -> frozenset[Cell]:
    return frozenset(cell for cell in board.frontier if not fitting(board, cell))


def within_reach(board: Board, cell: Cell) -> Cell:
    """The nearest cell to this one that is not beyond the board's margin."""
    pairs = zip(cell, _extent(board), strict=True)
    return Cell(*(max(low, min(value, high)) for value, (low, high) in pairs))
