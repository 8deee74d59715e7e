"""Lines of input for an event loop. A thread reads them, which works on every system."""

import asyncio

from cli.failure import Failure
from cli.parsing.text import LONGEST_LINE
from cli.terminal import Terminal
from iota_net.background import in_background


class Lines:
    def __init__(self, terminal: Terminal) -> None:
        self.is_typed, self._say = terminal.is_typed, terminal.say
        self._lines = terminal.lines(LONGEST_LINE)
        self._reading: asyncio.Future[str | Failure | None] | None = None

    async def next(self) -> str | None:
        """None once the input has ended. Cancelling the wait loses no line."""
        while True:
            if self._reading is None:
                self._reading = asyncio.ensure_future(
                    in_background(lambda: next(self._lines, None))
                )
            line = await asyncio.shield(self._reading)
            self._reading = None
            if not isinstance(line, Failure):
                return line
            self._say(str(line))
