"""Lines of input for an event loop. A thread reads them, which works on every system."""

import asyncio

from cli.failure import Failure
from cli.parsing.text import LONGEST_LINE
from cli.terminal import Terminal
from iota_net.background import in_background


class Lines:
    def __init__(self, terminal: Terminal) -> None:
        self._lines = terminal.lines(LONGEST_LINE)
        self._reading: asyncio.Future[str | Failure | None] | None = None

    @property
    def arrival(self) -> asyncio.Future[str | Failure | None]:
        """Of the next line, which is None once the input has ended. It stays until it is taken."""
        if self._reading is None:
            self._reading = asyncio.ensure_future(in_background(lambda: next(self._lines, None)))
        return self._reading

    def take(self) -> str | Failure | None:
        line, self._reading = self.arrival.result(), None
        return line
