"""Someone's stay at a table through this computer, whichever way they came.

Each has a folder and a peer of their own, and sees no path of ours. The computer's owner, on a
device of theirs, shares the peer of their terminal instead.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context as TaskContext
from dataclasses import replace
from typing import Protocol

from cli.app import guest_folders
from cli.app.front_end import FrontEnd
from cli.app.join.flow import visit_the_table
from cli.app.join.request import JoinRequest
from cli.app.menu import show_menu
from cli.app.profile import Profile
from cli.app.ways_in import Way, WaysIn
from cli.guests import limits
from cli.guests.listener import RateByKey
from cli.guests.parting import Parting, VisitEnding, after_failure, parting_for
from cli.parsing.join_line import Target
from iota_net.errors import Problem, TableError
from iota_net.limits import JOIN_PATIENCE, LOOK_BEFORE_HOSTING, TICK
from iota_net.opening import Served
from iota_net.protocol.messages import Announce
from iota_net.session import Session
from iota_net.status import Link, Status
from iota_net.storage.home import Home
from iota_net.storage.people import Person
from iota_net.table.events import WantNextGame
from iota_net.table.finding.destination import NoSeat
from iota_net.text import is_same_name
from iota_net.transport.interfaces import bound_ip
from iota_net.transport.open_files import can_open

_WHILE_THE_HOST_CHANGES = (
    Problem.NOT_FOUND,
    Problem.NOBODY_THERE,
    Problem.NO_ANSWER,
    Problem.CUT_OFF,
)


class Visitor(Protocol):
    """The part of a visit that depends on the way in."""

    @property
    def profile(self) -> Profile: ...

    async def play(self, visit: "Visit") -> None: ...

    def part(self, parting: Parting) -> None: ...


class Visits:
    """`on_owner` is called when the computer's owner sits down on a device, and `on_bad_disk` when
    a guest is turned away because their folder cannot be written to."""

    def __init__(
        self,
        host: Profile,
        table: Session,
        ways_in: WaysIn,
        on_owner: Callable[[Person], None],
        on_bad_disk: Callable[[Person, TableError], None],
    ) -> None:
        self.on_bad_disk = on_bad_disk
        self.host, self.table, self.ways_in, self._on_owner = host, table, ways_in, on_owner
        self.arrivals = RateByKey(limits.ARRIVAL_RATE, limits.ARRIVAL_BURST)
        self._latest: dict[Home, Visit] = {}
        self._awaited: tuple[str, bool] | None = None

    @property
    def is_anyone_awaited(self) -> bool:
        """Whether a guest has a game to finish. Their saves are read only after some change."""
        digest = self.table.status.digest
        if self._awaited is None or self._awaited[0] != digest:
            self._awaited = (
                digest,
                self.table.table in guest_folders.tables_with_guests(self.host.home),
            )
        return self._awaited[1]

    def under_way(self, way: Way | None = None) -> list["Visit"]:
        visits = (each for each in self._latest.values() if not each.is_ending)
        return [each for each in visits if way in (None, each.visitor.profile.came_by)]

    def of(self, guest: Home) -> "Visit | None":
        visit = self._latest.get(guest)
        return None if visit is None or visit.is_ending else visit

    def why_no_room(self, guest: Home | None) -> VisitEnding | None:
        """Why this guest, or with None a new one, cannot be served. None if they can."""
        if guest and self.of(guest):
            return None
        visits = self.under_way()
        is_full = len(visits) >= limits.MAX_GUESTS
        if is_full and not (guest and guest_folders.has_seat(guest, self.table.table)):
            return VisitEnding.CROWDED
        arriving = 1 + sum(each.is_arriving for each in visits)
        has_files = can_open(arriving * limits.FILES_PER_GUEST + limits.FILES_TO_SPARE)
        return None if has_files else VisitEnding.SHORT_OF_FILES

    def begin(self, person: Person, visitor: Visitor, *, is_owner: bool) -> "Visit":
        """The visit replaces any other of that person's, and ends at once if there is no room."""
        home = person.home
        visitor.profile.person, visitor.profile.is_owner_on_a_device = person, is_owner
        if is_owner:
            self._on_owner(person)
        refusal = self.why_no_room(home)
        visit = self._latest[home] = Visit(self, person, visitor, self._latest.get(home))
        visit.task.add_done_callback(lambda _task: self._drop(visit))
        if refusal:
            visit.send_away(refusal)
        return visit

    async def end_all(self, way: Way) -> None:
        ending = [each for each in self._latest.values() if each.visitor.profile.came_by is way]
        for visit in ending:
            visit.send_away(VisitEnding.CLOSED)
        if ending:
            await asyncio.wait([visit.task for visit in ending], timeout=limits.TIME_TO_PART)

    async def find_host(self) -> Target:
        """Where the host is. Just after a resume or a lost host, it takes a moment to know."""
        code = self.table.code or None
        with suppress(TimeoutError):
            async with asyncio.timeout(JOIN_PATIENCE):
                while sessions := self._open_sessions():
                    for session in sessions:
                        if at := session.invitation:
                            is_here = session.status.link is Link.HOSTING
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


class Visit:
    def __init__(
        self, visits: Visits, person: Person, visitor: Visitor, before: "Visit | None"
    ) -> None:
        self._visits, self.person, self.visitor = visits, person, visitor
        self.session: Session | None = None
        self.is_arriving = True
        """Their peer has yet to open its sockets."""
        self._announcement: Announce | None = None
        self._ending: asyncio.Future[VisitEnding] = asyncio.get_running_loop().create_future()
        self.task = asyncio.create_task(self._run(before), context=TaskContext())

    @property
    def name(self) -> str:
        return self.session.name if self.session else self.person.name

    @property
    def status(self) -> Status | None:
        return self.session.status if self.session else None

    @property
    def is_ending(self) -> bool:
        return self._ending.done()

    def send_away(self, ending: VisitEnding) -> None:
        if not self.is_ending:
            self._ending.set_result(ending)

    def announce(self, *, by_ssh: bool) -> None:
        """Tells the table that this is another device, now or once the table is reached."""
        self._announcement = Announce(by_ssh)
        self._announce_if_due()

    async def sit_down(self, front_end: FrontEnd) -> None:
        await visit_the_table(front_end, self._join, show_menu)

    async def _join(self, request: JoinRequest) -> Session:
        """Someone who has played under this name on another computer asks for that seat."""
        if self.visitor.profile.is_owner_on_a_device:
            self.session, self.is_arriving = self._visits.table, False
            if self.session.status.view is None:
                self.session.do(WantNextGame())  # which in the lobby is a seat
        else:
            self.session = await self._join_as_a_peer(request)
            self.person.note_arrival(self.session.key)
        self._announce_if_due()
        return self.session

    async def _join_as_a_peer(self, request: JoinRequest) -> Session:
        self.is_arriving = False
        served = Served(self._visits.table, self.person.record.colour)
        request = replace(request, served=served)
        try:
            return await self._send_until_answered(request)
        except NoSeat as error:
            own = (s.name for s in error.seats if s.key and is_same_name(s.name, self.person.name))
            if (name := next(own, None)) is None:
                raise
            return await self._send_until_answered(replace(request, take=name))

    async def _send_until_answered(self, request: JoinRequest) -> Session:
        while True:
            target = await self._visits.find_host()
            try:
                return await replace(request, target=target).send(self.visitor.profile)
            except TableError as error:
                if error.problem not in _WHILE_THE_HOST_CHANGES:
                    raise
            await asyncio.sleep(LOOK_BEFORE_HOSTING)

    def _announce_if_due(self) -> None:
        if self.session and self._announcement:
            self.session.do(self._announcement)
            self._announcement = None

    async def _run(self, before: "Visit | None") -> None:
        profile = self.visitor.profile
        if before:
            before.send_away(VisitEnding.REPLACED)
            await asyncio.wait([before.task])
            profile.settings_file.load()
            del before  # or each visit would keep all the earlier ones in memory
        ways_in = profile.came_through = self._visits.ways_in
        profile.ways_in_to = lambda to: WaysIn() if to.status.link is Link.LOCAL else ways_in
        profile.served_from = self._visits.host.home
        profile.choose_language()
        playing = asyncio.create_task(self._play())
        playing.add_done_callback(lambda _task: self.send_away(VisitEnding.LEFT))
        ending = self._ending.result() if self.is_ending else await self._ending
        status = self.status
        playing.cancel()
        (failure,) = await asyncio.gather(playing, return_exceptions=True)
        if self.session and not profile.is_owner_on_a_device:
            self.session.close()
        if status and status.view and not status.is_watching:
            self.person.note_game()
        if isinstance(failure, TableError) and failure.problem is Problem.BAD_HOME:
            self._visits.on_bad_disk(self.person, failure)
        if isinstance(failure, Exception):
            self.visitor.part(after_failure(failure, self._visits.host.home))
        else:
            self.visitor.part(parting_for(ending, status, self._visits.table.name))

    async def _play(self) -> None:
        self.visitor.profile.settings_file.change(name=self.person.name)
        await self.visitor.play(self)
