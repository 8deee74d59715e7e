"""What must hold for a player's action, each with the sentence for when it does not."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from cli.i18n import N_, _
from iota_net.status import Link, Status


class Need(NamedTuple):
    holds: Callable[[Status], object]
    otherwise: str
    may_come: bool = False
    """Waiting can be enough."""


def _next_game_size(status: Status, *, only_willing: bool) -> int:
    if not status.view or status.match_goes_on:
        return len(status.seats)
    people = [seat for seat in status.seats if not (seat.bot or seat.left)]
    willing = [seat for seat in people if seat.mine or seat.wants_rematch or not only_willing]
    return len(willing) + len(status.waiting) + len(status.next_bots or ())


def _is_undecided(status: Status) -> bool:
    return not (status.question and status.question.is_agreed)


def _has_free_seat(status: Status) -> bool:
    seats = status.next_terms.sizes[-1] if status.view else status.terms.capacity
    return _next_game_size(status, only_willing=False) < seats


def _awaits_answers(status: Status) -> bool:
    is_running = status.round and status.round.is_open and not status.round.is_held_up
    return bool(is_running) and status.link is not Link.LOCAL and not status.owes_move


_NOT_YOUR_TURN = N_("It is not your turn.")
_HAS_STARTED = N_("The game has already started.")
NOBODY_AWAY = N_("Nobody is away, or has kept the table waiting for two minutes.")
NOBODY_TO_REMOVE = N_("Name a spectator, or before the game a player or a bot.")
NO_SEAT_TO_TAKE = N_("Every seat has its player here. You can ask for a seat in the next game.")

LOBBY = Need(lambda s: not s.view, _HAS_STARTED)
STARTED = Need(lambda s: s.view, N_("The game has not started yet."), True)
UNFINISHED = Need(lambda s: not s.is_over, N_("The game is over."), True)
MORE_TO_PLAY = Need(lambda s: not s.is_over or s.match_goes_on, N_("The game is over."), True)
FINISHED = Need(lambda s: s.is_over, N_("The game is not finished."), True)
BETWEEN_GAMES = Need(lambda s: not s.view or s.is_over, _HAS_STARTED)

SEATED = Need(lambda s: s.seated or s.is_over, N_("Looking for the table..."), True)
HOST = Need(lambda s: s.link is not Link.SEARCHING, N_("Not sent: there is no host just now."))
AT_TABLE = Need(
    lambda s: s.seated and s.link is not Link.SEARCHING, N_("Looking for the table..."), True
)
IN_CHARGE = Need(lambda s: s.in_charge, N_("Only someone who runs the table can: {names}."))
OPENER = Need(lambda s: s.rights.is_opener, N_("Only the one who opened the table can."))
MAY_COVER = Need(lambda s: s.rights.may_cover, N_("You are watching."))
PLAYER = Need(lambda s: any(e.mine and not e.resigned for e in s.seats), N_("You are watching."))
HAS_PLAYED = Need(lambda s: not s.is_watching, N_("You are watching."))
ONLOOKER = Need(lambda s: not PLAYER.holds(s), N_("You already have a seat."))
"""A spectator, or someone who has resigned."""
NOT_RESIGNED = Need(lambda s: not s.has_resigned, N_("You have resigned."))
SPECTATOR = Need(lambda s: s.is_watching, N_("You already have a seat."))

NO_MOVE_ON_ITS_WAY = Need(lambda s: not s.sending, _NOT_YOUR_TURN, True)
MY_TURN = Need(lambda s: s.can_move, _NOT_YOUR_TURN, True)
HAND_IS_MINE = Need(
    lambda s: not s.shares_keyboard or s.can_move or s.is_over, _NOT_YOUR_TURN, True
)
ORDINARY = Need(lambda s: not s.terms.duplicate, N_("That is not done when all play at once."))
OPEN_ROUND = Need(lambda s: not s.is_in_pause, N_("The next round has not begun yet."), True)
PAUSE = Need(
    lambda s: s.round and s.is_in_pause and not s.round.is_ready,
    N_("Nobody is waiting for you to be ready."),
)
ANSWERS_AWAITED = Need(
    _awaits_answers,
    N_("A round can be closed early only while it waits for other people's answers."),
)
HINTS = Need(lambda s: s.terms.hints, N_("Hints are off at this table."))
TAKE_BACKS = Need(lambda s: s.terms.undo, N_("Turns cannot be taken back at this table."))
QUESTION = Need(
    lambda s: s.question and s.question.is_for_me, N_("There is no question to answer."), True
)
NOT_ASKING = Need(lambda s: not s.asking, N_("Waiting for the others to agree."))
WITHDRAWABLE = Need(
    lambda s: _is_undecided(s) if s.asking else s.wants_next or s.asked_for_rematch,
    N_("There is nothing to withdraw."),
)
COVERED = Need(
    lambda s: any(each.mine and each.covered for each in s.seats), N_("No bot is playing for you.")
)
SEAT_WANTED = Need(
    lambda s: not s.match_goes_on and any(each.gives_way and not each.bot for each in s.seats),
    N_("Nobody needs your seat."),
)

SEATS_CAN_CHANGE = Need(
    lambda s: s.seats_can_change, N_("No seat is added during a game or a match.")
)
FREE_SEAT = Need(_has_free_seat, N_("There is no free seat."))
TWO_PLAYERS = Need(
    lambda s: _next_game_size(s, only_willing=True) >= s.next_terms.sizes[0],
    N_("A game needs at least two players."),
)

RUN_THE_TABLE = (AT_TABLE, IN_CHARGE)
IN_PLAY = (STARTED, UNFINISHED, SEATED, NO_MOVE_ON_ITS_WAY)
MOVE = (*IN_PLAY, OPEN_ROUND, MY_TURN)
GO_ON = (PAUSE, PLAYER)
SEE_BOARD = (STARTED, SEATED, NO_MOVE_ON_ITS_WAY)
SEE_HAND = (*SEE_BOARD, OPEN_ROUND, HAND_IS_MINE)


def unmet(needs: Iterable[Need], status: Status) -> Need | None:
    return next((need for need in needs if not need.holds(status)), None)


def why_not(needs: Iterable[Need], status: Status) -> str:
    """Nothing if they all hold."""
    need = unmet(needs, status)
    return _(need.otherwise).format(names=", ".join(status.rights.in_charge)) if need else ""
