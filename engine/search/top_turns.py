"""The best few turns found so far. The worst of them is the bar that prunes the search."""

from typing import NamedTuple, TypeAlias

from engine.cards import Card
from engine.moves import Move, Step
from engine.search.grid import Spot, cell_of
from engine.search.hand import Piece
from engine.search.packed_line import Worlds

Laying: TypeAlias = tuple[tuple[Spot, Piece], ...]

HOPELESS = -(1 << 30)


class FoundTurn(NamedTuple):
    value: int
    """The points, and the worth of the cards kept."""
    points: int
    kept: tuple[Card, ...]
    swaps: tuple[Step, ...]
    laying: Laying
    worlds: Worlds

    @property
    def move(self) -> Move:
        laid = (Step(piece.card(self.worlds), cell_of(spot)) for spot, piece in self.laying)
        return Move((*self.swaps, *laid))


class TopTurns:
    """Turns that lay the same cards on the same cells count as one. Of equals, the first stays."""

    def __init__(self, places: int) -> None:
        self._places = places
        self._turns: dict[object, FoundTurn] = {}
        self.bar = HOPELESS
        """A turn is of interest only if its value is higher."""
        self.work = 0
        """Grows with the time that the search takes, and is the same on every machine."""

    def offer(self, found: FoundTurn) -> None:
        cards = sorted(piece.face.index if piece.face else -1 for _, piece in found.laying)
        key = (*cards, *sorted(spot for spot, _ in found.laying))
        if key in self._turns and self._turns[key].value >= found.value:
            return
        self._turns[key] = found
        ranked = sorted(self._turns.items(), key=lambda item: -item[1].value)[: self._places]
        self._turns = dict(ranked)
        if len(ranked) == self._places:
            self.bar = ranked[-1][1].value

    @property
    def turns(self) -> list[FoundTurn]:
        return list(self._turns.values())
