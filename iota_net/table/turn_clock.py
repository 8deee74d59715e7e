"""Each peer times the turn from when it saw it begin. Only the mover's own clock binds."""

from engine import Move
from iota_net import limits
from iota_net.protocol.log import Log
from iota_net.status import Link
from iota_net.table.events import Play
from iota_net.table.peer_state import PeerState


class TurnClock:
    def __init__(self, state: PeerState) -> None:
        self._state, self._watched = state, state.now
        self._timed = ""
        """The digest that the turn being timed follows."""
        self.deadline: float | None = None

    def watch(self, link: Link) -> Play | None:
        """The pass that the player to move owes, once their time has run out."""
        now, log = self._state.now, self._state.replica.log
        has_slept, self._watched = now - self._watched > limits.SILENCE, now
        allowed = log and link in (Link.HOSTING, Link.CONNECTED) and log.charter.terms.turn_time
        if not (log and allowed and self._keeps_others_waiting(log)):
            self.deadline = None
            return None
        if self.deadline is None or self._timed != log.digest or has_slept:
            self._timed, self.deadline = log.digest, now + allowed
        return Play(log.digest, Move(), aided=True) if now >= self.deadline else None

    def _keeps_others_waiting(self, log: Log) -> bool:
        roster, people = self._state.roster, set(log.keys)
        here = people & roster.present if roster else set()
        return bool(log.mover and log.mover.key in here and (len(here) > 1 or here == people))
