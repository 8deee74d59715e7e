"""Who may come in, under what name, and whether to a seat."""

from typing import NamedTuple

from iota_net.limits import MAX_NAME, MAX_SPECTATORS
from iota_net.protocol.log import Log
from iota_net.protocol.messages import Hello, Refusal, Refused, Roster
from iota_net.text import clean_text, free_name


class Admitted(NamedTuple):
    name: str
    watching: bool


def admit(hello: Hello, key: str, roster: Roster, log: Log | None) -> Admitted | Refused:
    if hello.table not in (None, roster.table):
        return Refused(Refusal.OTHER_TABLE)
    if any(each.key == key for each in roster.removed):
        return Refused(Refusal.REMOVED)
    if key == roster.host:
        return Refused(Refusal.REPLACED)
    if not (name := clean_text(hello.name, MAX_NAME)):
        return Refused(Refusal.JUNK)
    if log and hello.hosting and key in log.hosts and _stays_host(hello, key, roster.host, log):
        return Refused(Refusal.YOU_STAY)
    if chair := roster.chair_of(key):
        return Admitted(chair.player.name, watching=False)
    spectators = {each.key: each.name for each in roster.spectators}
    # The name of a player who is away is free, since this may be that player on another computer.
    seated = (chair.player.name for chair in roster.chairs if chair.present)
    free = free_name(name, [*seated, *spectators.values()])
    # A latecomer to a duplicate game watches until the next round.
    if hello.watch or (log and (roster.terms.duplicate or _stays_to_watch(hello, key, log))):
        has_room = key in spectators or len(spectators) < MAX_SPECTATORS
        return Admitted(spectators.get(key, free), True) if has_room else Refused(Refusal.FULL)
    if log:
        return _too_late(hello, key, roster, log)
    if len(roster.chairs) >= roster.terms.capacity:
        return Refused(Refusal.FULL)
    return Admitted(name, watching=False) if name == free else Refused(Refusal.NAME_TAKEN, free)


def _stays_host(hello: Hello, caller: str, host: str, log: Log) -> bool:
    """Seats rotate, so the order of one game means nothing to a host who is in another."""
    if hello.mark and hello.mark.game != log.charter.game:
        return hello.mark.rank > log.mark.rank
    return log.hosts.index(caller) < log.hosts.index(host) if host in log.hosts else True


def _stays_to_watch(hello: Hello, key: str, log: Log) -> bool:
    """They have lost their seat, to someone else or with a version of the game that was not kept.

    Or the table has gone on without them, but it is theirs, their guests play at it, or they have
    given way.
    """
    if (mark := hello.mark) is None or mark.rank >= log.mark.rank:
        return key in log.former_seats
    is_of_this_match = log.match is not None and mark.game == log.charter.game
    is_of_this_game = hello.opening == log.digests[0] or is_of_this_match
    is_of_lost_version = is_of_this_game or mark.game > log.charter.game
    return key in log.former_seats or key in log.never_left_out or is_of_lost_version


def _too_late(hello: Hello, key: str, roster: Roster, log: Log) -> Refused:
    if hello.mark and (hello.mark.game >= roster.game or hello.mark.rank > log.mark.rank):
        # A table that splits after the end can go on to two rematches, each without the other.
        return Refused(Refusal.OTHER_TABLE)
    free = log.free_seats(key, roster.present)
    return Refused(Refusal.STARTED, seats=tuple(roster.chairs[seat].player for seat in free))
