"""What all roles of a peer have in common, and the changes that end one."""

from typing import ClassVar, NamedTuple, TypeAlias

from iota_net import limits
from iota_net.errors import Problem, TableError
from iota_net.protocol.messages import Address, Hello, Ping, Propose, Refusal, Refused, State
from iota_net.status import Event, Link
from iota_net.table.events import GuestSent, Input, Play, ToGuests
from iota_net.table.hosting.attendees import Attendees
from iota_net.table.peer_state import PeerState


class Welcomed(NamedTuple):
    call: int
    address: Address
    message: State


class HostLost(NamedTuple):
    wait: float = limits.LOOK_BEFORE_HOSTING
    """For the player who is first in line to host."""


class TryAgain:
    """The host was lost before we had reached its table."""


class HostGame(NamedTuple):
    """The game in our log needs hosting. After a lobby or another game, its guests stay."""

    attendees: Attendees | None = None


class Leave(NamedTuple):
    why: Event | None = None


Change: TypeAlias = Welcomed | HostLost | TryAgain | HostGame | Leave

DISMISSALS = {
    Refusal.REMOVED: Leave(Event.REMOVED),
    Refusal.REPLACED: Leave(Event.REPLACED),
    Refusal.STARTED: Leave(Event.LEFT_OUT),
    Refusal.FULL: Leave(Event.LEFT_OUT),
}


class Role:
    link: ClassVar[Link] = Link.SEARCHING

    def __init__(self, state: PeerState, change: Change | None = None) -> None:
        self.state, self.replica, self.outbox = state, state.replica, state.outbox

    def receive(self, event: Input) -> Change | None:
        match event:
            case GuestSent(origin, Hello() | Ping()):
                lacks_game = self.link is Link.SEARCHING and self.replica.log is None
                reason = Refusal.NO_GAME if lacks_game else Refusal.NOT_HOSTING
                self.outbox.do(ToGuests((origin.connection,), Refused(reason)))
            case Play(after, move, True, aided, guide):
                self.replica.set_pending(Propose(after, str(move), aided, guide))
        return None

    def advance(self) -> Change | None:
        """Does what has fallen due, after the inputs of a step."""
        return None

    def leave(self, change: Change) -> None:
        """The role's last words."""


class Closed(Role):
    link = Link.CLOSED

    def __init__(self, state: PeerState, change: Leave) -> None:
        super().__init__(state)
        if change.why:
            self.outbox.tell(change.why)
            state.attempt.obstacle = TableError(Problem.STARTED)
        self.replica.retry_save()
