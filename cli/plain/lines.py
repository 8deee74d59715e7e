"""Lines of input for an event loop. A thread reads them, which works on every system."""

import asyncio
from collections.abc import Iterator

from cli.terminal import Terminal
from iota_net.background import in_background


class Lines:
    def __init__(self, terminal: Terminal) -> None:
        self.is_typed = terminal.input.isatty()
        self._lines: Iterator[str] = terminal.lines()
        self._reading: asyncio.Future[str | None] | None = None

    async def next(self) -> str | None:
        """None once the input has ended. Cancelling the wait loses no line."""
        if self._reading is None:
            self._reading = asyncio.ensure_future(in_background(lambda: next(self._lines, None)))
        line = await asyncio.shield(self._reading)
        self._reading = None
        return line
