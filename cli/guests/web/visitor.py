"""A guest by the page. Their peer stays at the table while their phone sleeps."""

import asyncio
import time

from aiohttp import web

from cli.app.profile import Profile
from cli.app.ways_in import Way
from cli.guests.parting import Parting, VisitEnding
from cli.guests.visits import Visit
from cli.guests.web import limits
from cli.guests.web.responses import Why
from cli.guests.web.stream import Stream
from cli.i18n import _
from cli.page.page import Page
from cli.page.stage import OpenPanel
from iota_net.status import Status
from iota_net.storage.home import Home

_WORTH_WAITING_FOR = (VisitEnding.CLOSED, VisitEnding.CROWDED, VisitEnding.SHORT_OF_FILES)


class WebVisitor:
    """`unread` keeps, by folder, what a guest has not seen when their visit ends."""

    def __init__(self, home: Home, language: str, unread: dict[Home, OpenPanel]) -> None:
        self._unread = unread
        self.profile = Profile(home, language, Way.WEB)
        self.page = Page(self.profile, self._changed, self._hand_over)
        self.page.unread = unread.pop(home, None)
        self._stream: Stream | None = None
        self._last_seen = time.monotonic()
        self.token = ""
        """Of the device that was the last to open a stream."""

    async def stream_to(
        self, request: web.BaseRequest, token: str, language: str
    ) -> web.StreamResponse:
        """The newest ends any other, since a browser allows only six to one host."""
        if self._stream and token == self.token:
            self._stream.end(Why.REPLACED, _("The game is now open in another tab."))
        elif self._stream:
            self._stream.end(Why.LEFT, _("You are now playing on another device."))
        stream = self._stream = Stream()
        self.token, self.page.is_asleep = token, False
        self.page.speak(language)
        try:
            return await stream.send(request, self.page.snapshot)
        finally:
            if self._stream is stream:
                self._stream, self._last_seen = None, time.monotonic()

    async def play(self, visit: Visit) -> None:
        watching = asyncio.create_task(self._leave_after_sleep(visit))
        try:
            await visit.sit_down(self.page)
        finally:
            watching.cancel()

    def part(self, parting: Parting) -> None:
        ending, words, game = parting
        if self.page.unread:
            self._unread[self.profile.home] = self.page.unread
        if ending is VisitEnding.CLOSED:
            words.append(
                _("The game is saved. When they resume it, this page brings you back.")
                if game
                else _("This page brings you back if they open the same table again.")
            )
        if self._stream:
            why = Why.CLOSED if ending in _WORTH_WAITING_FOR else Why.LEFT
            self._stream.end(why, " ".join(words) or _("You have left the table."))

    def _changed(self) -> None:
        if self._stream:
            self._stream.refresh()

    def _hand_over(self) -> None:
        if self._stream:
            self._stream.end(Why.HANDED_OVER)

    async def _leave_after_sleep(self, visit: Visit) -> None:
        last_harmless = time.monotonic()
        while True:
            await asyncio.sleep(limits.LOOK_EVERY)
            now = time.monotonic()
            self.page.is_asleep = not self._stream and now - self._last_seen > limits.LOOK_EVERY
            if self._stream or _can_sleep_on(visit.status, is_at_home=self.page.is_at_home):
                last_harmless = now
            is_gone = (
                now - self._last_seen > limits.LONG_SLEEP
                or now - last_harmless > limits.SHORT_SLEEP
            )
            if is_gone and not self._stream:
                visit.send_away(VisitEnding.LEFT)


def _can_sleep_on(status: Status | None, *, is_at_home: bool) -> bool:
    """They have a seat or something of their own to keep, and nobody is waiting for them."""
    if status is None or (status.is_watching and not (status.wants_next or status.asking)):
        return is_at_home
    return not (status.can_move or (status.question and status.question.is_for_me))
