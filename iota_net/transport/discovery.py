"""Finding tables by UDP: a query to every subnet's broadcast address, and answers by unicast.

255.255.255.255 is no use, because it fails without a default route. Every call here survives the
failure of any one interface: a typed address must still work.
"""

import asyncio
import os
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address
from typing import Any

from iota_net import limits
from iota_net.errors import Junk
from iota_net.protocol import wire
from iota_net.protocol.messages import VERSION, Address, Beacon, Query
from iota_net.table.rate_limit import RateLimit
from iota_net.transport.interfaces import bound_ip, interfaces

_QUERIES, _QUERY_GAP = 4, 0.2


def discovery_port() -> int:
    """The variable lets tests that run side by side keep out of each other's searches."""
    return int(os.environ.get("IOTA_TEST_DISCOVERY_PORT", 24464))


@dataclass(frozen=True)
class FoundTable:
    address: Address
    beacon: Beacon


class _Port:
    """A UDP socket that hands each message of one type to `handle`, with its sender."""

    def __init__(
        self, ip: str, port: int, expected: type, handle: Callable[[Any, tuple[str, int]], None]
    ) -> None:
        self._expected, self._handle = expected, handle
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.setblocking(False)
        shared = ("SO_REUSEADDR", "SO_REUSEPORT") if port else ()  # by the tables of one machine
        try:
            for option in ("SO_BROADCAST", *shared):
                with suppress(AttributeError, OSError):  # Windows has no SO_REUSEPORT
                    self._socket.setsockopt(socket.SOL_SOCKET, getattr(socket, option), 1)
            self._socket.bind((ip, port))
        except OSError:
            self._socket.close()
            raise
        asyncio.get_running_loop().add_reader(self._socket, self._read)

    def send(self, data: bytes, to: tuple[str, int]) -> None:
        with suppress(OSError):
            self._socket.sendto(data, to)

    def close(self) -> None:
        asyncio.get_running_loop().remove_reader(self._socket)
        self._socket.close()

    def _read(self) -> None:
        try:
            data, sender = self._socket.recvfrom(limits.MAX_DATAGRAM)
            message = wire.decode(data, Query | Beacon)
        except (OSError, Junk):
            return
        if isinstance(message, self._expected):
            self._handle(message, sender)


class Responder:
    """Answers queries, for as long as we host. It sends nothing unasked."""

    def __init__(self, beacon: Beacon) -> None:
        self.beacon = beacon
        self._limit = RateLimit(limits.BEACON_RATE, limits.BEACON_BURST)
        self._ports: list[_Port] = []
        # A socket bound to one address hears no broadcast, so that takes a second socket.
        only = bound_ip()
        broadcast = (str(each.network.broadcast_address) for each in interfaces())
        for ip in dict.fromkeys([only, *broadcast]) if only else [""]:
            with suppress(OSError):
                self._ports.append(_Port(ip, discovery_port(), Query, self._answer))

    def close(self) -> None:
        for port in self._ports:
            port.close()

    def _answer(self, _: Query, sender: tuple[str, int]) -> None:
        if self._limit.take(time.monotonic()):
            self._ports[0].send(wire.encode(self.beacon), sender)


class Seeker:
    def __init__(self, found: Callable[[Address, Beacon], None]) -> None:
        def handle(beacon: Beacon, sender: tuple[str, int]) -> None:
            found(Address(sender[0], beacon.port), beacon)

        self._port = _Port(bound_ip() or "", 0, Beacon, handle)

    def ask(self) -> None:
        """Looks at the interfaces anew each time, because they come and go."""
        for each in interfaces():
            # Not every system delivers a broadcast on loopback.
            also = [each.ip] if each.is_loopback else []
            for ip in (each.network.broadcast_address, *also):
                self._port.send(wire.encode(Query(VERSION)), (str(ip), discovery_port()))

    def close(self) -> None:
        self._port.close()


async def find_tables() -> list[FoundTable]:
    """One for each table that answers within a second, by its host's name."""
    tables: dict[str, FoundTable] = {}

    def found(address: Address, beacon: Beacon) -> None:
        known = tables.get(beacon.table)
        if IPv4Address(known.address.ip).is_loopback if known else len(tables) < limits.MAX_LEADS:
            tables[beacon.table] = FoundTable(address, beacon)

    seeker = Seeker(found)
    try:
        for _ in range(_QUERIES):
            seeker.ask()
            await asyncio.sleep(_QUERY_GAP)
    finally:
        seeker.close()
    return sorted(tables.values(), key=lambda table: (table.beacon.host, table.address))
