"""The day's puzzle and the streak, in sentences."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import date

from cli.i18n import N_, _, ngettext
from cli.parsing.text import excerpt
from cli.people.progress import DayResult, Progress
from cli.words.problems import system_reason
from iota_net.storage.home import Home

_LONGEST_CAUSE = 80
MARKS = {
    "*": N_("At the first try, with no hint"),
    "+": N_("Solved on its day"),
    "~": N_("Solved later"),
    "×": N_("The answer was shown"),
    " ": N_("Not solved"),
}
"""Of a day in the calendar."""


def mark_of(result: DayResult | None) -> str:
    if result is None or not result.is_done:
        return " "
    if result.shown:
        return "×"
    if not result.on_time:
        return "~"
    return "*" if result.is_clean else "+"


def day_name(day: date) -> str:
    return day.strftime(_("%Y-%m-%d"))


def month_name(day: date) -> str:
    months = _(
        "January February March April May June July August September October November December"
    )
    return f"{months.split()[day.month - 1]} {day.year}"


def tell_today(home: Home) -> str:
    """For the menu: whether today's is done, and any run of days."""
    progress, today = Progress(home), date.today()
    result, (run, _longest) = progress.days().get(today, DayResult()), progress.runs(today)
    if result.shown:
        return _("You have seen today's answer.")
    state = _("Today's puzzle is solved.") if result.solved else _("Today's puzzle is waiting.")
    return f"{state} {_('Days in a row: {n}.').format(n=run)}" if run else state


def tell_result(result: DayResult) -> str:
    """Of a day that is done."""
    if result.shown:
        return _("The answer was shown.")
    if not result.tries:
        return _("Solved.")
    hints = ngettext("{n} hint", "{n} hints", result.hints) if result.hints else _("no hints")
    sentence = ngettext(
        "Solved in {n} try, {hints}.", "Solved in {n} tries, {hints}.", result.tries
    )
    return sentence.format(n=result.tries, hints=hints.format(n=result.hints))


def tell_runs(progress: Progress) -> tuple[str, str]:
    now, longest = progress.runs(date.today())
    return _("Days in a row: {n}.").format(n=now), _("Most days in a row: {n}.").format(n=longest)


def tell_streak(progress: Progress) -> tuple[str, str]:
    now, best = progress.streak.streak, progress.streak.best_streak
    return _("Streak: {n}.").format(n=now), _("Best streak: {n}.").format(n=best)


def tell_month(progress: Progress, month: date) -> Iterator[str]:
    """The calendar in words, as far as today."""
    results, days = progress.days(), days_so_far(month)
    yield f"{month_name(month)}."
    for mark, meaning in MARKS.items():
        if numbers := [str(day.day) for day in days if mark_of(results.get(day)) == mark]:
            yield f"{_(meaning)}: {', '.join(numbers)}."
    yield " ".join(tell_runs(progress))


def days_so_far(month: date) -> list[date]:
    days = (month.replace(day=n + 1) for n in range(monthrange(month.year, month.month)[1]))
    return [day for day in days if day <= date.today()]


def tell_totals(progress: Progress, since: date | None) -> list[str]:
    """For the statistics. Nothing for someone who has solved none."""
    if not progress.streak.solved:
        return []
    days = progress.solved_days(since)
    sentence = _("Puzzles of the day solved: {n}, and at the first try with no hint: {clean}.")
    return [
        sentence.format(n=len(days), clean=sum(result.is_clean for result in days)),
        " ".join([*tell_runs(progress), *tell_streak(progress)]),
    ]


def tell_faults(progress: Progress) -> Iterator[str]:
    for file in progress.files:
        if isinstance(file.fault, OSError):
            sentence = _("Your puzzles cannot be recorded in {path}: {why}.")
            yield sentence.format(path=file.path, why=system_reason(file.fault.strerror))
        elif file.fault:
            yield _(
                "{path} is damaged ({why}), and has been left as it is. Nothing is recorded "
                "there until you mend it or delete it."
            ).format(path=file.path, why=excerpt(str(file.fault), _LONGEST_CAUSE))
