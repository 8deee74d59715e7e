"""A month of the day's puzzles, from which any day so far can be played."""

from calendar import monthcalendar
from collections.abc import Sequence
from datetime import date
from functools import partial

from cli.i18n import _
from cli.screen.console import Console
from cli.screen.scene import Action, Scene
from cli.screen.widgets.canvas import Canvas
from cli.skill.progress import Progress
from cli.words.puzzles import MARKS, mark_of, month_name, tell_result, tell_runs
from cli.words.text import Text

_CELL = 6
_STYLES = {"*": "card.green", "+": "card.green", "~": "good", "×": "fault", " ": ""}


class CalendarScene(Scene):
    """Finishes with the day to play."""

    def __init__(self, console: Console, progress: Progress, day: date) -> None:
        self._console, self._results, self._runs = console, progress.days(), tell_runs(progress)
        self._point(day)

    def draw(self, canvas: Canvas) -> None:
        weeks = monthcalendar(self._day.year, self._day.month)
        legend = [Text(f"{mark} {_(MARKS[mark])}", "dim") for mark in MARKS if mark.strip()]
        text = [Text(self._about_the_day()), Text(" ".join(self._runs)), Text(""), *legend]
        step = 2 if canvas.height >= 22 else 1
        page = canvas.centred(7 * _CELL, 11 + 6 * step)
        page.put_centre(0, month_name(self._day), "title")
        for x, arrow, months in ((0, "‹", -1), (page.width - _CELL, "›", 1)):
            button = page.part(x, 0, _CELL, 1)
            button.put_centre(0, arrow, "key")
            button.on_click(partial(self._turn, months))
        for column, name in enumerate(_("Mo Tu We Th Fr Sa Su").split()):
            page.put(column * _CELL + 1, 2, name, "dim")
        for row, week in enumerate(weeks):
            for column, number in enumerate(week):
                if number:
                    cell = page.part(column * _CELL, 3 + row * step, _CELL - 1, 1)
                    self._draw_day(cell, self._day.replace(day=number))
        page.part(0, 5 + 5 * step).write_what_fits(text, text[1:])

    def _draw_day(self, cell: Canvas, day: date) -> None:
        mark = mark_of(self._results.get(day))
        if day > date.today():
            cell.put(1, 0, f"{day.day:>2}", "dim")
            return
        if day == self._day:
            cell.put(0, 0, f"[{day.day:>2}{mark}]", "chosen")
        else:
            cell.put(0, 0, f" {day.day:>2}{mark} ", _STYLES[mark])
        cell.on_click(partial(self._console.finish, self, day), partial(self._point, day))

    def _about_the_day(self) -> str:
        result = self._results.get(self._day)
        if result and result.is_done:
            return tell_result(result)
        if self._day == date.today():
            return _("Today's puzzle is waiting.")
        return _("A missed day can be played, but it does not mend the run.")

    def scroll(self, rows: int) -> None:
        self._move(7 * rows)

    def actions(self) -> Sequence[Action]:
        return [
            Action(("right",), _("move"), partial(self._move, 1), shown_as="←↑↓→"),
            Action(("left",), "", partial(self._move, -1)),
            Action(("down",), "", partial(self._move, 7)),
            Action(("up",), "", partial(self._move, -7)),
            Action(("pageup",), "", partial(self._turn, -1)),
            Action(("pagedown",), "", partial(self._turn, 1)),
            Action(("enter", " "), _("play"), partial(self._console.finish, self, self._day)),
            Action(("escape", "q"), _("back"), partial(self._console.finish, self)),
        ]

    def _point(self, day: date) -> None:
        self._day = min(day, date.today())

    def _move(self, days: int) -> None:
        self._point(date.fromordinal(max(1, self._day.toordinal() + days)))

    def _turn(self, months: int) -> None:
        """To the last day of the month before, or the first of the next."""
        self._move(-self._day.day if months < 0 else 32 - self._day.day)
        if months > 0:
            self._point(self._day.replace(day=1))
