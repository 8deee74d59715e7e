"""The page's port, and the connections to it."""

import asyncio
import socket
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from aiohttp import web

from cli.app.ways_in import Opening, Way
from cli.guests.limits import FILES_TO_SPARE, TIME_TO_PART
from cli.guests.listener import GuestListener
from cli.guests.notes import Note
from cli.guests.recognition import Recognition
from cli.guests.visits import Visits
from cli.guests.web import limits, refusals
from cli.guests.web.big_screens import BigScreens
from cli.guests.web.guests import PageGuests
from cli.guests.web.link import secret_in
from cli.guests.web.requests import token_of
from cli.guests.web.responses import unasked
from cli.guests.web.routes import Routes
from iota_net.storage.small_files import SmallFile
from iota_net.transport.open_files import can_open

_TOO_MANY_CONNECTIONS = unasked(refusals.TOO_MANY_CONNECTIONS)


class WebServer:
    def __init__(
        self, visits: Visits, recognition: Recognition, note: SmallFile[Note], ports: Sequence[int]
    ) -> None:
        secret, guests = secret_in(note), PageGuests(visits, recognition, note)
        self._visits, self._big_screens = visits, BigScreens(visits)
        self._routes = Routes(guests, self._big_screens, secret, visits.host.home)
        self._http = web.Server(
            self._answer,
            handler_cancellation=True,
            access_log=None,
            auto_decompress=False,
            keepalive_timeout=limits.IDLE_TIME,
            lingering_time=1,
        )
        self._addresses: dict[asyncio.Transport, str] = {}
        """Of each connection, the longest idle first."""
        self._listener = GuestListener(ports, self._serve)
        self.opening = Opening(self._listener.port, f"/{secret}")

    async def close(self) -> None:
        self._listener.close()
        self._http.pre_shutdown()
        self._big_screens.close()
        await self._visits.end_all(Way.WEB)
        with suppress(TimeoutError):
            async with asyncio.timeout(TIME_TO_PART):
                while self._routes.streams:  # each has its last event to send
                    await asyncio.sleep(0.01)
        # asyncio fails to abort one that has closed by sending the last of its data.
        for transport in filter(_is_open, self._addresses):
            transport.abort()

    async def _serve(self, connection: socket.socket, address: str) -> None:
        self._addresses = {t: at for t, at in self._addresses.items() if _is_open(t)}
        is_full = len(self._addresses) >= limits.MAX_CONNECTIONS
        if (is_full or not can_open(FILES_TO_SPARE)) and not self._close_an_idle_one():
            await self._listener.refuse(connection, _TOO_MANY_CONNECTIONS)
            return
        loop = asyncio.get_running_loop()
        transport, _protocol = await loop.connect_accepted_socket(self._http, connection)
        self._addresses[transport] = address

    def _close_an_idle_one(self) -> bool:
        """To refuse the newcomer instead would let one browser keep all the others out."""
        idle = {t: at for t, at in self._addresses.items() if t not in self._routes.streams}
        if not idle:
            return False
        greediest = Counter(idle.values()).most_common(1)[0][0]
        oldest = next(transport for transport, at in idle.items() if at == greediest)
        del self._addresses[oldest]
        if not oldest.is_closing():
            oldest.write(_TOO_MANY_CONNECTIONS)
        oldest.abort()
        return True

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        transport = request.transport
        if transport in self._addresses:
            self._addresses[transport] = self._addresses.pop(transport)
        response = await self._routes.answer(request)
        if len(self._addresses) > limits.MAX_KEPT_OPEN and not token_of(request):
            response.force_close()
        return response


def _is_open(transport: asyncio.Transport) -> bool:
    """Goes by the socket, since a transport may be closing for ever if nobody reads."""
    return bool(transport.get_extra_info("socket").fileno() >= 0)
