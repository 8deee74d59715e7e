"""Which turn someone may ask to take back. `questions.py` then asks the table."""

from collections.abc import Collection

from iota_net.protocol.entries import TakeBack
from iota_net.protocol.log import Log
from iota_net.protocol.messages import Ask, Outcome
from iota_net.table.hosting.attendees import Attendee


def take_back_asked_for(
    asker: Attendee, ask: Ask, log: Log, present: Collection[str]
) -> TakeBack | Outcome:
    if not log.charter.terms.undo:
        return Outcome.NO_UNDO
    if log.has_moved_on(ask.after):
        return Outcome.LAPSED
    if (found := log.take_back_for(asker.key)) is None:
        has_moved = any(each.entry.own and each.player.key == asker.key for each in log.played)
        return Outcome.MOVED_SINCE if has_moved else Outcome.NO_TURN
    others = set(log.keys) - {asker.key}
    return Outcome.NOBODY_TO_ASK if others and others.isdisjoint(present) else found
