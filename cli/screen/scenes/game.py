"""A game in play: the turn editor, the side panel, and whose turn it is."""

import asyncio
import math
import time
from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from cli.i18n import _
from cli.parsing.moves import read_move
from cli.screen.scene import Action, Scene
from cli.screen.scenes.table_state import TableState
from cli.screen.table.card_dialogs import UnseenDialog
from cli.screen.table.layout import arrange
from cli.screen.table.panels import draw_header, draw_side
from cli.screen.table.turn_editor import TurnEditor
from cli.screen.widgets.canvas import Canvas, Text, width_of
from cli.screen.widgets.dialogs import Dialog, confirm
from cli.seat import needs
from cli.seat.actions import COVER, HINT, MOVE, UNDO
from cli.words import table, turns
from cli.words.refusals import explain
from engine import Cell, IllegalMove, Move, NotationError, View
from iota_net.status import Event, Link, Notice

_URGENT = (
    Event.FORKED,
    Event.SAVE_FAILED,
    Event.TIME_UP,
    Event.OVERTAKEN,
    Event.REFUSED,
    Event.NO_PERMISSION,
)
_HURRY = 5


class GamePage(Scene):
    def __init__(self, state: TableState, view: View) -> None:
        self._state, self._console, self._player = state, state.console, state.player
        self._editor = TurnEditor(state.console, state.scene, view, self._play)
        self._is_autoplayed = state.session.bots.autoplay is not None
        self._announced = ""
        self._hinting: asyncio.Task[None] | None = None

    def update(self, view: View, notices: list[Notice]) -> None:
        editor, status = self._editor, self._state.status
        editor.can_play = self._player.allows(MOVE) and not self._is_autoplayed
        if view != editor.view:
            new = view.turns[len(editor.view.turns) :]
            is_same_turn = view.seat == editor.view.seat and all(t.seat != view.seat for t in new)
            is_same_turn &= view.turns[: len(editor.view.turns)] == editor.view.turns
            editor.update(view, keep_turn=is_same_turn and not view.is_over)
            editor.viewport.follow(step.cell for turn in new[-1:] for step in turn.move.steps)
        editor.fresh = _laid_since_own_turn(view)
        for notice in notices:
            if notice.event in _URGENT:
                editor.remark(Text(self._state.tell(notice), "fault"))
        if editor.can_play and self._announced != status.digest:
            self._announced = status.digest
            self._console.ring()

    @property
    def title(self) -> str:
        return _("Your turn") if self._editor.can_play else ""

    def draw(self, canvas: Canvas) -> None:
        state, editor, view, banner = self._state, self._editor, self._editor.view, self._banner()
        comments = [] if self._player.is_curtained else editor.commentary()
        if width_of(banner.text) > canvas.width - 2:
            comments.insert(0, Text(banner.text))
        areas = arrange(canvas, view.board, comments, (view.players + 1) // 2)
        draw_header(areas.header, view.rules, banner)
        editor.draw_board(areas.board, areas.card_size)
        states = [table.seat_state(seat) for seat in state.status.seats]
        talk, letters = list(state.talk), self._console.letters
        draw_side(areas, view, state.names, letters=letters, states=states, talk=talk)
        if self._player.is_curtained:
            areas.hand.write_centred(1, [Text(_("The hand is hidden."), "dim")])
            if editor.can_play:
                words = turns.call_to_keyboard(state.names[view.to_move])
                areas.commentary.write(1, [Text(words, "title")])
            return
        if view.seat is None:
            areas.hand.write_centred(1, [Text(_("You are watching."), "dim")])
        editor.draw_hand(areas.hand, areas.hand_size)
        more = [*editor.tips(), *([] if areas.side else self._latest()), *self._advice()]
        areas.commentary.write_what_fits([*comments, *more], more)

    def open_field(self, pasted: str) -> None:
        try:
            read_move(pasted)
        except NotationError:
            self._state.chat()
        else:
            if self._editor.view.hand and not self._player.is_curtained:
                self._editor.type_move()

    def scroll(self, rows: int) -> None:
        self._editor.viewport.pan(0, rows)

    def actions(self) -> Sequence[Action]:
        state, editor, status = self._state, self._editor, self._state.status
        if self._player.is_curtained:
            own = [
                Action(
                    ("enter", " "), _("show my hand"), self._player.lift_curtain, editor.can_play
                )
            ]
        else:
            can_hint = editor.can_play and self._player.allows(HINT)
            hint = Action(("h",), _("hint"), self._ask_for_hint, can_hint)
            own = [*editor.actions(), hint]
        if status.is_over:
            own.insert(0, Action(("v",), _("result"), state.toggle_board))
        if self._player.allows(COVER):
            own.insert(0, Action(("b",), _("let a bot play"), self._cover))
        if needs.PLAYER.holds(status) and not status.is_over:
            is_offered = status.can_take_back and not editor.turn.draft.steps
            own.append(Action(("t",), _("undo"), partial(state.do, UNDO), in_bar=is_offered))
            own.append(Action(("r",), _("leave for good"), state.resign, in_bar=False))
        return own + state.actions(
            Action(("u",), _("unseen"), self._show_unseen, not self._player.is_curtained),
            Action(("m",), _("moves"), self._show_moves),
            Action(("z",), _("zoom"), editor.viewport.zoom),
        )

    def _banner(self) -> Text:
        view, status = self._editor.view, self._state.status
        name = self._state.names[view.to_move]
        if view.is_over:
            return Text(turns.tell_winners(view, self._state.names), "banner")
        if status.link is Link.SEARCHING:
            return Text(_("Looking for the table..."), "alarm")
        if self._player.allows(COVER) and name in COVER.choices(status):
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
        return [*list(self._state.talk)[-1:], *last]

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
            self._editor.remark(None)

    def _ask_for_hint(self) -> None:
        if self._hinting is None or self._hinting.done():  # a key that is held down repeats
            self._hinting = self._console.spawn(self._hint())

    async def _hint(self) -> None:
        editor, view = self._editor, self._editor.view
        best = await self._player.hint()
        if editor.view is view:
            editor.propose(best.steps if best else ())
            found = _("This is the best move. Enter plays it, Esc takes it back.")
            editor.remark(
                Text(found if best else _("No card fits anywhere: press p to pass."), "tip")
            )
            self._console.refresh()

    def _cover(self) -> None:
        """Offers the first seat that the game will wait for."""
        state, first = self._state, self._editor.view.to_move
        away = COVER.choices(state.status)
        name = next(each for each in state.names[first:] + state.names if each in away)
        question = _("Let a bot play for {name}?").format(name=name)
        detail = f"{_('They take the seat back when they return.')} {self._player.cover_warning}"
        cover = partial(state.do, COVER, away[name])
        dialog = confirm(state.scene, question, detail.rstrip(), _("let a bot play"), cover)
        dialog.only_while(lambda: name in COVER.choices(state.status))

    def _show_unseen(self) -> None:
        UnseenDialog(self._state.scene, self._editor.view, self._console.letters)

    def _show_moves(self) -> None:
        told = turns.tell_moves(self._editor.view, self._state.names)
        Dialog(self._state.scene, _("Moves"), [*map(Text, told)], from_end=True)


def _laid_since_own_turn(view: View) -> set[Cell]:
    latest = view.turns[-1:] if view.seat is None else view.turns[-view.players :]
    since = takewhile(lambda turn: turn.seat != view.seat, reversed(latest))
    return {step.cell for turn in since for step in turn.move.steps}
