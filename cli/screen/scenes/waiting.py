"""A word on the screen while something takes its time."""

from collections.abc import Sequence
from typing import Any

from cli.app.waiting import Waiting
from cli.i18n import _
from cli.screen.scene import Scene, Shortcut
from cli.screen.widgets.canvas import Canvas
from cli.words.text import Text


class WaitingScene(Scene):
    def __init__(self, waiting: Waiting[Any]) -> None:
        self._waiting = waiting

    def draw(self, canvas: Canvas) -> None:
        text = f"{self._waiting.text} {self._waiting.progress}".rstrip()
        canvas.write_centred(canvas.height // 2, [Text(text)])

    def actions(self) -> Sequence[Shortcut]:
        return [Shortcut(("escape", "q"), _("cancel"), self._waiting.finish)]
