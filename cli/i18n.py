"""The language in force, through gettext."""

import gettext
import locale
import os
from pathlib import Path

LANGUAGES = {"en": "English", "ru": "Русский"}

_catalogue = gettext.NullTranslations()


def use_language(language: str) -> None:
    global _catalogue
    folder = Path(__file__).parent / "locale"
    _catalogue = gettext.translation("iota", folder, [language], fallback=True)


def system_language() -> str:
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    chosen = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return "ru" if chosen.lower().startswith("ru") else "en"  # Windows says Russian_Russia


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(one: str, many: str, number: int) -> str:
    return _catalogue.ngettext(one, many, number)


def N_(message: str) -> str:  # noqa: N802 (gettext's name for it)
    """Marks a message that is translated later."""
    return message
