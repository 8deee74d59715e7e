"""What a player can do at a table: when it is allowed, why not otherwise, and doing it.

The screen and plain mode both ask here, and only choose the keys and the words.
"""

from collections.abc import Callable
from typing import NamedTuple

from cli.failure import WrongUsage
from cli.i18n import N_, _
from cli.typed.text import read_chat
from cli.words.table import LEVEL_NAMES, player_names
from engine import MAX_PLAYERS, MIN_PLAYERS, Draft
from engine.search import best_turns
from iota_net.background import in_background
from iota_net.protocol.messages import Cover, Hint, Say
from iota_net.session import Session
from iota_net.status import Link, Seat, Status
from iota_net.table.events import AddBot, Input, Remove, Start, WantRematch


class Need(NamedTuple):
    holds: Callable[[Status], object]
    otherwise: str
    may_come: bool = False
    """Waiting can be enough."""


class Act(NamedTuple):
    needs: tuple[Need, ...] = ()
    event: Callable[[Status, str], Input] | None = None
    """What the table is told, given the player's words or their choice."""
    choices: Callable[[Status], dict[str, str]] = lambda status: {}
    """What the table calls each, by the name that is shown."""


def _seats(status: Status, wanted: Callable[[Seat], object]) -> dict[str, str]:
    named = zip(player_names(status.seats), status.seats, strict=True)
    return {shown: seat.name for shown, seat in named if wanted(seat)}


def _coverable(status: Status) -> dict[str, str]:
    return _seats(status, lambda seat: not (seat.present or seat.covered))


def _removable(status: Status) -> dict[str, str]:
    seats = _seats(status, lambda seat: not (seat.mine or status.view))
    return seats | {name: name for name in status.spectators}


def _willing(status: Status) -> int:
    return sum(bool(not status.view or s.mine or s.bot or s.wants_rematch) for s in status.seats)


def _has_room(status: Status) -> bool:
    return not status.view and len(status.seats) < (status.terms.seats or MAX_PLAYERS)


_NOT_YOUR_TURN = N_("It is not your turn.")
_STARTED = Need(lambda s: s.view, N_("The game has not started yet."), True)
_UNFINISHED = Need(lambda s: not s.is_over, N_("The game is over."), True)
_SEATED = Need(lambda s: s.seated or s.is_over, N_("Looking for the table..."), True)
_CURRENT = Need(lambda s: not s.sending, _NOT_YOUR_TURN, True)
_HAS_HOST = Need(lambda s: s.link is not Link.SEARCHING, N_("Not sent: there is no host just now."))
_IN_CHARGE = Need(lambda s: s.in_charge, N_("Only the host can."))
_PLAYER = Need(lambda s: any(seat.mine for seat in s.seats), N_("You are watching."))

ANY_TIME = Act()
SEE_BOARD = Act((_STARTED, _SEATED, _CURRENT))
SEE_HAND = Act(
    (
        *SEE_BOARD.needs,
        Need(lambda s: not s.shares_keyboard or s.can_move or s.is_over, _NOT_YOUR_TURN, True),
    )
)
MOVE = Act((_STARTED, _UNFINISHED, _SEATED, Need(lambda s: s.can_move, _NOT_YOUR_TURN, True)))
HINT = Act((*MOVE.needs, Need(lambda s: s.terms.hints, N_("Hints are off at this table."))))
SAY = Act((_HAS_HOST,), lambda s, text: Say(read_chat(text)))
COVER = Act(
    (*SEE_BOARD.needs, _PLAYER, _UNFINISHED, _HAS_HOST, Need(_coverable, N_("Nobody is away."))),
    lambda s, name: Cover([seat.name for seat in s.seats].index(name)),
    _coverable,
)
REMOVE = Act(
    (_IN_CHARGE, Need(_removable, N_("Name a spectator, or before the game a player or a bot."))),
    lambda s, name: Remove(name),
    _removable,
)
ADD_BOT = Act(
    (_IN_CHARGE, Need(_has_room, N_("There is no free seat."))),
    lambda s, level: AddBot(level),
    lambda s: {_(name): level for level, name in LEVEL_NAMES.items()},
)
START = Act(
    (
        _IN_CHARGE,
        Need(lambda s: not s.view or s.is_over, N_("The game has already started.")),
        Need(lambda s: _willing(s) >= MIN_PLAYERS, N_("A game needs at least two players.")),
    ),
    lambda s, _words: Start(),
)
REMATCH = Act(
    (_STARTED, Need(lambda s: s.is_over, N_("The game is not finished."), True), _PLAYER),
    lambda s, _words: WantRematch(),
)


class Actions:
    """With `has_curtain`, a shared keyboard hides each hand until its player is there."""

    def __init__(self, session: Session, *, has_curtain: bool) -> None:
        self.session, self._has_curtain = session, has_curtain
        self._lifted_at = ""

    def unmet(self, act: Act) -> Need | None:
        return next((need for need in act.needs if not need.holds(self.session.status)), None)

    def allows(self, act: Act) -> bool:
        return self.unmet(act) is None

    def do(self, act: Act, words: str = "") -> str:
        """Why not, or else nothing."""
        if need := self.unmet(act):
            return _(need.otherwise)
        try:
            if act.event:
                self.session.do(act.event(self.session.status, words))
        except WrongUsage as error:
            return str(error)
        return ""

    async def hint(self) -> Draft | None:
        """The best turn, if a card can be laid. The others are told."""
        status = self.session.status
        assert status.view is not None, "a hint is allowed only in a game"
        if status.link is not Link.LOCAL:
            self.session.do(Hint())
        position = status.view.position
        return next(iter(await in_background(lambda: best_turns(position))), None)

    @property
    def cover_warning(self) -> str:
        if any(s.present and not (s.mine or s.bot) for s in self.session.status.seats):
            return ""
        return _("If it is you who are offline, what they play meanwhile may undo your game.")

    @property
    def is_curtained(self) -> bool:
        status = self.session.status
        is_private = self._has_curtain and status.shares_keyboard and not status.is_over
        return is_private and self._lifted_at != status.digest

    def lift_curtain(self) -> None:
        self._lifted_at = self.session.status.digest
