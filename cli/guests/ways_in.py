"""Opens and shuts this computer's ways in to one table. A server is imported only when wanted."""

import asyncio
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from contextvars import Context as TaskContext
from functools import cached_property, partial
from typing import Any, Protocol

from cli.app import guest_folders
from cli.app.device_question import DeviceQuestion
from cli.app.profile import Profile
from cli.app.ways_in import Opening, Way, WaysIn
from cli.failure import Failure
from cli.guests.device_requests import DeviceRequests
from cli.guests.limits import ADDRESS_CHECK_EVERY, FILES_WANTED
from cli.guests.notes import Note, all_notes, clear_notes, note_of
from cli.guests.recognition import Recognition
from cli.guests.visits import Visits
from cli.i18n import _
from cli.words.problems import tell_problem, tell_set_aside
from iota_net.background import in_background
from iota_net.errors import Problem, TableError
from iota_net.protocol.messages import is_loopback
from iota_net.session import Session
from iota_net.status import Status
from iota_net.storage.index import Summary
from iota_net.storage.people import People, Person
from iota_net.storage.small_files import SmallFile
from iota_net.table.events import ServeGuests
from iota_net.transport.interfaces import own_ips

_USUAL_PORTS = {Way.SSH: (*range(24484, 24494), 0), Way.WEB: (*range(24494, 24504), 0)}


class Server(Protocol):
    """Made on the first free one of some ports, which may raise `Failure` or `TableError`."""

    opening: Opening

    async def close(self) -> None: ...


class ServedWaysIn(WaysIn):
    def __init__(self, host: Profile, session: Session) -> None:
        self._home, self._session = host.home, session
        self._visits = Visits(host, session, self, self._note_owner, self._warn_of_disk)
        self._requests, self._changed = DeviceRequests(self._announce), asyncio.Event()
        self._host, self._has_begun = host, False
        self._warnings: dict[str, bool] = {}
        """Whether each has been given."""
        self._watching: asyncio.Task[None] | None = None
        self._servers: dict[Way, Server] = {}
        self._is_repeat = self._has_opened = False

    @property
    def opened(self) -> Mapping[Way, Opening]:
        return {way: server.opening for way, server in self._servers.items()}

    @property
    def is_serving(self) -> bool:
        return bool(self._servers) and (bool(self.guests()) or self._visits.is_anyone_awaited)

    @property
    def status_of_a_guest(self) -> Status | None:
        peers = (each for each in self._visits.under_way() if each.session is not self._session)
        return next((visit.status for visit in peers if visit.status), None)

    def guests(self, way: Way | None = None) -> list[str]:
        return [visit.name for visit in self._visits.under_way(way)]

    @property
    def is_owner_on_a_device(self) -> bool:
        return self._has_begun and bool(self._note.value.owner)

    def question_for(self, person: Person | None) -> DeviceQuestion | None:
        return self._requests.question_for(person)

    def answer(self, question: int, *, yes: bool) -> None:
        self._requests.answer(question, yes=yes)

    async def next_change(self) -> None:
        await self._changed.wait()

    def take_warnings(self) -> list[str]:
        new = [each for each, is_given in self._warnings.items() if not is_given]
        self._warnings = dict.fromkeys(self._warnings, True)
        return new

    def rename(self, person: Person, name: str) -> None:
        self._recognition.rename(person, name)

    def has_served(self, game: Summary) -> bool:
        note = self._note.value if self._has_begun else Note()
        has_code = bool(note.secret and note.code) and game.owner.code == note.code
        return has_code or game.table in (self._session.table, *note.tables)

    async def begin(self, wanted: Mapping[Way, int | None], *, is_repeat: bool = False) -> None:
        self._is_repeat, self._has_begun = is_repeat, True
        if self._set_damaged_files_aside() and self._visits.is_anyone_awaited:
            wanted = {Way.WEB: None, **wanted}
        for way in Way:
            if way in wanted or way in self._note.value.opened:
                await self._open(way, wanted.get(way))

    async def switch(self, way: Way) -> None:
        if way in self._servers:
            self._note.value.opened.discard(way)
            self._note.save()
            await self._servers.pop(way).close()
        else:
            await self._open(way)

    async def close(self) -> None:
        servers, self._servers = self._servers, {}
        if self._watching:
            self._watching.cancel()
        await asyncio.gather(*(server.close() for server in servers.values()))
        if self._has_opened:
            guest_folders.clear(self._home)
            clear_notes(self._home)

    @cached_property
    def _note(self) -> SmallFile[Note]:
        table, code = self._session.table, self._session.code
        return note_of(self._home, table, code, is_repeat=self._is_repeat)

    @cached_property
    def _recognition(self) -> Recognition:
        return Recognition(self._home, self._session, self._note, self._requests, self._visits.of)

    def _note_owner(self, person: Person) -> None:
        self._note.value.owner = person.home.path.name
        self._note.save()
        self._announce()

    def _set_damaged_files_aside(self) -> bool:
        """Whether this table's own note was among them, which said which ways were open."""
        notes, people = all_notes(self._home), People(self._home).everyone
        was_ours = self._session.table in notes and notes[self._session.table].is_damaged
        new_link = _("The link that it held is lost: guests must scan the new one.")
        new_yes = _("That guest needs a yes when they come again.")
        files: list[tuple[SmallFile[Any], str]] = [(each, new_link) for each in notes.values()]
        files += [(person.file, new_yes) for person in people]
        for file, advice in files:
            if kept := file.set_aside_if_damaged():
                self._warn(f"{tell_set_aside(file.path, kept)} {advice}")
        return was_ours

    async def _watch_address(self) -> None:
        """A page that was opened at an address that has gone can never find its way back."""
        while True:
            note, now = self._note.value, [each for each in own_ips() if not is_loopback(each)]
            if now and self._servers and now != note.addresses:
                if note.addresses and note.addresses[0] not in now:
                    sentence = _("This computer's address is now {ip}: guests must scan again.")
                    self._warn(sentence.format(ip=now[0]), again=True)
                note.addresses = now
                self._note.save()
            await asyncio.sleep(ADDRESS_CHECK_EVERY)

    def _warn_of_disk(self, guest: Person, error: TableError) -> None:
        def warn() -> None:
            self._host.choose_language(self._host.language)
            sentence = _("{name} cannot sit down.").format(name=guest.name)
            self._warn(f"{sentence} {tell_problem(error)}")

        TaskContext().run(warn)  # in the owner's language, and not the guest's

    def _warn(self, sentence: str, *, again: bool = False) -> None:
        self._warnings[sentence] = self._warnings.get(sentence, False) and not again
        self._announce()

    def _announce(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    def _ports(self, way: Way, asked: int | None) -> list[int]:
        """The link shows whichever port the page got. An ssh line may be in someone's script."""
        if asked is not None and way is Way.SSH:
            return [asked]
        preferred = (asked, self._note.value.ports.get(way))
        return [*(port for port in preferred if port is not None), *_USUAL_PORTS[way]]

    async def _open(self, way: Way, port: int | None = None) -> None:
        _allow_more_files()
        listen = await in_background(partial(self._import_server, way))
        try:
            server = self._servers[way] = listen(self._ports(way, port))
        except TableError as error:
            if error.problem is not Problem.PORT_BUSY:
                raise
            sentence = _("Port {port} is in use: choose another, or leave out --ssh-port.")
            raise Failure(sentence.format(port=error.detail)) from error
        self._has_opened = True
        self._watching = self._watching or asyncio.create_task(self._watch_address())
        self._session.do(ServeGuests())
        self._note.value.opened.add(way)
        self._note.value.ports[way] = server.opening.port
        self._note.save()

    def _import_server(self, way: Way) -> Callable[[Sequence[int]], Server]:
        if way is Way.SSH:
            from cli.guests.ssh.server import SshServer

            return partial(SshServer, self._visits, self._recognition)

        from cli.guests.web.server import WebServer

        return partial(WebServer, self._visits, self._recognition, self._note)


def _allow_more_files() -> None:
    if sys.platform != "win32":  # which has no such limit
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = FILES_WANTED if hard == resource.RLIM_INFINITY else min(hard, FILES_WANTED)
        if 0 <= soft < most:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
