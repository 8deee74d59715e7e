"""Opens and shuts this computer's ways in to one table. A server is imported only when wanted."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from cli.failure import Failure
from cli.guests.visits import Server, Visits
from cli.i18n import _
from cli.seat.profile import Profile
from cli.seat.ways_in import Opening, Way, WaysIn
from iota_net.background import in_background
from iota_net.errors import Problem, TableError
from iota_net.session import Session
from iota_net.storage.files import write_whole

_USUAL_PORTS = {Way.SSH: (*range(24484, 24494), 0)}


class ServedWaysIn(WaysIn):
    def __init__(self, host: Profile, session: Session) -> None:
        self._host, self._table = host, session.table
        self._visits = Visits(host, session, self)
        self._servers: dict[Way, Server] = {}

    @property
    def opened(self) -> Mapping[Way, Opening]:
        return {way: server.opening for way, server in self._servers.items()}

    def guests(self, way: Way | None = None) -> list[str]:
        return [visit.name for visit in self._visits.under_way(way)]

    async def begin(self, wanted: Mapping[Way, int | None], *, is_repeat: bool = False) -> None:
        for way in Way:
            if way in wanted:
                await self._open(way, _USUAL_PORTS[way] if (p := wanted[way]) is None else (p,))
            elif port := self._noted_port(way):
                await self._open(way, (port, *_USUAL_PORTS[way]))

    async def switch(self, way: Way) -> None:
        if way in self._servers:
            self._note(way).unlink(missing_ok=True)
            await self._servers.pop(way).close()
        else:
            await self._open(way, _USUAL_PORTS[way])

    async def close(self) -> None:
        while self._servers:
            await self._servers.popitem()[1].close()

    def _note(self, way: Way) -> Path:
        """Holds the port, so that the table opens it again when it is resumed."""
        return self._host.home.path / way / "ports" / self._table

    def _noted_port(self, way: Way) -> int | None:
        with suppress(OSError, ValueError):
            return int(self._note(way).read_bytes()[:5])
        return None

    async def _open(self, way: Way, ports: tuple[int, ...]) -> None:
        server = (await in_background(_ssh_server))(self._visits)
        try:
            await server.listen(ports)
        except TableError as error:
            if error.problem is not Problem.PORT_BUSY:
                raise
            sentence = _("Port {port} is in use: choose another, or leave out --ssh-port.")
            raise Failure(sentence.format(port=error.detail)) from error
        self._servers[way] = server
        with suppress(OSError):
            write_whole(self._note(way), b"%d" % server.opening.port)


def _ssh_server() -> Callable[[Visits], Server]:
    from cli.guests.ssh.server import SshServer

    return SshServer
