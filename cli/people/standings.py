"""Who leads: people, ranked by a rating of their results against the players whom they met.

A rating is the strength at which a person would be expected to do just as well as they did, on a
scale where each bot stands at its level. More games make it surer, not higher. Someone who is
`SURE_LEAD` ahead is expected to win always, so that win adds nothing, and everyone starts so far
above the easy bot.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import chain

from cli.people.auto_level import Skill, skill_of
from cli.people.matches import SavedMatch, by_match
from cli.people.records import GameOutcome, SeatResult, Statistics, mean_score, wins_in
from engine.bots.levels import number_of
from iota_net.protocol.charter import Player

START, PER_LEVEL, SURE_LEAD = 1000, 100, 300
"""So a level wins two games in three against the one below, much as the bots do."""
EASY_BOT = START - SURE_LEAD
FORM_GAMES = 5

_DRAWS_AT_START = 3
"""Everyone is taken to have drawn so many games at `START`, so that one lucky win leads nothing."""
_PRECISION = 0.001


@dataclass(frozen=True)
class Standing:
    player: Player
    place: int
    """From 1. Equal ratings share one."""
    rating: int
    games: int
    wins: int
    matches: int
    match_wins: int
    mean_score: float | None
    skill: Skill | None
    """Lately, under the rules that they play most."""
    form: tuple[GameOutcome, ...]
    """Of the last few games, the latest last."""


@dataclass(frozen=True)
class DuplicateStanding:
    player: Player
    place: int
    share: float
    """Of the points that were possible, in all their duplicate games. Head starts are left out."""
    games: int
    wins: int


def duplicate_standings(statistics: Statistics) -> list[DuplicateStanding]:
    """Of people, the leader first."""
    results = defaultdict[Player, list[SeatResult]](list)
    for result in chain(*statistics.duplicates):
        if result.player.key and result.game.possible[result.seat]:
            results[result.player].append(result)
    shares = {
        player: sum(e.game.earned(e.seat) for e in own) / sum(e.game.possible[e.seat] for e in own)
        for player, own in results.items()
    }
    rows = (
        DuplicateStanding(
            player=player,
            place=1 + sum(other > share for other in shares.values()),
            share=share,
            games=len(results[player]),
            wins=wins_in(results[player]),
        )
        for player, share in shares.items()
    )
    return sorted(rows, key=lambda row: (row.place, -row.wins, row.player.name))


def standings(statistics: Statistics) -> list[Standing]:
    """The leader first. Anyone without a result is left out."""
    results = defaultdict[Player, list[SeatResult]](list)
    for game in statistics.games:
        for result in game:
            results[result.player].append(result)
    rated = ratings(statistics)
    rows, (matches, match_wins) = [], _matches(statistics)
    for player, rating in rated.items():
        own = results[player]
        record = max(statistics.records[player].values(), key=lambda each: len(each.games))
        rows.append(
            Standing(
                player=player,
                place=1 + sum(other > rating for other in rated.values()),
                rating=rating,
                games=len(own),
                wins=wins_in(own),
                matches=matches[player],
                match_wins=match_wins[player],
                mean_score=mean_score(own),
                skill=skill_of((judged for _date, judged in record.history()), record.rules),
                form=tuple(result.outcome for result in reversed(own[:FORM_GAMES])),
            )
        )
    return sorted(rows, key=lambda row: (row.place, -row.wins, row.player.name))


def _matches(statistics: Statistics) -> tuple[Counter[Player], Counter[Player]]:
    """How many each has finished, and won. A match belongs to the period of its last game."""
    finished, won = Counter[Player](), Counter[Player]()
    for match in (each for each in by_match(statistics.all_games) if isinstance(each, SavedMatch)):
        if match.standing.is_over and statistics.is_in_period(match.games[0]):
            result = match.result
            players = [statistics.known_as(player) for player in result.players]
            finished.update(players)
            won.update(players[seat] for seat in result.winners)
    return finished, won


def ratings(statistics: Statistics) -> dict[Player, int]:
    """Of people. Head starts are left out, and a game weighs the same however many play it."""
    games = defaultdict[Player, defaultdict[Player, float]](lambda: defaultdict(float))
    scored = defaultdict[Player, float](float)
    for one, other in statistics.pairs():
        if one.player.key:
            weight = 1 / (len(one.game.players) - 1)
            games[one.player][other.player] += weight
            scored[one.player] += weight * one.against(other, with_head_starts=False).value
    rating = {player: _first_rating(player) for player in statistics.records}
    is_settled = False
    while not is_settled:
        is_settled = True
        for person, met in games.items():
            own = rating[person]
            expected = sum(count * _chance(own - rating[other]) for other, count in met.items())
            surplus = scored[person] - expected - _DRAWS_AT_START * (own - START) / (2 * SURE_LEAD)
            step = 2 * SURE_LEAD * surplus / (sum(met.values()) + _DRAWS_AT_START)
            rating[person] += step
            is_settled = is_settled and abs(step) < _PRECISION
    return {person: round(rating[person]) for person in games}


def _first_rating(player: Player) -> float:
    return EASY_BOT + PER_LEVEL * (number_of(player.exact_level) - 1) if player.bot else START


def _chance(lead: float) -> float:
    return min(1.0, max(0.0, 0.5 + lead / (2 * SURE_LEAD)))
