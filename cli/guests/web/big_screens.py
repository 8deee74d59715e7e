"""The browsers that show the table to the room. They need the link, and neither name nor token."""

import asyncio
from http import HTTPStatus

from aiohttp import web

from cli.app.profile import Profile
from cli.app.table.onlooker import Onlooker
from cli.app.ways_in import Way
from cli.guests.visits import Visits
from cli.guests.web import limits
from cli.guests.web.refusals import HttpRefusal, RequestRefused
from cli.guests.web.responses import Why
from cli.guests.web.stream import Stream
from cli.i18n import N_, _
from cli.page.big_screen import BigScreen

_TOO_MANY = HttpRefusal(
    HTTPStatus.SERVICE_UNAVAILABLE,
    N_("Too many big screens show this table. Close one, and this one will take its place."),
)


class BigScreens:
    def __init__(self, visits: Visits) -> None:
        self._visits = visits
        self._streams: dict[Stream, tuple[str, str]] = {}
        """Each with its language, and its last words in that."""
        self._shown: dict[str, tuple[BigScreen, asyncio.Task[None]]] = {}
        """By language. Each outlasts its streams, since a browser renews its own."""

    async def stream_to(self, request: web.BaseRequest, language: str) -> web.StreamResponse:
        """Call it in that language."""
        if len(self._streams) >= limits.MAX_BIG_SCREENS:
            raise RequestRefused(_TOO_MANY)
        screen, stream = self._screen_in(language), Stream()
        self._streams[stream] = language, _("The table is closed. This screen waits for it.")
        try:
            return await stream.send(request, screen.snapshot)
        finally:
            del self._streams[stream]

    def close(self) -> None:
        for _screen, following in self._shown.values():
            following.cancel()
        for stream, (_language, farewell) in self._streams.items():
            stream.end(Why.CLOSED, farewell)

    def _screen_in(self, language: str) -> BigScreen:
        def refresh() -> None:
            for stream, (spoken, _farewell) in self._streams.items():
                if spoken == language:
                    stream.refresh()

        if language not in self._shown:
            profile = Profile(self._visits.host.home, came_by=Way.WEB)
            profile.language, profile.ways_in_to = language, lambda session: self._visits.ways_in
            screen = BigScreen(Onlooker(self._visits.table, profile), refresh)
            self._shown[language] = screen, asyncio.create_task(screen.follow())
        return self._shown[language][0]
