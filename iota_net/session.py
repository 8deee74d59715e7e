"""A seat at a table, for a program with an event loop: the peer, its clock, sockets and bots."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from engine import Game, Move
from engine.bots import bot_for
from iota_net import limits
from iota_net.background import in_background
from iota_net.errors import Problem, TableError
from iota_net.protocol.messages import Cover, Hint, Say
from iota_net.status import Link, Notice, Status
from iota_net.storage.home import Claim
from iota_net.table import report
from iota_net.table.guest import Guest
from iota_net.table.host import Host
from iota_net.table.moves import Mover, Task
from iota_net.table.peer import Peer
from iota_net.text import clean_text
from iota_net.transport.interfaces import own_ips
from iota_net.transport.network import Network

T = TypeVar("T")

_MOST_UNREAD_NOTICES = 1000


@dataclass(frozen=True)
class BotOptions:
    """How this program plays for bots, and for its own seat if `autoplay` names a level."""

    autoplay: str | None = None
    pace: float = 1.0


@dataclass(frozen=True)
class Invitation:
    """What others need to join."""

    code: str
    """Nine digits, or empty at an open table."""
    ips: tuple[str, ...]
    """The host's addresses, the likeliest first."""
    port: int


class Session:
    """Get one from `iota_net.opening`, and `close` it."""

    def __init__(
        self, peer: Peer, network: Network | None, claim: Claim, bot_options: BotOptions
    ) -> None:
        self.bot_options = bot_options
        self._peer, self._network, self._claim = peer, network, claim
        self._mover = Mover(peer, bot_options.autoplay)
        self._loop = asyncio.get_running_loop()
        self._changed = asyncio.Event()
        """Set once, and then replaced, so that any number of tasks can wait for a change."""
        self._facts: object = None
        self._thinking: tuple[Task, asyncio.Task[None]] | None = None
        self._timer: asyncio.Handle | None = None
        self._crash: Exception | None = None
        self._is_open = True
        if network:
            network.wake = self._step
        self._step()

    @property
    def name(self) -> str:
        return self._peer.me.name

    @property
    def status(self) -> Status:
        peer = self._peer
        log, roster = peer.replica.log, peer.roster
        source = log.charter if log else roster
        assert source is not None, "a session is handed out only once it has reached a table"
        return Status(
            peer.link,
            source.terms,
            report.seats(peer.me, log, roster, wants_rematch=peer.wants_rematch),
            roster.spectators if roster else (),
            log.game.view(report.own_seat(peer.me, log)) if log else None,
            log.charter.id if log else "",
            seated=peer.is_seated,
            sending=peer.replica.pending is not None,
            deadline=self._mover.deadline,
        )

    @property
    def is_saved(self) -> bool:
        return self._peer.replica.is_saved

    @property
    def finished_game(self) -> Game | None:
        """With every hand and the seed, which are no secret once it is over."""
        log = self._peer.replica.log
        return log.game if log and log.game.is_over else None

    def invitation(self) -> Invitation | None:
        role = self._peer.role
        if self._network is None or role is None:
            return None
        if isinstance(role, Guest):
            return Invitation(self._network.code, (role.address.ip,), role.address.port)
        return Invitation(self._network.code, own_ips(), self._network.port)

    async def changes(self) -> AsyncIterator[list[Notice]]:
        """Yields at once, then whenever the status changes or there are notices. For one reader."""
        while True:
            changed = self._changed
            if self._crash:
                raise self._crash
            notices, self._peer.outbox.notices = self._peer.outbox.notices, []
            yield notices
            await changed.wait()

    async def arrival(self) -> None:
        """Waits until the table is reached. Raises `TableError`."""
        peer = self._peer
        await self._until(lambda: bool(peer.roster or peer.link is Link.CLOSED))
        if not peer.roster:
            raise peer.failure or TableError(Problem.STARTED)

    def play(self, move: Move) -> bool:
        """Whether it was our turn. Raises `IllegalMove`."""
        return self._act(lambda: self._mover.play(move))

    def say(self, text: str) -> bool:
        """Whether there was a host to pass it on."""
        return self._act(lambda: self._peer.request(Say(clean_text(text, limits.MAX_CHAT))))

    def cover(self, seat: int) -> None:
        self._act(lambda: self._peer.request(Cover(seat)))

    def note_hint(self) -> None:
        if self._network:
            self._act(lambda: self._peer.request(Hint()))

    def rematch(self) -> None:
        self._act(self._peer.want_rematch)

    def start(self) -> None:
        self._as_host(Host.start)

    def add_bot(self, level: str) -> None:
        self._as_host(lambda host: host.add_bot(level))

    def remove(self, name: str) -> None:
        self._as_host(lambda host: host.remove(name))

    @property
    def is_needed(self) -> bool:
        """The game is over, and some player may not know it yet."""
        peer, log = self._peer, self._peer.replica.log
        if not log or not log.game.is_over or peer.me.watching or peer.link is Link.CLOSED:
            return False
        chairs = peer.roster.chairs if peer.roster else ()
        told = {chair.player.key for chair in chairs if chair.has_end}
        return not set(log.charter.keys) <= told | {peer.me.key}

    async def linger(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._until(lambda: not self.is_needed), limits.LINGER)

    def close(self) -> None:
        """Says goodbye. The game is already saved."""
        if not self._is_open:
            return
        if self._peer.link is not Link.CLOSED:
            self._act(self._peer.close)
        self._is_open = False
        if self._timer:
            self._timer.cancel()
        self._think_about(None)
        if self._network:
            self._network.close()
        self._claim.release()

    def _as_host(self, action: Callable[[Host], None]) -> None:
        if isinstance(host := self._peer.role, Host):
            self._act(lambda: action(host))

    def _act(self, action: Callable[[], T]) -> T:
        self._peer.tick(time.monotonic())
        result = action()
        self._step()
        return result

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            if self._crash:
                raise self._crash
            await self._changed.wait()

    def _step(self) -> None:
        if not self._is_open:
            return
        try:
            self._run_step()
        except Exception as error:  # the event loop would only log it, and leave the table frozen
            self._fail(error)

    def _run_step(self) -> None:
        peer, network = self._peer, self._network
        peer.tick(time.monotonic())
        if network:
            network.deliver(peer)
        self._mover.watch_clock()
        effects = peer.flush()
        if network:
            network.perform(effects, peer)
        self._think_about(self._mover.task)
        facts = (
            peer.link,
            peer.replica.mark,
            peer.replica.pending,
            peer.roster,
            peer.wants_rematch,
            self._mover.deadline,
        )
        if facts != self._facts or peer.outbox.notices:
            self._facts = facts
            del peer.outbox.notices[:-_MOST_UNREAD_NOTICES]
            self._announce()
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_later(
            0 if network and network.has_more else limits.TICK, self._step
        )

    def _think_about(self, task: Task | None) -> None:
        if self._thinking and self._thinking[0] != task:
            self._thinking[1].cancel()
            self._thinking = None
        if task and not self._thinking:
            self._thinking = task, self._loop.create_task(self._think(task))

    async def _think(self, task: Task) -> None:
        try:
            thought = in_background(lambda: bot_for(task.level)(task.view))
            move, _ = await asyncio.gather(thought, asyncio.sleep(self.bot_options.pace))
            self._thinking = None
            self._act(lambda: self._mover.complete(task, move))
        except Exception as error:
            self._fail(error)

    def _announce(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    def _fail(self, error: Exception) -> None:
        self._crash = error
        self._announce()
