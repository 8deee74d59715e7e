"""Who may log in. Nothing is offered but one console for each connection."""

import asyncio
import hmac
import socket
import struct
import warnings
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

with warnings.catch_warnings(action="ignore"):  # they would be printed over the screen
    import asyncssh

from cli.app.ways_in import Opening, Way
from cli.failure import Failure
from cli.guests.limits import FILES_TO_SPARE, REQUEST_LIFE, TIME_TO_PART
from cli.guests.listener import GuestListener, RateByKey, in_every_language
from cli.guests.parting import VisitEnding
from cli.guests.recognition import Recognition, device_of
from cli.guests.ssh import limits
from cli.guests.ssh.channel import Channel
from cli.guests.ssh.login import ask_for_name, identify
from cli.guests.ssh.visitor import SshVisitor
from cli.guests.visits import Visits
from cli.i18n import N_, Language, _
from cli.parsing.text import read_name
from iota_net.codes import parse_code
from iota_net.errors import Problem, TableError
from iota_net.storage.files import locked, write_whole
from iota_net.transport.open_files import can_open

# Before the login the client shows nothing but ASCII, so the Russian of these is in Latin letters.
_CROWDED = N_("The table has as many connections as it can take. Try again later.")
_UNFINISHED = N_("Finish or close your other logins to this table, and try again.")
_TOO_OFTEN = N_("You have connected too often. Try again in a minute.")
_WRONG_CODES = N_("Too many wrong codes: try again in a minute.")
_PLACEHOLDER = "NAME"
"""In the line that the host is shown."""


class SshServer:
    def __init__(self, visits: Visits, recognition: Recognition, ports: Sequence[int]) -> None:
        self._visits, self.code = visits, visits.table.code
        self._recognition = recognition
        self._key = _host_key(visits.host.home.path / "ssh" / "host_key")
        self._logins: set[_Login] = set()
        self.wrong_codes = RateByKey(limits.PASSWORD_RATE, limits.PASSWORD_BURST)
        self._listener = GuestListener(ports, self._serve)
        self.opening = Opening(self._listener.port, self._key.get_fingerprint())

    async def seat(self, address: str, user: str, channel: Channel) -> None:
        """The same name from the same address counts as the same device.

        Only someone with the code gets this far, but that is little proof, so the table is told.
        """
        host, recognition = self._visits.host, self._recognition
        Language().use(channel.terminal.language or host.language)
        try:
            name = await ask_for_name(channel) if user == _PLACEHOLDER else read_name(user)
            device = device_of((address, (name if user == _PLACEHOLDER else user).casefold()))
            known = recognition.person_on(device)
            person = known or await identify(
                channel, recognition, self._visits, device, address, name
            )
        except Failure as failure:
            channel.say(*filter(None, [str(failure)]))
            channel.finish(1)
            return
        visitor = SshVisitor(channel, person.home, host.language, self.code)
        visit = self._visits.begin(person, visitor, is_owner=recognition.is_owner(person))
        if person.use(device) or known:
            visit.announce(by_ssh=True)
        channel.on_loss = lambda: visit.send_away(
            VisitEnding.FLOODED if channel.is_flooding else VisitEnding.LEFT
        )
        if channel.is_flooding:
            channel.on_loss()

    async def close(self) -> None:
        logins = list(self._logins)
        self._listener.close()
        for login in logins:
            if not login.has_visit:
                login.abort()
        await self._visits.end_all(Way.SSH)
        with suppress(TimeoutError):
            async with asyncio.timeout(TIME_TO_PART):
                for login in logins:
                    await login.wait_closed()
        for login in logins:
            login.abort()

    def _why_refuse(self, address: str) -> str:
        if len(self._logins) >= limits.MAX_CONNECTIONS or not can_open(FILES_TO_SPARE):
            return _CROWDED
        unfinished = sum(each.address == address and not each.is_in for each in self._logins)
        if unfinished >= limits.MAX_UNFINISHED_LOGINS:
            return _UNFINISHED
        return "" if self._visits.arrivals.take(address) else _TOO_OFTEN

    async def _serve(self, connection: socket.socket, address: str) -> None:
        if refusal := self._why_refuse(address):
            await self._listener.refuse(
                connection, _greeting_and_goodbye(in_every_language(refusal))
            )
            return
        self._logins.add(login := _Login(self, address))
        try:
            await asyncssh.run_server(
                connection,
                server_factory=lambda: login,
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
            await login.wait_closed()
        except (OSError, asyncssh.Error):
            login.abort()
        finally:
            self._logins.discard(login)


class _Login(asyncssh.SSHServer):
    """What it does not override, asyncssh refuses: keys, tunnels, and every kind of forwarding."""

    def __init__(self, server: SshServer, address: str) -> None:
        self._server, self.address = server, address
        self._connection: asyncssh.SSHServerConnection | None = None
        self._seating: asyncio.Task[None] | None = None
        self._user = ""
        self.is_in = self._has_session = False

    @property
    def has_visit(self) -> bool:
        return self._seating is not None and self._seating.done()

    def connection_made(self, connection: asyncssh.SSHServerConnection) -> None:
        self._connection = connection

    def connection_lost(self, error: Exception | None) -> None:
        self._connection = None
        self.abort()

    def abort(self) -> None:
        if self._seating:
            self._seating.cancel()
        if self._connection:
            self._connection.abort()

    async def wait_closed(self) -> None:
        if self._connection:
            await self._connection.wait_closed()

    def begin_auth(self, username: str) -> bool:
        self._user = username
        return bool(self._server.code)

    def password_auth_supported(self) -> bool:
        return True

    def kbdint_auth_supported(self) -> bool:
        return False

    def validate_password(self, username: str, password: str) -> bool:
        is_right = hmac.compare_digest(parse_code(password[:100]) or "", self._server.code)
        if not self._server.wrong_codes.take(self.address, cost=0 if is_right else 1):
            raise asyncssh.PermissionDenied(in_every_language(_WRONG_CODES))
        return is_right

    def auth_completed(self) -> None:
        self.is_in = True
        asyncio.get_running_loop().call_later(limits.LOGIN_TIME + REQUEST_LIFE, self._end_if_idle)

    def _end_if_idle(self) -> None:
        if not self.has_visit:
            self.abort()

    def session_requested(self) -> Channel | bool:
        def begin(channel: Channel) -> None:
            seating = self._server.seat(self.address, self._user, channel)
            self._seating = asyncio.create_task(seating)
            channel.on_loss = self.abort

        had_session, self._has_session = self._has_session, True
        return not had_session and Channel(begin)


def _greeting_and_goodbye(reason: str) -> bytes:
    """A version line and SSH_MSG_DISCONNECT (RFC 4253), which asyncssh would not send so early."""
    code, text = asyncssh.DISC_TOO_MANY_CONNECTIONS, reason.encode()
    payload = struct.pack(f">BII{len(text)}sI", 1, code, len(text), text, 0)
    padding = 8 + -(5 + len(payload)) % 8
    header = struct.pack(">IB", 1 + len(payload) + padding, padding)
    return b"SSH-2.0-Iota\r\n" + header + payload + bytes(padding)


def _host_key(path: Path) -> asyncssh.SSHKey:
    """Made once and kept, since ssh refuses a host whose key has changed."""
    try:
        with locked(path):
            if not path.exists():
                key = asyncssh.generate_private_key("ssh-ed25519")
                write_whole(path, key.export_private_key())
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise TableError(Problem.BAD_HOME, str(path.parent), error) from error
    except asyncssh.KeyImportError as error:
        sentence = _("The ssh key {path} is damaged: delete it, and a new one will be made.")
        raise Failure(sentence.format(path=path)) from error
