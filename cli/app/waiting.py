"""A word to the player while something takes its time."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from cli.app.front_end import Activity, FrontEnd

T = TypeVar("T")

_A_MOMENT = 0.3
"""Seconds. A word that stood for less would only be a flicker."""


class Waiting(Activity[T]):
    """Finishes with what the work gives, or with None if the player does not wait.

    One that `is_news` is told at once, and even to a script.
    """

    def __init__(self, front_end: FrontEnd, text: str, *, is_news: bool = False) -> None:
        super().__init__(front_end)
        self.text, self.progress = text, ""
        self.is_news = self.is_worth_showing = is_news

    def count(self, done: int, total: int) -> None:
        """Any thread may call this."""
        self.progress = f"{done}/{total}"

    async def until(self, work: Awaitable[T]) -> T | None:
        async def run() -> None:
            self.finish(await work)

        self.beside(run())
        self.beside(self._keep_showing())
        return await self.front_end.show(self)

    async def _keep_showing(self) -> None:
        while True:
            await asyncio.sleep(_A_MOMENT)
            self.is_worth_showing = True
            self.front_end.refresh()


async def wait_for(front_end: FrontEnd, text: str, work: Awaitable[T]) -> T | None:
    return await Waiting[T](front_end, text).until(work)
