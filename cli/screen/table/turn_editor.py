"""The board and the hand, and making a turn on them by keys, mouse or typing.

A game and the tutorial each put an editor in their scene, and say what playing a move does.
"""

from collections.abc import Callable, Collection
from functools import partial

from cli.games.tentative_turn import TentativeTurn
from cli.i18n import _
from cli.parsing.moves import read_move
from cli.screen.console import Console
from cli.screen.scene import Action, Prompt, Scene, card_actions
from cli.screen.table.board import Marks, Viewport, within_reach
from cli.screen.table.card_dialogs import FaceDialog, PassDialog
from cli.screen.table.completion import MoveCompleter
from cli.screen.widgets.canvas import Canvas, Text
from cli.screen.widgets.cards import Size, draw_card
from cli.screen.widgets.dialogs import Dialog, confirm
from cli.words import turns
from cli.words.cards import card_name
from cli.words.cells import describe_cell, swap_offers
from cli.words.refusals import explain
from engine import (
    JOKER,
    Card,
    Cell,
    Face,
    IllegalMove,
    Joker,
    Move,
    NotationError,
    Reason,
    Step,
    View,
)
from engine.cards import HAND_SIZE
from engine.cells import ORIGIN, reading_order

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class TurnEditor:
    def __init__(
        self, console: Console, scene: Scene, view: View, play: Callable[[Move], None]
    ) -> None:
        self._console, self._scene, self._play = console, scene, play
        self.view, self.turn, self.viewport = view, TentativeTurn(view.position), Viewport()
        self.can_play = view.is_my_turn
        self.fresh: Collection[Cell] = ()
        self._cursor = ORIGIN
        self._slot: int | None = None
        self._remark: Text | None = None
        self._faults: Collection[Cell] = ()

    def update(self, view: View, *, keep_turn: bool) -> None:
        self.view = view
        if not keep_turn:
            self.turn, self._slot = TentativeTurn(view.position), None
            self.remark(None)
        try:
            self.turn.move_to(view.position)
        except IllegalMove as error:
            self._slot = None
            why = _("The board has changed, so your cards are back in your hand. {why}")
            self.remark(Text(why.format(why=explain(error)), "fault"))
        self._cursor = within_reach(self.turn.draft.board, self._cursor)

    def remark(self, text: Text | None, faults: Collection[Cell] = ()) -> None:
        self._remark, self._faults = text, faults

    def propose(self, steps: tuple[Step, ...]) -> None:
        self.turn.set_steps(steps)
        self._slot = None
        self.viewport.follow(step.cell for step in steps)

    def draw_board(self, canvas: Canvas, size: Size) -> None:
        tentative = [step.cell for step in self.turn.draft.steps]
        marks = Marks(self._cursor, self._fits, tentative, self.fresh, self._faults)
        board, letters = self.turn.draft.board, self._console.letters
        self.viewport.draw(
            canvas, board, marks, size, letters=letters, click=self._click, hover=self._hover
        )

    def draw_hand(self, canvas: Canvas, size: Size) -> None:
        for slot, card in enumerate(self.turn.slots):
            zone = canvas.part(slot * (size.width + 1), 0, size.width + 1, size.height + 1)
            if card:
                draw_card(zone, 0, 0, card, size, letters=self._console.letters)
                label = str(slot + 1).center(size.width - 1)
                zone.put(1, size.height, label, "chosen" if slot == self._slot else "key")
                zone.on_click(partial(self._choose, slot))
            if slot == self._slot:
                zone.put(0, size.middle, "[", "cursor")
                zone.put(size.width, size.middle, "]", "cursor")

    def commentary(self) -> list[Text]:
        draft = self.turn.draft
        lines = [self._remark] if self._remark else []
        if draft.laid:
            lines.append(Text(turns.score_sum(draft.score), "good"))
        return [*lines, Text(describe_cell(draft.board, self._cursor))]

    def tips(self) -> list[Text]:
        draft = self.turn.draft
        offers = swap_offers(draft.board, draft.hand)[:1] if self._may_swap else []
        return [Text(offer, "tip") for offer in offers]

    def actions(self) -> list[Action]:
        draft, holding = self.turn.draft, self._held is not None
        has_cards, has_steps = bool(self.view.hand) and not self.view.is_over, bool(draft.steps)
        can_end = self.can_play and has_steps and not holding
        return [
            Action(("enter", " "), _("lay it"), self._lay, holding),
            Action(("enter",), _("end turn"), self._end_turn, can_end),
            *card_actions(_("card"), self._choose, HAND_SIZE, has_cards),
            Action(("tab",), _("next fit"), partial(self._jump, 1), bool(self._fits)),
            Action(("s-tab",), "", partial(self._jump, -1), bool(self._fits)),
            Action(("backspace",), _("take back"), self._take_back, has_steps),
            Action(("escape",), _("take all back"), self._cancel, has_cards, in_bar=False),
            *(
                Action((key,), _("cursor"), partial(self._nudge, by), in_bar=False, shown_as="←↑↓→")
                for key, by in _ARROWS.items()
            ),
            Action(("p",), _("pass"), self._pass, self.can_play and not draft.laid),
            Action(("/", ":"), _("type a move"), self.type_move, has_cards, in_bar=False),
        ]

    @property
    def _held(self) -> Card | None:
        return None if self._slot is None else self.turn.slots[self._slot]

    @property
    def _fits(self) -> dict[Cell, int | None]:
        return self.turn.fits(self._held) if self._held else {}

    @property
    def _may_swap(self) -> bool:
        fits = (self.turn.fits(card) for card in self.turn.draft.hand if card != JOKER)
        return (
            not self.view.is_over
            and bool(self.turn.draft.board.jokers)
            and any(None in f.values() for f in fits)
        )

    def _choose(self, slot: int) -> None:
        slots = self.turn.slots
        is_there = slot < len(slots) and slots[slot] is not None
        self._slot = slot if is_there and slot != self._slot else None
        self.remark(None)
        if self._fits:
            x, y = self._cursor
            swaps = [cell for cell, points in self._fits.items() if points is None]
            self._point(min(swaps or self._fits, key=lambda at: abs(at.x - x) + abs(at.y - y)))
        elif self._held:
            nowhere = _("The {card} fits nowhere just now.")
            self.remark(Text(nowhere.format(card=card_name(self._held))))

    def _jump(self, by: int) -> None:
        cells = sorted({*self._fits, self._cursor}, key=reading_order)
        self._point(cells[(cells.index(self._cursor) + by) % len(cells)])

    def _nudge(self, by: tuple[int, int]) -> None:
        self._point(Cell(self._cursor.x + by[0], self._cursor.y + by[1]))

    def _point(self, cell: Cell) -> None:
        self._cursor = within_reach(self.turn.draft.board, cell)
        self.viewport.follow([self._cursor])
        self.remark(None)

    def _hover(self, cell: Cell) -> None:
        self._cursor = cell

    def _click(self, cell: Cell) -> None:
        self._cursor, steps = cell, self.turn.draft.steps
        self.remark(None)
        if self._held:
            self._lay()
        elif any(step.cell == cell for step in steps):
            self.turn.keep(step for step in steps if step.cell != cell)

    def _lay(self) -> None:
        card, cell = self._held, self._cursor
        assert card is not None, "laying is offered only with a card chosen"
        faces = self.turn.faces_for_joker(cell) if card == JOKER else []

        def declare(face: Face) -> None:
            self._add(Step(Joker(face), cell))

        if not faces:
            self._add(Step(card, cell))
        elif len(faces) > 1 and cell in self._fits:
            self._for_this_turn(FaceDialog(self._scene, faces, self._console.letters, declare))
        else:
            declare(faces[0])

    def _add(self, step: Step) -> None:
        try:
            self.turn.add(step)
        except IllegalMove as error:
            is_dead = error.reason is Reason.JOKER_UNDECLARED  # there was no face to offer
            why = describe_cell(self.turn.draft.board, step.cell) if is_dead else explain(error)
            self.remark(Text(why, "fault"), error.cells)
        else:
            self._slot = None
            self._point(step.cell)

    def _take_back(self) -> None:
        self.turn.keep(self.turn.draft.steps[:-1])
        self._slot = None
        self._point(self._cursor)

    def _cancel(self) -> None:
        if self._slot is None:
            self.turn.keep(())
        self._slot = None
        self._point(self._cursor)

    def _end_turn(self) -> None:
        if self.turn.draft.laid:
            self._play(self.turn.draft.move)
        else:
            self._pass()

    def _pass(self) -> None:
        draft, letters = self.turn.draft, self._console.letters

        def trade(cards: tuple[Card, ...]) -> None:
            self._play(Move(draft.steps, passes=True, traded=cards))

        self._for_this_turn(PassDialog(self._scene, self.view, draft.hand, letters, trade))

    def _for_this_turn(self, dialog: Dialog) -> None:
        """An answer that comes after the clock has run out must not play the next turn."""
        turn = self.turn
        dialog.only_while(lambda: self.turn is turn)

    def type_move(self) -> None:
        so_far = "".join(f"{step} " for step in self.turn.draft.steps)
        completer = MoveCompleter(lambda: self.view.position)
        self._console.ask(Prompt(_("Move:"), self._typed, so_far, completer))

    def _typed(self, text: str) -> bool:
        """The cards go down as tentative ones, so that the score is seen before it counts."""
        if not text.strip():
            return True
        try:
            move = read_move(text)
            done = self.view.position.judge(move)
        except (IllegalMove, NotationError) as error:
            self.remark(Text(explain(error), "fault"), getattr(error, "cells", ()))
            return False
        self.remark(None)
        self.propose(move.steps)
        if not done.laid and not self.can_play:
            self.remark(Text(_("It is not your turn."), "fault"))
        elif not done.laid:
            detail = turns.pass_warning(self.view) or str(move)
            play = partial(self._play, move)
            self._for_this_turn(confirm(self._scene, _("Pass?"), detail, _("pass"), play))
        return True
