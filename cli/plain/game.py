"""A whole game, line by line.

At a terminal, lines are answered as they are typed, and passing and quitting ask first. From a
pipe, each line waits for its moment, so that a file of moves plays a game.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from cli.actions import MOVE, Act, Actions
from cli.failure import Failure, WrongUsage
from cli.i18n import _
from cli.plain.commands import BEST_MOVE, QUIT, Asked, find_command
from cli.plain.lines import Lines
from cli.plain.narrator import Narrator
from cli.terminal import ReaderGone, Terminal
from cli.typed.moves import read_move
from cli.typed.text import read_answer
from cli.words import turns
from cli.words.exit_message import exit_message
from cli.words.refusals import explain
from cli.words.table import LAST_WORDS, tell_notice
from engine import MIN_PLAYERS, IllegalMove, Move, NotationError, View
from iota_net.session import Session
from iota_net.status import Status

_LAST_CALL = 1.0
"""Seconds that a pipe has, after the end, to ask for something more."""


class PlainGame:
    def __init__(self, session: Session, terminal: Terminal, lines: Lines | None) -> None:
        self._session, self._say, self._lines = session, terminal.say, lines
        self._is_typed = lines is not None and lines.is_typed
        self._actions = Actions(session, has_curtain=self._is_typed)
        self._narrator = Narrator(self._actions, has_input=bool(lines))
        self._told = asyncio.Event()

    async def run(self) -> None:
        tasks = [asyncio.create_task(self._tell()), asyncio.create_task(self._listen())]
        try:
            done, _waiting = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
        finally:
            for task in tasks:
                task.cancel()
            self._session.close()
            with suppress(ReaderGone):
                self._say(*exit_message(self._session))

    async def _tell(self) -> None:
        async for notices in self._session.changes():
            for notice in notices:
                if notice.event in LAST_WORDS:
                    raise Failure(tell_notice(notice, self._session.status))
                self._say(tell_notice(notice, self._session.status))
            self._say(*self._narrator.news(self._session.status))
            self._told.set()

    async def _listen(self) -> None:
        await self._until(lambda status: True)
        has_quit = False
        while self._lines and not has_quit and (line := await self._next_line()) is not None:
            has_quit = await self._obey(line)
        if self._lines is None:
            await self._until(lambda status: status.is_over)
        elif not has_quit and not self._is_typed:
            await self._until(lambda status: status.can_move or status.is_over)
        if self._session.is_needed:
            self._say(_("Waiting a little for the others to get the result..."))
            await self._session.linger()

    async def _next_line(self) -> str | None:
        """A pipe that is held open does not keep the program after the game, if it is silent."""
        assert self._lines is not None
        while not self._is_typed:
            was_done = _is_done(self._session.status)
            with suppress(TimeoutError):
                return await asyncio.wait_for(self._lines.next(), _LAST_CALL)
            if was_done and _is_done(self._session.status):
                return None
        return await self._lines.next()

    async def _until(self, condition: Callable[[Status], bool]) -> None:
        """Returns with everything up to that moment told."""
        await asyncio.sleep(0)
        await self._told.wait()
        while not condition(self._session.status):
            self._told.clear()
            await self._told.wait()

    async def _obey(self, line: str) -> bool:
        """Whether the player has quit."""
        command, rest = find_command(line) if line else (None, "")
        if command is QUIT:
            if not self._is_typed:
                await self._until(lambda status: not status.sending)
            return self._session.status.is_over or await self._confirm(_("Leave the game?"))
        if self._actions.is_curtained and self._session.status.can_move:
            self._say(*self._narrator.lift_curtain())
        elif line and await self._is_time(command.act if command else MOVE):
            try:
                if command is None:
                    await self._move(read_move(line))
                elif command is BEST_MOVE:
                    await self._hint()
                elif command.run:
                    self._say(*command.run(Asked(self._actions, command.act, rest)))
            except IllegalMove as error:
                self._say(explain(error))
            except WrongUsage as error:
                self._say(str(error))
            except NotationError as error:
                self._say(f"{explain(error)} {_('Type help for the commands.')}")
            await self._until(lambda status: True)
        return False

    async def _is_time(self, act: Act) -> bool:
        def is_settled(status: Status) -> bool:
            need = self._actions.unmet(act)
            return not (need and need.may_come) or status.can_move or _is_done(status)

        if not self._is_typed:
            await self._until(is_settled)
        if need := self._actions.unmet(act):
            self._say(_(need.otherwise))
        return need is None

    @property
    def _view(self) -> View:
        return Asked(self._actions, MOVE, "").view

    async def _move(self, move: Move) -> None:
        view = self._view
        question = f"{_('Pass?')} {turns.pass_warning(view)}".rstrip()
        if not (view.position.judge(move).laid or await self._confirm(question)):
            return
        if view != self._view:
            self._say(_("That turn has gone by, so nothing was played."))
        elif not self._session.play(move):
            self._say(_("It is not your turn."))

    async def _hint(self) -> None:
        if best := await self._actions.hint():
            self._say(f"{turns.steps_in_words(best.steps)}. {turns.score_sum(best.score)}.")
        self._say(_("To play it, type: {move}").format(move=best.move if best else Move()))

    async def _confirm(self, question: str) -> bool:
        if not (self._lines and self._is_typed):
            return True
        while True:
            self._say(f"{question} {_('Type yes or no.')}")
            line = await self._lines.next()
            if not line or (answer := read_answer(line)) is False:
                return False
            if answer:
                return True


def _is_done(status: Status) -> bool:
    """The game is over, and no rematch of ours is to come."""
    has_company = sum(not seat.left for seat in status.seats) >= MIN_PLAYERS
    return status.is_over and not (status.asked_for_rematch and has_company)
