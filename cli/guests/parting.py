"""Why a visit ends, and what the guest is told. Each way in adds how to come back."""

from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from cli.crash import write_crash_report
from cli.failure import Failure
from cli.i18n import N_, _
from cli.words.players import player_names
from cli.words.problems import tell_problem
from cli.words.turns import tell_scores
from iota_net.errors import Problem, TableError
from iota_net.status import Status
from iota_net.storage.home import Home


class VisitEnding(Enum):
    LEFT = auto()
    REPLACED = auto()
    CLOSED = auto()
    CROWDED = auto()
    SHORT_OF_FILES = auto()
    FLOODED = auto()
    FAILED = auto()


REASONS = {
    VisitEnding.REPLACED: N_("You have connected again, so this window is closed."),
    VisitEnding.CLOSED: N_("{host}'s Iota has closed the way in, and you were playing through it."),
    VisitEnding.CROWDED: N_(
        "The host's computer serves as many guests as it can. Try again later."
    ),
    VisitEnding.SHORT_OF_FILES: N_(
        "The host's computer is short of open files, and cannot take another guest. "
        "Try again when someone has left."
    ),
    VisitEnding.FLOODED: N_("That was more input than this table takes. Connect again to go on."),
    VisitEnding.FAILED: N_("Something went wrong on the host's computer. Connect again to go on."),
}
_THEIRS_TO_KNOW = (Problem.REMOVED, Problem.CROWDED)


class Parting(NamedTuple):
    ending: VisitEnding
    words: list[str]
    game: Status | None = None
    """The game or the match that they have left in the middle."""


def parting_for(ending: VisitEnding, status: Status | None, host: str) -> Parting:
    words = [_(REASONS[ending]).format(host=host)] if ending in REASONS else []
    if status is None or status.view is None:
        return Parting(ending, words)
    if status.result and not status.match_goes_on:
        names = player_names(status.result.players)
        return Parting(ending, [*words, tell_scores(status.view, names)])
    return Parting(ending, words, status)


def after_failure(failure: Exception, host: Home) -> Parting:
    """A fault of ours leaves its report in the host's folder."""
    if isinstance(failure, Failure):
        return Parting(VisitEnding.FAILED, [str(failure)])
    if isinstance(failure, TableError) and failure.problem in _THEIRS_TO_KNOW:
        return Parting(VisitEnding.FAILED, [tell_problem(failure)])
    if isinstance(failure, TableError) and failure.problem is Problem.OUT_OF_FILES:
        return Parting(VisitEnding.SHORT_OF_FILES, [_(REASONS[VisitEnding.SHORT_OF_FILES])])
    if not isinstance(failure, TableError):
        with suppress(OSError):
            write_crash_report(host, failure)
    return Parting(VisitEnding.FAILED, [_(REASONS[VisitEnding.FAILED])])
