"""A port that takes connections one at a time, so that each can be refused before it costs much."""

import asyncio
import errno
import logging
import socket
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from contextvars import Context as TaskContext
from functools import cache, lru_cache

from cli.guests import limits
from cli.i18n import LANGUAGES, Language, _
from iota_net.errors import Problem, TableError
from iota_net.table.rate_limit import RateLimit
from iota_net.transport.interfaces import bound_ip, is_nearby

for _name in ("aiohttp", "asyncio", "asyncssh"):  # with no handler, they print over the screen
    logging.getLogger(_name).addHandler(logging.NullHandler())

_PAUSE_WITHOUT_FILES = 0.5


class GuestListener:
    """On the first of `ports` that is free. Raises `TableError`."""

    def __init__(
        self, ports: Sequence[int], serve: Callable[[socket.socket, str], Awaitable[None]]
    ) -> None:
        self._socket, self._serve = _bind(ports), serve
        self.port: int = self._socket.getsockname()[1]
        self._loop = asyncio.get_running_loop()
        self._tasks: set[asyncio.Task[None]] = set()
        self._being_refused = 0
        self._listen()

    async def refuse(self, connection: socket.socket, answer: bytes) -> None:
        """Waits for the caller to hang up: to close with their request unread would reset them."""
        self._being_refused += 1
        try:
            with connection, suppress(OSError):
                connection.send(answer)
                connection.shutdown(socket.SHUT_WR)
                if self._being_refused <= limits.MAX_BEING_REFUSED:
                    async with asyncio.timeout(limits.TIME_TO_READ_REFUSAL):
                        while await self._loop.sock_recv(connection, 4096):
                            await asyncio.sleep(0)
        finally:
            self._being_refused -= 1

    def close(self) -> None:
        self._loop.remove_reader(self._socket)
        self._socket.close()
        for task in self._tasks:
            task.cancel()

    def _listen(self) -> None:
        if self._socket.fileno() >= 0:
            self._loop.add_reader(self._socket, self._accept)

    def _accept(self) -> None:
        try:
            connection, (address, _port) = self._socket.accept()
        except (BlockingIOError, ConnectionError):
            return
        except OSError:
            self._loop.remove_reader(self._socket)
            self._loop.call_later(_PAUSE_WITHOUT_FILES, self._listen)
            return
        if not is_nearby(address):
            connection.close()
            return
        connection.setblocking(False)
        task = self._loop.create_task(self._hand_over(connection, address), context=TaskContext())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _hand_over(self, connection: socket.socket, address: str) -> None:
        with suppress(OSError):  # the caller has hung up
            # asyncio sets this only on sockets of its own making.
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        await self._serve(connection, address)


class RateByKey:
    """A rate for each address, or for each token."""

    def __init__(self, rate: float, burst: int) -> None:
        self._limit_of = lru_cache(limits.MAX_ADDRESSES)(lambda _key: RateLimit(rate, burst))

    def take(self, key: str, cost: int = 1) -> bool:
        return self._limit_of(key).take(asyncio.get_running_loop().time(), cost)


@cache
def in_every_language(sentence: str) -> str:
    """For a caller who has yet to name one."""

    def translated(language: str) -> str:
        Language().use(language)
        return _(sentence)

    return " / ".join(TaskContext().run(translated, language) for language in LANGUAGES)


def _bind(ports: Sequence[int]) -> socket.socket:
    for port in ports:
        try:
            bound = socket.create_server((bound_ip() or "0.0.0.0", port))
        except OSError as error:
            failure = TableError(Problem.CANNOT_LISTEN, str(port), error)
            if error.errno == errno.EADDRINUSE:
                failure = TableError(Problem.PORT_BUSY, str(port))
        else:
            bound.setblocking(False)
            return bound
    raise failure
