"""What `expert` cares about, in hundredths. `python -m tests.benchmarks.tune` finds these."""

from typing import NamedTuple


class Weights(NamedTuple):
    joker: int = 0
    """Hundredths of a point for each joker kept."""
    number: int = 0
    """For each pip above the average on a card kept."""
    tempo: int = 0
    """For each point that the number of turns left to each player is likely to be worth."""
    opening: int = 0
    """Against each point that the next player's cards would score, if each were laid alone."""
    blockade: int = 0
    """Hundredths of a point for leaving the next player with no card to lay."""
    reply: int = 0
    """Against each point that the next player can expect."""
    follow_up: int = 0
    """For each point that it can expect from its next hand."""


# `reply`, and `number` under yotta, are set by judgement, and not by tuning.
WEIGHTS = {
    "yotta": Weights(joker=1600, number=100, tempo=100, opening=45, blockade=3500, reply=30),
    "classic": Weights(joker=4500, number=100, reply=80, follow_up=50),
}
