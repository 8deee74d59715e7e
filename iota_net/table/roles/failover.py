"""When the host is lost: join any other host of the table, or else become one.

There is no election. A host that lacks players looks for other hosts, and when two meet, one goes
to sit with the other. That is safe because each turn has one author, who never changes their mind.
"""

from iota_net import limits
from iota_net.table.peer_state import PeerState
from iota_net.table.roles.joining import Dialling
from iota_net.table.roles.role import Change, HostGame, HostLost


class Failover(Dialling):
    def __init__(self, state: PeerState, change: HostLost) -> None:
        super().__init__(state)
        log, roster, key = self.replica.log, state.roster, state.me.key
        queue = list(log.hosts) if log else []
        if log and roster:  # behind the players who were here come all the others
            queue = [each for each in log.keys if each in roster.present - {roster.host}]
        place = min(queue.index(key) if key in queue else len(queue), limits.MOST_STAGGERS)
        if state.conflict.stays_put(state.now):
            place = 0
        self._host_at = state.now + change.wait + place * limits.HOSTING_STAGGER

    def advance(self) -> Change | None:
        if self.state.may_host and self.state.now >= self._host_at:
            return HostGame()
        state = self.state
        known = {at for key, at in self.replica.addresses.items() if key != state.me.key}
        if state.attempt.chosen:
            known.add(state.attempt.chosen)
        state.dialler.dial(known, lambda _: state.hello(), state.now)
        state.dialler.search(state.now, limits.SEARCH_EVERY)
        return None
