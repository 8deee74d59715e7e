"""The head start that would make an even game, from the games saved on this computer."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean

from cli.people.auto_level import SHARES
from cli.people.records import SeatResult, Statistics
from cli.people.standings import duplicate_standings
from engine.bots.levels import number_of
from engine.length import points_possible_in
from iota_net.limits import MAX_HEAD_START
from iota_net.protocol.charter import Player
from iota_net.protocol.guides import Guide

_POINTS_PER_LEVEL = {
    ("yotta", False): 39,
    ("yotta", True): 20,
    ("classic", False): 23,
    ("classic", True): 12,
}
"""By rules and shortness, in a game for two. `python -m tests.benchmarks.head_start scale`"""

_RECENT_GAMES = 8
"""People get better, children above all."""
_ROUNDED_TO = 5


def suggest(
    statistics: Statistics,
    player: Player,
    players: Mapping[Player, Guide | None],
    rules: str,
    short: bool,
) -> int | None:
    """What would bring them level with the strongest of the others. None without results.

    Two who have met go by those games, and otherwise each goes by their own. A game counts
    only if everyone in it who is among `players` played with the guide that they have now.
    """
    guides = {statistics.known_as(each): guide for each, guide in players.items()}

    def is_comparable(result: SeatResult) -> bool:
        then, now = result.game.guides[result.seat], guides.get(result.player)
        return result.score is not None and (then is now or None in (then, now))

    games = [
        game
        for game in statistics.games
        if (game[0].game.rules, game[0].game.short) == (rules, short)
        and all(map(is_comparable, game))
    ]
    own = statistics.known_as(player)
    others = [statistics.known_as(each) for each in players if each != player]
    leads = [lead for other in others if (lead := _lead(other, own, games)) is not None]
    if not leads:
        return None
    return min(max(0, _rounded(max(leads) / len(players))), MAX_HEAD_START)


def points_per_level(rules: str, short: bool, players: int) -> int:
    return _rounded(_POINTS_PER_LEVEL[rules, short] * 2 / players)


def suggest_for_duplicate(
    statistics: Statistics, player: Player, players: Sequence[Player], rules: str, short: bool
) -> int | None:
    """The same where all play at once, by each one's share of the points that are possible."""
    shares = {each.player: each.share for each in duplicate_standings(statistics)}

    def share(of: Player) -> float | None:
        if of.bot:
            return SHARES[rules][: number_of(of.exact_level)][-1]
        return shares.get(statistics.known_as(of))

    own, others = share(player), [n for each in players if each != player and (n := share(each))]
    if own is None or not others:
        return None
    lead = (max(others) - own) * points_possible_in(rules, short=short)
    return min(max(0, _rounded(lead)), MAX_HEAD_START)


def points_per_level_in_duplicate(rules: str, short: bool) -> int:
    step = (SHARES[rules][-1] - SHARES[rules][0]) / (len(SHARES[rules]) - 1)
    return _rounded(step * points_possible_in(rules, short=short))


def _lead(one: Player, other: Player, games: Sequence[Sequence[SeatResult]]) -> float | None:
    together = [game for game in games if {one, other} <= {result.player for result in game}]
    ahead, behind = (_pace(player, together or games) for player in (one, other))
    return None if ahead is None or behind is None else ahead - behind


def _pace(player: Player, games: Iterable[Sequence[SeatResult]]) -> float | None:
    """What they would score with every turn of a game, so that tables of any size compare."""
    scores = [
        result.game.earned(result.seat) * len(game)
        for game in games
        for result in game
        if result.player == player
    ]
    return fmean(scores[:_RECENT_GAMES]) if scores else None


def _rounded(points: float) -> int:
    return _ROUNDED_TO * round(points / _ROUNDED_TO)
