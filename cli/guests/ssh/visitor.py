"""A guest by ssh gets a console of their own: the screen, or else plain mode."""

import asyncio
from functools import partial

from cli.app.front_end import FrontEnd
from cli.app.ways_in import Way
from cli.context import Context
from cli.guests.parting import Parting, VisitEnding
from cli.guests.ssh.channel import Channel
from cli.guests.visits import Visit
from cli.i18n import _
from cli.plain.front_end import run_plain
from cli.screen.front_end import run_screen
from cli.words.problems import command_to_take
from iota_net.storage.home import Home

_SERVED = (VisitEnding.LEFT, VisitEnding.REPLACED, VisitEnding.CLOSED)


class SshVisitor:
    def __init__(self, channel: Channel, home: Home, language: str, code: str) -> None:
        self._channel, self._code = channel, code
        self._screen: FrontEnd | None = None
        self.profile = Context(home, channel.terminal, language, Way.SSH)

    async def play(self, visit: Visit) -> None:
        reading = asyncio.create_task(self._channel.pass_input_on(self._redraw))
        try:
            if self.profile.terminal.screen:
                await run_screen(self.profile, partial(self._on_screen, visit))
            else:
                await run_plain(self.profile, visit.sit_down)
        finally:
            reading.cancel()
            self._screen = None

    def part(self, parting: Parting) -> None:
        self._channel.say(*parting.words, *self._way_back(parting))
        self._channel.finish(0 if parting.ending in _SERVED else 1)

    def _way_back(self, parting: Parting) -> list[str]:
        ending, game = parting.ending, parting.game
        if ending is VisitEnding.CLOSED and game:
            advice = _(
                "The game is saved. When they resume it, the same line brings you back. If others "
                "play on, you can also install Iota and type: {take}"
            )
            name = next((s.name for s in game.seats if s.mine), self.profile.settings.player)
            return [advice.format(take=command_to_take("iota", self._code, name))]
        if ending is VisitEnding.CLOSED:
            return [_("Ask them for the line of their next table.")]
        if ending is VisitEnding.LEFT and game and game.has_resigned:
            return [_("You have resigned. The same line lets you watch the game.")]
        return [_("The same line brings you back.")] if ending is VisitEnding.LEFT and game else []

    async def _on_screen(self, visit: Visit, front_end: FrontEnd) -> None:
        self._screen = front_end
        await visit.sit_down(front_end)

    def _redraw(self) -> None:
        if self._screen:
            self._screen.refresh()
