"""What `expert` cares about, in hundredths. `python -m tests.benchmarks.tune` finds these."""

from typing import NamedTuple


class Weights(NamedTuple):
    joker: int
    """Hundredths of a point for each joker kept."""
    number: int
    """For each pip above the average on a card kept."""
    tempo: int
    """For each point that the number of turns left to each player is likely to be worth."""
    opening: int
    """Against each point that the next player's cards would score, if each were laid alone."""
    reply: int
    """Against each point that the next player can expect."""
    follow_up: int
    """For each point that it can expect from its next hand."""


WEIGHTS = {
    "yotta": Weights(joker=1600, number=100, tempo=100, opening=60, reply=30, follow_up=0),
    "classic": Weights(joker=4500, number=100, tempo=0, opening=0, reply=80, follow_up=50),
}
