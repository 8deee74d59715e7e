"""Who gives up a seat in a rematch, so that those who have waited get one."""

from collections.abc import Sequence

from iota_net.protocol.charter import Player, Terms
from iota_net.protocol.log import Log
from iota_net.protocol.messages import Chair


def giving_way(
    log: Log, staying: Sequence[Chair], bots: Sequence[Player], waiting: int, terms: Terms
) -> list[Player]:
    """Of the people who would stay and of the bots, as few as the next game's `terms` need.

    Bots go first, then whoever offers, and then whoever came first in the order of play. Newcomers
    sit last, so that is the person who has played the longest.
    """
    seats = {player.key: seat for seat, player in enumerate(log.players)}
    rotations = log.match.game - 1 if log.match else 0

    def readiness(chair: Chair) -> tuple[bool, int]:
        return not chair.offers_seat, (seats[chair.player.key] + rotations) % len(log.players)

    people = sorted((chair for chair in staying if chair.player.key in seats), key=readiness)
    in_turn = [*reversed(bots), *(chair.player for chair in people)]
    return in_turn[: max(0, len(in_turn) + waiting - terms.sizes[-1])]
