"""The rows of a form."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from cli.app.offers import Offer
from cli.i18n import _

T = TypeVar("T")


@dataclass(frozen=True)
class Row:
    label: str
    about: str
    press: Callable[[], object]
    value: str = ""
    values: Mapping[str, Callable[[], object]] = field(default_factory=dict)
    """How to set each value, in order, for a front end to step through or to list."""
    has_own_list: bool = False
    """Pressing it lists the values, with more to read, rather than stepping to the next."""
    is_field: bool = False
    """Pressing it asks for a line of text."""
    is_leading: bool = False
    """It is what the form is for, such as Start."""
    offers: tuple[Offer, ...] = ()
    """What else can be done with it."""

    def step(self, by: int) -> None:
        """To the next value, or with -1 to the one before."""
        _step(self.values, self.value, by)


def choice(
    label: str, about: str, names: Mapping[T, str], now: T, change: Callable[[T], object]
) -> Row:
    values = {name: partial(change, value) for value, name in names.items()}
    return Row(label, about, partial(_step, values, names[now], 1), names[now], values)


def switch(label: str, about: str, now: bool, change: Callable[[bool], object]) -> Row:
    return choice(label, about, {False: _("off"), True: _("on")}, now, change)


def _step(values: Mapping[str, Callable[[], object]], now: str, by: int) -> None:
    if names := list(values):
        values[names[(names.index(now) + by) % len(names)]]()
