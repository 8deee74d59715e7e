"""The ZeroMQ sockets: a ROUTER that guests connect to, and a DEALER for each call to a host.

No call here blocks. ZMTP's own heartbeats stay off, because libzmq aborts the process when they
meet a full queue; we have our own pings.
"""

import asyncio
import errno
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from enum import Enum, auto
from itertools import count

import zmq
from zmq.utils import z85

from iota_net import limits
from iota_net.errors import Problem, TableError
from iota_net.protocol.messages import Address
from iota_net.storage.home import KeyPair
from iota_net.table.events import Origin

Context = zmq.Context[zmq.Socket[bytes]]
Socket = zmq.Socket[bytes]

_CURVE_OVERHEAD = 33
_HANDSHAKE_MS = 2000
_GOODBYE_MS = 200
_FAILURES_THAT_ARE_NO_ACCIDENT = 3
_BATCH = 32
"""Messages taken from one socket before the others, and the screen, get their turn."""

_POLLIN = int(zmq.POLLIN)  # asked dozens of times a turn, and a flag enum is slow
_numbers = count()


def is_readable(socket: Socket) -> bool:
    return bool(int(socket.get(zmq.EVENTS)) & _POLLIN)


def _waiting(socket: Socket) -> Iterator[list[zmq.Frame]]:
    for _ in range(_BATCH):
        if socket.closed or not is_readable(socket):
            return
        yield socket.recv_multipart(zmq.DONTWAIT, copy=False)


def _socket(context: Context, kind: int) -> Socket:
    socket = context.socket(kind)
    socket.linger = 0
    socket.maxmsgsize = limits.MAX_MESSAGE + _CURVE_OVERHEAD
    socket.sndhwm = socket.rcvhwm = limits.QUEUED_MESSAGES
    socket.handshake_ivl = _HANDSHAKE_MS
    socket.tcp_keepalive = 1
    return socket


def _monitor(socket: Socket, events: int) -> Socket:
    address = f"inproc://monitor-{next(_numbers)}"
    socket.monitor(address, events)
    monitor: Socket = socket.context.socket(zmq.PAIR)
    monitor.linger = monitor.rcvhwm = 0  # libzmq's own thread would block on a full monitor
    monitor.connect(address)
    return monitor


def _events(monitor: Socket) -> Iterator[int]:
    for frames in _waiting(monitor):
        yield int.from_bytes(frames[0].bytes[:2], sys.byteorder)


class Hub:
    """A ZeroMQ context, and its one authenticator. It ends with the last of its listeners.

    The peers of a computer's guests share their owner's, which spares six open files each.
    """

    def __init__(self) -> None:
        self.context: Context = zmq.Context()
        self._authenticator = self.context.socket(zmq.REP)
        self._authenticator.linger = 0
        self._authenticator.bind("inproc://zeromq.zap.01")
        self._has_room: dict[bytes, Callable[[], bool]] = {}
        """For each listener, by the ZAP domain that it was given."""
        asyncio.get_running_loop().add_reader(self._authenticator.fileno(), self._authenticate)
        self._authenticate()  # ZeroMQ signals a change only once it has been asked

    def add(self, has_room: Callable[[], bool]) -> bytes:
        domain = b"%d" % next(_numbers)
        self._has_room[domain] = has_room
        return domain

    def remove(self, domain: bytes) -> None:
        del self._has_room[domain]
        if not self._has_room:
            asyncio.get_running_loop().remove_reader(self._authenticator.fileno())
            self._authenticator.close()
            self.context.term()

    def _authenticate(self) -> None:
        """ZAP: whoever has the code may come in, and is known by their key from then on."""
        for version, request, domain, *_, key in _waiting(self._authenticator):
            has_room = self._has_room.get(domain.bytes)
            status = b"200" if has_room and has_room() else b"400"
            self._authenticator.send_multipart(
                [version, request, status, b"", z85.encode(key.bytes), b""]
            )
        if not self._authenticator.closed and is_readable(self._authenticator):
            asyncio.get_running_loop().call_soon(self._authenticate)


class Listener:
    """Bound from the start, so that any firewall asks its question before the game does."""

    def __init__(self, hub: Hub, secret: bytes, ip: str | None, ports: Iterable[int]) -> None:
        self._hub, self._domain = hub, hub.add(self._has_room)
        self._router = _socket(hub.context, zmq.ROUTER)
        self._router.zap_domain = self._domain
        self._router.router_mandatory = True
        self._router.curve_secretkey = secret
        self._router.curve_server = True
        self._monitor = _monitor(self._router, zmq.EVENT_ACCEPTED | zmq.EVENT_DISCONNECTED)
        self._connections = 0
        self.sockets = (self._router, self._monitor)
        try:
            self.port = self._bind(ip or "*", ports)
        except TableError:
            self.close()
            raise

    def receive(self) -> Iterator[tuple[Origin, bytes]]:
        """A message of several frames comes out as no bytes, which are junk."""
        self._count_connections()
        for connection, body, *more in _waiting(self._router):
            origin = Origin(connection.bytes, str(body["User-Id"]), str(body["Peer-Address"]))
            yield origin, b"" if more else body.bytes

    def send(self, connection: bytes, data: bytes) -> bool:
        """False if the guest has gone. One who does not read misses the message."""
        try:
            self._router.send(connection, zmq.DONTWAIT | zmq.SNDMORE)
            self._router.send(data, zmq.DONTWAIT)
        except zmq.ZMQError as error:
            return error.errno == zmq.EAGAIN
        return True

    def close(self) -> None:
        self._router.disable_monitor()
        self._router.close(_GOODBYE_MS)
        self._monitor.close()
        self._hub.remove(self._domain)

    def _count_connections(self) -> None:
        for event in _events(self._monitor):
            self._connections += 1 if event == zmq.EVENT_ACCEPTED else -1

    def _has_room(self) -> bool:
        self._count_connections()
        return self._connections <= limits.MAX_CONNECTIONS

    def _bind(self, ip: str, ports: Iterable[int]) -> int:
        failure = TableError(Problem.PORT_BUSY)
        for port in ports:
            try:
                self._router.bind(f"tcp://{ip}:{port or '*'}")
            except zmq.ZMQError as error:
                failure = TableError(
                    Problem.CANNOT_LISTEN, f"{ip}:{port}", OSError(error.errno, error.strerror)
                )
                if error.errno in (zmq.EADDRINUSE, errno.EADDRINUSE):
                    failure = TableError(Problem.PORT_BUSY, str(port))
            else:
                return int(self._router.getsockopt_string(zmq.LAST_ENDPOINT).rpartition(":")[2])
        raise failure


class CallNews(Enum):
    CONNECTED = auto()
    SECURED = auto()
    DROPPED = auto()
    NO_HANDSHAKE = auto()
    CROWDED = auto()


class Call:
    """Each has a socket of its own, so nothing queued for one host ever reaches another."""

    def __init__(
        self, context: Context, keys: KeyPair, table_key: bytes, source: str | None, to: Address
    ) -> None:
        self._dealer = _socket(context, zmq.DEALER)
        self._dealer.curve_publickey, self._dealer.curve_secretkey = keys.public, keys.secret
        self._dealer.curve_serverkey = table_key
        self._monitor = _monitor(self._dealer, zmq.EVENT_ALL & ~zmq.EVENT_CONNECT_RETRIED)
        self.address, self._failures = to, 0
        self._is_up = False
        self.sockets = (self._dealer, self._monitor)
        with suppress(zmq.ZMQError):  # then it is a call that nobody answers
            self._dealer.connect(f"tcp://{source}:0;{to}" if source else f"tcp://{to}")

    def receive(self) -> Iterator[bytes | CallNews]:
        for body, *more in _waiting(self._dealer):
            yield b"" if more else body.bytes
        if self._dealer.closed or is_readable(self._dealer):
            return  # a goodbye must be heard before the line drops
        for event in _events(self._monitor):
            if event == zmq.EVENT_CONNECTED:
                yield CallNews.CONNECTED
            elif event == zmq.EVENT_HANDSHAKE_SUCCEEDED:
                self._failures, self._is_up = 0, True
                yield CallNews.SECURED
            elif event == zmq.EVENT_DISCONNECTED and self._is_up:
                self._is_up = False
                yield CallNews.DROPPED
            elif event == zmq.EVENT_HANDSHAKE_FAILED_AUTH:
                yield CallNews.CROWDED
            elif event == zmq.EVENT_DISCONNECTED:
                self._failures += 1
                yield CallNews.NO_HANDSHAKE

    @property
    def keeps_failing(self) -> bool:
        return self._failures >= _FAILURES_THAT_ARE_NO_ACCIDENT

    def send(self, data: bytes) -> None:
        with suppress(zmq.Again):
            self._dealer.send(data, zmq.DONTWAIT)

    def close(self) -> None:
        self._dealer.disable_monitor()
        self._dealer.close(_GOODBYE_MS if self._is_up else 0)
        self._monitor.close()
