"""A word on the screen while something takes its time."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from cli.i18n import _
from cli.screen.console import Console
from cli.screen.scene import Action, Scene
from cli.screen.widgets.canvas import Canvas
from cli.words.text import Text

T = TypeVar("T")


class _Waiting(Scene):
    def __init__(self, console: Console, text: str | Callable[[], str]) -> None:
        self._console, self._text = console, text

    def draw(self, canvas: Canvas) -> None:
        canvas.write_centred(
            canvas.height // 2, [Text(self._text() if callable(self._text) else self._text)]
        )

    def actions(self) -> Sequence[Action]:
        return [Action(("escape", "q"), _("cancel"), lambda: self._console.finish(self))]


async def wait_for(console: Console, text: str | Callable[[], str], work: Awaitable[T]) -> T | None:
    """None if the player does not wait."""
    scene, task = _Waiting(console, text), asyncio.ensure_future(work)
    task.add_done_callback(lambda _task: console.finish(scene))
    try:
        await console.show(scene)
        return task.result() if task.done() else None
    finally:
        task.cancel()
