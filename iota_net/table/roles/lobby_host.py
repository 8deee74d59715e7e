"""The host's role before the first game. A person has a seat for as long as they are connected."""

from iota_net.limits import MAX_NAME
from iota_net.protocol.charter import MIN_SEATS
from iota_net.protocol.messages import (
    AddBot,
    Chair,
    ChangeTerms,
    FromGuest,
    GiveHeadStart,
    Order,
    Refusal,
    Refused,
    Remove,
    Rename,
    Roster,
    Start,
)
from iota_net.status import Event
from iota_net.table.hosting.rights import in_charge
from iota_net.table.hosting.visitors import Visitor
from iota_net.table.new_game import Lobby
from iota_net.table.peer_state import PeerState
from iota_net.table.roles.host import Host
from iota_net.table.roles.role import Change, HostGame
from iota_net.text import clean_text, free_name, name_key


class LobbyHost(Host):
    def __init__(self, state: PeerState, lobby: Lobby) -> None:
        super().__init__(state, None)
        self._lobby, self._is_to_start = lobby, False
        for name in lobby.awaited:
            self.outbox.tell(Event.HEAD_START_WAITS, name)

    @property
    def roster(self) -> Roster:
        lobby, at, me = self._lobby, self.replica.addresses, self.state.me.key
        chairs = tuple(Chair(p, at.get(p.key), ahead=lobby.head_start(p)) for p in lobby.players)
        return Roster(
            table=lobby.table,
            game=0,
            terms=lobby.terms,
            host=me,
            chairs=chairs,
            spectators=self.visitors.spectators,
            waiting=tuple(player.name for player in self.visitors.waiting),
            opener=me,
            deputies=self.replica.deputies,
            in_charge=in_charge(me, self.replica.deputies, self.visitors.here, seated=()),
            removed=self.replica.removed,
        )

    def obey(self, order: Order, sender: Visitor) -> None:
        lobby = self._lobby
        match order:
            case Start():
                self._is_to_start = True
            case AddBot(level, auto):
                lobby.add_bot(level, auto=auto)
            case Remove(name):
                lobby.remove_bot(name)
            case GiveHeadStart(name, points):
                lobby.head_starts[name_key(name)] = points
            case ChangeTerms():
                lobby.terms = order.applied_to(lobby.terms)
        super().obey(order, sender)

    def take_attendance(self) -> None:
        if self.state.me.local:
            return
        if not self._lobby.is_full and (waiting := self.visitors.waiting):
            for visitor in (self.visitors.host, *self.visitors):
                if visitor.key == waiting[0].key:
                    visitor.watching = False
                    if visitor.address:
                        self.replica.note_addresses({visitor.key: visitor.address})
        self._lobby.seat(self.visitors.players)

    def serve(self, visitor: Visitor, message: FromGuest | None) -> Refused | None:
        if not isinstance(message, Rename):
            return super().serve(visitor, message)
        if not visitor.chat.take(self.state.now):
            return Refused(Refusal.TOO_FAST)
        others = [
            p.name
            for p in (*self._lobby.players, *self.visitors.spectators)
            if p.key != visitor.key
        ]
        wanted = clean_text(message.name, MAX_NAME) or visitor.name
        name = free_name(wanted, others)
        for each in (visitor, *self.visitors.with_key(visitor.key)):
            each.name = name
        return None

    def advance(self) -> Change | None:
        super().advance()
        lobby, was_asked, self._is_to_start = self._lobby, self._is_to_start, False
        if (was_asked and len(lobby.players) >= MIN_SEATS) or (lobby.terms.seats and lobby.is_full):
            return self._start()
        self.publish()
        return None

    def _start(self) -> Change:
        lobby = self._lobby
        for name in lobby.awaited:
            self.outbox.tell(Event.HEAD_START_UNUSED, name)
        self.replica.adopt(lobby.deal())
        return HostGame(self.visitors)
