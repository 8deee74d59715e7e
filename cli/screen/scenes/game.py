"""A game in play: the desk, the side panel, and whose turn it is."""

import math
import time
from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from cli.i18n import _
from cli.screen.canvas import Canvas, Text
from cli.screen.card_dialogs import UnseenDialog
from cli.screen.desk import Desk
from cli.screen.dialogs import Dialog, confirm
from cli.screen.layout import arrange
from cli.screen.panels import draw_header, draw_side
from cli.screen.scene import Action, Scene
from cli.screen.sitting import Sitting
from cli.words import table, turns
from cli.words.refusals import explain
from engine import Cell, IllegalMove, Move, View
from engine.search import best_turns
from iota_net.status import Event, Link, Notice
from iota_net.thinking import think

_URGENT = (Event.FORKED, Event.SAVE_FAILED, Event.TIME_UP, Event.OVERTAKEN, Event.REFUSED)
_HURRY = 5


class GamePage(Scene):
    def __init__(self, sitting: Sitting, view: View) -> None:
        self._sitting, self._console = sitting, sitting.console
        self._desk = Desk(sitting.console, sitting.scene, view, self._play)
        self._is_piloted = sitting.session.pilot.autoplay is not None
        self._open_turn = -1
        """At a shared keyboard, the turn whose player has said that they are there."""
        self._announced = -1

    def update(self, view: View, notices: list[Notice]) -> None:
        desk, status = self._desk, self._sitting.status
        desk.can_play = status.can_move and not self._is_piloted
        if view != desk.view:
            new = view.turns[len(desk.view.turns) :]
            is_same_turn = view.seat == desk.view.seat and all(t.seat != view.seat for t in new)
            desk.update(view, keep_plan=is_same_turn and not view.is_over)
            desk.viewport.follow(step.cell for turn in new[-1:] for step in turn.move.steps)
        desk.fresh = _laid_since_own_turn(view)
        for notice in notices:
            if notice.event in _URGENT:
                desk.remark(Text(table.tell_notice(notice), "fault"))
        if desk.can_play and self._announced != len(view.turns):
            self._announced = len(view.turns)
            self._console.ring()

    @property
    def title(self) -> str:
        return _("Your turn") if self._desk.can_play else ""

    def draw(self, canvas: Canvas) -> None:
        sitting, desk, areas = self._sitting, self._desk, arrange(canvas)
        view = desk.view
        draw_header(areas.header, view.rules, self._banner())
        desk.draw_board(areas.board)
        states = [table.seat_state(seat) for seat in sitting.status.seats]
        talk, letters = list(sitting.talk), self._console.letters
        draw_side(areas, view, sitting.names, letters=letters, states=states, talk=talk)
        if self._is_curtained:
            areas.hand.write_centred(1, [Text(_("The hand is hidden."), "dim")])
            if desk.can_play:
                words = turns.call_to_keyboard(sitting.names[view.to_move])
                areas.commentary.write(1, [Text(words, "title")])
            return
        if view.seat is None:
            areas.hand.write_centred(1, [Text(_("You are watching."), "dim")])
        desk.draw_hand(areas.hand, areas.hand_size)
        more = self._advice() if areas.side else self._latest() or self._advice()
        areas.commentary.write(0, [*desk.commentary(), *more])

    def scroll(self, rows: int) -> None:
        self._desk.viewport.pan(0, rows)

    def actions(self) -> Sequence[Action]:
        sitting, desk, status = self._sitting, self._desk, self._sitting.status
        if self._is_curtained:
            own = [Action(("enter", " "), _("show my hand"), self._lift_curtain, desk.can_play)]
        else:
            can_hint = desk.can_play and status.terms.hints
            own = [*desk.actions(), Action(("h",), _("hint"), self._hint, can_hint)]
        if status.is_over:
            own.insert(0, Action(("v",), _("result"), sitting.toggle_board))
        if self._waited_for is not None:
            own.insert(0, Action(("b",), _("let a bot play"), self._cover))
        return own + sitting.actions(
            Action(("u",), _("unseen"), self._show_unseen, not self._is_curtained),
            Action(("m",), _("moves"), self._show_moves),
            Action(("z",), _("zoom"), desk.viewport.zoom),
        )

    @property
    def _is_curtained(self) -> bool:
        view = self._desk.view
        is_private = self._sitting.status.shares_keyboard and not (self._is_piloted or view.is_over)
        return is_private and self._open_turn != len(view.turns)

    def _lift_curtain(self) -> None:
        self._open_turn = len(self._desk.view.turns)

    @property
    def _waited_for(self) -> int | None:
        """The seat to move, if its player is away."""
        view, status = self._desk.view, self._sitting.status
        seat = status.seats[view.to_move]
        can_ask = view.seat is not None and status.link is not Link.SEARCHING and not view.is_over
        return view.to_move if can_ask and not (seat.present or seat.covered) else None

    def _banner(self) -> Text:
        view, status = self._desk.view, self._sitting.status
        name = self._sitting.names[view.to_move]
        if view.is_over:
            return Text(turns.tell_winners(view, self._sitting.names), "banner")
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
        for turn in self._desk.view.turns[-1:]:
            outcome = f"+{turn.points}" if turn.laid else turns.passing(turn)
            last.append(Text(f"{self._sitting.names[turn.seat]} {outcome}", f"seat{turn.seat}"))
        return [*last, *list(self._sitting.talk)[-1:]]

    def _advice(self) -> list[Text]:
        desk = self._desk
        if desk.view.seat is None or desk.view.is_over or self._is_piloted or desk.plan.draft.steps:
            return []
        if desk.can_play:
            return [Text(_("Choose a card, then a cell. Or press / to type."), "dim")]
        return [Text(_("You can plan your turn while you wait."), "dim")]

    def _play(self, move: Move) -> None:
        try:
            if not self._sitting.session.play(move):
                self._desk.remark(Text(_("It is not your turn."), "fault"))
        except IllegalMove as error:
            self._desk.remark(Text(explain(error), "fault"), error.cells)
        else:
            self._desk.can_play = False  # at once, before a key that is already typed is read
            self._desk.remark(None)

    def _hint(self) -> None:
        desk, view = self._desk, self._desk.view

        async def find() -> None:
            best = await think(lambda: best_turns(view.position))
            if desk.view is view:
                desk.propose(best[0].steps if best else ())
                found = _("This is the best move. Enter plays it, Esc takes it back.")
                none = _("No card fits anywhere: press p to pass.")
                desk.remark(Text(found if best else none, "tip"))
                self._console.refresh()

        self._sitting.session.note_hint()
        self._console.spawn(find())

    def _cover(self) -> None:
        sitting, seat = self._sitting, self._desk.view.to_move
        question = _("Let a bot play for {name}?").format(name=sitting.names[seat])
        detail = _("They take the seat back when they return.")
        if not any(each.present and not (each.mine or each.bot) for each in sitting.status.seats):
            doubt = _("If it is you who are offline, what they play meanwhile may undo your game.")
            detail = f"{detail} {doubt}"
        cover = partial(sitting.session.cover, seat)
        dialog = confirm(sitting.scene, question, detail, _("let a bot play"), cover)
        dialog.only_while(lambda: self._waited_for == seat)

    def _show_unseen(self) -> None:
        UnseenDialog(self._sitting.scene, self._desk.view, self._console.letters)

    def _show_moves(self) -> None:
        told = turns.tell_moves(self._desk.view, self._sitting.names)
        Dialog(self._sitting.scene, _("Moves"), [*map(Text, told)], from_end=True)


def _laid_since_own_turn(view: View) -> set[Cell]:
    latest = view.turns[-1:] if view.seat is None else view.turns[-view.players :]
    since = takewhile(lambda turn: turn.seat != view.seat, reversed(latest))
    return {step.cell for turn in since for step in turn.move.steps}
