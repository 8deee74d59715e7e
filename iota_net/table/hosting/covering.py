"""Whether a bot may be asked for, in place of a player who is connected. See `questions.py`."""

from iota_net.protocol.log import Log
from iota_net.protocol.messages import Ask, Cover, Outcome, Roster
from iota_net.table.hosting.attendees import Attendee


def cover_asked_for(
    asker: Attendee, ask: Ask, seat: int, log: Log, roster: Roster
) -> Cover | Outcome:
    overdue = [n for n, c in enumerate(roster.chairs) if c.is_overdue and c.player.key != asker.key]
    is_due = seat in overdue and ask.after == log.digest and roster.may_cover(asker.key)
    return Cover(seat) if is_due else Outcome.LAPSED
