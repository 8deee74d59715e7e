"""Someone's stay at a table through this computer, whichever way they came.

Each has a folder and a peer of their own, and sees no path of ours.
"""

import asyncio
from contextlib import suppress
from contextvars import Context as TaskContext
from dataclasses import replace
from typing import Protocol

from cli.guests import folders, limits
from cli.guests.listener import RateByKey
from cli.guests.parting import Ending, Parting, after_failure, parting_for
from cli.parsing.join_line import Target
from cli.parsing.text import read_name
from cli.seat.joining import JoinRequest
from cli.seat.profile import Profile
from cli.seat.ways_in import Way, WaysIn
from iota_net.limits import FILES_FOR_A_PEER, JOIN_PATIENCE, MAX_NAME, TICK
from iota_net.session import Session
from iota_net.status import Link, Status
from iota_net.storage.home import Home
from iota_net.table.finding.destination import NoSeat
from iota_net.transport.interfaces import bound_ip
from iota_net.transport.open_files import can_open


class Visitor(Protocol):
    """The part of a visit that depends on the way in."""

    @property
    def profile(self) -> Profile: ...

    async def play(self, visit: "Visit") -> None: ...

    def part(self, parting: Parting) -> None: ...


class Visits:
    def __init__(self, host: Profile, table: Session, ways_in: WaysIn) -> None:
        self.host, self.table, self.ways_in = host, table, ways_in
        self.arrivals = RateByKey(limits.ARRIVAL_RATE, limits.ARRIVAL_BURST)
        self._latest: dict[Home, Visit] = {}
        self._awaited: tuple[str, bool] | None = None

    @property
    def is_anyone_awaited(self) -> bool:
        """Whether a guest has a game to finish. Their saves are read only after some change."""
        digest = self.table.status.digest
        if self._awaited is None or self._awaited[0] != digest:
            self._awaited = digest, self.table.table in folders.tables_with_guests(self.host.home)
        return self._awaited[1]

    def under_way(self, way: Way | None = None) -> list["Visit"]:
        visits = (each for each in self._latest.values() if not each.is_ending)
        return [each for each in visits if way in (None, each.visitor.profile.came_by)]

    def of(self, guest: Home) -> "Visit | None":
        visit = self._latest.get(guest)
        return None if visit is None or visit.is_ending else visit

    def why_no_room(self, guest: Home | None) -> Ending | None:
        """For this guest, or for a new one."""
        if guest and self.of(guest):
            return None
        visits = self.under_way()
        is_full = len(visits) >= limits.MAX_GUESTS
        if is_full and not (guest and folders.keys_of_seats(guest, self.table.table)):
            return Ending.CROWDED
        arriving = 1 + sum(each.session is None for each in visits)
        spare = FILES_FOR_A_PEER + len(visits) * limits.FILES_TO_FIND_A_HOST
        has_files = can_open(arriving * limits.FILES_PER_GUEST + spare)
        return None if has_files else Ending.SHORT_OF_FILES

    def begin(self, name: str, visitor: Visitor) -> "Visit":
        """It replaces any other with the same folder. If there is no room, it ends at once."""
        home = visitor.profile.home
        refusal = self.why_no_room(home)
        visit = self._latest[home] = Visit(self, name, visitor, self._latest.get(home))
        visit.task.add_done_callback(lambda _task: self._drop(visit))
        if refusal:
            visit.send_away(refusal)
        return visit

    async def end_all(self, way: Way) -> None:
        ending = [each for each in self._latest.values() if each.visitor.profile.came_by is way]
        for visit in ending:
            visit.send_away(Ending.CLOSED)
        if ending:
            await asyncio.wait([visit.task for visit in ending], timeout=limits.TIME_TO_PART)

    async def find_host(self) -> Target:
        """Whoever hosts now. Just after a resume or a lost host, that takes a moment."""
        code = self.table.code or None
        with suppress(TimeoutError):
            async with asyncio.timeout(JOIN_PATIENCE):
                while sessions := self._open_sessions():
                    for session in sessions:
                        if at := session.invitation:
                            is_here = session.status.in_charge
                            ip = (bound_ip() or "127.0.0.1") if is_here else at.ips[0]
                            return Target(code, ip, at.port)
                    await asyncio.sleep(TICK)
        return Target(code)

    def _open_sessions(self) -> list[Session]:
        sessions = [self.table, *(visit.session for visit in self.under_way())]
        return [each for each in sessions if each and each.status.link is not Link.CLOSED]

    def _drop(self, visit: "Visit") -> None:
        home, self._awaited = visit.visitor.profile.home, None
        if self._latest.get(home) is visit:
            del self._latest[home]
            if not visit.was_sent_off:  # the table knows whom it has removed only by their key
                folders.forget_if_seatless(home)


class Visit:
    def __init__(self, visits: Visits, name: str, visitor: Visitor, before: "Visit | None") -> None:
        self._visits, self._name, self.visitor = visits, name, visitor
        self.session: Session | None = None
        self.was_sent_off = False
        self._ending: asyncio.Future[Ending] = asyncio.get_running_loop().create_future()
        self.task = asyncio.create_task(self._run(before), context=TaskContext())

    @property
    def name(self) -> str:
        return self.session.name if self.session else self._name[:MAX_NAME]

    @property
    def status(self) -> Status | None:
        return self.session.status if self.session else None

    @property
    def is_ending(self) -> bool:
        return self._ending.done()

    def send_away(self, ending: Ending) -> None:
        if not self.is_ending:
            self._ending.set_result(ending)

    async def join(self, request: JoinRequest) -> Session:
        """Someone who is not known by their folder asks the table for the seat that was theirs."""
        request = replace(request, target=await self._visits.find_host())
        try:
            self.session = await request.send(self.visitor.profile)
        except NoSeat as error:
            own = self.own_seats(error)
            if len(own) != 1:
                raise
            self.session = await replace(request, take=own[0]).send(self.visitor.profile)
        return self.session

    def own_seats(self, error: NoSeat) -> list[str]:
        """Of those on offer. The second Vera to come sits as Vera 2, and still comes as Vera."""
        name, seats = self.visitor.profile.settings.player, error.seats or ()
        host, table = self._visits.host.home, self._visits.table.table
        if keys := folders.keys_of_guests_called(host, name, table):
            return [seat.name for seat in seats if seat.key in keys]
        return [seat.name for seat in seats if seat.key and seat.name.casefold() == name.casefold()]

    async def _run(self, before: "Visit | None") -> None:
        profile = self.visitor.profile
        if before:
            before.send_away(Ending.REPLACED)
            await asyncio.wait([before.task])
            profile.settings_file.load()
            del before  # or each visit would keep all the earlier ones in memory
        profile.ways_in_to = lambda session: self._visits.ways_in
        profile.served_from = self._visits.host.home
        profile.choose_language()
        playing = asyncio.create_task(self._play())
        playing.add_done_callback(lambda _task: self.send_away(Ending.LEFT))
        ending = self._ending.result() if self.is_ending else await self._ending
        status = self.status
        playing.cancel()
        (failure,) = await asyncio.gather(playing, return_exceptions=True)
        if self.session:
            self.session.close()
        if isinstance(failure, Exception):
            self.was_sent_off = True
            self.visitor.part(after_failure(failure, self._visits.host.home))
        else:
            self.visitor.part(parting_for(ending, status, self._visits.table.name))

    async def _play(self) -> None:
        self.visitor.profile.settings_file.change(name=read_name(self._name))
        await self.visitor.play(self)
