"""Holds a table to its rules on who runs it, and on who may give a seat to a guest."""

from iota_net import limits
from iota_net.protocol.entries import SeatChange
from iota_net.status import Link


class RightsCheck:
    def __init__(self):
        self._vouched_for = set()
        """Pairs of keys: an owner, and the guest to whose request for a seat they said yes."""
        self._unrun_since = {}

    def note_answer(self, machine, question, yes):
        if yes and machine.key in question.waiting and isinstance(question.subject, SeatChange):
            self._vouched_for.add((machine.key, question.subject.player.key))

    def check_log(self, log):
        for _turns, _seat, old, new in log.handovers:
            if old.key and new.through:
                assert (new.through, new.key) in self._vouched_for, "guests gave a seat away"

    def check_step(self, machine):
        """A new host may keep the right for the opener, but only for a moment."""
        roster, now = machine.state.roster if machine.peer else None, machine.network.now
        if machine.link is not Link.HOSTING or roster is None:
            self._unrun_since.pop(machine, None)
            return
        here = machine.peer.role.attendees.here
        assert roster.opener not in here or roster.opener in roster.in_charge
        assert all(each.key != roster.opener for each in roster.removed)
        if here.keys() & roster.in_charge:
            self._unrun_since.pop(machine, None)
        else:
            waited = now - self._unrun_since.setdefault(machine, now)
            assert waited <= limits.WAIT_FOR_OPENER, "nobody who is here can run the table"
