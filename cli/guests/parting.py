"""Why a visit ends, and what the guest is told. Each way in adds how to come back."""

from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from cli.app.table.model import Removed
from cli.crash import write_crash_report
from cli.failure import Failure
from cli.i18n import N_, _
from cli.words.matches import tell_totals
from cli.words.players import player_names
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
    REMOVED = auto()
    NO_ROOM_ON_DISK = auto()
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
    VisitEnding.REMOVED: N_("You have been removed from the table."),
    VisitEnding.NO_ROOM_ON_DISK: N_(
        "The host's computer cannot write to its disk, which may be full. Its owner has been told."
    ),
    VisitEnding.FAILED: N_("Something went wrong on the host's computer. Connect again to go on."),
}
_ENDINGS = {
    Problem.REMOVED: VisitEnding.REMOVED,
    Problem.CROWDED: VisitEnding.CROWDED,
    Problem.OUT_OF_FILES: VisitEnding.SHORT_OF_FILES,
    Problem.BAD_HOME: VisitEnding.NO_ROOM_ON_DISK,
}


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
        scores = (
            tell_totals(status.match, names) if status.match else tell_scores(status.view, names)
        )
        return Parting(ending, [*words, scores])
    return Parting(ending, words, status)


def after_failure(failure: Exception, host: Home) -> Parting:
    """A fault of ours leaves its report in the host's folder."""
    ending = VisitEnding.FAILED
    if isinstance(failure, Removed):
        ending = VisitEnding.REMOVED
    elif isinstance(failure, Failure):
        return Parting(ending, [str(failure)])
    elif isinstance(failure, TableError):
        ending = _ENDINGS.get(failure.problem, ending)
    else:
        with suppress(OSError):
            write_crash_report(host, failure)
    return Parting(ending, [_(REASONS[ending])])
