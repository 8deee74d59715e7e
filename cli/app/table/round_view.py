"""Makes the parts of a seat's view that only a duplicate game has."""

from collections.abc import Sequence

from cli.app.moments import ShownMove
from cli.app.table.view import RoundView
from cli.i18n import _
from cli.people.misses import Miss, miss_of
from cli.words import rounds
from cli.words.misses import tell_miss
from cli.words.players import player_names
from cli.words.text import Text
from cli.words.turns import score_sum
from engine import Move, Score
from engine.duplicate import DuplicateView, Round
from iota_net.status import RoundStatus, Status


def stage_of(status: Status, game: DuplicateView) -> str:
    """A pause belongs to the round before it."""
    return "" if game.is_over else rounds.tell_stage(len(game.rounds) + (not status.is_in_pause))


def awaited(status: Status) -> list[str]:
    """The people who have yet to answer, or in the pause, to be ready."""
    named = zip(player_names(status.seats), status.seats, strict=True)
    return [name for name, seat in named if seat.is_awake and not (seat.is_done or seat.bot)]


def banner_of(status: Status, now: RoundStatus) -> Text:
    if now.is_held_up:
        return Text(_("Waiting for the others to reconnect"), "alarm")
    if status.owes_move and status.own_seat:
        if status.shares_keyboard:
            return Text(_("Your turn, {name}").format(name=status.own_seat.name), "banner")
        return Text(_("Find the best turn"), "banner")
    if now.is_sending:
        return Text(_("Sending your move..."))
    if not (now.is_open or now.is_ready):
        return Text(_("The round is over"), "title")
    names = awaited(status)
    return Text(_("Waiting for {names}").format(names=rounds.some_names(names)) if names else "…")


def score_of_answer(status: Status) -> Score | None:
    """Ours in the open round, once the host has it."""
    now, game = status.round, status.view
    if not (now and game and now.answer) or now.is_sending:
        return None
    return game.position.judge(Move.parse(now.answer)).score


def own_seat_in(status: Status, closed: Round) -> int | None:
    """Of the one person whom this is shown to, if they had a seat by then."""
    seat = status.view.seat if status.view and not status.shares_keyboard else None
    return seat if seat is not None and seat < len(closed.answers) else None


def answers_at_the_keyboard(status: Status, closed: Round) -> list[str]:
    """Of the people who share it, if several do."""
    answers = (each for each in closed.answers if each and status.seats[each.seat].mine)
    named = (f"{status.seats[each.seat].name}: {score_sum(each.score)}" for each in answers)
    return [*named] if status.shares_keyboard else []


def miss_in(closed: Round, seat: int) -> Miss | None:
    judge, answer = closed.judge, closed.answer_of(seat)
    return miss_of(judge(closed.laid.move), judge(answer.move)) if answer else None


def round_view_of(status: Status, closed: Round, names: Sequence[str]) -> RoundView:
    moves = [ShownMove(_("best turn"), closed.laid.laid, closed.laid.points)]
    comments, miss = [Text(rounds.tell_finders(closed, names), "good")], None
    if (seat := own_seat_in(status, closed)) is not None:
        if (answer := closed.answer_of(seat)) is None:
            comments.append(Text(rounds.tell_answer(None), "dim"))
        else:
            moves.append(ShownMove(_("your answer"), answer.laid, answer.points))
        if miss := miss_in(closed, seat):
            comments.append(Text(tell_miss(miss), "tip"))
    comments += map(Text, answers_at_the_keyboard(status, closed))
    return RoundView(
        moves=tuple(moves), comments=tuple(comments), missed=miss.lines if miss else ()
    )
