"""A seat at a table, for a program with an event loop: the peer, its clock, sockets and bots."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import partial

from engine import Move
from iota_net import limits
from iota_net.background import in_background
from iota_net.protocol.charter import Player
from iota_net.protocol.log import Log
from iota_net.protocol.messages import is_loopback
from iota_net.status import Event, Link, Notice, Resigning, Status
from iota_net.storage.home import Claim
from iota_net.table.bot_turns import BotAnswers, BotTurn
from iota_net.table.events import GiveAnswer, Input, Play, Quit
from iota_net.table.peer import Peer
from iota_net.table.roles.guest import Guest
from iota_net.transport.interfaces import own_ips
from iota_net.transport.network import Network
from iota_net.transport.sockets import Hub

_MOST_UNREAD_NOTICES = 1000
_LONG_THOUGHT = threading.Lock()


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

    def __init__(self, peer: Peer, network: Network | None, claim: Claim, bots: BotOptions) -> None:
        self.bots = bots
        self._peer, self._state, self._network, self._claim = peer, peer.state, network, claim
        self._loop = asyncio.get_running_loop()
        self._changed = asyncio.Event()
        """Set once, and then replaced, so that any number of tasks can wait for a change."""
        self.status: Status = peer.status
        self.invitation: Invitation | None = None
        self._unread = [deque[Notice](maxlen=_MOST_UNREAD_NOTICES)]
        """For each reader of `changes`. The first is kept while there is none."""
        self._is_followed = False
        self._thinking: tuple[BotTurn | BotAnswers, asyncio.Task[None]] | None = None
        self._timer: asyncio.Handle | None = None
        self._crash: Exception | None = None
        self._is_open = True
        self._ips: tuple[str, ...] = ()
        self._ips_due = 0.0
        if network:
            network.wake = self.do
        self.do()

    @property
    def name(self) -> str:
        return self._state.me.name

    @property
    def key(self) -> str:
        return self._state.me.key

    @property
    def code(self) -> str:
        return self._state.me.code

    @property
    def table(self) -> str:
        roster = self._state.roster
        return self._state.table or (roster.table if roster else "")

    @property
    def hub(self) -> Hub | None:
        """For another session to share, while this one is open."""
        return self._network.hub if self._network and self._is_open else None

    @property
    def own_ips(self) -> tuple[str, ...]:
        """As they were a few seconds ago at most. Listing them is too dear for every view."""
        return self._ips if self._is_open and self._ips else own_ips()

    @property
    def people(self) -> list[Player]:
        """Everyone who has a seat, here or not, and the spectators."""
        roster, log = self._state.roster, self._state.replica.log
        return roster.people if roster else [p for p in (log.players if log else ()) if p.key]

    @property
    def removed(self) -> list[Player]:
        return list(self._state.replica.removed)

    @property
    def laid_out(self) -> Move:
        """The cards for our next turn. They are saved, and played if the clock runs out."""
        return self._state.replica.laid_out

    def lay_out(self, move: Move) -> None:
        self._state.replica.lay_out(move)
        if self.status.round:  # the host must know them before the round closes
            self._loop.call_soon(self.do)

    @property
    def finished_log(self) -> Log | None:
        """With every hand and the seed, which are no secret once it is over."""
        log = self._state.replica.log
        return log if log and log.game.is_over else None

    async def changes(self, *, is_onlooker: bool = False) -> AsyncIterator[list[Notice]]:
        """Yields at once, then whenever the status changes or there are notices.

        The first reader also gets the notices from before it began, and any other the chat.
        An onlooker is never the first.
        """
        is_first = not (self._is_followed or is_onlooker)
        self._is_followed |= is_first
        if not is_first:
            chat = (Notice(Event.EARLIER_CHAT, e.name, e.text) for e in self._state.replica.chat)
            self._unread.append(deque(chat, _MOST_UNREAD_NOTICES))
        unread = self._unread[0 if is_first else -1]
        try:
            while True:
                changed = self._changed
                if self._crash:
                    raise self._crash
                notices = list(unread)
                unread.clear()
                yield notices
                await changed.wait()
        finally:
            if is_first:
                self._is_followed = False
            else:
                self._unread = [each for each in self._unread if each is not unread]

    async def next_change(self) -> None:
        """It leaves the notices for a reader of `changes`."""
        await self._changed.wait()

    async def arrival(self) -> None:
        """Waits until the table is reached. Raises `TableError`."""
        await self._until(lambda: self.status.seated or self.status.link is Link.CLOSED)
        if not self._state.roster:
            raise self._state.attempt.failure

    def play(self, move: Move) -> bool:
        """Whether it was our turn. In a duplicate game it is our answer. Raises `IllegalMove`."""
        if (log := self._state.replica.log) is None or not self.status.can_move:
            return False
        if duplicate := self._state.round.log:
            duplicate.game.judge(move)
            self.lay_out(move)
            self.do(GiveAnswer(self._state.round.submission(move)))
            return True
        log.game.play(move)
        replica = self._state.replica
        self.do(Play(log.digest, move, aided=replica.is_hinted, guide=replica.guidance.used))
        return True

    def do(self, *inputs: Input) -> None:
        """One step of the peer. Without inputs, for what has arrived and what has fallen due."""
        try:
            if self._is_open:
                self._after_step(self._peer.step(time.monotonic(), self._network, inputs))
        except Exception as error:  # the event loop would only log it, and leave the table frozen
            self._fail(error)

    @property
    def is_needed(self) -> bool:
        """Someone here or elsewhere has yet to get the end of a game."""
        status = self.status
        is_fetching = status.is_over and status.lacks_earlier_game and not status.is_alone
        return bool(status.lacking_end or is_fetching) and status.link is not Link.CLOSED

    async def linger(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._until(lambda: not self.is_needed), limits.LINGER)

    def close(self) -> None:
        """Says goodbye. The game is already saved."""
        if not self._is_open:
            return
        self.do(Quit())
        self._is_open = False
        if self._timer:
            self._timer.cancel()
        self._think_about(None)
        if self._network:
            self._network.close()
        self._claim.release()

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            if self._crash:
                raise self._crash
            await self._changed.wait()

    def _after_step(self, notices: list[Notice]) -> None:
        peer, state = self._peer, self._state
        self._think_about(peer.bot_turn(self.bots.autoplay))
        if self._network and state.now >= self._ips_due:
            wait = limits.ADDRESS_CHECK_IN_GAME if state.table else limits.ADDRESS_CHECK_IN_LOBBY
            self._ips, self._ips_due = own_ips(), state.now + wait
        status, invitation = peer.status, self._current_invitation()
        if (
            notices
            or (status is not self.status and status != self.status)
            or invitation != self.invitation
        ):
            self.status, self.invitation = status, invitation
            for unread in self._unread:
                unread += notices
            self._announce()
        if self._timer:
            self._timer.cancel()
        has_more = self._network and self._network.has_more
        self._timer = self._loop.call_later(0 if has_more else limits.TICK, self.do)

    def _current_invitation(self) -> Invitation | None:
        role, me = self._peer.role, self._state.me
        if isinstance(role, Guest):
            ip = role.address.ip
            return Invitation(me.code, self._ips if is_loopback(ip) else (ip,), role.address.port)
        is_hosting = self._network and role.link is Link.HOSTING
        return Invitation(me.code, self._ips, me.port) if is_hosting else None

    def _think_about(self, turn: BotTurn | BotAnswers | None) -> None:
        if self._thinking and self._thinking[0] != turn:
            self._thinking[1].cancel()
            self._thinking = None
        if turn and not self._thinking:
            self._thinking = turn, self._loop.create_task(self._think(turn))

    async def _think(self, turn: BotTurn | BotAnswers) -> None:
        try:
            thought = in_background(partial(_moves_for, turn, is_local=self._state.me.local))
            pace = self.bots.pace if self.status.resigning is not Resigning.PLAYING_OUT else 0
            moves, _ = await asyncio.gather(thought, asyncio.sleep(pace))
        except Exception as error:
            self._fail(error)
        else:
            self._thinking = None
            self.do(*moves)

    def _announce(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    def _fail(self, error: Exception) -> None:
        self._crash = error
        self._announce()


def _moves_for(turn: BotTurn | BotAnswers, *, is_local: bool) -> list[Input]:
    """Threads share one processor, so long thoughts in games away from a table take turns."""
    with _LONG_THOUGHT if is_local and turn.is_long else nullcontext():
        return turn.think()
