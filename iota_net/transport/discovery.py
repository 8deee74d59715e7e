"""Finding tables by UDP: a query to every subnet's broadcast address, and answers by unicast.

255.255.255.255 is no use, because it fails without a default route. Every call here survives the
failure of any one interface: a typed address must still work.
"""

import asyncio
import errno
import os
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Address
from typing import Any

from iota_net import limits
from iota_net.errors import Junk, Problem, TableError
from iota_net.protocol import wire
from iota_net.protocol.messages import VERSION, Address, Beacon, Query
from iota_net.table.events import Found, NoPermission
from iota_net.table.rate_limit import RateLimit
from iota_net.transport.interfaces import bound_ip, checked_bound_ip, interfaces

_QUERIES, _QUERY_GAP = 10, 0.08


def discovery_port() -> int:
    """The variable lets tests that run side by side keep out of each other's searches."""
    return int(os.environ.get("IOTA_TEST_DISCOVERY_PORT", 24464))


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

    def send(self, data: bytes, to: tuple[str, int]) -> bool:
        """False if macOS refuses it for want of the Local Network permission."""
        try:
            self._socket.sendto(data, to)
        except OSError as error:
            return not (sys.platform == "darwin" and error.errno == errno.EHOSTUNREACH)
        return True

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

    def __init__(self, beacon: Beacon, notice: Callable[[NoPermission], None]) -> None:
        self.beacon, self._notice = beacon, notice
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
        is_due = self._limit.take(time.monotonic())
        if is_due and not self._ports[0].send(wire.encode(self.beacon), sender):
            self._notice(NoPermission())


class Seeker:
    def __init__(self, notice: Callable[[Found | NoPermission], None]) -> None:
        def handle(beacon: Beacon, sender: tuple[str, int]) -> None:
            notice(Found(Address(sender[0], beacon.port), beacon))

        self._notice = notice
        self._port = _Port(bound_ip() or "", 0, Beacon, handle)

    def ask(self) -> None:
        """Looks at the interfaces anew each time, because they come and go."""
        query, port = wire.encode(Query(VERSION)), discovery_port()
        were_sent = []
        for each in interfaces():
            was_sent = self._port.send(query, (str(each.network.broadcast_address), port))
            if each.is_loopback:  # macOS delivers no broadcast there
                self._port.send(query, (str(each.ip), port))
            else:
                were_sent.append(was_sent)
        if were_sent and not any(were_sent):
            self._notice(NoPermission())

    def close(self) -> None:
        self._port.close()


async def find_tables() -> list[Found]:
    """One for each table that answers within a second, by its host's name. Raises `TableError`."""
    tables: dict[str, Found] = {}
    is_denied = False

    def notice(found: Found | NoPermission) -> None:
        nonlocal is_denied
        if isinstance(found, NoPermission):
            is_denied = True
            return
        known = tables.get(found.beacon.table)
        if IPv4Address(known.address.ip).is_loopback if known else len(tables) < limits.MAX_LEADS:
            tables[found.beacon.table] = found

    checked_bound_ip()
    seeker = Seeker(notice)
    try:
        for _ in range(_QUERIES):
            seeker.ask()
            await asyncio.sleep(_QUERY_GAP)
    finally:
        seeker.close()
    if is_denied and not tables:
        raise TableError(Problem.NO_PERMISSION)
    return sorted(tables.values(), key=lambda table: (table.beacon.host, table.address))
