"""A table, line by line. `Pacing` says when each line is due."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cli.app.table.commands import find_command
from cli.app.table.narrator import Narrator
from cli.app.table.pacing import Pacing
from cli.app.table.state import News
from cli.app.table.table import Table
from cli.app.table.view import SeatView
from cli.app.turn import Pass
from cli.i18n import _
from cli.parsing.moves import read_move
from cli.plain.conversation import Conversation

_LAST_CALL = 1.0
"""Seconds that a pipe has, after the end, to ask for something more."""


class TableReader:
    def __init__(self, conversation: Conversation, table: Table) -> None:
        self._conversation, self._say, self._table = conversation, conversation.say, table
        has_input, is_typed = conversation.has_input, conversation.is_typed
        self._pacing = pacing = Pacing(table.seat, is_typed=is_typed, has_input=has_input)
        self._narrator = Narrator(table.seat, has_input=has_input, takes_pauses=pacing.takes_pauses)
        self._told, self._call = asyncio.Event(), ""
        self._done: list[tuple[str, SeatView]] = []
        table.on_news = self._hear
        table.on_done = lambda action, before: self._done.append((action, before))

    async def talk(self) -> None:
        conversation, pacing = self._conversation, self._pacing
        await self._until(lambda: True)
        if not conversation.has_input:
            await self._until(lambda: pacing.is_done)
        while conversation.has_input:
            if (line := await self._next_line()) is None:
                if not conversation.is_typed:
                    await self._until(lambda: pacing.is_left_waiting or pacing.is_done)
                break
            await self._obey(line)
            if pacing.has_just_resigned():
                await self._until(lambda: pacing.is_resignation_settled)
                if pacing.is_out_of_the_game:
                    break
        self._table.finish()

    def _hear(self, news: list[News]) -> None:
        table = self._table
        for each in news:
            self._say(*self._pacing.hear(each))
        self._narrate()
        if table.profile.settings.bell and table.view.call not in ("", self._call):
            self._conversation.ring()
        self._call = table.view.call
        self._told.set()
        self._pacing.answer_unattended()
        self._pacing.skip_pause()

    def _narrate(self) -> None:
        if self._table.is_in_front:
            self._say(*self._narrator.news())

    async def _next_line(self) -> str | None:
        """A pipe that is held open does not keep the program after the game, if it is silent."""
        pacing, table = self._pacing, self._table
        while True:
            was_done = pacing.is_done and table.is_in_front
            with suppress(TimeoutError):
                async with asyncio.timeout(_LAST_CALL):
                    return await self._conversation.next_line(table, self._narrator.news)
            if was_done and pacing.is_done and not pacing.is_result_watched:
                return None

    async def _until(self, condition: Callable[[], bool]) -> None:
        """Returns with everything up to that moment told."""
        await asyncio.sleep(0)
        await self._told.wait()
        while self._pacing.is_working or not condition():
            self._told.clear()
            await self._told.wait()
        self._narrate()  # the condition may hold by a change whose news has yet to reach us

    async def _obey(self, line: str) -> None:
        pacing, table, (command, rest) = self._pacing, self._table, find_command(line)
        if pacing.lifts_curtain(line, command):
            self._say(*self._narrator.lift_curtain())
            return
        if not line:
            return
        await self._until(partial(pacing.is_time_for, command, line))
        with self._conversation.explaining(_("Type help for the commands.")):
            if why_not := pacing.why_not(command):
                self._say(why_not)
            elif command is None:
                self._move(line)
            elif isinstance(command.run, str):
                table.obey(command.run, rest)
            else:
                self._say(*command.run(table.seat, rest))
        await self._conversation.finish_questions(table)
        await self._until(lambda: True)
        while self._done:
            self._say(*self._narrator.outcome(*self._done.pop(0)))

    def _move(self, line: str) -> None:
        table, move, turn = self._table, read_move(line), self._table.turn
        assert turn is not None, "a move needs a game"
        play = partial(table.seat.play, move)
        if turn.game.position.judge(move).laid or not turn.may_pass:
            play()
            return
        turn.advised_trade = ()  # what is typed says what to trade
        asked = Pass(turn).confirmation
        warning = tuple(
            each for each in asked.text if each.style == "fault" and self._conversation.is_typed
        )
        table.front_end.confirm(replace(asked, text=warning, confirm=play))
