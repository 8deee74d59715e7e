"""Makes the view of a game's result, and of the match that it belongs to."""

from collections.abc import Sequence
from itertools import accumulate

from cli.app.moments import Moment, moments_of
from cli.app.players import PlayerView, player_views
from cli.app.table.state import SeatState
from cli.app.table.view import PlacingView, ResultView
from cli.i18n import _
from cli.words import matches, turns
from cli.words.notices import tell_outcome
from cli.words.players import awaited_seats, tell_rematch_wait
from cli.words.queue import tell_queue, tell_wait_for_a_seat
from cli.words.results import tell_games_won, tell_match_winners, tell_winners
from cli.words.text import Text
from engine import MAX_PLAYERS, View
from engine.duplicate import DuplicateView
from iota_net.protocol.result import Result
from iota_net.status import Status


def is_last_to_be_ready(status: Status) -> bool:
    """Someone has asked for the next game, and it waits for nobody but us."""
    awaited, has_anyone_asked = awaited_seats(status), any(e.wants_rematch for e in status.seats)
    return status.is_over and has_anyone_asked and [each.mine for each in awaited] == [True]


def result_of(seat: SeatState, result: Result, players: Sequence[PlayerView]) -> ResultView:
    game, status, match = seat.game, seat.status, seat.status.match
    winners = tell_match_winners(match.result) if match and match.is_over else tell_winners(result)
    waiting = [matches.tell_next_game(status)] if status.has_changes else []
    if not status.match_goes_on:
        waiting += tell_queue(status)
    elif status.wants_next and status.is_watching:
        waiting.append(tell_wait_for_a_seat(status))
    is_anyone_ready = any(each.wants_rematch for each in status.seats)
    if is_anyone_ready or (status.is_watching and status.match_goes_on):
        waiting.append(tell_rematch_wait(status))
    standings = _placings(match.result, player_views(match.result.players)) if match else []
    scoring = [each for each in moments_of(game, seat.played_by) if each.turn.points]
    about_shares = []
    if isinstance(game, DuplicateView):
        sentence = _("The percentages are of the best turns, which made {points} in all.")
        about_shares = [sentence.format(points=turns.points(game.possible(0)))]
        scoring = [each for each in scoring if game.rounds[each.number - 1].finders]
    charted = range(game.players if game.players <= MAX_PLAYERS else 0)
    best = max(scoring, key=lambda moment: moment.turn.points, default=None)
    games_won = tell_games_won(status.games_won, len(players), result)
    chart = _("The scores, turn by turn")
    return ResultView(
        verdict=(Text(winners, "good"), Text(turns.tell_ending(game), "dim")),
        best_moment=best,
        best_moment_in_words=_tell_best_moment(best, game) if best else "",
        chart_heading=f"{matches.tell_stage(match)}. {chart}" if match else chart,
        placings=tuple(_with_best_turn(seat, each) for each in _placings(result, players)),
        standings=tuple(standings),
        standings_heading=matches.standings_heading(match) if match else "",
        is_match_over=bool(match and match.is_over),
        totals=tuple(_running_totals(seat, number) for number in charted),
        events=tuple(tell_outcome(seat.session.finished_log)),
        notes=tuple(map(Text, [*about_shares, *games_won, *seat.head_to_head])),
        waiting=" ".join(waiting),
        is_ready=status.asked_for_rematch,
    )


def _tell_best_moment(moment: Moment, game: View) -> str:
    told = _("The best moment: {name}, {turn}, with {points}.").format(
        name=moment.name,
        turn=turns.numbered(game, moment.number),
        points=turns.points(moment.turn.points),
    )
    return f"{told} {moment.chain_name}".rstrip()


def _placings(result: Result, players: Sequence[PlayerView]) -> list[PlacingView]:
    placings = (
        PlacingView(
            player=player,
            rank=each.place,
            score=each.score,
            best_points=0,
            note=_("resigned") if each.has_resigned else "",
            share=player.rank.share if player.rank else "",
        )
        for player, each in zip(players, result.placings, strict=True)
    )
    return sorted(placings, key=lambda each: each.rank)


def _with_best_turn(seat: SeatState, placing: PlacingView) -> PlacingView:
    """Of those that they played themselves."""
    if isinstance(seat.game, DuplicateView):
        return placing._replace(best_points=max(_gains(seat, placing.player.seat), default=0))
    player, played = placing.player, zip(seat.game.turns, seat.played_by, strict=True)
    own = [t for t, name in played if t.seat == player.seat and t.laid and name == player.name]
    best = max((turn.points for turn in own), default=0)
    return placing if placing.note else placing._replace(best_points=best)


def _gains(seat: SeatState, number: int) -> list[int]:
    if isinstance(game := seat.game, DuplicateView):
        return [each.points_of(number) for each in game.rounds]
    return [turn.points if turn.seat == number else 0 for turn in game.turns]


def _running_totals(seat: SeatState, number: int) -> tuple[int, ...]:
    gains = _gains(seat, number)
    return tuple(accumulate(gains, initial=seat.game.scores[number] - sum(gains)))
