"""What goes into a peer, and what comes out. A message is None for bytes that were none."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, TypeAlias

from engine import Move
from iota_net.errors import Problem
from iota_net.protocol.guides import Guide
from iota_net.protocol.messages import (
    Address,
    Beacon,
    ForeignHello,
    FromGuest,
    FromHost,
    Request,
    Submission,
    Whereabouts,
)
from iota_net.status import Event, Notice


class Origin(NamedTuple):
    """Where a guest's message came from. The transport vouches for the key."""

    connection: bytes
    key: str
    ip: str


class GuestSent(NamedTuple):
    origin: Origin
    message: FromGuest | ForeignHello | None


class GuestGone(NamedTuple):
    connection: bytes


class HostSent(NamedTuple):
    call: int
    message: FromHost | None


class HostGone(NamedTuple):
    call: int


class LockedOut(NamedTuple):
    address: Address
    why: Problem


class Connected(NamedTuple):
    call: int
    is_secure: bool
    """The handshake is done too."""


class NoPermission(NamedTuple):
    """The system keeps this program off the local network."""


class Found(NamedTuple):
    address: Address
    beacon: Beacon


class Play(NamedTuple):
    """A legal move to follow a digest: our own player's, or else a bot's."""

    after: str
    move: Move
    own: bool = True
    aided: bool = False
    guide: Guide | None = None


class GiveAnswer(NamedTuple):
    """Our own player's, in a duplicate game. It is legal, and replaces any earlier one."""

    submission: Submission


class WantNextRound(NamedTuple): ...


class AskToTakeBack(NamedTuple): ...


class AskForSeat(NamedTuple):
    seat: int
    name: str
    """Empty to keep the seat's."""


class AskToCover(NamedTuple):
    """For a player who is overdue. One who is away is covered with no question."""

    seat: int


class Withdraw(NamedTuple):
    """Our question, or else our wish for the next game."""


class WantToResign(NamedTuple): ...


class WantNextGame(NamedTuple): ...


class WantRematch(NamedTuple):
    offers_seat: bool = False


class AppointDeputy(NamedTuple):
    """Shares the right to run the table, or takes it back. Only for whoever opened the table."""

    name: str
    is_deputy: bool = True


class ServeGuests(NamedTuple):
    """People play through this computer, so it hosts if nobody does, even as a mere spectator."""


class NoteWhereabouts(NamedTuple):
    whereabouts: Whereabouts


class ChooseGuide(NamedTuple):
    guide: Guide
    name: str = ""
    """At a shared keyboard, the one person whom it is for."""


class NoteHelp(NamedTuple):
    """Our player has asked for, and been told, as much as this guide shows."""

    guide: Guide


class PrepareToQuit(NamedTuple):
    """This computer's guests are to be sent away, and the game must not go on without them."""


class Quit(NamedTuple): ...


Arrival: TypeAlias = (
    GuestSent | GuestGone | HostSent | HostGone | Connected | LockedOut | Found | NoPermission
)
Wish: TypeAlias = (
    GiveAnswer
    | WantNextRound
    | AskToTakeBack
    | AskForSeat
    | AskToCover
    | Withdraw
    | WantToResign
    | WantNextGame
    | WantRematch
    | AppointDeputy
    | ServeGuests
    | NoteWhereabouts
    | ChooseGuide
    | NoteHelp
    | PrepareToQuit
)
"""The peer remembers these, whoever hosts."""
Input: TypeAlias = Arrival | Request | Wish | Play | Quit


class ToGuests(NamedTuple):
    connections: tuple[bytes, ...]
    message: FromHost


class Dial(NamedTuple):
    call: int
    address: Address


class ToHost(NamedTuple):
    call: int
    message: FromGuest


class HangUp(NamedTuple):
    call: int


class Search(NamedTuple):
    """Ask the network who is hosting."""


Effect: TypeAlias = ToGuests | Dial | ToHost | HangUp | Search


class Transport(Protocol):
    def receive(self) -> Iterable[Arrival]: ...

    def perform(self, effects: Iterable[Effect], beacon: Beacon | None) -> None:
        """Until the next call, `beacon` is the answer to those who search."""


@dataclass
class Outbox:
    effects: list[Effect] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)

    def do(self, effect: Effect) -> None:
        self.effects.append(effect)

    def tell(self, event: Event, who: str = "", text: str = "") -> None:
        self.notices.append(Notice(event, who, text))

    def empty(self) -> tuple[list[Effect], list[Notice]]:
        taken, self.effects, self.notices = (self.effects, self.notices), [], []
        return taken
