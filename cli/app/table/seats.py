"""The choices and effects of actions on a seat: covering for its player, and taking it."""

from cli.app.table.action import chosen, seats_where
from cli.app.table.state import SeatState
from cli.i18n import _
from iota_net.protocol.messages import (
    Cover,
)
from iota_net.status import Status
from iota_net.table import events

away = seats_where(lambda seat: not (seat.present or seat.covered or seat.resigned))
takeable = seats_where(lambda seat: seat.is_free)


def coverable(status: Status) -> dict[str, str]:
    each = away(status)
    return {_("Everyone who is away"): "", **each} if len(each) > 1 else each


def cover(seat: SeatState, words: str) -> None:
    """With no name, for everyone who is away."""
    absent = away(seat.status)
    names = [chosen(absent, words)] if words else absent.values()
    seat.session.do(*(Cover(_number_of(name, seat.status)) for name in names))


def cover_advice(seat: SeatState, _words: str) -> str:
    advice = _("They take the seat back when they return.")
    warning = _("If it is you who are offline, what they play meanwhile may undo your game.")
    return f"{advice} {warning}" if seat.status.is_alone else advice


def take_seat(seat: SeatState, words: str) -> events.AskForSeat:
    number = _number_of(chosen(takeable(seat.status), words), seat.status)
    return events.AskForSeat(number, seat.profile.settings.name)


def _number_of(name: str, status: Status) -> int:
    return [seat.name for seat in status.seats].index(name)
