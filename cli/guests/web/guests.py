"""From a name to a token, and from a token to a visit. Each may raise `Refused`."""

import asyncio
from http import HTTPStatus

from cli.guests import folders
from cli.guests.notes import PageGuest
from cli.guests.parting import REASONS, Ending
from cli.guests.visits import Visit, Visits
from cli.guests.web import refusals
from cli.guests.web.link import Link
from cli.guests.web.refusals import Refusal, Refused
from cli.guests.web.visitor import WebVisitor
from cli.seat.ways_in import Way
from iota_net.storage.home import Home


class PageGuests:
    def __init__(self, visits: Visits, link: Link) -> None:
        self._visits, self._link = visits, link

    def visitor(self, guest: PageGuest) -> WebVisitor | None:
        visit = self._visit(guest)
        return visit.visitor if visit and isinstance(visit.visitor, WebVisitor) else None

    def last_name_at(self, address: str) -> str:
        """Of the guest who was last at this address, unless they are still looking at the page."""
        for guest in reversed(self._link.guests):
            if guest.address == address:
                visitor = self.visitor(guest)
                return "" if visitor and visitor.is_awake else guest.name_at_table or guest.name
        return ""

    async def named(self, name: str, address: str) -> PageGuest:
        if guest := self._link.by_name(name, address):
            return guest
        if ending := self._visits.why_no_room(None):
            raise Refused(Refusal(HTTPStatus.SERVICE_UNAVAILABLE, REASONS[ending]))
        self._count_arrival(address)
        guest = self._link.add(name, address, self._is_needed)
        await self._free_the_seat_of(name)
        return guest

    def wake(self, guest: PageGuest, address: str, language: str) -> WebVisitor:
        """Begins a visit, unless theirs is still under way."""
        if (visitor := self.visitor(guest)) is None:
            self._count_arrival(address)
            visitor = WebVisitor(guest, self._home(guest), language, self._link.save)
            self._visits.begin(guest.name, visitor)
        self._link.note_arrival(guest, address)
        return visitor

    def _home(self, guest: PageGuest) -> Home:
        return folders.home_for(self._visits.host.home, Way.WEB, guest.token)

    def _visit(self, guest: PageGuest) -> Visit | None:
        return self._visits.of(self._home(guest))

    def _is_needed(self, guest: PageGuest) -> bool:
        table = self._visits.table.table
        return bool(self._visit(guest) or folders.keys_of_seats(self._home(guest), table))

    def _count_arrival(self, address: str) -> None:
        if not self._visits.arrivals.take(address):
            raise Refused(refusals.TOO_FAST)

    async def _free_the_seat_of(self, name: str) -> None:
        """Only a seat whose player is away can be asked for, and a sleeping one's is not."""
        if self._visits.table.status.view is None:
            return
        for guest in list(self._link.guests):
            visit, visitor = self._visit(guest), self.visitor(guest)
            names = guest.name.casefold(), guest.name_at_table.casefold()
            if visit and visitor and name.casefold() in names:
                visitor.is_superseded = True
                if not visitor.is_awake:
                    visit.send_away(Ending.LEFT)
                    await asyncio.wait([visit.task])
