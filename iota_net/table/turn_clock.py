"""Each peer times the turn from when it saw it begin. Only the mover's own clock binds."""

from contextlib import suppress

from engine import IllegalMove, Move
from iota_net import limits
from iota_net.protocol.log import Log
from iota_net.protocol.messages import Whereabouts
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
        """The turn that the player to move owes, once their time has run out."""
        now, log = self._state.now, self._state.replica.log
        has_slept, self._watched = now - self._watched > limits.SILENCE, now
        allowed = log and link in (Link.HOSTING, Link.CONNECTED) and log.charter.terms.turn_time
        if not (log and allowed and self._keeps_others_waiting(log)):
            self.deadline = None
            return None
        if self.deadline is None or self._timed != log.digest or has_slept:
            self._timed, self.deadline = log.digest, now + allowed
        if now < self.deadline:
            return None
        guide = self._state.replica.guidance.used
        return Play(log.digest, self._laid_out_or_a_pass(log), aided=True, guide=guide)

    def _laid_out_or_a_pass(self, log: Log) -> Move:
        laid_out = self._state.replica.laid_out
        with suppress(IllegalMove):
            if log.view(log.game.to_move).position.judge(laid_out).laid:
                return laid_out
        return Move()

    def _keeps_others_waiting(self, log: Log) -> bool:
        """A phone that is locked or cut off counts as here, but its player can see no clock."""
        state, people = self._state, set(log.keys)
        mover = state.roster.chair_of(log.mover.key) if state.roster and log.mover else None
        if state.roster is None or mover is None:
            return False
        whereabouts = state.whereabouts if mover.player.key == state.me.key else mover.whereabouts
        here = people & state.roster.present
        is_timed = mover.player.key in here and whereabouts is not Whereabouts.ASLEEP
        return is_timed and (len(here) > 1 or here == people)
