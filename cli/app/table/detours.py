"""Where a player can go from a table, without giving up their seat."""

from functools import partial

from cli.app.practice.tutorial import learn as take_lessons
from cli.app.review.duplicate_review import review_of
from cli.app.review.replay import show_review
from cli.app.settings import show_settings
from cli.app.standings.standings import Company, show_standings
from cli.app.table.action import Detour
from cli.app.table.state import SeatState
from cli.failure import Failure
from cli.i18n import _


def home(seat: SeatState, _words: str) -> Detour:
    if seat.home is None:
        raise Failure(_("Quit this table to get to the menu."))
    return Detour("home", seat.home)


def to_the_table(seat: SeatState, _words: str) -> None:
    if seat.go_to_the_table is None:
        raise Failure(_("There is no other table to go to."))
    seat.go_to_the_table()


def learn(seat: SeatState, _words: str) -> Detour:
    return Detour("learn", partial(take_lessons, rules=seat.status.next_terms.rules))


def review(seat: SeatState, _words: str) -> Detour:
    log = seat.session.finished_log
    assert log is not None, "the action needs a finished game"
    return Detour(log.digest, partial(show_review, review=review_of(log, seat.session.key)))


def settings(seat: SeatState, _words: str) -> Detour:
    """The name is changed in the lobby instead."""
    return Detour("settings", partial(show_settings, has_name=False))


def standings(seat: SeatState, _words: str) -> Detour:
    status = seat.status
    names = {*(each.name for each in status.seats), *status.waiting}
    here = [each for each in seat.session.people if each.name in names]
    company = Company(seat.games_of_the_table, here, seat.ways_in.has_served)
    return Detour(f"standings {status.digest}", partial(show_standings, company=company))
