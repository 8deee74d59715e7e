"""Chance that is a function of the view, so that every host computes the same move."""

from collections.abc import Sequence
from hashlib import sha256
from typing import TypeVar

from engine.view import View

T = TypeVar("T")

_WORD = 1 << 64
_MULTIPLIER = 6364136223846793005
_INCREMENT = 1442695040888963407


class Dice:
    """A 64-bit linear congruential generator. `random` may change between Pythons; this cannot."""

    def __init__(self, seed: str) -> None:
        self._state = int.from_bytes(sha256(seed.encode()).digest()[:8], "big")

    @staticmethod
    def of(view: View) -> "Dice":
        return Dice(f"{len(view.turns)} {view.hand} {view.scores}")

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit - 1`."""
        self._state = (self._state * _MULTIPLIER + _INCREMENT) % _WORD
        return self._state * limit // _WORD

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in items]
