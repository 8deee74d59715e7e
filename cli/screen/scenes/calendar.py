"""A month of the day's puzzles."""

from collections.abc import Sequence
from functools import partial

from cli.app.practice.calendar import Calendar, CalendarDay
from cli.i18n import _
from cli.screen.scene import Scene, Shortcut
from cli.screen.widgets.canvas import Canvas
from cli.words.text import Text

_CELL = 6
_STYLES = {"*": "card.green", "+": "card.green", "~": "good", "×": "fault", " ": ""}


class CalendarScene(Scene):
    def __init__(self, calendar: Calendar) -> None:
        self._calendar = calendar

    def draw(self, canvas: Canvas) -> None:
        calendar = self._calendar
        legend = [Text(each, "dim") for each in calendar.legend]
        text = [Text(calendar.about_the_day), Text(calendar.runs), Text(""), *legend]
        step = 2 if canvas.height >= 22 else 1
        page = canvas.centred(7 * _CELL, 11 + 6 * step)
        page.put_centre(0, calendar.heading, "title")
        for x, arrow, months in ((0, "‹", -1), (page.width - _CELL, "›", 1)):
            button = page.part(x, 0, _CELL, 1)
            button.put_centre(0, arrow, "key")
            button.on_click(partial(calendar.turn, months))
        for column, name in enumerate(calendar.weekdays):
            page.put(column * _CELL + 1, 2, name, "dim")
        for row, week in enumerate(calendar.weeks):
            for column, day in enumerate(week):
                if day:
                    self._draw_day(page.part(column * _CELL, 3 + row * step, _CELL - 1, 1), day)
        page.part(0, 5 + 5 * step).write_what_fits(text, text[1:])

    def _draw_day(self, cell: Canvas, shown: CalendarDay) -> None:
        calendar, day, mark = self._calendar, shown.day, shown.mark
        if not shown.has_come:
            cell.put(1, 0, f"{day.day:>2}", "dim")
            return
        if day == calendar.day:
            cell.put(0, 0, f"[{day.day:>2}{mark}]", "chosen")
        else:
            cell.put(0, 0, f" {day.day:>2}{mark} ", _STYLES[mark])
        cell.on_click(partial(calendar.finish, day), partial(calendar.point, day))

    def scroll(self, rows: int) -> None:
        self._calendar.move(7 * rows)

    def actions(self) -> Sequence[Shortcut]:
        calendar = self._calendar
        return [
            Shortcut(("right",), _("move"), partial(calendar.move, 1), shown_as="←↑↓→"),
            Shortcut(("left",), "", partial(calendar.move, -1)),
            Shortcut(("down",), "", partial(calendar.move, 7)),
            Shortcut(("up",), "", partial(calendar.move, -7)),
            Shortcut(("pageup",), "", partial(calendar.turn, -1)),
            Shortcut(("pagedown",), "", partial(calendar.turn, 1)),
            Shortcut(("enter", " "), _("play"), partial(calendar.finish, calendar.day)),
            Shortcut(("escape", "q"), _("back"), calendar.finish),
        ]
