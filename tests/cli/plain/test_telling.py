"""Plain mode tells all that happened before it ends, however fast the table moves."""

import asyncio
import io
from functools import partial

from cli.app.table.table import sit_at
from cli.context import Context
from cli.plain.front_end import run_plain
from cli.terminal import Terminal
from engine import Move
from iota_net.opening import play_locally
from iota_net.session import BotOptions
from iota_net.storage.home import Home
from iota_net.table.new_game import TableOptions


def test_a_last_turn_that_comes_while_the_one_before_is_told_is_told_too(home):
    async def play():
        options = TableOptions(seed="a")
        session = await play_locally(Home(home), ["Anna", "Boris"], options, BotOptions())

        class PassingAtEachLine(io.StringIO):
            def write(self, text):
                if "The players" in text or "passes." in text:
                    asyncio.get_running_loop().call_soon(session.play, Move())
                return super().write(text)

        output = PassingAtEachLine()
        context = Context(Home(home), Terminal(output, output, {}))
        await run_plain(context, partial(sit_at, session=session), has_input=False)
        return output.getvalue()

    told = asyncio.run(play())
    assert (told.count("passes."), told.count("The game is over")) == (6, 1)
