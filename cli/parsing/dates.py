"""Days and months, as they are written in English and in Russian. Each may raise `WrongUsage`."""

from contextlib import suppress
from datetime import date, datetime

from cli.failure import WrongUsage
from cli.i18n import _
from cli.parsing.text import excerpt


def read_date(text: str) -> date:
    if day := _in_any_format(text, "%Y-%m-%d", "%d.%m.%Y", "%Y%m%d"):
        return day
    raise WrongUsage(_('"{word}" is not a date like 2027-01-31').format(word=excerpt(text)) + ".")


def read_month(text: str) -> date:
    """Its first day."""
    if day := _in_any_format(text, "%Y-%m", "%m.%Y"):
        return day
    raise WrongUsage(_('"{word}" is not a month like 2027-01.').format(word=excerpt(text)))


def read_day_so_far(text: str) -> date:
    """A date, or a day of this month, or with no text today."""
    today = date.today()
    if text.isdecimal() and len(text) <= 2:
        try:
            day = today.replace(day=int(text))
        except ValueError:
            raise WrongUsage(_("This month has no day {n}.").format(n=text)) from None
    else:
        day = read_date(text) if text else today
    if day > today:
        raise WrongUsage(_("That day has not come yet."))
    return day


def _in_any_format(text: str, *formats: str) -> date | None:
    for each in formats:
        with suppress(ValueError):
            return datetime.strptime(text.strip(), each).date()
    return None
