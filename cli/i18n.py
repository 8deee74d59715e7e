"""Translation, through gettext. Each console has a language, which its tasks inherit."""

import gettext
from contextvars import ContextVar
from pathlib import Path

LANGUAGES = {"en": "English", "ru": "Русский"}


class Language:
    def __init__(self) -> None:
        self.catalogue = gettext.NullTranslations()

    def use(self, name: str) -> None:
        """For this task, those that it starts, and any that already share this object."""
        folder = Path(__file__).parent / "locale"
        self.catalogue = gettext.translation("iota", folder, [name], fallback=True)
        _current.set(self)


_current: ContextVar[Language] = ContextVar("language")
_ENGLISH = Language()


def _(message: str) -> str:
    return _current.get(_ENGLISH).catalogue.gettext(message)


def ngettext(one: str, many: str, number: int) -> str:
    return _current.get(_ENGLISH).catalogue.ngettext(one, many, number)


def N_(message: str) -> str:  # noqa: N802 (gettext's name for it)
    """Marks a message that is translated later."""
    return message
