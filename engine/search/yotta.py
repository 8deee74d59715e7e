"""The best `yotta` turns.

A turn falls into clusters: groups of cards that share lines with each other and with no other
card of the turn. A cluster scores the same whatever else is laid, and is legal in any order that
keeps touching. So the search grows sets of spots without choosing cards, bounds what each could
score, fills only the promising ones, and adds up clusters that are out of each other's sight.
"""

from functools import cache
from typing import NamedTuple

from engine.board import Board
from engine.cards import JOKER, NUMBERS, Card
from engine.masks import LONGEST_LINE
from engine.moves import Step
from engine.search.grid import Grid, Line, Spot
from engine.search.hand import Hand, Used, Worth
from engine.search.packed_line import PackedLine, Worlds, length, total
from engine.search.top_turns import HOPELESS, FoundTurn, Laying, TopTurns


class YottaSearch:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._grid = grid = Grid(board)
        self._lines = cache(grid.lines)
        self._grown = cache(
            lambda spots: [tuple(sorted((*spots, new))) for new in grid.in_sight(spots) - {*spots}]
        )

    def run(self, hand: tuple[Card, ...], pile: int, worth: Worth | None, top: TopTurns) -> None:
        swaps = []
        for cell in self._board.jokers:  # a joker can be any card, so a swap never costs anything
            if (face := self._board[cell].face) and face in hand:
                swaps.append(Step(face, cell))
                hand = tuple(JOKER if card == face else card for card in hand)
        held = Hand(self._grid, hand, NUMBERS[::-1], worth)
        shapes = self._shapes(held, top)
        _Turns(self._grid, held, tuple(swaps), top).find(shapes)

    def _shapes(self, held: Hand, top: TopTurns) -> list[list["_Shape"]]:
        """For each size, the sets of spots that a cluster might fill, the most promising first."""

        @cache
        def ceiling(fixed: PackedLine, count: int) -> int:
            choices = ([p.number for p in pieces] for _, pieces in held.joining(fixed, count))
            return max([_line_ceiling(fixed, numbers) for numbers in choices], default=HOPELESS)

        by_size = []
        candidates: set[tuple[Spot, ...]] = {(spot,) for spot in self._grid.frontier}
        for size in range(1, len(held.hand) + 1):
            shapes = []
            for spots in candidates:
                lines, most = self._lines(spots), 0
                for fixed, members in lines:
                    most += ceiling(fixed, len(members))
                if most > 0:
                    shapes.append(_Shape(most, spots, lines))
            top.work += 3 * len(candidates)
            by_size.append(sorted(shapes, reverse=True))
            if size < len(held.hand):
                candidates = {grown for shape in shapes for grown in self._grown(shape.spots)}
        return by_size


class _Shape(NamedTuple):
    ceiling: int
    spots: tuple[Spot, ...]
    lines: list[Line]


class _Cluster(NamedTuple):
    points: int
    laying: Laying
    worlds: Worlds
    spots: tuple[Spot, ...]


def _line_ceiling(fixed: PackedLine, numbers: list[int]) -> int:
    """What a line pays when these numbers join it from the highest down, which is the best case."""
    size, running, points = length(fixed), total(fixed), 0
    for number in sorted(numbers, reverse=True):
        size += 1
        running += number
        if size > 1:
            points += running
    return points + running if size == LONGEST_LINE else points


class _Turns:
    """Fills shapes from the smallest up, and joins each new cluster to those found before it."""

    def __init__(self, grid: Grid, held: Hand, swaps: tuple[Step, ...], top: TopTurns) -> None:
        self._grid, self._held, self._swaps, self._top = grid, held, swaps, top
        self._subsets = range(1 << len(held.hand))
        self._clusters: list[list[_Cluster]] = [[] for _ in self._subsets]
        self._headroom = list(held.worth)
        """For the cards used so far, the most that the others can add, laid or kept."""

    def find(self, by_size: list[list[_Shape]]) -> None:
        for size, shapes in enumerate(by_size, 1):
            if not shapes:
                return
            self._bound(size, shapes[0].ceiling)
            headroom = max(self._headroom[u] for u in self._subsets if u.bit_count() == size)
            for shape in shapes:
                # Single cards are all kept, because larger clusters will be joined to them.
                if size > 1 and shape.ceiling + headroom <= self._top.bar:
                    break
                for used, cluster in self._fill(shape).items():
                    self._join(cluster, used, 0)
                    self._clusters[used].append(cluster)
                    self._clusters[used].sort(key=lambda each: -each.points)

    def _bound(self, size: int, ceiling: int) -> None:
        """Bounds clusters below `size` by the best found, and those of `size` by `ceiling`."""
        best = [found[0].points if found else HOPELESS for found in self._clusters]
        for used in reversed(self._subsets):
            self._headroom[used] = max(
                [self._held.worth[used]]
                + [
                    (ceiling if more.bit_count() == size else best[more])
                    + self._headroom[used | more]
                    for more in self._subsets[1:]
                    if not more & used
                ]
            )

    def _fill(self, shape: _Shape) -> dict[Used, _Cluster]:
        """The best cluster on these spots for each subset of the hand that is worth having."""
        most, spots, lines = shape
        members = [(fixed, [spots.index(spot) for spot in inside]) for fixed, inside in lines]
        best: dict[Used, _Cluster] = {}
        fillings = self._held.fillings(spots, lines)
        self._top.work += 10 + 4 * len(fillings)
        for pieces, used, worlds in fillings:
            bar = self._top.bar - self._headroom[used] if len(spots) > 1 else HOPELESS
            bar = max(bar, best[used].points) if used in best else bar
            if most <= bar:
                continue
            if sum([_line_ceiling(f, [pieces[n].number for n in at]) for f, at in members]) <= bar:
                continue
            points, laying = self._best_order(tuple(zip(spots, pieces, strict=True)), {})
            if points > bar:
                best[used] = _Cluster(points, laying, worlds, spots)
        return best

    def _best_order(self, waiting: Laying, down: dict[Spot, PackedLine]) -> tuple[int, Laying]:
        best: tuple[int, Laying] = (HOPELESS if waiting else 0, ())
        for place, (spot, piece) in enumerate(waiting):
            self._top.work += 2
            points = 0
            for sides in self._grid.sides.values():
                line = piece.packed
                for side in sides:
                    run, past = side[spot]
                    line += run
                    while past in down:
                        line += down[past]
                        run, past = side[past]
                        line += run
                if line != piece.packed:
                    points += total(line) << (length(line) == LONGEST_LINE)
            if points:  # else the card touches nothing yet
                others = waiting[:place] + waiting[place + 1 :]
                later, order = self._best_order(others, down | {spot: piece.packed})
                if points + later > best[0]:
                    best = points + later, ((spot, piece), *order)
        return best

    def _join(self, turn: _Cluster, used: Used, after: Used) -> None:
        """Offers the turn, and every turn that adds known clusters of subsets above `after`."""
        top, points = self._top, turn.points
        if points + self._headroom[used] <= top.bar:
            return
        top.work += 5
        if (value := points + self._held.worth[used]) > top.bar:
            kept = self._held.kept(used)
            top.offer(FoundTurn(value, points, kept, self._swaps, turn.laying, turn.worlds))
        taken = self._grid.in_sight(turn.spots).union(turn.spots)
        for more in self._subsets[after + 1 :]:
            if more & used:
                continue
            for other in self._clusters[more]:
                if points + other.points + self._headroom[used | more] <= top.bar:
                    break
                if taken.isdisjoint(other.spots):
                    joined = _Cluster(
                        points + other.points,
                        turn.laying + other.laying,
                        turn.worlds & other.worlds,
                        turn.spots + other.spots,
                    )
                    self._join(joined, used | more, more)
