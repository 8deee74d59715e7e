"""One guest by ssh: a console, a folder and a peer of their own. They see no path of ours."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256

from cli.context import Context
from cli.crash import write_crash_report
from cli.failure import Failure
from cli.guests.ssh.channel import Channel
from cli.i18n import N_, _
from cli.parsing.join_line import Target
from cli.parsing.text import read_name
from cli.plain.game import PlainGame
from cli.plain.lines import Lines
from cli.screen.console import Console, run_console
from cli.screen.scenes.latecomer import choose_offer
from cli.screen.scenes.table import sit_at
from cli.screen.scenes.waiting import wait_for
from cli.seat.joining import JoinRequest
from cli.words.problems import command_to_take, tell_problem
from cli.words.table import player_names
from cli.words.turns import tell_scores
from iota_net.errors import Problem, TableError
from iota_net.session import Session
from iota_net.storage.home import Home
from iota_net.table.finding.destination import NoSeat
from iota_net.transport.interfaces import bound_ip

_THEIRS_TO_KNOW = (Problem.REMOVED, Problem.CROWDED)
_REPLACED = N_("You have connected again, so this window is closed.")
_FLOODED = N_("That was more input than this table takes. Connect again to go on.")
_CLOSED = N_("{host}'s Iota has closed the way in by ssh, and you were playing through it.")


class Guest:
    def __init__(
        self,
        host: Context,
        table: Session,
        identity: tuple[str, str],
        user: str,
        channel: Channel,
        before: "Guest | None",
    ) -> None:
        folder = sha256(repr(identity).encode()).hexdigest()[:16]
        self._home = Home(host.home.path / "ssh" / "guests" / folder)
        self._host, self._table, self._user, self._channel = host, table, user, channel
        self._session: Session | None = None
        self._console: Console | None = None
        self._sent_away = asyncio.get_running_loop().create_future()
        channel.on_loss = lambda: self.send_away(_FLOODED if channel.is_flooding else "")
        self.task = asyncio.create_task(self._visit(before))

    @property
    def name(self) -> str:
        return self._session.name if self._session else self._user[:20]

    def send_away(self, why: str = _CLOSED) -> None:
        if not self._sent_away.done():
            self._sent_away.set_result(why)

    async def _visit(self, before: "Guest | None") -> None:
        if before:
            before.send_away(_REPLACED)
            await asyncio.wait([before.task])
        context = Context(self._home, self._channel.terminal(), remote_language=self._host.language)
        context.choose_language()
        playing = asyncio.create_task(self._play(context))
        reading = asyncio.create_task(self._channel.pass_input_on(self._redraw))
        await asyncio.wait([playing, self._sent_away], return_when=asyncio.FIRST_COMPLETED)
        parting = self._parting()
        for task in (playing, reading):
            task.cancel()
        failure, _stopped = await asyncio.gather(playing, reading, return_exceptions=True)
        if self._session:
            self._session.close()
        if isinstance(failure, Exception):
            parting = [self._explain(failure)]
        context.terminal.say(*self._channel.wrapped(parting))
        self._channel.finish(isinstance(failure, Exception) or self._channel.is_flooding)
        self._console = self._session = None

    async def _play(self, context: Context) -> None:
        context.settings_file.change(name=read_name(self._user))
        if context.terminal.screen:
            await run_console(context, self._on_screen)
            return
        try:
            session = await self._join(context, self._request())
        except NoSeat:
            session = await self._join(context, replace(self._request(), next_game=True))
        await PlainGame(session, context, Lines(context.terminal)).run()

    async def _on_screen(self, console: Console) -> None:
        self._console, context, text = console, console.context, _("Looking for the table...")
        try:
            session = await wait_for(console, text, self._join(context, self._request()))
        except NoSeat as error:
            request = await choose_offer(console, self._request(), error)
            session = (
                await wait_for(console, text, self._join(context, request)) if request else None
            )
        if session:
            await sit_at(console, session)

    def _redraw(self) -> None:
        if self._console:
            self._console.refresh()

    def _request(self) -> JoinRequest:
        """For whoever hosts now. If that is unknown for the moment, the code finds them."""
        table, at = self._table, self._table.invitation
        if at is None:
            return JoinRequest(Target(table.code or None))
        ip = (bound_ip() or "127.0.0.1") if table.status.in_charge else at.ips[0]
        return JoinRequest(Target(table.code or None, ip, at.port))

    async def _join(self, context: Context, request: JoinRequest) -> Session:
        """Someone who comes from another address asks the table for the seat of their name."""
        try:
            self._session = await request.send(context)
        except NoSeat as error:
            name = context.settings.player.casefold()
            own = [
                each.name for each in error.seats or () if each.key and each.name.casefold() == name
            ]
            if not own:
                raise
            self._session = await replace(request, take=own[0]).send(context)
        return self._session

    def _parting(self) -> list[str]:
        why = self._sent_away.result() if self._sent_away.done() else ""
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
            lines.append(_("You have left the game for good. The same line lets you watch it."))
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
