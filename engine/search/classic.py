"""The best `classic` turns: straight runs of spots, tried from the most promising down."""

from collections.abc import Iterator
from functools import cache

from engine.board import Board
from engine.cards import HAND_SIZE, JOKER, Card, Face
from engine.lines import fitting
from engine.masks import LONGEST_LINE
from engine.moves import Step
from engine.search.grid import COLUMN, ROW, Grid, Line, Spot
from engine.search.hand import Hand, Worth
from engine.search.packed_line import PackedLine, length, total, worlds_of
from engine.search.top_turns import HOPELESS, FoundTurn, TopTurns


class ClassicSearch:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._layouts: dict[tuple[Step, ...], _Layout] = {}

    def run(self, hand: tuple[Card, ...], pile: int, worth: Worth | None, top: TopTurns) -> None:
        for swaps, cards in self._swaps((), hand, top):
            layout = self._layouts[swaps]
            _lay(layout, Hand(layout.grid, cards, (0,), worth), pile, swaps, top)

    def _swaps(
        self, made: tuple[Step, ...], hand: tuple[Card, ...], top: TopTurns, first: int = 0
    ) -> Iterator[tuple[tuple[Step, ...], tuple[Card, ...]]]:
        """Every way to go on from these swaps, and the hand after it. The longest come first."""
        if made not in self._layouts:
            board = self._board
            for card, cell in made:
                board = board.with_card(cell, card)
            self._layouts[made] = _Layout(board)
            top.work += 4 * len(self._layouts[made].runs)
        for place, (cell, fits) in enumerate(self._layouts[made].jokers[first:], first):
            for card in hand:
                if isinstance(card, Face) and fits >> card.index & 1:
                    held = tuple(JOKER if each == card else each for each in hand)
                    yield from self._swaps((*made, Step(card, cell)), held, top, place)
        yield made, hand


class _Layout:
    """Each straight run of spots that some hand could fill, its lines, and how many are chains."""

    def __init__(self, board: Board) -> None:
        self.grid = Grid(board)
        self.jokers = [(cell, fitting(board, cell)) for cell in board.jokers]
        self.runs: list[tuple[tuple[Spot, ...], list[Line], int]] = []
        self._add_runs(ROW, COLUMN)
        self._add_runs(COLUMN, ROW)

    def _add_runs(self, along: int, across: int) -> None:
        before, after = self.grid.sides[along]
        left, right = self.grid.sides[across]
        crossings = {spot: left[spot][0] + right[spot][0] for spot in self.grid.frontier}
        blocked = {
            spot
            for spot, line in crossings.items()
            if not worlds_of(line) or length(line) >= LONGEST_LINE
        }
        for spot in sorted(self._starts(along) - blocked):
            spots: tuple[Spot, ...] = ()
            crossing: list[Line] = []
            fixed, chains = before[spot][0], 0
            while spot not in blocked:
                run, following = after[spot]
                fixed += run
                spots += (spot,)
                size = length(fixed) + len(spots)
                if size > LONGEST_LINE:
                    break
                if cross := crossings.get(spot):
                    crossing = [*crossing, (cross, (spot,))]
                    chains += length(cross) == LONGEST_LINE - 1
                if (fixed or crossing) and (len(spots) > 1 or along == ROW):  # a lone card, once
                    lines = [(fixed, spots), *crossing] if size > 1 else crossing
                    self.runs.append((spots, lines, chains + (size == LONGEST_LINE)))
                spot = following

    def _starts(self, axis: int) -> set[Spot]:
        """The spots that touch a card, and those up to three cells of open table before them."""
        before = self.grid.sides[axis][0]
        starts = set(self.grid.frontier)
        for spot in self.grid.frontier:
            for _ in range(HAND_SIZE - 1):
                run, spot = before[spot]
                if run or spot in starts:
                    break
                starts.add(spot)
        return starts


def _lay(layout: _Layout, held: Hand, pile: int, swaps: tuple[Step, ...], top: TopTurns) -> None:
    @cache
    def ceiling(fixed: PackedLine, count: int) -> int:
        return max([total(line) for line, _ in held.joining(fixed, count)], default=HOPELESS)

    sizes = range(HAND_SIZE + 1)
    extra = [(size == HAND_SIZE) + (size == len(held.hand) and not pile) for size in sizes]
    best_worth = [held.best_worth(size) for size in sizes]
    hopes = []
    for spots, lines, chains in layout.runs:
        most = 0
        for fixed, members in lines:
            most += ceiling(fixed, len(members))
            if most < 0:
                break
        else:
            doublings = chains + extra[len(spots)]
            hopes.append(((most << doublings) + best_worth[len(spots)], spots, lines, doublings))
    top.work += len(layout.runs)

    for hope, spots, lines, doublings in sorted(hopes, reverse=True):
        if hope <= top.bar:
            break
        base = sum(total(fixed) for fixed, _ in lines)
        counted = [sum(spot in members for _, members in lines) for spot in spots]
        fillings = held.fillings(spots, lines)
        top.work += 10 + 3 * len(fillings)
        for pieces, used, worlds in fillings:
            added = sum(piece.number * times for piece, times in zip(pieces, counted, strict=True))
            points = base + added << doublings
            if (value := points + held.worth[used]) > top.bar:
                laying = tuple(zip(spots, pieces, strict=True))
                top.offer(FoundTurn(value, points, held.kept(used), swaps, laying, worlds))
