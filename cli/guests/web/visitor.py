"""A guest by the page. Their peer stays at the table while their phone sleeps."""

import asyncio
import time

from aiohttp import web

from cli.app.profile import Profile
from cli.app.ways_in import Way
from cli.guests.parting import REASONS, Parting, VisitEnding
from cli.guests.visits import Visit
from cli.guests.web import limits
from cli.guests.web.responses import Why
from cli.guests.web.stream import Stream
from cli.i18n import N_, _
from cli.page.page import Page
from cli.page.stage import OpenPanel
from iota_net.status import Status
from iota_net.storage.home import Home

_WHY = {
    VisitEnding.CLOSED: Why.CLOSED,
    VisitEnding.CROWDED: Why.CLOSED,
    VisitEnding.SHORT_OF_FILES: Why.CLOSED,
    VisitEnding.REMOVED: Why.WAITING,
}
"""After any other ending, the page waits for a tap."""


class WebVisitor:
    """`unread` keeps, by folder, what a guest has not seen when their visit ends."""

    def __init__(self, home: Home, language: str, unread: dict[Home, OpenPanel]) -> None:
        self._unread = unread
        self.profile = Profile(home, language, Way.WEB)
        self.page = Page(self.profile, self._changed, self._hand_over)
        self.page.unread = unread.pop(home, None)
        self._stream: Stream | None = None
        self._last_seen, self._has_handed_over = time.monotonic(), False
        self.token = ""
        """Of the device that was the last to open a stream."""

    async def stream_to(
        self, request: web.BaseRequest, token: str, language: str
    ) -> web.StreamResponse:
        """The newest ends any other, since a browser allows only six to one host."""
        said = self.page.in_its_language  # which is still that of the old stream
        if self._stream and token == self.token:
            self._stream.end(Why.REPLACED, said(N_("The game is now open in another tab.")))
        elif self._stream:
            self._stream.end(Why.LEFT, said(N_("You are now playing on another device.")))
        stream = self._stream = Stream()
        self._last_seen, self._has_handed_over = time.monotonic(), False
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
            words.append(_("On another Wi-Fi it cannot, so scan the QR code again."))
        elif ending is VisitEnding.REMOVED:
            words = [tell_removal()]
        if self._stream:
            why = _WHY.get(ending, Why.LEFT)
            self._stream.end(why, " ".join(words) or _("You have left the table."))

    def _changed(self) -> None:
        if self._stream:
            self._stream.refresh()

    def _hand_over(self) -> None:
        if self._stream:
            self._has_handed_over = True
            self._stream.end(Why.HANDED_OVER)

    async def _leave_after_sleep(self, visit: Visit) -> None:
        last_harmless = rounds_began = time.monotonic()
        while True:
            await asyncio.sleep(limits.LOOK_EVERY)
            now, status = time.monotonic(), visit.status
            unseen_for = now - self._last_seen
            rounds_began = rounds_began if status and status.round else now
            self.page.is_asleep = self._is_asleep(unseen_for, in_rounds_for=now - rounds_began)
            is_on_the_clock = status and _is_to_move(status) and status.deadline
            if self._stream and is_on_the_clock and unseen_for > limits.STREAM_LIFE_ON_THE_CLOCK:
                self._stream.end(Why.RENEW)
            if self._stream or self._can_sleep_on(status):
                last_harmless = now
            longest = limits.SLEEP_IN_QUEUE if status and status.wants_next else limits.LONG_SLEEP
            is_gone = unseen_for > longest or now - last_harmless > limits.SHORT_SLEEP
            if is_gone and not self._stream:
                visit.send_away(VisitEnding.LEFT)

    def _is_asleep(self, unseen_for: float, *, in_rounds_for: float) -> bool:
        """A round waits for no sleeper, so someone who shares a device is not one at first."""
        if self._has_handed_over and in_rounds_for:
            return min(unseen_for, in_rounds_for) > limits.WAIT_FOR_A_SHARER
        return not self._stream and unseen_for > limits.TIME_TO_RENEW

    def _can_sleep_on(self, status: Status | None) -> bool:
        """They have a seat or something of their own to keep, and nobody is waiting for them.

        The computer's owner is never away, so to end their visit would only start their clock.
        """
        if status is None or (status.is_watching and not (status.wants_next or status.asking)):
            return self.page.is_at_home
        is_awaited = _is_to_move(status) or (status.question and status.question.is_for_me)
        return self.profile.is_owner_on_a_device or not is_awaited


def _is_to_move(status: Status) -> bool:
    """A round of a duplicate game neither waits for a sleeper nor stops its clock for one."""
    return status.can_move and not status.round


def tell_removal() -> str:
    back = _("If you are let back in, this page brings you back.")
    return f"{_(REASONS[VisitEnding.REMOVED])} {back}"
