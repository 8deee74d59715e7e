"""The host's role during one game and after its end: judges moves, and looks for other hosts."""

from engine import IllegalMove, Move, NotationError
from iota_net import limits
from iota_net.errors import Junk
from iota_net.protocol.log import Log
from iota_net.protocol.messages import (
    Address,
    Cover,
    FromGuest,
    Goodbye,
    Hello,
    Ping,
    Propose,
    Refusal,
    Refused,
    Roster,
    Turns,
)
from iota_net.table.charters import rematch
from iota_net.table.events import Input, Play, Start
from iota_net.table.host import Host
from iota_net.table.joining import Dialling
from iota_net.table.presence import Presence
from iota_net.table.role import Change, HostGame, Leave, Welcomed
from iota_net.table.state import PeerState
from iota_net.table.visitors import Visitor


class GameHost(Host, Dialling):
    def __init__(self, state: PeerState, change: HostGame) -> None:
        super().__init__(state, change.visitors)
        self._presence = Presence(self._log.charter, state.roster)
        for visitor in self.visitors:
            if not visitor.watching and visitor.key not in self._log.charter.keys:
                self.visitors.dismiss(visitor, Refusal.STARTED)
        self.take_attendance()

    @property
    def roster(self) -> Roster:
        charter, chairs = self._presence.charter, self._presence.chairs(self.replica.addresses)
        me, spectators = self.state.me.key, tuple(self.visitors.spectators.values())
        return Roster(charter.table, charter.game, charter.terms, me, chairs, spectators)

    def receive(self, event: Input) -> Change | None:
        match event:
            case Play(_, move, own):
                self.replica.append(move, own=own)
            case Start():
                self.state.rematch_after = self._log if self._log.game.is_over else None
                self.take_attendance()
                self._start_rematch()
            case _:
                return super().receive(event) or self._next_game()
        return self._next_game()

    def take_attendance(self) -> None:
        state = self.state
        self._presence.update({state.me.key, *self.visitors.players}, self._log, state.now)
        if self._log.game.is_over:
            self._presence.note_end(state.me.key, again=state.wants_rematch)

    def advance(self) -> Change | None:
        state = self.state
        if self.replica.pending:
            self.request(self.replica.pending)
        super().advance()
        if self._presence.is_ready:
            self._start_rematch()
        if change := self._next_game():
            return change
        absent = [chair for chair in self.publish().chairs if not chair.present]
        if absent and not state.conflict.stays_put(state.now):
            state.dialler.dial((c.address for c in absent if c.address), self._hello, state.now)
            state.dialler.search(state.now, limits.REDIAL_AFTER / 2)
        else:
            state.dialler.stop()
        return None

    def leave(self, change: Change) -> None:
        if isinstance(change, Welcomed):
            self.replica.note_addresses({change.message.roster.host: change.address})
        elif isinstance(change, Leave):
            self._presence.update(self.visitors.players, self._log, self.state.now)
            self._presence.note_goodbye(self.state.me.key)
        super().leave(change)

    def serve(self, visitor: Visitor, message: FromGuest | None) -> Refused | None:
        log, presence = self._log, self._presence
        match None if visitor.watching else message:
            case Propose(after, move) if after == log.digest:
                return self._judge(visitor, move)
            case Turns() as turns:
                try:
                    self.replica.absorb(turns, log.charter.table)
                except Junk:
                    return Refused(Refusal.JUNK)
                return None
            case Cover(seat) if presence.cover(seat):
                return None
            case Ping(mark, again) if log.game.is_over and mark == log.mark:
                presence.note_end(visitor.key, again=again)
            case Goodbye():
                presence.note_goodbye(visitor.key)
        return super().serve(visitor, message)

    @property
    def _log(self) -> Log:
        assert self.replica.log is not None, "this role is taken only with a game"
        return self.replica.log

    def _judge(self, visitor: Visitor, move: str) -> Refused | None:
        if self._log.mover is None or self._log.mover.key != visitor.key:
            return Refused(Refusal.NOT_YOUR_TURN)
        try:
            self.replica.append(Move.parse(move), own=True)
        except (IllegalMove, NotationError) as error:
            return Refused(Refusal.ILLEGAL, error.reason)
        return None

    def _start_rematch(self) -> None:
        staying = self._presence.again
        if self.state.me.key in staying and (charter := rematch(self._log, staying)):
            self.replica.adopt(Log.begin(charter))

    def _next_game(self) -> Change | None:
        return HostGame(self.visitors) if self._log.charter != self._presence.charter else None

    def _hello(self, address: Address) -> Hello:
        return self.state.hello(hosting=not self.state.conflict.must_go_to(address, self.state.now))
