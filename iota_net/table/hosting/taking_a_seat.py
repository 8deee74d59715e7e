"""Whether someone may ask for a seat, and under what name. `questions.py` then asks the table."""

from collections.abc import Collection

from iota_net import limits
from iota_net.protocol.charter import Player
from iota_net.protocol.entries import SeatChange
from iota_net.protocol.log import Log
from iota_net.protocol.messages import Ask, Outcome
from iota_net.table.hosting.visitors import Visitor
from iota_net.text import clean_text, free_name


def seat_asked_for(
    asker: Visitor, ask: Ask, seat: int, log: Log, present: Collection[str]
) -> SeatChange | Outcome:
    if asker.key in log.keys:
        return Outcome.DONE
    if seat not in log.free_seats(asker.key, present):
        return Outcome.NOT_FREE if log.has_room(len(log.played)) else Outcome.TOO_MANY
    old = log.players[seat]
    wanted = clean_text(ask.name, limits.MAX_NAME) or (asker.name if old.bot else old.name)
    name = free_name(wanted, (each.name for each in log.players if each is not old))
    wins = old.wins if name == old.name else 0
    return SeatChange(seat, Player(name, asker.key, wins=wins))
