"""A whole game, line by line.

At a terminal, lines are answered as they are typed, and passing and quitting ask first. From a
pipe, each line waits for its moment, so that a file of moves plays a game.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from cli.context import Context
from cli.failure import Failure, WrongUsage
from cli.guests.ssh.access import SshAccess
from cli.i18n import LANGUAGES, _
from cli.parsing.moves import read_move
from cli.parsing.text import read_answer
from cli.plain.commands import BEST_MOVE, LANGUAGE, QUIT, RESIGN, SSH, Asked, Command, find_command
from cli.plain.lines import Lines
from cli.plain.narrator import Narrator
from cli.seat.actions import ANSWER, MOVE, UNDO, Act, Actions
from cli.seat.needs import SPECTATOR
from cli.terminal import ReaderGone
from cli.words import turns
from cli.words.exit_message import exit_message
from cli.words.refusals import explain
from cli.words.statistics import head_to_head_at
from cli.words.table import LAST_WORDS, resign_warning, tell_notice
from engine import MIN_PLAYERS, IllegalMove, Move, NotationError, View
from iota_net.session import Session
from iota_net.status import Event, Link, Status

_LAST_CALL = 1.0
"""Seconds that a pipe has, after the end, to ask for something more."""


class PlainGame:
    def __init__(self, session: Session, context: Context, lines: Lines | None) -> None:
        self._session, self._say, self._lines = session, context.terminal.say, lines
        self._is_typed = lines is not None and lines.is_typed
        self._actions = Actions(session, context, has_curtain=self._is_typed)
        self._context, self._ssh = context, SshAccess(context, session)
        self._narrator = Narrator(self._actions, self._ssh, has_input=bool(lines))
        self._told = asyncio.Event()
        self._came_for_a_seat = session.status.asking and not self._is_typed

    async def run(self, ssh_ports: tuple[int, ...] = ()) -> None:
        tasks = []
        try:
            await self._ssh.begin(ssh_ports)
            tasks = [asyncio.create_task(self._tell()), asyncio.create_task(self._listen())]
            done, _waiting = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
        finally:
            for task in tasks:
                task.cancel()
            await self._ssh.close()
            self._session.close()
            with suppress(ReaderGone):
                self._say(*([] if self._context.is_remote else exit_message(self._session)))

    async def _tell(self) -> None:
        counted = ""
        async for notices in self._session.changes():
            status = self._session.status
            for notice in notices:
                is_refusal = notice.event is Event.NOT_GRANTED and self._came_for_a_seat
                if notice.event in LAST_WORDS or (is_refusal and SPECTATOR.holds(status)):
                    raise Failure(tell_notice(notice, status.seats))
                self._say(tell_notice(notice, status.seats, is_remote=self._context.is_remote))
                if notice.event is Event.LOST_SEAT and self._lines:
                    self._say(_("To ask, type: take {name}").format(name=notice.who))
            self._say(*self._narrator.news(status))
            if self._lines and status.is_over and counted != status.game_id:
                counted = status.game_id
                self._say(*await head_to_head_at(self._session, self._context.home))
            self._told.set()
            if self._lines is None:  # nobody is there to answer, and the table must not wait
                self._actions.do(ANSWER, "yes")

    async def _listen(self) -> None:
        await self._until(lambda status: True)
        has_quit = False
        while self._lines and not has_quit and (line := await self._next_line()) is not None:
            has_quit = await self._obey(line)
        if self._lines is None:
            await self._until(_is_done)
        elif not has_quit and not self._is_typed:
            await self._until(
                lambda now: (now.can_move and not _awaits_others(now)) or _is_done(now)
            )
        if self._session.is_needed:
            self._say(_("Waiting a little for the others to get the result..."))
            await self._session.linger()

    async def _next_line(self) -> str | None:
        """A pipe that is held open does not keep the program after the game, if it is silent."""
        assert self._lines is not None
        while True:
            was_done = _is_done(self._session.status)
            with suppress(TimeoutError):
                return await asyncio.wait_for(self._lines.next(), _LAST_CALL)
            status = self._session.status
            if was_done and _is_done(status) and not (self._is_typed and status.is_over):
                return None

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
            self._say(*filter(None, [self._ssh.warning()]))
            has_finished = self._session.status.is_over or self._session.status.has_resigned
            return (has_finished and not self._ssh.warning()) or await self._confirm_quitting()
        shows_nothing = command is not None and command.act in (UNDO, ANSWER)
        if self._actions.is_curtained and self._session.status.can_move and not shows_nothing:
            self._say(*self._narrator.lift_curtain())
        elif line and await self._is_time(command.act if command else MOVE):
            try:
                if command is None:
                    await self._move(read_move(line))
                elif command is BEST_MOVE:
                    await self._hint()
                elif command is RESIGN:
                    return await self._resign()
                elif command is SSH:
                    await self._switch_ssh()
                elif command is LANGUAGE:
                    self._speak(rest.lower())
                elif command.run:
                    self._say(*command.run(Asked(self._actions, command.act, rest)))
            except IllegalMove as error:
                self._say(explain(error))
            except Failure as error:
                self._say(str(error))
            except NotationError as error:
                self._say(f"{explain(error)} {_('Type help for the commands.')}")
            await self._until(lambda status: True)
        return False

    async def _is_time(self, act: Act) -> bool:
        def is_settled(status: Status) -> bool:
            need = self._actions.unmet(act)
            if act is MOVE and _awaits_others(status):  # a move would make our own question lapse
                return False
            return not (need and need.may_come) or status.can_move or _is_done(status)

        if not self._is_typed:
            await self._until(is_settled)
        if why_not := self._actions.why_not(act):
            self._say(why_not)
        return not why_not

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

    async def _switch_ssh(self) -> None:
        if not self._ssh.is_possible:
            self._say(_("Only a table on the network can be opened to ssh, from its own computer."))
        elif not (warning := self._ssh.warning()) or await self._confirm(warning):
            await self._ssh.switch()
            self._say(*self._narrator.ssh_invitation() or [_("Guests can no longer come by ssh.")])

    def _speak(self, language: str) -> None:
        if language not in LANGUAGES:
            raise WrongUsage(_("Name one of these: {names}.").format(names=", ".join(LANGUAGES)))
        self._context.settings_file.change(language=language)
        self._context.choose_language()
        self._say(_("Type help for the commands."))

    async def _resign(self, *, is_sure: bool = False) -> bool:
        """Whether the game goes on with nobody playing at this keyboard."""
        warnings = f"{resign_warning(self._session.status.seats)} {self._ssh.warning()}"
        if not (is_sure or await self._confirm(f"{_('Leave for good?')} {warnings.rstrip()}")):
            return False
        self._say(*filter(None, [self._actions.do(RESIGN.act)]))
        await self._until(
            lambda status: not status.has_resigned or status.is_alone or _is_done(status)
        )
        return self._session.status.has_resigned and not self._session.status.is_over

    async def _confirm_quitting(self) -> bool:
        offer = _("To leave it for good, type resign.") if self._actions.allows(RESIGN.act) else ""
        answer = await self._ask(
            f"{_('Leave the game?')} {_('Type yes or no.')} {offer}".rstrip(), RESIGN
        )
        if isinstance(answer, Command):
            await self._resign(is_sure=True)
            return self._session.status.has_resigned
        return answer

    async def _confirm(self, question: str) -> bool:
        return await self._ask(f"{question} {_('Type yes or no.')}") is True

    async def _ask(self, question: str, or_else: Command | None = None) -> bool | Command:
        while self._lines and self._is_typed:
            self._say(question)
            if not (line := await self._lines.next()):
                return False
            if or_else and find_command(line)[0] is or_else:
                return or_else
            if (answer := read_answer(line)) is not None:
                return answer
        return True


def _awaits_others(status: Status) -> bool:
    return status.asking and not (status.question and status.question.is_for_me)


def _is_done(status: Status) -> bool:
    """We have left for good, or the game is over and no further one of ours is to come."""
    has_company = sum(not seat.left for seat in status.seats) + len(status.waiting) >= MIN_PLAYERS
    awaits_seat = status.wants_next and status.link is Link.CONNECTED
    goes_on = (status.asked_for_rematch and has_company) or awaits_seat
    return (status.is_over and not goes_on) or (status.has_resigned and status.link is Link.CLOSED)
