"""A table as the whole room may see it. An onlooker has no name, no peer and never a hand."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import replace

from cli.app.table.news import news_of
from cli.app.table.seat_view import view_of
from cli.app.table.state import News, SeatState
from cli.app.table.view import SeatView
from cli.i18n import _
from cli.words.players import awaited_seats
from cli.words.text import Text
from iota_net import limits
from iota_net.protocol.messages import Whereabouts
from iota_net.status import Event, Link, Status

_FOR_THE_ROOM = (
    Event.CHAT,
    Event.HINTED,
    Event.TOOK_BACK,
    Event.TOOK_SEAT,
    Event.TOOK_BOTS_SEAT,
    Event.RESIGNED,
    Event.CAME_LATE,
    Event.COVERED,
    Event.GUIDE_CHOSEN,
)


class Onlooker(SeatState):
    """It looks through the session of the computer's owner, or of a guest if that has closed."""

    _seen: tuple[Status, Status] | None = None

    @property
    def status(self) -> Status:
        status = self.session.status
        if status.link is Link.CLOSED:
            status = self.ways_in.status_of_a_guest or status
        if self._seen is None or self._seen[0] is not status:
            self._seen = status, status.as_spectator()
        return self._seen[1]

    @property
    def view(self) -> SeatView:
        """It is offered nothing, and calls whoever the table waits for and cannot reach."""
        view, status = replace(view_of(self), offers=()), self.status
        if not (names := ", ".join(self._asleep)):
            return view
        if status.is_over:
            call = _("{name}, the others are waiting. Wake your phone!")
        else:
            call = _("{name}, it is your turn! Wake your phone.")
        banner = Text(call.format(name=names), "call")
        return replace(view, banner=banner, call=f"{status.digest} {names}")

    @property
    def is_over(self) -> bool:
        return self.status.is_over

    async def changes(self) -> AsyncIterator[list[News]]:
        async for notices in self.session.changes(is_onlooker=True):
            yield [news_of(self, each) for each in notices if each.event in _FOR_THE_ROOM]
            while self.session.status.link is Link.CLOSED:  # which has no more news
                await asyncio.sleep(limits.PING_EVERY)
                yield []

    @property
    def _asleep(self) -> list[str]:
        """After a minute's sleep, a phone's player counts as away."""
        status = self.status
        if status.view is None or status.waits_for_no_sleeper:
            return []
        if not status.is_over:
            awaited = [status.seats[status.view.to_move]]
        else:
            awaited = awaited_seats(status) if any(e.wants_rematch for e in status.seats) else []
        guests = {each.name for each in self.session.people if each.through}
        return [
            seat.name
            for seat in awaited
            if seat.whereabouts is Whereabouts.ASLEEP or (seat.name in guests and not seat.present)
            if not (seat.covered or seat.resigned)
        ]
