"""Our own resignation, from the wish to the log. `status.Resigning` names its states.

It is saved at once, and is from then on a promise to play no more turns. It is repeated to whoever
hosts, who shows it in the roster. It enters the log as any amendment does, when the program of the
person to move writes it: see `hosting/authorship.py`.
"""

from iota_net.protocol.entries import Resignation
from iota_net.protocol.log import Log
from iota_net.protocol.messages import Resign, Roster
from iota_net.status import Resigning
from iota_net.storage.records import Owner
from iota_net.table.replica import Replica


class OwnResignation:
    def __init__(self, me: Owner, replica: Replica) -> None:
        self._me, self._replica = me, replica
        self._heard_in = ""
        """The game in which the others were seen to know."""

    def begin(self, log: Log) -> None:
        """Not while a move of ours is on its way, since a place in the log has one version."""
        seat = log.seat_of(self._me.key)
        if seat is None or not log.allows(Resignation(seat)) or self._replica.pending:
            return
        if self._me.local:
            self._replica.append(Resignation(seat))
        else:
            self._replica.note_resigning([self._me.key])

    def request(self, log: Log) -> Resign | None:
        return Resign(log.digest) if self._me.key in self._replica.resigning else None

    def progress(self, log: Log, roster: Roster | None) -> Resigning:
        key = self._me.key
        if key not in self._replica.resigning and (key in log.keys or key not in log.resigned_keys):
            return Resigning.NO
        if log.mover and not log.keys and roster and roster.host == key:
            return Resigning.PLAYING_OUT
        is_heard = log.game.is_over or self._heard_in == log.charter.id
        return Resigning.HEARD if is_heard else Resigning.UNHEARD

    def see(self, log: Log, roster: Roster) -> None:
        """While the mover is away, the roster's word must do. Otherwise we wait for the log's."""
        key = self._me.key
        others, own = set(log.keys) - {key}, roster.chair_of(key)
        mover = roster.chair_of(log.mover.key) if log.mover else None
        is_held_up = mover and not (mover.present or mover.covered or mover.resigning)
        is_noted = key in log.resigned_keys or (own and own.resigning and is_held_up)
        if is_noted and (not others or others & roster.present):
            self._heard_in = log.charter.id

    def hear_turns(self) -> None:
        """Another player has sent us the log, and so knows what is in it."""
        if (log := self._replica.log) and self._me.key in log.resigned_keys:
            self._heard_in = log.charter.id
