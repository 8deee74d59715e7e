"""Days and months, as they are written in English and in Russian."""

import re
from datetime import date

from cli.failure import WrongUsage
from cli.i18n import _
from cli.parsing.text import excerpt


def read_date(text: str) -> date:
    """Raises `WrongUsage`."""
    try:
        if match := re.fullmatch(r"(\d\d?)\.(\d\d?)\.(\d{4})", text.strip()):
            return date(*map(int, reversed(match.groups())))
        return date.fromisoformat(text.strip())
    except ValueError:
        sentence = _('"{word}" is not a date like 2027-01-31')
        raise WrongUsage(sentence.format(word=excerpt(text)) + ".") from None


def read_month(text: str) -> date:
    """Its first day. Raises `WrongUsage`."""
    try:
        return read_date(f"1.{text}" if "." in text else f"{text}-01")
    except WrongUsage:
        sentence = _('"{word}" is not a month like 2027-01.')
        raise WrongUsage(sentence.format(word=excerpt(text))) from None
