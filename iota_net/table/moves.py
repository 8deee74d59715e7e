"""The moves that this program makes: its player's, the turn clock's, and those of bots."""

from dataclasses import dataclass, field

from engine import Move, View
from iota_net import limits
from iota_net.protocol.log import Log
from iota_net.protocol.messages import Propose
from iota_net.status import Event
from iota_net.table.host import Host
from iota_net.table.peer import Peer

COVER_LEVEL = "medium"


@dataclass(frozen=True)
class Task:
    """A move that a bot should think of. It may take its time, away from the state machines."""

    level: str
    after: str
    own: bool
    view: View = field(compare=False)


class Mover:
    def __init__(self, peer: Peer, autoplay: str | None = None) -> None:
        self._peer, self._autoplay = peer, autoplay
        self._timed = ""
        """The digest that the turn being timed follows."""
        self._watched = peer.now
        self.deadline: float | None = None

    def play(self, move: Move) -> bool:
        """Whether it was our turn. Raises `IllegalMove`."""
        peer, log = self._peer, self._our_turn()
        if log is None:
            return False
        if isinstance(peer.role, Host):
            peer.replica.advance(log.play(move, own=True))
        else:
            log.game.play(move)
            proposal = Propose(log.digest, str(move))
            peer.replica.set_pending(proposal)
            peer.request(proposal)
        return True

    def watch_clock(self) -> None:
        """Each peer times the turn from when it saw it begin. Only the mover's own clock binds."""
        peer, log = self._peer, self._peer.replica.log
        has_slept, self._watched = peer.now - self._watched > limits.SILENCE, peer.now
        if not (log and (allowed := log.charter.terms.turn_time) and self._keeps_waiting(log)):
            self.deadline = None
            return
        if self.deadline is None or self._timed != log.digest or has_slept:
            self._timed, self.deadline = log.digest, peer.now + allowed
        if peer.now >= self.deadline and self.play(Move()):
            peer.outbox.tell(Event.TIME_UP)

    @property
    def task(self) -> Task | None:
        peer, log = self._peer, self._peer.replica.log
        if log is None or log.mover is None:
            return None
        level, own = "", False
        if self._our_turn():
            level, own = self._autoplay or "", True
        elif isinstance(peer.role, Host):
            chair = peer.roster.chair_of(log.mover.key) if peer.roster else None
            level = log.mover.bot or (COVER_LEVEL if chair and chair.covered else "")
        return Task(level, log.digest, own, log.game.view(log.game.to_move)) if level else None

    def complete(self, task: Task, move: Move) -> None:
        """Plays the bot's move, unless the table has moved on while it thought."""
        log = self._peer.replica.log
        if log is None or task != self.task:
            return
        if task.own:
            self.play(move)
        else:
            self._peer.replica.advance(log.play(move, own=False))

    def _our_turn(self) -> Log | None:
        peer, log = self._peer, self._peer.replica.log
        is_free = peer.is_seated and not (peer.replica.pending or peer.me.watching)
        return log if is_free and log and log.mover and log.mover.key == peer.me.key else None

    def _keeps_waiting(self, log: Log) -> bool:
        """A person is to move, and is not cut off from the others. An absent seat has no clock."""
        roster, people = self._peer.roster, set(log.charter.keys)
        if not (roster and self._peer.role and log.mover):
            return False
        here = people & {chair.player.key for chair in roster.chairs if chair.present}
        return log.mover.key in here and (len(here) > 1 or here == people)
