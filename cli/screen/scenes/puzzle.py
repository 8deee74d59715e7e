"""Puzzles on the screen, with the calendar and the lines to share."""

from base64 import b64encode
from collections.abc import Sequence
from datetime import date
from functools import partial

from cli.i18n import _
from cli.screen.console import Console
from cli.screen.scene import Action, Scene
from cli.screen.scenes.calendar import CalendarScene
from cli.screen.scenes.exercise import ExerciseScene
from cli.screen.widgets.canvas import Canvas
from cli.seat.practice import Practice
from cli.seat.puzzle import Puzzles
from cli.words.text import Text


class PuzzleScene(ExerciseScene):
    """Finishes with the day that was chosen in the calendar, if one was."""

    def __init__(self, console: Console, practice: Practice) -> None:
        super().__init__(console, Puzzles(practice))
        self._practice = practice

    def draw(self, canvas: Canvas) -> None:
        if faults := self._practice.new_faults():
            self._console.complain(" ".join(faults))
        super().draw(canvas)

    def more_actions(self) -> Sequence[Action]:
        console, practice, own = self._console, self._practice, []
        if lines := practice.lines_to_share:
            own.append(Action(("s",), _("share"), lambda: console.spawn(_share(console, lines))))
        if not practice.puzzle.is_from_a_game:
            own.append(Action(("d",), _("calendar"), lambda: console.spawn(self._choose_day())))
        return own

    async def _choose_day(self) -> None:
        practice = self._practice
        calendar = CalendarScene(
            self._console, practice.progress, practice.puzzle.day or date.today()
        )
        if day := await self._console.show(calendar):
            self._console.finish(self, day)


class ShareScene(Scene):
    """Nothing stands beside the lines, so that they can be selected."""

    def __init__(self, console: Console, lines: Sequence[str]) -> None:
        self._console, self._lines = console, lines

    def draw(self, canvas: Canvas) -> None:
        how = _(
            "These lines are on the clipboard, if your terminal allows that. If not, select them "
            "while you hold Shift, or on a Mac, Fn or Option."
        )
        canvas.write(1, [*map(Text, self._lines), Text(""), Text(how, "dim")])

    def actions(self) -> Sequence[Action]:
        return [Action(("escape", "q", "enter"), _("back"), partial(self._console.finish, self))]


async def _share(console: Console, lines: Sequence[str]) -> None:
    clipboard = b64encode("\n".join(lines).encode()).decode()
    console.app.output.write_raw(f"\x1b]52;c;{clipboard}\a")
    await console.show(ShareScene(console, lines))


async def show_puzzles(console: Console, practice: Practice) -> None:
    while day := await console.show(PuzzleScene(console, practice)):
        practice.go_to(day)
    console.last_words = practice.lines_to_share
