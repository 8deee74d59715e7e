"""Makes the view of a game's result, and of the match that it belongs to."""

from collections.abc import Sequence
from itertools import accumulate

from cli.i18n import _
from cli.seat.state import SeatState
from cli.seat.view import Placing, ResultView
from cli.words import matches, table, turns
from cli.words.text import Text
from engine import Turn


def result_of(seat: SeatState) -> ResultView:
    game, names, status, match = seat.game, seat.names, seat.status, seat.status.match
    winners, ending = turns.tell_winners(game, names), turns.tell_ending(game)
    verdict = [Text(winners, "good"), Text(ending, "dim")]
    if match and match.is_over:
        verdict = [Text(matches.tell_match_winners(match, names), "good"), Text(ending, "dim")]
    waiting = [matches.tell_next_game(status)] if status.has_changes else []
    if status.asked_for_rematch or (status.is_watching and status.match_goes_on):
        waiting.append(table.tell_rematch_wait(status.seats))
    standings = _placings(seat, match.totals) if match else ()
    return ResultView(
        verdict=tuple(verdict),
        placings=_placings(seat, game.scores),
        standings=tuple(each._replace(best_turn=None) for each in standings),
        standings_heading=matches.standings_heading(match) if match else "",
        is_match_over=bool(match and match.is_over),
        totals=tuple(_running_totals(seat, number) for number in range(game.players)),
        events=tuple(table.tell_outcome(seat.session.finished_log)),
        notes=tuple(map(Text, [table.tell_games_won(status.seats), *seat.head_to_head])),
        waiting=" ".join(waiting),
    )


def _placings(seat: SeatState, scores: Sequence[int]) -> tuple[Placing, ...]:
    """Whoever has resigned comes after all who finished."""
    results = [(not each.resigned, n) for each, n in zip(seat.status.seats, scores, strict=True)]
    placings = (
        Placing(
            seat=number,
            rank=1 + sum(other > (has_finished, score) for other in results),
            name=seat.names[number],
            score=score,
            best_turn=_best_turn(seat, number) if has_finished else None,
            note="" if has_finished else _("resigned"),
        )
        for number, (has_finished, score) in enumerate(results)
    )
    return tuple(sorted(placings, key=lambda each: each.rank))


def _best_turn(seat: SeatState, number: int) -> Turn | None:
    """Of those that the seat's present player played themselves."""
    played = zip(seat.game.turns, seat.played_by, strict=True)
    own = [t for t, name in played if t.seat == number and t.laid and name == seat.names[number]]
    return max(own, key=lambda turn: turn.points, default=None)


def _running_totals(seat: SeatState, number: int) -> tuple[int, ...]:
    gains = [turn.points if turn.seat == number else 0 for turn in seat.game.turns]
    return tuple(accumulate(gains, initial=seat.game.scores[number] - sum(gains)))
