"""The guests connected to a host."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from iota_net import limits
from iota_net.protocol.charter import Player
from iota_net.protocol.guides import Guide
from iota_net.protocol.log import Log, Mark
from iota_net.protocol.messages import (
    Address,
    FromGuest,
    FromHost,
    Refusal,
    Refused,
    Submission,
    Told,
    Turns,
    Whereabouts,
)
from iota_net.table.events import Outbox, ToGuests
from iota_net.table.rate_limit import RateLimit
from iota_net.text import free_name, is_same_name


@dataclass(eq=False)
class Attendee:
    connection: bytes
    key: str
    run: str
    name: str
    watching: bool
    heard: float
    colour: int | None = None
    through: str = ""
    address: Address | None = None
    """Where they would host."""
    whereabouts: Whereabouts = Whereabouts.TABLE
    guide: Guide | None = None
    laid_out: Submission | None = None
    ready_for: str | None = None
    is_level: bool = False
    """Has been seen with a log that is ours, or the beginning of it."""
    last_outcome: Told | None = None
    asks: RateLimit = field(default_factory=lambda: RateLimit(limits.ASK_RATE, limits.ASK_BURST))
    messages: RateLimit = field(
        default_factory=lambda: RateLimit(limits.MESSAGE_RATE, limits.MESSAGE_BURST)
    )
    chat: RateLimit = field(default_factory=lambda: RateLimit(limits.CHAT_RATE, limits.CHAT_BURST))
    warned: bool = False
    """Has been told to slow down, and has not done so since."""

    @property
    def player(self) -> Player:
        return Player(self.name, self.key, colour=self.colour, through=self.through)


class Attendees:
    """One for each greeted connection, the oldest first. A key may briefly have several."""

    def __init__(
        self, outbox: Outbox, host: Attendee, mark: Mark | None, hear: Callable[[Told], None]
    ) -> None:
        self._outbox, self._tell_host = outbox, hear
        self.host = host
        """The host's own player, who has no connection."""
        self._all: dict[bytes, Attendee] = {}
        self.mark = mark
        """How much of the log has been broadcast."""
        self.strangers = RateLimit(limits.MESSAGE_RATE, limits.MESSAGE_BURST)
        self.knocks = RateLimit(limits.ASK_RATE, limits.ASK_BURST)
        self.have_knocked: set[str] = set()
        """Runs. The table hears of each only once, though it greets again and again."""

    def __iter__(self) -> Iterator[Attendee]:
        return iter(list(self._all.values()))

    def get(self, connection: bytes) -> Attendee | None:
        return self._all.get(connection)

    def add(self, attendee: Attendee) -> None:
        self._all.setdefault(attendee.connection, attendee)
        for oldest in self.with_key(attendee.key)[: -limits.MAX_CONNECTIONS_PER_KEY]:
            self.drop(oldest.connection)

    def drop(self, connection: bytes) -> None:
        self._all.pop(connection, None)

    def with_key(self, key: str) -> list[Attendee]:
        return [attendee for attendee in self._all.values() if attendee.key == key]

    def superseded_by(self, attendee: Attendee) -> list[Attendee]:
        """Earlier connections that other programs made with the same key."""
        same = self.with_key(attendee.key)
        return [other for other in same[: same.index(attendee)] if other.run != attendee.run]

    def dismiss(self, attendee: Attendee, reason: Refusal) -> None:
        self.send(attendee.connection, Refused(reason))
        self.drop(attendee.connection)

    def is_within_limit(self, attendee: Attendee, message: FromGuest | None, now: float) -> bool:
        cost = 1 + len(message.entries) if isinstance(message, Turns) else 1
        allowed = attendee.messages.take(now, cost)
        if not allowed and not attendee.warned:
            self.send(attendee.connection, Refused(Refusal.TOO_FAST))
        attendee.warned = not allowed
        return allowed

    def send(self, connection: bytes, message: FromHost) -> None:
        self._outbox.do(ToGuests((connection,), message))

    def broadcast(self, message: FromHost) -> None:
        if self._all:
            self._outbox.do(ToGuests(tuple(self._all), message))

    def tell(self, attendee: Attendee, told: Told) -> None:
        if attendee is self.host:
            self._tell_host(told)
        else:
            self.send(attendee.connection, told)

    def tell_all(self, told: Told, but: Attendee | None = None) -> None:
        for attendee in self:
            if attendee is not but:
                self.tell(attendee, told)
        if but is not self.host:
            self._tell_host(told)

    def seat(self, log: Log) -> dict[str, Address]:
        """Brings who watches into line with the log. Returns where the newly seated would host."""
        names, found = {each.key: each.name for each in log.players}, dict[str, Address]()
        for attendee in (self.host, *self):
            if attendee.key not in names:
                attendee.watching = True
            elif attendee.watching:
                attendee.watching, attendee.name = False, names[attendee.key]
                if attendee.address:
                    found[attendee.key] = attendee.address
        if watching := self._watching:
            self._tell_names_apart(watching, log)
        return found

    def _tell_names_apart(self, watching: list[Attendee], log: Log) -> None:
        """A spectator may have the name of a player who is away, but only until they return."""
        seated = log.names_of(self.players)
        for attendee in watching:
            if any(is_same_name(attendee.name, name) for name in seated):
                others = (each.name for each in watching if each.key != attendee.key)
                attendee.name = free_name(attendee.name, [*seated, *others])

    def waiting_in(self, queue: Iterable[str]) -> list[Player]:
        """Those of these keys who are here and have no seat."""
        watching = {each.key: each.player for each in self._watching}
        return [watching[key] for key in queue if key in watching]

    @property
    def whereabouts(self) -> dict[str, Whereabouts]:
        return {each.key: each.whereabouts for each in (self.host, *self)}

    @property
    def awake(self) -> set[str]:
        """Keys. A round of a duplicate game, and its rematch, wait for nobody else."""
        return {key for key, at in self.whereabouts.items() if at is not Whereabouts.ASLEEP}

    @property
    def guides(self) -> dict[str, Guide]:
        return {each.key: each.guide for each in (self.host, *self) if each.guide}

    @property
    def spectators(self) -> tuple[Player, ...]:
        return tuple({attendee.key: attendee.player for attendee in self._watching}.values())

    @property
    def here(self) -> dict[str, Player]:
        return {each.key: each.player for each in (self.host, *self)}

    @property
    def players(self) -> dict[str, Player]:
        return {each.key: each.player for each in (self.host, *self) if not each.watching}

    @property
    def _watching(self) -> list[Attendee]:
        return [each for each in (self.host, *self) if each.watching]
