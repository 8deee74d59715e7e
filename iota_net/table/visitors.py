"""The guests connected to a host."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from iota_net import limits
from iota_net.protocol.log import Mark
from iota_net.protocol.messages import FromGuest, FromHost, Refusal, Refused, Turns
from iota_net.status import Event
from iota_net.table.events import Outbox, ToGuests
from iota_net.table.rate_limit import RateLimit


@dataclass(eq=False)
class Visitor:
    connection: bytes
    key: str
    run: str
    name: str
    watching: bool
    heard: float
    messages: RateLimit = field(
        default_factory=lambda: RateLimit(limits.MESSAGE_RATE, limits.MESSAGE_BURST)
    )
    chat: RateLimit = field(default_factory=lambda: RateLimit(limits.CHAT_RATE, limits.CHAT_BURST))
    warned: bool = False
    """Has been told to slow down, and has not done so since."""


class Visitors:
    """One for each greeted connection, the oldest first. A key may briefly have several."""

    def __init__(self, outbox: Outbox, mark: Mark | None) -> None:
        self._outbox = outbox
        self._all: dict[bytes, Visitor] = {}
        self.mark = mark
        """How much of the log has been broadcast."""
        self.removed: set[str] = set()
        self.strangers = RateLimit(limits.MESSAGE_RATE, limits.MESSAGE_BURST)
        self.told_of: set[Event] = set()

    def __iter__(self) -> Iterator[Visitor]:
        return iter(list(self._all.values()))

    def get(self, connection: bytes) -> Visitor | None:
        return self._all.get(connection)

    def add(self, visitor: Visitor) -> None:
        self._all.setdefault(visitor.connection, visitor)
        for oldest in self.with_key(visitor.key)[: -limits.MAX_CONNECTIONS_PER_KEY]:
            self.drop(oldest.connection)

    def drop(self, connection: bytes) -> None:
        self._all.pop(connection, None)

    def with_key(self, key: str) -> list[Visitor]:
        return [visitor for visitor in self._all.values() if visitor.key == key]

    def superseded_by(self, visitor: Visitor) -> list[Visitor]:
        """Earlier connections that other programs made with the same key."""
        same = self.with_key(visitor.key)
        return [other for other in same[: same.index(visitor)] if other.run != visitor.run]

    def remove(self, name: str, *, seated_too: bool) -> None:
        for visitor in self:
            if visitor.name == name and (visitor.watching or seated_too):
                self.removed.add(visitor.key)
                self.dismiss(visitor, Refusal.REMOVED)

    def dismiss(self, visitor: Visitor, reason: Refusal) -> None:
        self.send(visitor.connection, Refused(reason))
        self.drop(visitor.connection)

    def is_within_limit(self, visitor: Visitor, message: FromGuest | None, now: float) -> bool:
        cost = 1 + len(message.entries) if isinstance(message, Turns) else 1
        allowed = visitor.messages.take(now, cost)
        if not allowed and not visitor.warned:
            self.send(visitor.connection, Refused(Refusal.TOO_FAST))
        visitor.warned = not allowed
        return allowed

    def send(self, connection: bytes, message: FromHost) -> None:
        self._outbox.do(ToGuests((connection,), message))

    def broadcast(self, message: FromHost) -> None:
        if self._all:
            self._outbox.do(ToGuests(tuple(self._all), message))

    @property
    def players(self) -> dict[str, str]:
        """Their names by key, as with `spectators`."""
        return {visitor.key: visitor.name for visitor in self._all.values() if not visitor.watching}

    @property
    def spectators(self) -> dict[str, str]:
        return {visitor.key: visitor.name for visitor in self._all.values() if visitor.watching}
