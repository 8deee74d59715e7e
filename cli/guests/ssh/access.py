"""Whether this computer lets guests come to one table by ssh. asyncssh is imported only then."""

import importlib
from contextlib import suppress
from typing import TYPE_CHECKING

from cli.context import Context
from cli.failure import Failure
from cli.i18n import _
from iota_net.background import in_background
from iota_net.errors import Problem, TableError
from iota_net.session import Session
from iota_net.status import Link
from iota_net.storage.files import write_whole
from iota_net.transport.interfaces import own_ips

if TYPE_CHECKING:
    from cli.guests.ssh.server import Server

DEFAULT_PORT = 24484
USUAL_PORTS = (*range(DEFAULT_PORT, DEFAULT_PORT + 10), 0)


class SshAccess:
    def __init__(self, context: Context, session: Session) -> None:
        self._context, self._session = context, session
        self._note = context.home.path / "ssh" / "ports" / session.table
        """Holds the port, so that the table opens it again when it is resumed."""
        self._server: Server | None = None
        self._is_switching = False

    @property
    def is_possible(self) -> bool:
        return not self._context.is_remote and self._session.status.link is not Link.LOCAL

    @property
    def is_open(self) -> bool:
        return self._server is not None

    async def begin(self, ports: tuple[int, ...]) -> None:
        """Opens one of these, or else the port that this table had before. Raises `Failure`."""
        with suppress(OSError, ValueError):
            ports = ports or (int(self._note.read_bytes()[:5]), *USUAL_PORTS)
        if not (ports and self.is_possible):
            return
        module = await in_background(lambda: importlib.import_module("cli.guests.ssh.server"))
        server = module.Server(self._context, self._session)
        try:
            await server.listen(ports)
        except TableError as error:
            if error.problem is not Problem.PORT_BUSY:
                raise
            sentence = _("Port {port} is in use: choose another, or leave out --ssh-port.")
            raise Failure(sentence.format(port=error.detail)) from error
        self._server = server
        with suppress(OSError):
            write_whole(self._note, b"%d" % server.port)

    async def switch(self) -> None:
        if self._is_switching:
            return
        self._is_switching = True
        try:
            if self.is_open:
                self._note.unlink(missing_ok=True)
                await self.close()
            else:
                await self.begin(USUAL_PORTS)
        finally:
            self._is_switching = False

    async def close(self) -> None:
        """Before the session is closed, or one of the guests would take over as the host."""
        server, self._server = self._server, None
        if server:
            await server.close()

    def join_lines(self) -> list[str]:
        """A sentence and the line itself."""
        if self._server is None:
            return []
        if self._session.code:
            how = _("Or, with nothing installed (NAME is theirs; the code is the password):")
        else:
            how = _("Or, with nothing installed (NAME is theirs):")
        return [how, f"ssh -p {self._server.port} NAME@{own_ips()[0]}"]

    def fingerprint(self) -> list[str]:
        if self._server is None:
            return []
        return [_("The first time, ssh asks whether to trust this key:"), self._server.fingerprint]

    def warning(self) -> str:
        if not (self._server and (names := self._server.names)):
            return ""
        sentence = _("These play through this computer, and will be cut off: {names}.")
        return sentence.format(names=", ".join(names))
