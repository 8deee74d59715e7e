"""The choices and effects of actions about who may be at the table, and who may run it."""

from collections.abc import Iterable, Sequence

from cli.app.table.action import chosen
from cli.app.table.state import SeatState
from cli.words.players import player_names
from iota_net.protocol.charter import Player
from iota_net.protocol.messages import Readmit, Remove
from iota_net.status import Seat, Status
from iota_net.table.events import AppointDeputy


def removable(status: Status) -> dict[str, str]:
    """In the order in which they sit, and then the spectators."""
    people = status.rights.removable
    players: Sequence[Seat | Player] = (status.next_bots or ()) if status.view else status.seats
    named = zip(player_names(players), players, strict=True)
    seated = {shown: each.name for shown, each in named if each.bot or each.name in people}
    return seated | _choices(name for name in people if name not in seated.values())


def removed(status: Status) -> dict[str, str]:
    return _choices(status.rights.removed)


def could_be_deputies(status: Status) -> dict[str, str]:
    return _choices(status.rights.could_be_deputies)


def deputies(status: Status) -> dict[str, str]:
    return _choices(status.rights.deputies)


def remove(seat: SeatState, words: str) -> Remove:
    return Remove(chosen(removable(seat.status), words))


def readmit(seat: SeatState, words: str) -> Readmit:
    return Readmit(chosen(removed(seat.status), words))


def appoint_deputy(seat: SeatState, words: str) -> AppointDeputy:
    return AppointDeputy(chosen(could_be_deputies(seat.status), words))


def dismiss_deputy(seat: SeatState, words: str) -> AppointDeputy:
    return AppointDeputy(chosen(deputies(seat.status), words), is_deputy=False)


def _choices(names: Iterable[str]) -> dict[str, str]:
    return {name: name for name in names}
