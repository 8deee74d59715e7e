"""Carries out a peer's effects on real sockets, and feeds it what arrives."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import TypeVar

from iota_net import limits
from iota_net.codes import table_secret
from iota_net.errors import Junk, Problem
from iota_net.protocol import wire
from iota_net.protocol.messages import Address, Beacon
from iota_net.storage.home import KeyPair
from iota_net.table.events import (
    Arrival,
    Connected,
    Dial,
    Effect,
    GuestGone,
    GuestSent,
    HangUp,
    HostGone,
    HostSent,
    LockedOut,
    NoPermission,
    Search,
    ToGuests,
    ToHost,
)
from iota_net.transport.discovery import Responder, Seeker
from iota_net.transport.interfaces import checked_bound_ip
from iota_net.transport.open_files import can_open
from iota_net.transport.probe import waits_for_a_key
from iota_net.transport.sockets import Call, CallNews, Hub, Listener, Socket, is_readable

T = TypeVar("T")


class Network:
    """Listens on the first free one of `ports`. Raises `TableError`."""

    def __init__(
        self, keys: KeyPair, code: str, ports: Iterable[int], hub: Hub | None = None
    ) -> None:
        self.wake: Callable[[], None] = lambda: None
        """Called when there may be something to `receive`."""
        self._keys, self._table_keys = keys, KeyPair.of(table_secret(code))
        self._ip = checked_bound_ip()
        self.hub = hub or Hub()
        self._calls: dict[int, Call] = {}
        self._noticed: list[Arrival] = []
        self._probes: dict[Address, asyncio.Task[None]] = {}
        self._was_denied = False
        self._seeker: Seeker | None = None
        self._responder: Responder | None = None
        self._listener = Listener(self.hub, self._table_keys.secret, self._ip, ports)
        self._watch(self._listener.sockets)

    @property
    def port(self) -> int:
        return self._listener.port

    @property
    def has_more(self) -> bool:
        """ZeroMQ signals only changes, and sending can swallow the signal, so ask after use."""
        sockets = (socket for end in self._ends for socket in end.sockets)
        return bool(self._noticed) or any(map(is_readable, sockets))

    def receive(self) -> Iterator[Arrival]:
        for origin, data in self._listener.receive():
            yield GuestSent(origin, _decoded(wire.decode_from_guest, data))
        for number, call in self._calls.items():
            for arrival in call.receive():
                match arrival:
                    case bytes():
                        yield HostSent(number, _decoded(wire.decode_from_host, arrival))
                    case CallNews.CONNECTED | CallNews.SECURED:
                        yield Connected(number, is_secure=arrival is CallNews.SECURED)
                    case CallNews.DROPPED:
                        yield HostGone(number)
                    case CallNews.CROWDED:
                        yield LockedOut(call.address, Problem.CROWDED)
                    case CallNews.NO_HANDSHAKE if call.address not in self._probes:
                        self._probes[call.address] = asyncio.create_task(self._probe(call))
        while self._noticed:
            yield self._noticed.pop(0)

    def perform(self, effects: Iterable[Effect], beacon: Beacon | None) -> None:
        for effect in effects:
            match effect:
                case ToGuests(connections, message):
                    data = wire.encode(message)
                    for connection in connections:
                        if not self._listener.send(connection, data):
                            self._noticed.append(GuestGone(connection))
                case Dial(number, address) if can_open(limits.FILES_FOR_A_CALL):  # or else, later
                    call = Call(
                        self.hub.context, self._keys, self._table_keys.public, self._ip, address
                    )
                    self._calls[number] = call
                    self._watch(call.sockets)
                case ToHost(number, message) if number in self._calls:
                    self._calls[number].send(wire.encode(message))
                case HangUp(number) if number in self._calls:
                    self._close(self._calls.pop(number))
                case Search():
                    self._search()
        self._answer_queries(beacon)

    def close(self) -> None:
        self._answer_queries(None)
        for probe in self._probes.values():
            probe.cancel()
        if self._seeker:
            self._seeker.close()
        for end in self._ends:
            self._close(end)

    @property
    def _ends(self) -> list[Call | Listener]:
        return [*self._calls.values(), self._listener]

    async def _probe(self, call: Call) -> None:
        is_a_table = await waits_for_a_key(call.address, self._ip)
        del self._probes[call.address]
        if is_a_table is False or (is_a_table and call.keeps_failing):
            self._notice(
                LockedOut(call.address, Problem.WRONG_CODE if is_a_table else Problem.CUT_OFF)
            )

    def _notice(self, arrival: Arrival) -> None:
        if isinstance(arrival, NoPermission):
            if self._was_denied:
                return
            self._was_denied = True
        self._noticed.append(arrival)
        asyncio.get_running_loop().call_soon(self.wake)

    def _search(self) -> None:
        with suppress(OSError):  # no UDP for now; the known addresses still work
            self._seeker = self._seeker or Seeker(self._notice)
            self._seeker.ask()

    def _answer_queries(self, beacon: Beacon | None) -> None:
        if beacon and self._responder:
            self._responder.beacon = beacon
        elif beacon:
            self._responder = Responder(beacon, self._notice)
        elif self._responder:
            self._responder.close()
            self._responder = None

    def _watch(self, sockets: Iterable[Socket]) -> None:
        for socket in sockets:
            asyncio.get_running_loop().add_reader(socket.fileno(), lambda: self.wake())

    def _close(self, end: Call | Listener) -> None:
        for socket in end.sockets:
            asyncio.get_running_loop().remove_reader(socket.fileno())
        end.close()


def _decoded(decode: Callable[[bytes], T], data: bytes) -> T | None:
    try:
        return decode(data)
    except Junk:
        return None
