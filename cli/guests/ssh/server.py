"""Who may log in. Nothing is offered but one console for each connection."""

import asyncio
import errno
import hmac
import logging
import warnings
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

with warnings.catch_warnings(action="ignore"):  # they would be printed over the screen
    import asyncssh

from cli.failure import Failure
from cli.guests.ssh import limits
from cli.guests.ssh.channel import Channel
from cli.guests.ssh.visitor import SshVisitor
from cli.guests.visits import Visits
from cli.i18n import N_, _
from cli.seat.ways_in import Opening, Way
from iota_net.codes import parse_code
from iota_net.errors import Problem, TableError
from iota_net.storage.files import write_whole
from iota_net.table.rate_limit import RateLimit
from iota_net.transport.interfaces import bound_ip

for _name in ("asyncssh", "asyncio"):  # with no handler, their warnings go to the terminal
    logging.getLogger(_name).addHandler(logging.NullHandler())

_TIME_TO_PART = 2.0
_FLOODED = N_("That was more input than this table takes. Connect again to go on.")


class SshServer:
    def __init__(self, visits: Visits) -> None:
        self._visits, self.table = visits, visits.table
        self._key = _host_key(visits.host.home.path / "ssh" / "host_key")
        self.logins: set[_Login] = set()
        self.arrivals = defaultdict[str, RateLimit](
            lambda: RateLimit(limits.CONNECTION_RATE, limits.CONNECTION_BURST)
        )
        self.passwords = defaultdict[str, RateLimit](
            lambda: RateLimit(limits.PASSWORD_RATE, limits.PASSWORD_BURST)
        )

    async def listen(self, ports: Sequence[int]) -> None:
        for port in ports:
            try:
                self._listener = await asyncssh.listen(
                    bound_ip() or "0.0.0.0",
                    port,
                    server_factory=lambda: _Login(self),
                    server_host_keys=[self._key],
                    config=None,
                    gss_host=None,
                    agent_forwarding=False,
                    x11_forwarding=False,
                    compression_algs=None,
                    line_editor=False,
                    encoding=None,
                    login_timeout=limits.LOGIN_TIME,
                    keepalive_interval=limits.KEEPALIVE_EVERY,
                    keepalive_count_max=limits.KEEPALIVES_MISSED,
                )
            except OSError as error:
                failure = TableError(Problem.CANNOT_LISTEN, str(port), error)
                if error.errno == errno.EADDRINUSE:
                    failure = TableError(Problem.PORT_BUSY, str(port))
            else:
                self.opening = Opening(self._listener.get_port(), self._key.get_fingerprint())
                return
        raise failure

    def seat(self, address: str, user: str, channel: Channel) -> None:
        if visit := self._visits.begin(Way.SSH, address, user, SshVisitor(channel)):
            channel.on_loss = lambda: visit.send_away(_FLOODED if channel.is_flooding else "")
        else:
            channel.finish(1)

    async def close(self) -> None:
        self._listener.close()
        waits = []
        for visit in self._visits.under_way(Way.SSH):
            visit.send_away()
            waits.append(visit.task)
        waits += [
            asyncio.create_task(login.wait_closed()) for login in self.logins if login.has_console
        ]
        if waits:
            await asyncio.wait(waits, timeout=_TIME_TO_PART)
        for login in list(self.logins):
            login.abort()


class _Login(asyncssh.SSHServer):
    """What it does not override, asyncssh refuses: keys, tunnels, and every kind of forwarding."""

    def __init__(self, server: SshServer) -> None:
        self._server, self._now = server, asyncio.get_running_loop().time
        self.is_in = self.has_console = self._has_session = False

    def connection_made(self, connection: asyncssh.SSHServerConnection) -> None:
        self._connection, self.address = connection, str(connection.get_extra_info("peername")[0])
        others = self._server.logins
        unfinished = sum(each.address == self.address and not each.is_in for each in others)
        is_full = (
            len(others) >= limits.MAX_CONNECTIONS or unfinished >= limits.MAX_UNFINISHED_LOGINS
        )
        if is_full or not self._server.arrivals[self.address].take(self._now()):
            connection.abort()
        else:
            others.add(self)

    def connection_lost(self, error: Exception | None) -> None:
        self._server.logins.discard(self)

    def abort(self) -> None:
        self._connection.abort()

    async def wait_closed(self) -> None:
        await self._connection.wait_closed()

    def begin_auth(self, username: str) -> bool:
        return bool(self._server.table.code)

    def password_auth_supported(self) -> bool:
        return True

    def kbdint_auth_supported(self) -> bool:
        return False

    def validate_password(self, username: str, password: str) -> bool:
        tries = self._server.passwords[self.address]
        if not tries.take(self._now(), cost=0):
            raise asyncssh.PermissionDenied(_("Too many wrong codes: try again in a minute."))
        if hmac.compare_digest(parse_code(password[:100]) or "", self._server.table.code):
            return True
        tries.take(self._now())
        return False

    def auth_completed(self) -> None:
        self.is_in = True
        asyncio.get_running_loop().call_later(limits.LOGIN_TIME, self._end_if_idle)

    def _end_if_idle(self) -> None:
        if not self.has_console:
            self.abort()

    def session_requested(self) -> Channel | bool:
        def begin(channel: Channel) -> None:
            self.has_console = True
            self._server.seat(self.address, self._connection.get_extra_info("username"), channel)

        had_session, self._has_session = self._has_session, True
        return not had_session and Channel(begin)


def _host_key(path: Path) -> asyncssh.SSHKey:
    """Made once and kept, since ssh refuses a host whose key has changed."""
    try:
        if not path.exists():
            write_whole(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise TableError(Problem.BAD_HOME, str(path.parent), error) from error
    except asyncssh.KeyImportError as error:
        sentence = _("The ssh key {path} is damaged: delete it, and a new one will be made.")
        raise Failure(sentence.format(path=path)) from error
