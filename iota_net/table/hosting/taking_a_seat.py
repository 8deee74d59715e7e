"""Whether someone may ask for a seat, under what name, and who must agree. See `questions.py`."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from iota_net import limits
from iota_net.protocol.charter import Player
from iota_net.protocol.entries import SeatChange
from iota_net.protocol.log import Log
from iota_net.protocol.messages import Ask, Outcome
from iota_net.table.hosting.attendees import Attendee
from iota_net.text import clean_text, free_name, is_same_name


def seat_asked_for(
    asker: Attendee, ask: Ask, seat: int, log: Log, present: Collection[str]
) -> SeatChange | Outcome:
    if asker.key in log.keys:
        return Outcome.DONE
    if seat not in log.free_seats(asker.key, present):
        return Outcome.NOT_FREE if log.has_room(len(log.played)) else Outcome.TOO_MANY
    old = log.players[seat]
    wanted = clean_text(ask.name, limits.MAX_NAME) or (asker.name if old.bot else old.name)
    name = free_name(wanted, (each.name for each in log.players if each is not old))
    wins = old.wins if is_same_name(name, old.name) and not old.bot else 0
    return SeatChange(seat, replace(asker.player, name=name, wins=wins))


def owners_to_ask(change: SeatChange, log: Log, here: Mapping[str, Player]) -> list[str]:
    """Guests cannot give a person's seat away by themselves, since one may have a second tab.

    So the owner of the asker's computer must agree, and so must those of the players' computers,
    if they are here.
    """
    if log.players[change.seat].bot:
        return []
    players = (here.get(each.key, each) for each in log.players)
    owners = [change.player.through, *(each.through for each in players if each.through in here)]
    return [key for key in owners if key not in ("", change.player.key)]
