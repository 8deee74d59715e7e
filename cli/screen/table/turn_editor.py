"""The board and the hand, and building a turn on them by keys, mouse or typing."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from cli.app.offers import Group
from cli.app.turn import Pass, TurnBuilder
from cli.i18n import _
from cli.parsing.moves import read_move
from cli.screen.console import Console
from cli.screen.scene import Scene, Shortcut, TextEntry, card_shortcuts
from cli.screen.table.board import BoardPainter, Marks
from cli.screen.table.card_dialogs import FaceDialog, PassDialog
from cli.screen.table.completion import MoveCompleter
from cli.screen.table.moment_show import Still
from cli.screen.table.viewport import Extent, Viewport
from cli.screen.widgets.canvas import Canvas
from cli.screen.widgets.cards import Size, draw_card
from cli.words.refusals import explain
from cli.words.text import Text
from engine import Card, Cell, IllegalMove, NotationError
from engine.cells import ORIGIN, reading_order

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class TurnEditor:
    def __init__(self, console: Console, scene: Scene, turn: TurnBuilder) -> None:
        self._console, self._scene, self.turn, self.viewport = console, scene, turn, Viewport()
        self._pointed_at, self._shown = ORIGIN, turn.to_show
        self._is_pointing = self._is_exploring = self._is_typing = False
        """With no card held, the cursor shows only once it is moved: by anything, or by keys."""
        self.viewport.follow(turn.fresh)

    @property
    def extent(self) -> Extent:
        return Extent.of(self.turn.game.board)

    def draw_board(
        self, canvas: Canvas, size: Size, still: Still | None = None, missed: Sequence[Cell] = ()
    ) -> None:
        turn, letters = self.turn, self._console.letters
        if turn.to_show is not self._shown:
            self._shown, self._is_pointing, self._is_exploring = turn.to_show, False, False
            self.viewport.follow(turn.to_show)
        self._is_typing &= self._console.is_typing()
        board = turn.draft.board
        painter = BoardPainter(
            canvas, self.viewport, board, size, settled=self.extent, letters=letters
        )
        painter.on_click(self._click, self._hover)
        marks = replace(self._marks(), missed=() if still else missed)
        if still:
            marks = replace(marks, faint=still.faint, scoring=still.scoring, chains=still.chains)
        painter.draw(marks)

    def _marks(self) -> Marks:
        turn, is_holding = self.turn, self.turn.held is not None
        is_building = is_holding or bool(turn.draft.steps)
        has_chains = bool(turn.draft.steps) or not is_holding
        return Marks(
            cursor=self._cursor if is_holding or self._is_pointing else None,
            fits=turn.held_lit_cells if is_holding else None,
            framed=turn.laid_in_order if is_building else turn.fresh,
            chains=[cell for chain in turn.chains for cell in chain] if has_chains else (),
            dotted=turn.fresh if is_building and not turn.can_play else (),
            faults=turn.faults,
            spoken_of=[*turn.named_cells, *filter(None, [turn.marked])],
            has_open_cells=turn.has_cards and turn.lights_cells,
            has_rulers=self._is_typing or (self._is_exploring and not is_holding),
        )

    def draw_hand(self, canvas: Canvas, size: Size) -> None:
        for slot, card in enumerate(self.turn.slots):
            zone = canvas.part(slot * (size.width + 1), 0, size.width + 1, size.height + 1)
            if card:
                draw_card(zone, 0, 0, card, size, letters=self._console.letters)
                mark, style = ("*", "tip") if card == self.turn.nudged_card else ("", "key")
                label = f"{slot + 1}{mark}".center(size.width - 1)
                zone.put(1, size.height, label, "chosen" if slot == self.turn.held else style)
                zone.on_click(partial(self._choose, slot))
            if slot == self.turn.held:
                zone.put(0, size.middle, "[", "cursor")
                zone.put(size.width, size.middle, "]", "cursor")

    def commentary(self) -> list[Text]:
        """It speaks of the cursor's cell only if that has more to say than can be seen."""
        turn, cell, board = self.turn, self._cursor, self.turn.draft.board
        lit = turn.held_lit_cells
        is_plain = cell in lit or (cell in board and cell not in board.jokers)
        if is_plain or turn.faults or not (self._is_pointing or lit) or not turn.about(cell):
            return turn.comments
        return [*turn.comments, Text(turn.about(cell))]

    def actions(self, *, may_pass: bool = True) -> list[Shortcut]:
        turn = self.turn
        holding, has_steps = turn.held_card is not None, bool(turn.draft.steps)
        can_end = (turn.can_end or (turn.can_play and has_steps and turn.may_pass)) and not holding
        can_pass, has_fits = (
            may_pass and turn.may_pass and turn.can_play and not turn.draft.laid,
            bool(turn.held_lit_cells),
        )
        building = [
            Shortcut(("enter", " "), _("lay it"), self._lay, holding),
            Shortcut(("enter",), turn.end_label, self._end_turn, can_end),
            *card_shortcuts(_("card"), self._choose, len(turn.slots), turn.has_cards),
            Shortcut(("tab",), _("next fit"), partial(self._jump, 1), has_fits),
            Shortcut(("s-tab",), "", partial(self._jump, -1), has_fits),
            Shortcut(("backspace",), _("return card"), turn.return_card, has_steps),
            Shortcut(("escape",), _("return all"), self._cancel, turn.has_cards, in_bar=False),
            *(
                Shortcut(
                    (key,), _("cursor"), partial(self._nudge, by), in_bar=False, shown_as="←↑↓→"
                )
                for key, by in _ARROWS.items()
            ),
        ]
        typing = Shortcut(
            ("/", ":"), _("type a move"), self.type_move, turn.has_cards, in_bar=False
        )
        return [
            *(replace(each, is_listed=False) for each in building),
            Shortcut(("p",), _("pass"), self._pass, can_pass, group=Group.TURN),
            replace(typing, group=Group.TURN),
        ]

    def type_move(self) -> None:
        so_far = "".join(f"{step} " for step in self.turn.draft.steps)
        completer = MoveCompleter(self.turn)
        self._is_typing = True
        self._console.ask(TextEntry(_("Move:"), self._typed, so_far, completer))

    @property
    def _cursor(self) -> Cell:
        return Extent.of(self.turn.draft.board).nearest(self._pointed_at)

    def _choose(self, slot: int) -> None:
        self.turn.pick_up(slot)
        fits, board, (x, y) = self.turn.held_lit_cells, self.turn.draft.board, self._cursor
        swaps = [cell for cell, fit in fits.items() if fit.is_swap]
        cells = swaps or [cell for cell in fits if self.viewport.shows(cell)] or list(fits)
        if self.turn.held_card and not self.turn.lights_cells and self._cursor in board:
            cells = list(board.frontier)  # which says nothing of where it fits
        if cells:
            self._point(min(cells, key=lambda at: abs(at.x - x) + abs(at.y - y)))

    def _jump(self, by: int) -> None:
        cells = sorted({*self.turn.held_lit_cells, self._cursor}, key=reading_order)
        self._point(cells[(cells.index(self._cursor) + by) % len(cells)])

    def _nudge(self, by: tuple[int, int]) -> None:
        self._is_pointing = self._is_exploring = True
        self._point(Cell(self._cursor.x + by[0], self._cursor.y + by[1]))

    def _point(self, cell: Cell) -> None:
        self._pointed_at = Extent.of(self.turn.draft.board).nearest(cell)
        self.viewport.follow([self._cursor])
        self.turn.say("")

    def _hover(self, cell: Cell) -> None:
        self._pointed_at, self._is_pointing = cell, True

    def _click(self, cell: Cell) -> None:
        self._hover(cell)
        if self.turn.held_card:
            self._lay()
        else:
            self.turn.return_card(cell)

    def _lay(self) -> None:
        if choice := self.turn.lay(self._cursor):
            FaceDialog(self._scene, choice, self._console.letters)

    def _cancel(self) -> None:
        self._is_pointing = self._is_exploring = False
        if self.turn.held is None:
            self.turn.lay_out(())
        self.turn.pick_up(None)

    def _end_turn(self) -> None:
        if self.turn.draft.laid:
            self.turn.end()
        else:
            self._pass()

    def _pass(self, traded: tuple[Card, ...] = ()) -> None:
        PassDialog(self._scene, Pass(self.turn, traded), self._console.letters)

    def _typed(self, text: str) -> bool:
        """The cards go down as tentative ones, so that the score is seen before it counts."""
        if not text.strip():
            return True
        try:
            move = read_move(text)
            done = self.turn.game.position.judge(move)
        except (IllegalMove, NotationError) as error:
            self.turn.say(explain(error), "fault", getattr(error, "cells", ()))
            return False
        self.turn.lay_out(move.steps)
        if not done.laid and not self.turn.can_play:
            self.turn.say(_("It is not your turn."), "fault")
        elif not done.laid and self.turn.may_pass:
            self._pass(move.traded)
        elif not done.laid:
            self.turn.end()  # which says why not
        return True
