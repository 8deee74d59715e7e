"""Who may come in, and under what name."""

from iota_net.limits import MAX_NAME, MAX_SPECTATORS
from iota_net.protocol.log import MAX_SEATS
from iota_net.protocol.messages import VERSION, Hello, Refusal, Refused, Roster
from iota_net.table.visitors import Visitors
from iota_net.text import clean_text, free_name


def admit(hello: Hello, key: str, roster: Roster, visitors: Visitors) -> str | Refused:
    """The name that the guest will go by, or why not."""
    if hello.version != VERSION:
        return Refused(Refusal.VERSION, str(VERSION))
    if hello.table not in (None, roster.table):
        return Refused(Refusal.OTHER_TABLE)
    if key in visitors.removed:
        return Refused(Refusal.REMOVED)
    if key == roster.host:
        return Refused(Refusal.REPLACED)
    name = clean_text(hello.name, MAX_NAME)
    if not name:
        return Refused(Refusal.JUNK)
    spectators = visitors.spectators
    free = free_name(name, [*(chair.player.name for chair in roster.chairs), *spectators.values()])
    if hello.watch:
        has_room = key in spectators or len(spectators) < MAX_SPECTATORS
        return spectators.get(key, free) if has_room else Refused(Refusal.FULL)
    keys = [chair.player.key for chair in roster.chairs]
    games_ahead = (hello.mark.game if hello.mark else 0) - roster.game
    if key in keys:
        # Of two hosts, the lower seat stays. Seats rotate, so the later game comes before that.
        is_first = games_ahead > 0 if games_ahead else roster.host in keys[keys.index(key) :]
        if hello.hosting and is_first:
            return Refused(Refusal.YOU_STAY)
        return roster.chairs[keys.index(key)].player.name
    if roster.game:
        # A table that splits after the end can go on to two rematches, each without the other.
        return Refused(Refusal.OTHER_TABLE if games_ahead >= 0 else Refusal.STARTED)
    if len(keys) >= (roster.terms.seats or MAX_SEATS):
        return Refused(Refusal.FULL)
    return name if name == free else Refused(Refusal.NAME_TAKEN, free)
