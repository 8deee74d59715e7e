"""Who may come in, under what name, and whether to a seat."""

from typing import NamedTuple

from iota_net.limits import MAX_NAME, MAX_SPECTATORS
from iota_net.protocol.charter import AMENDMENTS, MAX_SEATS
from iota_net.protocol.log import Log
from iota_net.protocol.messages import VERSION, Hello, Refusal, Refused, Roster
from iota_net.table.hosting.visitors import Visitors
from iota_net.text import clean_text, free_name


class Admitted(NamedTuple):
    name: str
    watching: bool


def admit(
    hello: Hello, key: str, roster: Roster, log: Log | None, visitors: Visitors
) -> Admitted | Refused:
    if hello.version != VERSION:
        return Refused(Refusal.VERSION, str(VERSION))
    if hello.table not in (None, roster.table):
        return Refused(Refusal.OTHER_TABLE)
    if key in visitors.removed:
        return Refused(Refusal.REMOVED)
    if key == roster.host:
        return Refused(Refusal.REPLACED)
    if not (name := clean_text(hello.name, MAX_NAME)):
        return Refused(Refusal.JUNK)
    is_current, chair = AMENDMENTS in hello.features, roster.chair_of(key)
    had_seat = log is not None and key in log.former_seats
    if log and log.is_amended and not is_current and (hello.watch or chair or had_seat):
        # Release 1.0 would blame the host for an amendment. Each of these makes it say better.
        return Refused(Refusal.STARTED) if had_seat else Refused(Refusal.VERSION, str(VERSION + 1))
    keys = [each.player.key for each in roster.chairs]
    games_ahead = (hello.mark.game if hello.mark else 0) - roster.game
    if chair and (is_current or not hello.watch):
        # Of two hosts, the lower seat stays. Seats rotate, so the later game comes before that.
        is_first = games_ahead > 0 if games_ahead else roster.host in keys[keys.index(key) :]
        if hello.hosting and is_first:
            return Refused(Refusal.YOU_STAY)
        return Admitted(chair.player.name, watching=False)
    spectators = visitors.spectators
    free = free_name(name, [*(each.player.name for each in roster.chairs), *spectators.values()])
    if hello.watch or had_seat or _sat_in_a_lost_fork(hello, log):
        has_room = key in spectators or len(spectators) < MAX_SPECTATORS
        return Admitted(spectators.get(key, free), True) if has_room else Refused(Refusal.FULL)
    if log and games_ahead >= 0:
        # A table that splits after the end can go on to two rematches, each without the other.
        return Refused(Refusal.OTHER_TABLE)
    if log:
        takeable = (
            c.player
            for n, c in enumerate(roster.chairs)
            if (c.player.bot or not c.present) and n not in log.game.resigned
        )
        return Refused(Refusal.STARTED, seats=() if log.game.is_over else tuple(takeable))
    if len(keys) >= (roster.terms.seats or MAX_SEATS):
        return Refused(Refusal.FULL, seats=())
    return Admitted(name, watching=False) if name == free else Refused(Refusal.NAME_TAKEN, free)


def _sat_in_a_lost_fork(hello: Hello, log: Log | None) -> bool:
    if not (log and hello.mark and hello.opening == log.digests[0]):
        return False
    return hello.mark.rank < log.mark.rank
