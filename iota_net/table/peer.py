"""One program at the table. It has one role at a time, and only `_TRANSITIONS` changes that."""

from collections.abc import Callable, Iterable
from typing import Any

from iota_net import limits
from iota_net.protocol.messages import VERSION, Beacon, ForeignHello, Hint, Refusal, Refused
from iota_net.status import Event, Link, Notice, Resigning, Status
from iota_net.storage.records import Owner, SavedState
from iota_net.table.bot_turns import BotAnswers, BotTurn, bot_answers, bot_turn, is_due
from iota_net.table.events import (
    GuestSent,
    HostSent,
    Input,
    NoPermission,
    Play,
    Quit,
    ToGuests,
    Transport,
    Wish,
)
from iota_net.table.finding.destination import Attempt, Destination
from iota_net.table.history import Store
from iota_net.table.new_game import Lobby
from iota_net.table.peer_state import PeerState
from iota_net.table.replica import LeftOut
from iota_net.table.report import Facts, status_of
from iota_net.table.roles.duplicate_host import DuplicateHost, host_of_game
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
    Failover: {Welcomed: Guest, HostLost: Failover, HostGame: host_of_game, Leave: Closed},
    LobbyHost: {HostGame: host_of_game, Leave: Closed},
    GameHost: {HostGame: host_of_game, Welcomed: Guest, Leave: Closed},
    DuplicateHost: {HostGame: host_of_game, Welcomed: Guest, Leave: Closed},
}


class Peer:
    """Begins with a new table, a place to join, or a saved game. `run` is random."""

    def __init__(
        self, me: Owner, run: str, store: Store, now: float, start: Lobby | Destination | SavedState
    ) -> None:
        self.state = state = PeerState(me, run, store, now)
        self.clock = TurnClock(state)
        self._reported: tuple[Facts, Status] | None = None
        if isinstance(start, Lobby):
            self.role: Role = LobbyHost(state, start)
        elif isinstance(start, Destination):
            state.attempt, self.role = Attempt(start, now), Joining(state)
        else:
            state.replica.restore(start)
            self.role = Failover(state, HostLost(0 if me.local else limits.LOOK_BEFORE_HOSTING))

    def step(
        self, now: float, transport: Transport | None, inputs: Iterable[Input] = ()
    ) -> list[Notice]:
        """Takes in what our player does and what has arrived, and sends what follows from it."""
        state = self.state
        state.now = now
        for event in (*inputs, *(transport.receive() if transport else ())):
            self._receive(event)
        if self.role.link is not Link.CLOSED:
            state.replica.retry_save_when_due(now)
        if (timeout := self.clock.watch(self.role.link)) and is_due(timeout, state, self.role.link):
            self._receive(timeout)
            state.outbox.tell(Event.TIME_UP_WITH_CARDS if timeout.move.steps else Event.TIME_UP)
        while change := self.role.advance():
            self._change(change)
        effects, notices = state.outbox.empty()
        if transport:
            transport.perform(effects, self._beacon)
        return notices

    @property
    def status(self) -> Status:
        """The same object for as long as nothing has changed."""
        state, replica, log = self.state, self.state.replica, self.state.replica.log
        facts = Facts(
            me=state.me,
            link=self.role.link,
            log=log,
            roster=state.roster,
            changes=state.changes,
            guidance=replica.guidance,
            resigning=replica.resigning,
            own_resignation=state.resignation.progress(log, state.roster) if log else Resigning.NO,
            lacking_end=replica.lacking_end,
            lacks_earlier_game=replica.history.lacking is not None,
            round=state.round.status(state.roster),
            deadline=self.clock.deadline or state.round.deadline,
            is_sending=replica.pending is not None,
            is_asking=state.asking is not None,
            is_saved=replica.is_saved,
            wants_next=state.awaits_next,
            wants_rematch=state.wants_rematch,
        )
        if self._reported is None or self._reported[0] != facts:
            self._reported = facts, status_of(facts)
        return self._reported[1]

    def bot_turn(self, autoplay: str | None = None) -> BotTurn | BotAnswers | None:
        think_of = bot_answers if self.state.round.log else bot_turn
        return think_of(self.state, self.role.link, autoplay)

    @property
    def _beacon(self) -> Beacon | None:
        me, roster = self.state.me, self.state.roster
        if self.role.link is not Link.HOSTING or roster is None:
            return None
        return Beacon(
            version=VERSION,
            table=roster.table,
            host=me.name,
            port=me.port,
            needs_code=bool(me.code),
            players=len(roster.chairs),
            started=roster.game > 0,
        )

    def _receive(self, event: Input) -> None:
        state = self.state
        change: Change | None = None
        if isinstance(event, Hint):
            state.replica.note_hint()
        match event:
            case GuestSent(origin, ForeignHello(version)):
                refusal = Refused(Refusal.VERSION, str(VERSION))
                state.outbox.do(ToGuests((origin.connection,), refusal))
                state.meet_version(version)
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
