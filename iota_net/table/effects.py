"""What goes into and comes out of the state machines, besides the messages themselves."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from iota_net.protocol.messages import Address, FromGuest, FromHost
from iota_net.status import Event, Notice


@dataclass(frozen=True)
class Me:
    key: str
    name: str
    run: str
    """Random for each start of the program."""
    port: int = 0
    watching: bool = False
    local: bool = False


class Origin(NamedTuple):
    """Where a guest's message came from. The transport vouches for the key."""

    connection: bytes
    key: str
    ip: str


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


@dataclass
class Outbox:
    effects: list[Effect] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)

    def do(self, effect: Effect) -> None:
        self.effects.append(effect)

    def tell(self, event: Event, who: str = "", text: str = "") -> None:
        self.notices.append(Notice(event, who, text))
