"""The level that plays as well as a person does, and the one that `auto` sets against them."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice

from cli.skill.analysis import Analyses, Effort
from cli.skill.records import finished_games
from engine.bots.levels import LADDER
from iota_net.errors import TableError
from iota_net.storage.home import Home
from iota_net.storage.saves import each_save

AUTO = "auto"
FIRST_LEVEL = 2

SHARES = {
    "yotta": (0.295, 0.353, 0.393, 0.431, 0.478, 0.527, 0.601, 0.663, 0.755, 0.867, 1.0),
    "classic": (0.37, 0.408, 0.441, 0.481, 0.532, 0.582, 0.629, 0.659, 0.73, 0.857, 1.0),
}
"""Of the possible points, by levels 1 to 11. `python -m tests.benchmarks.auto shares` prints them.
Level 12 gives up points for position, so no share stands for it."""

_RECENT_TURNS, _LEAST_TURNS = 40, 4
_RECENT_SAVES = 60
_GOLDEN_RATIO = 0.618
"""Its multiples fall evenly between whole numbers."""


def strength(share: float, rules: str) -> float:
    """On the scale of the levels, from 1 to 11."""
    shares = SHARES[rules]
    above = min(max(bisect(shares, share), 1), len(shares) - 1)
    low, high = shares[above - 1], shares[above]
    return max(1.0, min(above + (share - low) / (high - low), len(shares)))


def recent(efforts: Iterable[Effort]) -> Effort:
    """Of games given with the latest first, as few as hold enough turns."""
    total = Effort()
    for effort in efforts:
        if (total := total + effort).turns >= _RECENT_TURNS:
            break
    return total


def even_level(effort: Effort, rules: str) -> str:
    """A whole step is worth too much for an even game, so someone who is between two levels meets
    each of them in turn, the nearer more often."""
    if effort.share is None or effort.turns < _LEAST_TURNS:
        return LADDER[FIRST_LEVEL - 1]
    level = strength(effort.share, rules) + effort.possible * _GOLDEN_RATIO % 1
    return LADDER[int(level) - 1]


def resolve(levels: Sequence[str], home: Home, name: str, rules: str) -> list[str]:
    """The levels, with each `auto` replaced by the one for this person."""
    if AUTO not in levels:
        return list(levels)
    with Analyses(home) as analyses:

        def efforts() -> Iterable[Effort]:
            for save in finished_games(islice(each_save(home), _RECENT_SAVES), lambda error: None):
                if save.summary.rules == rules and any(
                    p.name == name for p in save.summary.players
                ):
                    with suppress(TableError):
                        yield analyses.of(save).get(name, Effort())

        chosen = even_level(recent(efforts()), rules)
    return [chosen if level == AUTO else level for level in levels]
