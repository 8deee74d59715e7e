"""A guest by ssh gets a console of their own: the screen, or without a terminal plain mode."""

import asyncio
from dataclasses import replace
from functools import partial

from cli.context import Context
from cli.guests.ssh.channel import Channel
from cli.guests.visits import Visit
from cli.i18n import _
from cli.plain.game import PlainGame
from cli.plain.lines import Lines
from cli.screen.console import Console, run_console
from cli.screen.scenes.latecomer import choose_offer
from cli.screen.scenes.table import sit_at
from cli.screen.scenes.waiting import wait_for
from cli.seat.ways_in import Way
from iota_net.storage.home import Home
from iota_net.table.finding.destination import NoSeat


class SshVisitor:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._console: Console | None = None

    def profile(self, home: Home, language: str) -> Context:
        self._context = Context(home, self._channel.terminal(), language, Way.SSH)
        return self._context

    async def play(self, visit: Visit) -> None:
        context = self._context
        reading = asyncio.create_task(self._channel.pass_input_on(self._redraw))
        try:
            if context.terminal.screen:
                await run_console(context, partial(self._on_screen, visit))
                return
            try:
                session = await visit.join(visit.request)
            except NoSeat:
                session = await visit.join(replace(visit.request, next_game=True))
            await PlainGame(session, context, Lines(context.terminal)).run()
        finally:
            reading.cancel()
            self._console = None

    def part(self, words: list[str], *, has_failed: bool) -> None:
        self._context.terminal.say(*self._channel.wrapped(words))
        self._channel.finish(has_failed or self._channel.is_flooding)

    async def _on_screen(self, visit: Visit, console: Console) -> None:
        self._console, text = console, _("Looking for the table...")
        try:
            session = await wait_for(console, text, visit.join(visit.request))
        except NoSeat as error:
            request = await choose_offer(console, visit.request, error)
            session = await wait_for(console, text, visit.join(request)) if request else None
        if session:
            await sit_at(console, session)

    def _redraw(self) -> None:
        if self._console:
            self._console.refresh()
