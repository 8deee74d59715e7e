"""A month of the day's puzzles, from which any day so far can be played."""

from calendar import monthcalendar
from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from cli.app.front_end import Activity, FrontEnd
from cli.i18n import _
from cli.people.progress import Progress
from cli.words.puzzles import MARKS, mark_of, month_name, tell_month, tell_result, tell_runs


class CalendarDay(NamedTuple):
    day: date
    mark: str
    meaning: str
    has_come: bool


class Calendar(Activity[date]):
    """Finishes with the day to play. It shows the month of the `day` that is pointed at."""

    def __init__(self, front_end: FrontEnd, progress: Progress, day: date) -> None:
        super().__init__(front_end)
        self._progress, self._results = progress, progress.days()
        self.runs = " ".join(tell_runs(progress))
        self.point(day)

    @property
    def heading(self) -> str:
        return month_name(self.day)

    @property
    def weekdays(self) -> list[str]:
        return _("Mo Tu We Th Fr Sa Su").split()

    @property
    def weeks(self) -> list[list[CalendarDay | None]]:
        weeks = monthcalendar(self.day.year, self.day.month)
        return [[self._day(number) if number else None for number in week] for week in weeks]

    @property
    def legend(self) -> list[str]:
        return [f"{mark} {_(meaning)}" for mark, meaning in MARKS.items() if mark.strip()]

    @property
    def about_the_day(self) -> str:
        result = self._results.get(self.day)
        if result and result.is_done:
            return tell_result(result)
        if self.day == date.today():
            return _("Today's puzzle is waiting.")
        return _("A missed day can be played, but it does not add to the days in a row.")

    def in_words(self) -> Iterator[str]:
        yield from tell_month(self._progress, self.day)
        yield _(
            "Type day 5 to play a day of this month, day {date} for an earlier one, or calendar "
            "{date:%Y-%m} for another month."
        ).format(date=date.today().replace(day=1) - timedelta(days=1))
        yield _("A missed day can be played, but it does not add to the days in a row.")

    def point(self, day: date) -> None:
        self.day = min(day, date.today())

    def move(self, days: int) -> None:
        self.point(date.fromordinal(max(1, self.day.toordinal() + days)))

    def turn(self, months: int) -> None:
        """To the last day of the month before, or the first of the next."""
        self.move(-self.day.day if months < 0 else 32 - self.day.day)
        if months > 0:
            self.point(self.day.replace(day=1))

    def _day(self, number: int) -> CalendarDay:
        day = self.day.replace(day=number)
        mark = mark_of(self._results.get(day))
        return CalendarDay(day, mark, _(MARKS[mark]), has_come=day <= date.today())
