"""The host's role before the first game. A person has a seat for as long as they are connected."""

from iota_net.protocol.log import MIN_SEATS, Log
from iota_net.protocol.messages import Chair, Roster
from iota_net.table.charters import Lobby
from iota_net.table.events import AddBot, Input, Remove, Start
from iota_net.table.host import Host
from iota_net.table.role import Change, HostGame
from iota_net.table.state import PeerState


class LobbyHost(Host):
    def __init__(self, state: PeerState, lobby: Lobby) -> None:
        super().__init__(state, None)
        self._lobby = lobby

    @property
    def roster(self) -> Roster:
        lobby, addresses = self._lobby, self.replica.addresses
        chairs = tuple(Chair(player, addresses.get(player.key)) for player in lobby.players)
        spectators = tuple(self.visitors.spectators.values())
        return Roster(lobby.table, 0, lobby.terms, self.state.me.key, chairs, spectators)

    def receive(self, event: Input) -> Change | None:
        lobby = self._lobby
        match event:
            case Start() if len(lobby.players) >= MIN_SEATS:
                return self._start()
            case AddBot(level):
                lobby.add_bot(level)
            case Remove(name):
                lobby.players = [each for each in lobby.players if each.key or each.name != name]
        return super().receive(event)

    def take_attendance(self) -> None:
        self._lobby.seat({self.state.me.key: self.state.me.name} | self.visitors.players)

    def advance(self) -> Change | None:
        super().advance()
        if self._lobby.terms.seats and self._lobby.is_full:
            return self._start()
        self.publish()
        return None

    def _start(self) -> Change:
        self.replica.adopt(Log.begin(self._lobby.charter()))
        return HostGame(self.visitors)
