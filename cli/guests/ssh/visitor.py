"""A guest by ssh gets a console of their own: the screen, or else plain mode."""

import asyncio
from functools import partial

from cli.context import Context
from cli.guests.parting import Ending, Parting
from cli.guests.ssh.channel import Channel
from cli.guests.visits import Visit
from cli.i18n import _
from cli.plain.game import PlainGame
from cli.plain.lines import Lines
from cli.screen.console import Console, run_console
from cli.screen.scenes.latecomer import choose_offer
from cli.screen.scenes.table import sit_at
from cli.screen.scenes.waiting import wait_for
from cli.seat.joining import JoinRequest
from cli.seat.ways_in import Way
from cli.words.problems import command_to_take
from iota_net.storage.home import Home
from iota_net.table.finding.destination import NoSeat

_SERVED = (Ending.LEFT, Ending.REPLACED, Ending.CLOSED)


class SshVisitor:
    def __init__(self, channel: Channel, home: Home, language: str, code: str) -> None:
        self._channel, self._code = channel, code
        self._console: Console | None = None
        self.profile = Context(home, channel.terminal, language, Way.SSH)

    async def play(self, visit: Visit) -> None:
        reading = asyncio.create_task(self._channel.pass_input_on(self._redraw))
        try:
            if self.profile.terminal.screen:
                await run_console(self.profile, partial(self._on_screen, visit))
            else:
                await self._in_plain_mode(visit)
        finally:
            reading.cancel()
            self._console = None

    def part(self, parting: Parting) -> None:
        self._channel.say(*parting.words, *self._way_back(parting))
        self._channel.finish(0 if parting.ending in _SERVED else 1)

    def _way_back(self, parting: Parting) -> list[str]:
        ending, game = parting.ending, parting.game
        if ending is Ending.CLOSED and game:
            advice = _(
                "The game is saved. When they resume it, the same line brings you back. If others "
                "play on, you can also install Iota and type: {take}"
            )
            name = next((s.name for s in game.seats if s.mine), self.profile.settings.player)
            return [advice.format(take=command_to_take("iota", self._code, name))]
        if ending is Ending.CLOSED:
            return [_("Ask them for the line of their next table.")]
        if ending is Ending.LEFT and game and game.has_resigned:
            return [_("You have resigned. The same line lets you watch the game.")]
        return [_("The same line brings you back.")] if ending is Ending.LEFT and game else []

    async def _in_plain_mode(self, visit: Visit) -> None:
        try:
            session = await visit.join(JoinRequest())
        except NoSeat:
            session = await visit.join(JoinRequest(next_game=True))
        await PlainGame(session, self.profile, Lines(self.profile.terminal)).run()

    async def _on_screen(self, visit: Visit, console: Console) -> None:
        self._console, text = console, _("Looking for the table...")
        try:
            session = await wait_for(console, text, visit.join(JoinRequest()))
        except NoSeat as error:
            request = await choose_offer(console, JoinRequest(), error)
            session = await wait_for(console, text, visit.join(request)) if request else None
        if session:
            await sit_at(console, session)

    def _redraw(self) -> None:
        if self._console:
            self._console.refresh()
