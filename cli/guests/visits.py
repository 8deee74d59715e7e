"""Someone's stay at a table through this computer, whichever way they came.

Each has a folder and a peer of their own, and sees no path of ours.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from contextvars import Context as TaskContext
from dataclasses import replace
from hashlib import sha256
from typing import Protocol

from cli.crash import write_crash_report
from cli.failure import Failure
from cli.i18n import N_, _
from cli.parsing.join_line import Target
from cli.parsing.text import read_name
from cli.seat.joining import JoinRequest
from cli.seat.profile import Profile
from cli.seat.ways_in import Opening, Way, WaysIn
from cli.words.problems import command_to_take, tell_problem
from cli.words.table import player_names
from cli.words.turns import tell_scores
from iota_net.errors import Problem, TableError
from iota_net.session import Session
from iota_net.storage.home import Home
from iota_net.table.finding.destination import NoSeat
from iota_net.transport.interfaces import bound_ip

MAX_GUESTS = 100
"""Different names and addresses while the table is open. Each gets a folder."""

_THEIRS_TO_KNOW = (Problem.REMOVED, Problem.CROWDED)
_REPLACED = N_("You have connected again, so this window is closed.")
_CLOSED = N_("{host}'s Iota has closed the way in by ssh, and you were playing through it.")


class Server(Protocol):
    opening: Opening

    async def listen(self, ports: Sequence[int]) -> None:
        """On the first that is free. Raises `TableError`."""

    async def close(self) -> None: ...


class Visitor(Protocol):
    """The part of a visit that depends on the way in."""

    def profile(self, home: Home, language: str) -> Profile:
        """`language` is the host's."""

    async def play(self, visit: "Visit") -> None: ...

    def part(self, words: list[str], *, has_failed: bool) -> None: ...


class Visits:
    def __init__(self, host: Profile, table: Session, ways_in: WaysIn) -> None:
        self.host, self.table, self.ways_in = host, table, ways_in
        self._latest: dict[tuple[Way, str, str], Visit] = {}

    def under_way(self, way: Way | None = None) -> list["Visit"]:
        visits = self._latest.items()
        return [each for key, each in visits if way in (None, key[0]) and not each.task.done()]

    def begin(self, way: Way, address: str, name: str, visitor: Visitor) -> "Visit | None":
        """The same name from the same address is the same guest, who replaces their old self."""
        identity = (address, name.casefold())
        before = self._latest.get((way, *identity))
        if before is None and len(self._latest) >= MAX_GUESTS:
            return None
        folder = sha256(repr(identity).encode()).hexdigest()[:16]
        home = Home(self.host.home.path / way / "guests" / folder)
        visit = TaskContext().run(Visit, self, home, name, visitor, before)
        self._latest[way, *identity] = visit
        return visit


class Visit:
    def __init__(
        self, visits: Visits, home: Home, name: str, visitor: Visitor, before: "Visit | None"
    ) -> None:
        self._visits, self._table, self._home, self._name = visits, visits.table, home, name
        self._session: Session | None = None
        self._sent_away: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self.task = asyncio.create_task(self._run(visitor, before))

    @property
    def name(self) -> str:
        return self._session.name if self._session else self._name[:20]

    def send_away(self, why: str = _CLOSED) -> None:
        if not self._sent_away.done():
            self._sent_away.set_result(why)

    @property
    def request(self) -> JoinRequest:
        """For whoever hosts now. If that is unknown for the moment, the code finds them."""
        table, at = self._table, self._table.invitation
        if at is None:
            return JoinRequest(Target(table.code or None))
        ip = (bound_ip() or "127.0.0.1") if table.status.in_charge else at.ips[0]
        return JoinRequest(Target(table.code or None, ip, at.port))

    async def join(self, request: JoinRequest) -> Session:
        """Someone who comes from another address asks the table for the seat of their name."""
        try:
            self._session = await request.send(self._profile)
        except NoSeat as error:
            name = self._profile.settings.player.casefold()
            own = [p.name for p in error.seats or () if p.key and p.name.casefold() == name]
            if not own:
                raise
            self._session = await replace(request, take=own[0]).send(self._profile)
        return self._session

    async def _run(self, visitor: Visitor, before: "Visit | None") -> None:
        if before:
            before.send_away(_REPLACED)
            await asyncio.wait([before.task])
        self._profile = visitor.profile(self._home, self._visits.host.language)
        self._profile.ways_in_to = lambda session: self._visits.ways_in
        self._profile.choose_language()
        playing = asyncio.create_task(self._play(visitor))
        playing.add_done_callback(lambda _task: self.send_away(""))
        await self._sent_away
        parting = self._parting()
        playing.cancel()
        (failure,) = await asyncio.gather(playing, return_exceptions=True)
        if self._session:
            self._session.close()
        self._session = None
        if isinstance(failure, Exception):
            parting = [self._explain(failure)]
        visitor.part(parting, has_failed=isinstance(failure, Exception))

    async def _play(self, visitor: Visitor) -> None:
        self._profile.settings_file.change(name=read_name(self._name))
        await visitor.play(self)

    def _parting(self) -> list[str]:
        why = self._sent_away.result()
        lines = [_(why).format(host=self._table.name)] if why else []
        status = self._session.status if self._session else None
        if status and status.view and status.is_over:
            lines.append(tell_scores(status.view, player_names(status.seats)))
        elif why == _CLOSED and status and status.view:
            advice = _(
                "The game is saved. When they resume it, the same line brings you back. If others "
                "play on, you can also install Iota and type: {take}"
            )
            lines.append(advice.format(take=command_to_take("iota", self._table.code, self.name)))
        elif why == _CLOSED:
            lines.append(_("Ask them for the line of their next table."))
        elif status and status.has_resigned and not why:
            lines.append(_("You have resigned. The same line lets you watch the game."))
        elif status and status.view and not why:
            lines.append(_("The same line brings you back."))
        return lines

    def _explain(self, failure: Exception) -> str:
        if isinstance(failure, Failure):
            return str(failure)
        if isinstance(failure, TableError) and failure.problem in _THEIRS_TO_KNOW:
            return tell_problem(failure)
        if not isinstance(failure, TableError):
            with suppress(OSError):
                write_crash_report(self._home, failure)
        return _("Something went wrong on the host's computer. Connect again to go on.")
