"""The host's role before the first game. A person has a seat for as long as they are connected."""

from iota_net.limits import MAX_NAME
from iota_net.protocol.charter import MIN_SEATS
from iota_net.protocol.messages import Chair, FromGuest, Refusal, Refused, Rename, Roster
from iota_net.status import Event
from iota_net.table.events import AddBot, ChangeTerms, GiveHeadStart, Input, Remove, Start
from iota_net.table.hosting.visitors import Visitor
from iota_net.table.new_game import Lobby
from iota_net.table.peer_state import PeerState
from iota_net.table.roles.host import Host
from iota_net.table.roles.role import Change, HostGame
from iota_net.text import clean_text, free_name


class LobbyHost(Host):
    def __init__(self, state: PeerState, lobby: Lobby) -> None:
        super().__init__(state, None)
        self._lobby = lobby
        for name in lobby.awaited:
            self.outbox.tell(Event.HEAD_START_WAITS, name)

    @property
    def roster(self) -> Roster:
        lobby, at, me = self._lobby, self.replica.addresses, self.state.me.key
        chairs = tuple(Chair(p, at.get(p.key), ahead=lobby.head_start(p)) for p in lobby.players)
        spectators = tuple(self.visitors.spectators.values())
        waiting = tuple(player.name for player in self.visitors.waiting)
        return Roster(lobby.table, 0, lobby.terms, me, chairs, spectators, waiting=waiting)

    def receive(self, event: Input) -> Change | None:
        lobby = self._lobby
        match event:
            case Start() if len(lobby.players) >= MIN_SEATS:
                return self._start()
            case AddBot(level, auto):
                lobby.add_bot(level, auto=auto)
            case Remove(name):
                lobby.remove_bot(name)
            case GiveHeadStart(name, points):
                lobby.head_starts[name.casefold()] = points
            case ChangeTerms():
                lobby.terms = event.applied_to(lobby.terms)
        return super().receive(event)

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
        if not isinstance(message, Rename) or visitor.watching:
            return super().serve(visitor, message)
        if not visitor.chat.take(self.state.now):
            return Refused(Refusal.TOO_FAST)
        others = [each.name for each in self._lobby.players if each.key != visitor.key]
        wanted = clean_text(message.name, MAX_NAME) or visitor.name
        name = free_name(wanted, [*others, *self.visitors.spectators.values()])
        for each in (visitor, *self.visitors.with_key(visitor.key)):
            each.name = name
        return None

    def advance(self) -> Change | None:
        super().advance()
        if self._lobby.terms.seats and self._lobby.is_full:
            return self._start()
        self.publish()
        return None

    def _start(self) -> Change:
        lobby = self._lobby
        for name in lobby.awaited:
            self.outbox.tell(Event.HEAD_START_UNUSED, name)
        self.replica.adopt(lobby.deal())
        return HostGame(self.visitors)
