"""The guests connected to a host."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from iota_net import limits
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

    def __init__(self) -> None:
        self._all: dict[bytes, Visitor] = {}

    def __iter__(self) -> Iterator[Visitor]:
        return iter(list(self._all.values()))

    def get(self, connection: bytes) -> Visitor | None:
        return self._all.get(connection)

    def add(self, visitor: Visitor) -> None:
        self._all[visitor.connection] = visitor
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

    @property
    def connections(self) -> tuple[bytes, ...]:
        return tuple(self._all)

    @property
    def players(self) -> set[str]:
        return {visitor.key for visitor in self._all.values() if not visitor.watching}

    @property
    def spectators(self) -> dict[str, str]:
        """Their names, by key."""
        return {visitor.key: visitor.name for visitor in self._all.values() if visitor.watching}
