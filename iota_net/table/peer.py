"""One program at the table. It has one role at a time, and only `_TRANSITIONS` changes that."""

from collections.abc import Callable, Iterable
from typing import Any

from iota_net import limits
from iota_net.protocol.messages import VERSION, Beacon, Hint
from iota_net.status import Event, Link, Status
from iota_net.storage.records import Owner, SavedState
from iota_net.table import report
from iota_net.table.bot_turns import BotTurn, bot_turn, is_due
from iota_net.table.events import HostSent, Input, NoPermission, Play, Quit, Transport, Wish
from iota_net.table.finding.destination import Attempt, Destination
from iota_net.table.new_game import Lobby
from iota_net.table.peer_state import PeerState
from iota_net.table.replica import LeftOut, Store
from iota_net.table.roles.failover import Failover
from iota_net.table.roles.game_host import GameHost
from iota_net.table.roles.guest import Guest
from iota_net.table.roles.joining import Joining
from iota_net.table.roles.lobby_host import LobbyHost
from iota_net.table.roles.role import (
    Change,
    Closed,
    HostGame,
    HostLost,
    Leave,
    Role,
    TryAgain,
    Welcomed,
)
from iota_net.table.turn_clock import TurnClock

_TRANSITIONS: dict[type[Role], dict[type, Callable[[PeerState, Any], Role]]] = {
    Joining: {Welcomed: Guest, HostLost: Failover, Leave: Closed},
    Guest: {HostLost: Failover, TryAgain: Joining, Leave: Closed},
    Failover: {Welcomed: Guest, HostLost: Failover, HostGame: GameHost, Leave: Closed},
    LobbyHost: {HostGame: GameHost, Leave: Closed},
    GameHost: {HostGame: GameHost, Welcomed: Guest, HostLost: Failover, Leave: Closed},
}


class Peer:
    """Begins with a new table, a place to join, or a saved game. `run` is random."""

    def __init__(
        self, me: Owner, run: str, store: Store, now: float, start: Lobby | Destination | SavedState
    ) -> None:
        self.state = state = PeerState(me, run, store, now)
        self.clock = TurnClock(state)
        if isinstance(start, Lobby):
            self.role: Role = LobbyHost(state, start)
        elif isinstance(start, Destination):
            state.attempt, self.role = Attempt(start, now), Joining(state)
        else:
            state.replica.restore(start)
            state.is_leaving = True
            self.role = Failover(state, HostLost(0 if me.local else limits.LOOK_BEFORE_HOSTING))

    def step(self, now: float, transport: Transport | None, inputs: Iterable[Input] = ()) -> None:
        """Takes in what our player does and what has arrived, and sends what follows from it."""
        state = self.state
        state.now = now
        for event in (*inputs, *(transport.receive() if transport else ())):
            self._receive(event)
        if self.role.link is not Link.CLOSED:
            state.replica.retry_save_when_due(now)
        if (timeout := self.clock.watch(self.role.link)) and is_due(timeout, state, self.role.link):
            self._receive(timeout)
            state.outbox.tell(Event.TIME_UP)
        while change := self.role.advance():
            self._change(change)
        link = self.role.link
        must_go = link is Link.HOSTING or (state.is_leaving and link is not Link.CLOSED)
        if must_go and state.has_left_for_good:
            self._change(Leave())
        effects, state.outbox.effects = state.outbox.effects, []
        if transport:
            transport.perform(effects, self._beacon)

    @property
    def status(self) -> Status:
        state, link = self.state, self.role.link
        log, roster = state.replica.log, state.roster
        source = log.charter if log else roster
        assert source is not None, "there is no status before the table is reached"
        return Status(
            Link.LOCAL if state.me.local and link is not Link.CLOSED else link,
            source.terms,
            report.seats(
                state.me, state.replica.resigning, log, roster, wants_rematch=state.wants_rematch
            ),
            roster.spectators if roster else (),
            log.game.view(report.own_seat(state.me.key, log)) if log else None,
            log.charter.id if log else "",
            log.digest if log else "",
            seated=roster is not None and link is not Link.CLOSED,
            sending=state.replica.pending is not None,
            deadline=self.clock.deadline,
            question=report.question(state.me.key, log, roster),
            asking=state.asking is not None,
            can_take_back=bool(
                log and (last := log.take_back_for(state.me.key)) and log.allows(last)
            ),
            waiting=roster.waiting if roster else (),
            wants_next=state.awaits_next,
            next_bots=roster.next_bots if roster else None,
        )

    def bot_turn(self, autoplay: str | None = None) -> BotTurn | None:
        return bot_turn(self.state, self.role.link, autoplay)

    @property
    def _beacon(self) -> Beacon | None:
        me, roster = self.state.me, self.state.roster
        if self.role.link is not Link.HOSTING or roster is None:
            return None
        seats, started = len(roster.chairs), roster.game > 0
        return Beacon(VERSION, roster.table, me.name, me.port, bool(me.code), seats, started)

    def _receive(self, event: Input) -> None:
        state = self.state
        change: Change | None = None
        if isinstance(event, Hint):
            state.replica.note_hint()
        match event:
            case Quit() if self.role.link is not Link.CLOSED:
                change = Leave()
            case _ if isinstance(event, Wish):
                state.wish(event)
            case NoPermission() if state.has_table:
                state.outbox.tell(Event.NO_PERMISSION)
            case Hint() if state.me.local:  # there is nobody to tell
                pass
            case Play() if not is_due(event, state, self.role.link):
                pass
            case _:
                try:
                    change = self.role.receive(event)
                except LeftOut:
                    change = Leave(Event.LEFT_OUT)
        if change:
            self._change(change)

    def _change(self, change: Change) -> None:
        following = _TRANSITIONS[type(self.role)][type(change)]
        self.role.leave(change)
        if not isinstance(change, HostGame):  # a new host goes on calling the others
            self.state.dialler.stop(but=change.call if isinstance(change, Welcomed) else None)
        self.role = following(self.state, change)
        if isinstance(change, Welcomed):
            self._receive(HostSent(change.call, change.message))
