"""Draws the board, with only those marks that help the present choice."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial

from cli.games.tentative_turn import LitCell
from cli.screen.table.viewport import LABEL, Extent, Viewport
from cli.screen.widgets.canvas import Canvas
from cli.screen.widgets.cards import COMPACT, Size, are_alike, draw_card, draw_frame, is_wider
from engine import Board, Cell
from engine.lines import fitting


@dataclass(frozen=True, kw_only=True)
class Marks:
    cursor: Cell | None = None
    fits: Mapping[Cell, LitCell] | None = None
    """While a card is held, the cells that are lit for it."""
    framed: Mapping[Cell, int | None] = field(default_factory=dict)
    """The cards to look at, each with any number."""
    dotted: Collection[Cell] = ()
    """New cards, while others are framed."""
    faint: Collection[Cell] = ()
    """Cards whose moment has yet to come."""
    scoring: Collection[Cell] = ()
    chains: Collection[Cell] = ()
    missed: Collection[Cell] = ()
    faults: Collection[Cell] = ()
    spoken_of: Collection[Cell] = ()
    """Cells that a sentence names, since the board seldom shows its coordinates."""
    has_open_cells: bool = False
    has_rulers: bool = False


class BoardPainter:
    """For one drawing. `settled` are the cells that should be in sight, if all can be."""

    def __init__(
        self,
        canvas: Canvas,
        viewport: Viewport,
        board: Board,
        size: Size,
        *,
        settled: Extent,
        letters: bool,
    ) -> None:
        self._canvas, self._viewport, self._board, self._letters = canvas, viewport, board, letters
        viewport.aim(canvas, size, settled, board)
        wide = {cell.x for cell in board.jokers if is_wider(board[cell], letters=letters)}
        viewport.across.wider = wide if viewport.size is COMPACT else ()
        self._around = Extent(*(range(span.start - 1, span.stop + 1) for span in Extent.of(board)))
        self._columns = {x: viewport.across.in_sight(x) for x in self._around.columns}
        self._rows = {y: viewport.down.in_sight(y) for y in self._around.rows}
        self._cards = {cell: card for cell, card in board.items() if self._has(cell, viewport.size)}
        """Those that are in sight."""

    def draw(self, marks: Marks) -> None:
        board, size = self._board, self._viewport.size
        left, top = self._canvas.left, self._canvas.top
        hidden = [cell for cell in (*board, *(marks.fits or ())) if not self._shows(cell)]
        for cell in _open_cells(board) if marks.has_open_cells and marks.fits is None else ():
            self._label(cell, "·", "dim")
        if marks.has_rulers:
            self._draw_rulers(marks.cursor)
        for cell, fit in (marks.fits or {}).items():
            if not fit.is_swap:  # points have no plus, which is a card's cross
                lit = ("░░", "chosen") if fit.points is None else (f"={fit.points}", "fits")
                self._label(cell, *lit)
        for cell in set(marks.missed).difference(board):
            self._label(cell, "?", "card.joker")
        for cell, card in self._cards.items():
            above, below = (board.get(Cell(cell.x, cell.y + by)) for by in (-1, 1))
            draw_card(
                self._canvas,
                self._columns[cell.x].start - left,
                self._rows[cell.y].start - top,
                card,
                size,
                letters=self._letters,
                below=below,
                is_narrow=cell.y % 2 == 1 and (are_alike(card, above) or are_alike(card, below)),
                is_faint=cell in marks.faint,
            )
        for cell, number in marks.framed.items():
            if cell in self._cards and cell not in marks.faint:
                x, y = self._corner(cell)
                draw_frame(self._canvas, x, y, board[cell], size, number, letters=self._letters)
        self._light_lines(marks)
        self._draw_brackets(marks)
        self._draw_arrows(hidden)

    def on_click(self, click: Callable[[Cell], object], hover: Callable[[Cell], object]) -> None:
        """Call it before `draw`, whose arrows lie on top."""
        for cell in (*filter(self._shows, self._board.frontier), *self._cards):
            self._part(cell, 1).on_click(partial(click, cell), partial(hover, cell))

    def _has(self, cell: Cell, room: Size) -> bool:
        columns, rows = self._columns.get(cell.x, ()), self._rows.get(cell.y, ())
        return len(columns) >= room.width and len(rows) >= room.height

    def _shows(self, cell: Cell) -> bool:
        return cell in self._cards or (cell not in self._board and self._has(cell, LABEL))

    def _corner(self, cell: Cell) -> tuple[int, int]:
        across, down = self._viewport.across, self._viewport.down
        return across.start(cell.x) - self._canvas.left, down.start(cell.y) - self._canvas.top

    def _part(self, cell: Cell, shift: int = 0) -> Canvas:
        """As much of the cell as is in sight, from the gap on its left."""
        columns, rows = self._columns[cell.x], self._rows[cell.y]
        return Canvas(
            self._canvas.frame, columns.start + shift, rows.start, len(columns), len(rows)
        )

    def _middle(self, cell: Cell, part: Canvas) -> int:
        """The row of a card's face, or the nearest to it that is in sight."""
        row = self._viewport.down.start(cell.y) + self._viewport.size.middle
        return max(0, min(row - part.top, part.height - 1))

    def _label(self, cell: Cell, text: str, style: str) -> None:
        if self._shows(cell):
            part = self._part(cell)
            text = text[1 - part.width :]  # the sign goes if there is no room for it
            part.put(1 + (part.width - len(text)) // 2, self._middle(cell, part), text, style)

    def _light_lines(self, marks: Marks) -> None:
        """A cell that has two lights shows the first."""
        for cells, colour in (
            (marks.missed, "joker"),
            (marks.chains, "gold"),
            (marks.scoring, "accent"),
        ):
            for cell in filter(self._shows, cells):
                part = self._part(cell, int(self._viewport.size is COMPACT))
                part._replace(width=part.width + (part.height > 1)).underlay(f"under.{colour}")

    def _draw_brackets(self, marks: Marks) -> None:
        """They go in the gaps beside the cards, the more urgent over the less."""
        board, has_edges = self._board, self._viewport.size is COMPACT and not self._letters
        for cells, left, right, style in (
            (marks.dotted, "", "•", "title"),
            ([cell for cell in marks.fits or () if cell in board], "›", "‹", "fits"),
            (marks.spoken_of, "›", "‹", "tip"),
            (marks.faults, "!", "!", "fault"),
            ([marks.cursor] if marks.cursor else [], "[", "]", "cursor"),
        ):
            for cell in cells:
                if self._shows(cell):
                    part = self._part(cell)
                    y, part = self._middle(cell, part), part._replace(width=part.width + 1)
                    is_on_edge = has_edges and cell in board and cell not in board.jokers
                    part.put(int(is_on_edge), y, left, style)
                    part.put(part.width - 1, y, right, style)

    def _draw_rulers(self, cursor: Cell | None) -> None:
        canvas, (columns, rows) = self._canvas, self._around
        left, top = self._corner(Cell(columns.start, rows.start))
        for x in columns:
            if len(self._columns[x]) >= LABEL.width:
                part = self._part(Cell(x, rows.start))._replace(
                    top=canvas.top + max(0, top - 1), height=1
                )
                part.part(1, 0).put_centre(0, str(x), "key" if cursor and cursor.x == x else "dim")
        for y in rows:
            if self._rows[y]:
                part = self._part(Cell(columns.start, y))._replace(
                    left=canvas.left + max(0, left - 3), width=3
                )
                style = "key" if cursor and cursor.y == y else "dim"
                part.put(0, self._middle(Cell(columns.start, y), part), f"{y:>3}", style)

    def _draw_arrows(self, hidden: Collection[Cell]) -> None:
        canvas, (width, height) = self._canvas, self._viewport.size
        corners = [self._corner(cell) for cell in hidden]
        right, bottom = canvas.width - 1 - width, canvas.height - height
        for is_more, x, y, arrow, step in (
            (any(x < 0 for x, _ in corners), 0, canvas.height // 2, "←", (-2, 0)),
            (any(x > right for x, _ in corners), canvas.width - 1, canvas.height // 2, "→", (2, 0)),
            (any(y < 0 for _, y in corners), 0, 0, " ↑ ", (0, -2)),
            (any(y > bottom for _, y in corners), 0, canvas.height - 1, " ↓ ", (0, 2)),
        ):
            if is_more:
                target = canvas.part(x, y, 3, 1) if step[1] else canvas.part(x, y - 1, 1, 3)
                target.fill("banner")
                canvas.put(x, y, arrow, "banner")
                target.on_click(partial(self._viewport.pan, *step))


@lru_cache(maxsize=16)
def _open_cells(board: Board) -> tuple[Cell, ...]:
    """A cell that can never be filled gets no mark at all."""
    return tuple(cell for cell in board.frontier if fitting(board, cell))
