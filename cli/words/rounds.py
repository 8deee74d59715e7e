"""The rounds of a duplicate game."""

from collections.abc import Sequence

from cli.i18n import _, ngettext
from cli.words.turns import points, score_sum, steps_in_words
from engine import Turn
from engine.duplicate import Round

_MOST_NAMED = 3


def tell_stage(number: int) -> str:
    return _("Round {n}").format(n=number)


def some_names(names: Sequence[str]) -> str:
    """For where sixteen would not fit."""
    if len(names) <= _MOST_NAMED:
        return ", ".join(names)
    first, more = ", ".join(names[: _MOST_NAMED - 1]), len(names) - _MOST_NAMED + 1
    return ngettext("{names} and {n} other", "{names} and {n} others", more).format(
        names=first, n=more
    )


def who_laid(closed: Round, names: Sequence[str]) -> str:
    """As the name of whoever played the turn."""
    return some_names([names[seat] for seat in closed.finders]) or _("The best turn")


def tell_finders(closed: Round, names: Sequence[str], *, names_all: bool = False) -> str:
    finders = [names[seat] for seat in closed.finders]
    if not finders:
        return _("Nobody found the best turn.")
    listed = ", ".join(finders) if names_all else some_names(finders)
    return _("The best turn was found by: {names}.").format(names=listed)


def tell_best(closed: Round) -> str:
    return _("The best turn: {turn}").format(turn=_in_words(closed.laid))


def tell_answer(answer: Turn | None) -> str:
    if answer is None:
        return _("You gave no answer.")
    return _("Your answer: {turn}").format(turn=_in_words(answer))


def tell_standing_answer(made: int) -> str:
    return _("Your answer is in: {points}. You can still change it.").format(points=points(made))


def tell_gains(closed: Round, names: Sequence[str]) -> str:
    seats = sorted(range(len(closed.answers)), key=lambda seat: -closed.points_of(seat))
    gains = ", ".join(f"{names[seat]} +{closed.points_of(seat)}" for seat in seats)
    return _("This round: {gains}.").format(gains=gains)


def _in_words(turn: Turn) -> str:
    return f"{steps_in_words(turn.move.steps)}. {score_sum(turn.score)}."
