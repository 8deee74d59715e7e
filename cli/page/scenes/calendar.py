"""A month of the day's puzzles."""

from functools import partial

from cli.app.practice.calendar import Calendar, CalendarDay
from cli.i18n import _
from cli.page.blocks import paragraphs
from cli.page.snapshot import Month, MonthDay, Paragraph, Screen
from cli.page.stage import Stage


def draw_calendar(stage: Stage, calendar: Calendar) -> Screen:
    def cell(shown: CalendarDay) -> MonthDay:
        day, id = shown.day, ""
        if shown.has_come:
            id = stage.controls.offer(f"day {day}", lambda tap: calendar.finish(day))
        return MonthDay(id, day.day, shown.mark.strip(), f"{day.day}: {shown.meaning}")

    days = [day and cell(day) for week in calendar.weeks for day in week]
    turns = (("earlier", _("earlier"), -1), ("later", _("later"), 1))
    about = _("A missed day can be played, but it does not mend the run.")
    return Screen(
        banner=Paragraph(calendar.heading),
        tools=[
            *(
                stage.controls.button(id, label, partial(calendar.turn, by), icon=id)
                for id, label, by in turns
            ),
            stage.back(calendar.finish),
        ],
        blocks=[
            Month(calendar.weekdays, days),
            Paragraph(calendar.runs, "good"),
            *paragraphs([about, *calendar.legend], "aside"),
        ],
    )
