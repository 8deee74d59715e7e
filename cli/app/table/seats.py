"""The choices and effects of actions on a seat: covering for its player, and taking it."""

from cli.app.table.action import chosen, seats_where
from cli.app.table.state import SeatState
from cli.i18n import _
from iota_net.protocol.messages import Cover
from iota_net.status import Status
from iota_net.table import events

away = seats_where(lambda seat: not (seat.present or seat.covered or seat.resigned))
overdue = seats_where(lambda seat: seat.is_overdue)
takeable = seats_where(lambda seat: seat.is_free)


def coverable(status: Status) -> dict[str, str]:
    each, late = away(status), _to_ask_about(status)
    return ({_("Everyone who is away"): ""} if len(each) > 1 else {}) | each | late


def cover(seat: SeatState, words: str) -> None:
    """With no name, for everyone who is away. For someone who is overdue, the table is asked."""
    status, absent, late = seat.status, away(seat.status), _to_ask_about(seat.status)
    for name in [chosen(absent | late, words)] if words else (absent or late).values():
        number = _number_of(name, status)
        seat.session.do(Cover(number) if name in absent.values() else events.AskToCover(number))


def cover_advice(seat: SeatState, _words: str) -> str:
    advice = _("They take the seat back when they return.")
    warning = _("If it is you who are offline, what they play meanwhile may undo your game.")
    return f"{advice} {warning}" if seat.status.is_alone else advice


def _to_ask_about(status: Status) -> dict[str, str]:
    return {} if status.asking else overdue(status)


def take_seat(seat: SeatState, words: str) -> events.AskForSeat:
    number = _number_of(chosen(takeable(seat.status), words), seat.status)
    return events.AskForSeat(number, seat.profile.settings.name)


def _number_of(name: str, status: Status) -> int:
    return [seat.name for seat in status.seats].index(name)
