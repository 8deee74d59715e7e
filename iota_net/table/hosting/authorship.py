"""Who writes an amendment into the log.

Each place in the log has one author, or a split table could fill it in two ways. That is the
program of the person to move. While a bot is to move, an amendment waits. The host writes it only
where it could play the turn too, or where the absent person's own seat is changing hands.
After the end nobody is to move, and a change of seat is all that can still be written.
"""

from iota_net.protocol.entries import Resignation, Revision, SeatChange
from iota_net.protocol.log import Log
from iota_net.protocol.messages import Chair
from iota_net.table.replica import Replica


def next_revision(replica: Replica, log: Log, agreed: Revision | None) -> Revision | None:
    """The mover's own resignation comes first, so that every host would write the same."""
    seats = [n for n, each in enumerate(log.players) if each.key in replica.resigning]
    seats.sort(key=lambda seat: seat != log.game.to_move)
    due = [*map(Resignation, seats), agreed]
    return next((each for each in due if each and log.allows(each)), None)


def mover_may_write(replica: Replica, log: Log, key: str, revision: Revision) -> bool:
    """Whoever has resigned has promised to write nothing else."""
    is_mover = log.mover is not None and log.mover.key == key and not replica.pending
    is_own_resignation = revision == Resignation(log.game.to_move)
    return (
        is_mover and (key not in replica.resigning or is_own_resignation) and log.allows(revision)
    )


def host_may_write(log: Log, key: str, mover: Chair, revision: Revision) -> bool:
    if log.game.is_over or set(log.hosts) == {key}:  # nobody else could be playing the bots
        return True
    is_of_mover = (
        isinstance(revision, SeatChange | Resignation) and revision.seat == log.game.to_move
    )
    return not mover.present and (mover.covered or is_of_mover)
