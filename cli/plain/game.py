"""A whole game, line by line.

At a terminal, lines are answered as they are typed, and passing and quitting ask first. From a
pipe, each line waits for its moment, so that a file of moves plays a game.
"""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress

from cli.context import Context
from cli.failure import Failure
from cli.i18n import _
from cli.parsing.moves import read_move
from cli.parsing.text import read_answer
from cli.plain.commands import find_command
from cli.plain.lines import Lines
from cli.plain.narrator import Narrator, read_sheet
from cli.seat import needs
from cli.seat.device_question import DeviceQuestion
from cli.seat.leaving import parting_words
from cli.seat.model import SeatModel, seated
from cli.seat.state import News
from cli.seat.ways_in import Way
from cli.terminal import ReaderGone
from cli.words import turns
from cli.words.refusals import explain
from engine import MIN_PLAYERS, IllegalMove, Move, NotationError
from iota_net.session import Session
from iota_net.status import Event, Link, Resigning, Status

_LAST_CALL = 1.0
"""Seconds that a pipe has, after the end, to ask for something more."""
_SHOWING_NO_HAND = ("take-back", "yes", "no", "quit")


class PlainGame:
    def __init__(self, session: Session, context: Context, lines: Lines | None) -> None:
        self._say, self._output, self._lines = context.terminal.say, context.terminal.output, lines
        self._is_typed = lines is not None and lines.is_typed
        self._seat = SeatModel(session, context, has_curtain=self._is_typed)
        self._narrator = Narrator(self._seat, has_input=bool(lines))
        self._told, self._call = asyncio.Event(), ""
        self._came_for_a_seat = session.status.asking and not self._is_typed

    async def run(self, ways: Mapping[Way, int | None] = {}) -> None:
        seat = self._seat
        try:
            async with seated(seat, ways):
                seat.on_change = self._tell
                tasks = [asyncio.create_task(seat.follow()), asyncio.create_task(self._listen())]
                try:
                    done, _waiting = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                    for task in done:
                        task.result()
                finally:
                    for task in tasks:
                        task.cancel()
        finally:
            with suppress(ReaderGone):
                self._say(*parting_words(seat))

    def _tell(self, news: list[News]) -> None:
        seat = self._seat
        for text, _is_urgent, notice, sheet in news:
            is_refusal = notice and notice.event is Event.NOT_GRANTED
            if is_refusal and self._came_for_a_seat and needs.SPECTATOR.holds(seat.status):
                raise Failure(text)
            self._say(*read_sheet(sheet) if sheet else [text])
            if notice and notice.event is Event.LOST_SEAT and self._lines:
                self._say(_("To ask, type: take {name}").format(name=notice.who))
        self._say(*self._narrator.news())
        if self._is_typed and seat.profile.settings.bell and seat.view.call not in ("", self._call):
            self._output.write("\a")
        self._call = seat.view.call
        self._told.set()
        if self._lines is None and not seat.why_not("yes"):
            self._answer_unattended()

    def _answer_unattended(self) -> None:
        """The table must not wait for nobody. But nobody is here to vouch for a guest, either."""
        question = self._seat.status.question
        if question and not isinstance(question, DeviceQuestion):
            self._seat.do("no" if question.is_from_my_guest else "yes")

    async def _listen(self) -> None:
        await self._until(lambda status: True)
        has_left = False
        while self._lines and not has_left and (line := await self._next_line()) is not None:
            has_left = await self._obey(line)
        if self._lines is None:
            await self._until(self._is_done)
        elif not has_left and not self._is_typed:
            await self._until(lambda now: self._is_left_waiting(now) or self._is_done(now))
        if self._seat.why_linger:
            self._say(self._seat.why_linger)
            await self._seat.session.linger()

    async def _next_line(self) -> str | None:
        """A pipe that is held open does not keep the program after the game, if it is silent.

        Phones do, since their result and review would go with it.
        """
        assert self._lines is not None
        while True:
            was_done = self._is_done(self._seat.status)
            with suppress(TimeoutError):
                return await asyncio.wait_for(self._lines.next(), _LAST_CALL)
            status = self._seat.status
            is_watched = self._is_typed or self._seat.ways_in.guests(Way.WEB)
            if was_done and self._is_done(status) and not (is_watched and status.is_over):
                return None

    async def _until(self, condition: Callable[[Status], bool]) -> None:
        """Returns with everything up to that moment told."""
        await asyncio.sleep(0)
        await self._told.wait()
        while self._seat.tasks or not condition(self._seat.status):
            self._told.clear()
            await self._told.wait()

    async def _obey(self, line: str) -> bool:
        """Whether the player has left."""
        seat, (command, rest) = self._seat, find_command(line) if line else (None, "")
        has_resigned = seat.status.has_resigned
        shows_hand = not (command and command.run in _SHOWING_NO_HAND)
        lifts_curtain = shows_hand if seat.status.shares_keyboard else not line
        if seat.is_curtained and seat.status.can_move and lifts_curtain:
            self._say(*self._narrator.lift_curtain())
        elif line and await self._is_time(command.needs if command else needs.MOVE):
            try:
                if command is None:
                    await self._move(read_move(line))
                elif isinstance(command.run, str):
                    await self._do(command.run, rest)
                else:
                    self._say(*command.run(seat, rest))
            except IllegalMove as error:
                self._say(explain(error))
            except Failure as error:
                self._say(str(error))
            except NotationError as error:
                self._say(f"{explain(error)} {_('Type help for the commands.')}")
            await self._until(lambda status: True)
        if seat.status.has_resigned and not (has_resigned or seat.is_serving or seat.has_quit):
            await self._until(
                lambda now: now.is_alone or self._is_done(now) or not now.has_resigned
            )
            return seat.status.has_resigned and not seat.status.is_over
        return seat.has_quit

    async def _is_time(self, wanted: tuple[needs.Need, ...]) -> bool:
        def is_settled(status: Status) -> bool:
            need = needs.unmet(wanted, status)
            if wanted is needs.MOVE and _awaits_others(status):  # it would make our question lapse
                return False
            if need is needs.QUESTION and status.has_resigned:  # such a player is never asked
                return True
            return not (need and need.may_come) or status.can_move or self._is_done(status)

        if not self._is_typed:
            await self._until(is_settled)
        if why_not := needs.why_not(wanted, self._seat.status):
            self._say(why_not)
        return not why_not

    async def _do(self, action: str, words: str) -> None:
        seat = self._seat
        if action == "quit" and not self._is_typed:
            await self._until(lambda status: not status.sending)
        if asked := seat.confirmation(action):
            instead = "" if not asked.instead or seat.why_not(asked.instead) else asked.instead
            if not self._is_typed:
                self._say(*(each.text for each in asked.text if each.style == "fault"))
            question = " ".join([asked.heading, *(each.text for each in asked.text)])
            if not (answer := await self._ask(question, instead)):
                return
            action = action if answer is True else answer
        before = seat.view
        sheet = seat.do(action, words)
        await self._until(lambda status: True)
        self._say(*self._narrator.outcome(action, sheet, before))

    async def _move(self, move: Move) -> None:
        game = self._seat.game
        question = f"{_('Pass?')} {turns.pass_warning(game)}".rstrip()
        if not (game.position.judge(move).laid or await self._ask(question)):
            return
        if game != self._seat.game:
            self._say(_("That turn has gone by, so nothing was played."))
        elif not self._seat.session.play(move):
            self._say(_("It is not your turn."))

    async def _ask(self, question: str, instead: str = "") -> bool | str:
        """The answer, or the id of the action that may be typed `instead`."""
        offer = _("To give it up, type resign.") if instead else ""
        while self._lines and self._is_typed:
            self._say(f"{question} {_('Type yes or no.')} {offer}".rstrip())
            if not (line := await self._lines.next()):
                return False
            if instead and (command := find_command(line)[0]) and command.run == instead:
                return instead
            if (answer := read_answer(line)) is not None:
                return answer
        return True

    def _is_left_waiting(self, status: Status) -> bool:
        """For a move that only our input could bring."""
        is_ours = status.can_move and not self._seat.ways_in.is_owner_on_a_device
        return is_ours and not _awaits_others(status)

    def _is_done(self, status: Status) -> bool:
        """We have resigned and serve nobody, or it is over and no further game is to come."""
        has_company = (
            sum(not seat.left for seat in status.seats) + len(status.waiting) >= MIN_PLAYERS
        )
        awaits_seat = (status.wants_next or status.asking) and status.link is Link.CONNECTED
        is_in_match = status.match_goes_on and (status.is_watching or self._lines is None)
        goes_on = (status.asked_for_rematch and has_company) or awaits_seat or is_in_match
        has_gone = status.resigning is Resigning.HEARD and not (
            status.is_over or status.wants_next or self._seat.is_serving
        )
        return (status.is_over and not goes_on) or has_gone


def _awaits_others(status: Status) -> bool:
    return status.asking and not (status.question and status.question.is_for_me)
