"""A turn that has been played, and the ways a game ends."""

from dataclasses import dataclass, replace
from enum import StrEnum

from engine.moves import Move, Step
from engine.score import Score

IDLE_ROUNDS = 3
"""Rounds without a card laid that end the game while there is a pile. Without one, one does."""


@dataclass(frozen=True)
class Turn:
    seat: int
    move: Move
    score: Score
    laid: tuple[Step, ...]
    traded: int
    """How many cards were traded. Everyone sees this, though not which."""

    @property
    def points(self) -> int:
        return self.score.points

    @property
    def swaps(self) -> tuple[Step, ...]:
        return tuple(step for step in self.move.steps if step not in self.laid)

    def seen_by(self, seat: int | None) -> "Turn":
        if seat == self.seat or not self.traded:
            return self
        return replace(self, move=replace(self.move, traded=()))


class Ending(StrEnum):
    WENT_OUT = "went-out"
    """The pile is empty, and a player has no cards."""
    STALLED = "stalled"
    """No card was laid for too long."""
    RESIGNED = "resigned"
    """All but one have resigned."""


def passes_left(turns: tuple[Turn, ...], players: int, pile: int) -> int:
    """How many more turns that lay no card would end the game."""
    idle = next((n for n, turn in enumerate(reversed(turns)) if turn.laid), len(turns))
    return players * (IDLE_ROUNDS if pile else 1) - idle
