"""The board as the search sees it: its empty cells, and the runs of cards between them."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from engine.cards import Card
from engine.cells import Cell
from engine.search import packed_line
from engine.search.packed_line import PackedLine

Spot: TypeAlias = int
"""A cell as one number, so that a step along an axis is an addition."""

_WIDTH = 1 << 16
ROW, COLUMN = AXES = (1, _WIDTH)


def spot_of(cell: Cell) -> Spot:
    return cell.x + cell.y * _WIDTH


def cell_of(spot: Spot) -> Cell:
    y, x = divmod(spot + _WIDTH // 2, _WIDTH)
    return Cell(x - _WIDTH // 2, y)


Line: TypeAlias = tuple[PackedLine, tuple[Spot, ...]]
"""A line that a turn would make: the cards already in it, and the spots to fill, in order."""


class _Runs(dict[Spot, tuple[PackedLine, Spot]]):
    """For an empty spot: the run of cards on one side of it, and the empty spot past that run."""

    def __init__(self, cards: Mapping[Spot, PackedLine], step: int) -> None:
        self._cards = cards
        self._step = step

    def __missing__(self, spot: Spot) -> tuple[PackedLine, Spot]:
        run, past = 0, spot + self._step
        while past in self._cards:
            run += self._cards[past]
            past += self._step
        self[spot] = run, past
        return run, past


class Grid:
    def __init__(self, board: Mapping[Cell, Card]) -> None:
        cards: dict[Spot, PackedLine] = {}
        wild: list[Spot] = []
        for cell, card in board.items():
            if face := card.face:
                cards[spot_of(cell)] = packed_line.OF_FACE[face.index]
            else:
                cards[spot_of(cell)] = packed_line.of_joker(len(wild), 0)
                wild.append(spot_of(cell))
        self.wild = len(wild)
        """How many jokers lie on the board with no declared face."""
        self.sides = {axis: (_Runs(cards, -axis), _Runs(cards, axis)) for axis in AXES}
        steps = (ROW, COLUMN, -ROW, -COLUMN)
        self.frontier = frozenset({spot + step for spot in cards for step in steps} - cards.keys())
        self.worlds = packed_line.ALL_WORLDS
        for spot in wild:
            for before, after in self.sides.values():
                self.worlds &= packed_line.worlds_of(before[spot][0] + cards[spot] + after[spot][0])

    def in_sight(self, spots: Iterable[Spot]) -> set[Spot]:
        """The spots where a card would share a line with one on any of these."""
        return {side[spot][1] for pair in self.sides.values() for side in pair for spot in spots}

    def lines(self, spots: tuple[Spot, ...]) -> list[Line]:
        """The lines through these spots, once they are all filled."""
        found = []
        for before, after in self.sides.values():
            for spot in spots:
                fixed, earlier = before[spot]
                if earlier in spots:
                    continue
                members: tuple[Spot, ...] = ()
                while spot in spots:
                    members += (spot,)
                    run, spot = after[spot]
                    fixed += run
                if fixed or len(members) > 1:
                    found.append((fixed, members))
        return found
