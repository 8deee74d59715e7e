"""The level that plays as well as a person does, and the one that `auto` sets against them."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from cli.people.analysis import Analyses, JudgedTurns, share_of
from cli.people.records import finished_games, name_in
from engine.bots.levels import LADDER, number_of
from iota_net.protocol.guides import Guide, most_help
from iota_net.storage.home import Home
from iota_net.storage.index import Summary
from iota_net.storage.people import Person
from iota_net.storage.saves import each_save

AUTO = "auto"
FIRST_LEVEL = 2

SHARES = {
    "yotta": (0.295, 0.353, 0.393, 0.431, 0.478, 0.527, 0.601, 0.663, 0.755, 0.867, 1.0),
    "classic": (0.37, 0.408, 0.441, 0.481, 0.532, 0.582, 0.629, 0.659, 0.73, 0.857, 1.0),
}
"""Of the possible points, by levels 1 to 11. `python -m tests.benchmarks.auto shares` prints them.
Level 12 gives up points for position, so no share stands for it."""

LEAD_PER_LEVEL = {"yotta": 0.061, "classic": 0.043}
"""What a level usually gains on the one below, as a part of both their scores. Printed likewise."""

_RECENT_TURNS, _LEAST_TURNS = 40, 4
_RECENT_GAMES, _RECENT_SAVES = 6, 60
_MOSTLY = 0.8
_GOLDEN_RATIO = 0.618
"""Its multiples fall evenly between whole numbers."""


def strength(share: float, rules: str) -> float:
    """On the scale of the levels, from 1 to 11."""
    shares = SHARES[rules]
    above = min(max(bisect(shares, share), 1), len(shares) - 1)
    low, high = shares[above - 1], shares[above]
    return max(1.0, min(above + (share - low) / (high - low), len(shares)))


class Skill(NamedTuple):
    level: int
    guide: Guide | None
    """The most help that it was reached with. None if no turn says."""


def skill_of(judged_games: Iterable[JudgedTurns], rules: str) -> Skill | None:
    """Of games given with the latest first. It goes by the recent ones, since people get better."""
    lately: JudgedTurns = []
    for judged in judged_games:
        lately += judged
        if len(lately) >= _RECENT_TURNS:
            break
    if (share := share_of(lately)) is None or len(lately) < _LEAST_TURNS:
        return None
    return Skill(round(strength(share, rules)), most_help(*(turn.guide for turn in lately)))


def performance(level: str, own: int, theirs: int, rules: str) -> float:
    """The level that would score so against this one."""
    return number_of(level) + (own - theirs) / max(1, own + theirs) / LEAD_PER_LEVEL[rules]


def _rating(game: Summary, judged: JudgedTurns) -> float | None:
    """A game against one bot shows more than a share does: what one keeps and leaves counts too."""
    if (share := share_of(judged)) is None or len(judged) < _LEAST_TURNS:
        return None
    is_own_work = len(judged) >= _MOSTLY * game.own_turns and not game.is_duplicate
    bots = [seat for seat, player in enumerate(game.players) if player.bot]
    if len(game.players) == 2 and bots and is_own_work and all(map(game.is_one_players, (0, 1))):
        bot = bots[0]
        level = game.players[bot].exact_level
        return performance(level, game.earned(1 - bot), game.earned(bot), game.rules)
    return strength(share, game.rules)


def even_level(ratings: Iterable[float]) -> str:
    """From a rating for each game, the latest first.

    A whole step is worth too much for an even game, so someone who is between two levels meets
    each of them in turn, the nearer more often.
    """
    if not (latest := list(islice(ratings, _RECENT_GAMES))):
        return LADDER[FIRST_LEVEL - 1]
    level = fmean(latest) + int(100 * sum(latest)) * _GOLDEN_RATIO % 1
    return LADDER[min(max(int(level), 1), len(LADDER)) - 1]


def auto_level(home: Home, name: str, rules: str, guide: Guide) -> str:
    """For this person, by their turns with this guide, or failing those, with less help.

    A guest's former names count too, and so do turns from before guides were saved.
    """
    names = [name, *Person(home).record.former_names]

    def ratings(guide: Guide) -> Iterator[float]:
        for save in finished_games(islice(each_save(home), _RECENT_SAVES)):
            if save.summary.rules == rules and (played_as := name_in(save.summary, names)):
                judged = [t for t in analyses.of(save, played_as) if t.guide in (guide, None)]
                if (rating := _rating(save.summary, judged)) is not None:
                    yield rating

    with Analyses(home) as analyses:
        by_guide = ([*islice(ratings(e), _RECENT_GAMES)] for e in Guide if e.is_within(guide))
        return even_level(next(filter(None, by_guide), []))
