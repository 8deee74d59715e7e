"""A game in play: the turn editor, the side panel, and whose turn it is."""

import math
import time
from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from cli.i18n import _
from cli.screen.scene import Action, Scene
from cli.screen.scenes.table_state import TableState
from cli.screen.table.card_dialogs import UnseenDialog
from cli.screen.table.layout import arrange
from cli.screen.table.panels import draw_header, draw_side
from cli.screen.table.turn_editor import TurnEditor
from cli.screen.widgets.canvas import Canvas, Text
from cli.screen.widgets.dialogs import Dialog, confirm
from cli.words import table, turns
from cli.words.refusals import explain
from engine import Cell, IllegalMove, Move, View
from engine.search import best_turns
from iota_net.background import in_background
from iota_net.status import Event, Link, Notice

_URGENT = (Event.FORKED, Event.SAVE_FAILED, Event.TIME_UP, Event.OVERTAKEN, Event.REFUSED)
_HURRY = 5


class GamePage(Scene):
    def __init__(self, state: TableState, view: View) -> None:
        self._state, self._console = state, state.console
        self._editor = TurnEditor(state.console, state.scene, view, self._play)
        self._is_autoplayed = state.session.bot_options.autoplay is not None
        self._open_turn = -1
        """At a shared keyboard, the turn whose player has said that they are there."""
        self._announced = -1

    def update(self, view: View, notices: list[Notice]) -> None:
        editor, status = self._editor, self._state.status
        editor.can_play = status.can_move and not self._is_autoplayed
        if view != editor.view:
            new = view.turns[len(editor.view.turns) :]
            is_same_turn = view.seat == editor.view.seat and all(t.seat != view.seat for t in new)
            editor.update(view, keep_turn=is_same_turn and not view.is_over)
            editor.viewport.follow(step.cell for turn in new[-1:] for step in turn.move.steps)
        editor.fresh = _laid_since_own_turn(view)
        for notice in notices:
            if notice.event in _URGENT:
                editor.remark(Text(table.tell_notice(notice), "fault"))
        if editor.can_play and self._announced != len(view.turns):
            self._announced = len(view.turns)
            self._console.ring()

    @property
    def title(self) -> str:
        return _("Your turn") if self._editor.can_play else ""

    def draw(self, canvas: Canvas) -> None:
        state, editor, areas = self._state, self._editor, arrange(canvas)
        view = editor.view
        draw_header(areas.header, view.rules, self._banner())
        editor.draw_board(areas.board)
        states = [table.seat_state(seat) for seat in state.status.seats]
        talk, letters = list(state.talk), self._console.letters
        draw_side(areas, view, state.names, letters=letters, states=states, talk=talk)
        if self._is_curtained:
            areas.hand.write_centred(1, [Text(_("The hand is hidden."), "dim")])
            if editor.can_play:
                words = turns.call_to_keyboard(state.names[view.to_move])
                areas.commentary.write(1, [Text(words, "title")])
            return
        if view.seat is None:
            areas.hand.write_centred(1, [Text(_("You are watching."), "dim")])
        editor.draw_hand(areas.hand, areas.hand_size)
        more = self._advice() if areas.side else self._latest() or self._advice()
        areas.commentary.write(0, [*editor.commentary(), *more])

    def scroll(self, rows: int) -> None:
        self._editor.viewport.pan(0, rows)

    def actions(self) -> Sequence[Action]:
        state, editor, status = self._state, self._editor, self._state.status
        if self._is_curtained:
            own = [Action(("enter", " "), _("show my hand"), self._lift_curtain, editor.can_play)]
        else:
            can_hint = editor.can_play and status.terms.hints
            own = [*editor.actions(), Action(("h",), _("hint"), self._hint, can_hint)]
        if status.is_over:
            own.insert(0, Action(("v",), _("result"), state.toggle_board))
        if self._waited_for is not None:
            own.insert(0, Action(("b",), _("let a bot play"), self._cover))
        return own + state.actions(
            Action(("u",), _("unseen"), self._show_unseen, not self._is_curtained),
            Action(("m",), _("moves"), self._show_moves),
            Action(("z",), _("zoom"), editor.viewport.zoom),
        )

    @property
    def _is_curtained(self) -> bool:
        view = self._editor.view
        is_private = self._state.status.shares_keyboard and not (
            self._is_autoplayed or view.is_over
        )
        return is_private and self._open_turn != len(view.turns)

    def _lift_curtain(self) -> None:
        self._open_turn = len(self._editor.view.turns)

    @property
    def _waited_for(self) -> int | None:
        """The seat to move, if its player is away."""
        view, status = self._editor.view, self._state.status
        seat = status.seats[view.to_move]
        can_ask = view.seat is not None and status.link is not Link.SEARCHING and not view.is_over
        return view.to_move if can_ask and not (seat.present or seat.covered) else None

    def _banner(self) -> Text:
        view, status = self._editor.view, self._state.status
        name = self._state.names[view.to_move]
        if view.is_over:
            return Text(turns.tell_winners(view, self._state.names), "banner")
        if status.link is Link.SEARCHING:
            return Text(_("Looking for the table..."), "alarm")
        if self._waited_for is not None:
            return Text(_("Waiting for {name}, who is away").format(name=name), "alarm")
        if status.sending:
            return Text(_("Sending your move..."))
        clock, style = "", "banner"
        if status.deadline is not None:
            left = max(0, math.ceil(status.deadline - time.monotonic()))
            clock, style = f"  {left // 60}:{left % 60:02}", "alarm" if left <= _HURRY else style
        if not status.can_move:
            return Text(_("{name} to move").format(name=name) + clock)
        return Text(_("Your turn, {name}").format(name=name) + clock, style)

    def _latest(self) -> list[Text]:
        """The last turn and the last word, for a screen with no room for the side panel."""
        last = []
        for turn in self._editor.view.turns[-1:]:
            outcome = f"+{turn.points}" if turn.laid else turns.passing(turn)
            last.append(Text(f"{self._state.names[turn.seat]} {outcome}", f"seat{turn.seat}"))
        return [*last, *list(self._state.talk)[-1:]]

    def _advice(self) -> list[Text]:
        editor = self._editor
        if (
            editor.view.seat is None
            or editor.view.is_over
            or self._is_autoplayed
            or editor.turn.draft.steps
        ):
            return []
        if editor.can_play:
            return [Text(_("Choose a card, then a cell. Or press / to type."), "dim")]
        return [Text(_("You can plan your turn while you wait."), "dim")]

    def _play(self, move: Move) -> None:
        try:
            if not self._state.session.play(move):
                self._editor.remark(Text(_("It is not your turn."), "fault"))
        except IllegalMove as error:
            self._editor.remark(Text(explain(error), "fault"), error.cells)
        else:
            self._editor.can_play = False  # at once, before a key that is already typed is read
            self._editor.remark(None)

    def _hint(self) -> None:
        editor, view = self._editor, self._editor.view

        async def find() -> None:
            best = await in_background(lambda: best_turns(view.position))
            if editor.view is view:
                editor.propose(best[0].steps if best else ())
                found = _("This is the best move. Enter plays it, Esc takes it back.")
                none = _("No card fits anywhere: press p to pass.")
                editor.remark(Text(found if best else none, "tip"))
                self._console.refresh()

        self._state.session.note_hint()
        self._console.spawn(find())

    def _cover(self) -> None:
        state, seat = self._state, self._editor.view.to_move
        question = _("Let a bot play for {name}?").format(name=state.names[seat])
        detail = _("They take the seat back when they return.")
        if not any(each.present and not (each.mine or each.bot) for each in state.status.seats):
            doubt = _("If it is you who are offline, what they play meanwhile may undo your game.")
            detail = f"{detail} {doubt}"
        cover = partial(state.session.cover, seat)
        dialog = confirm(state.scene, question, detail, _("let a bot play"), cover)
        dialog.only_while(lambda: self._waited_for == seat)

    def _show_unseen(self) -> None:
        UnseenDialog(self._state.scene, self._editor.view, self._console.letters)

    def _show_moves(self) -> None:
        told = turns.tell_moves(self._editor.view, self._state.names)
        Dialog(self._state.scene, _("Moves"), [*map(Text, told)], from_end=True)


def _laid_since_own_turn(view: View) -> set[Cell]:
    latest = view.turns[-1:] if view.seat is None else view.turns[-view.players :]
    since = takewhile(lambda turn: turn.seat != view.seat, reversed(latest))
    return {step.cell for turn in since for step in turn.move.steps}
