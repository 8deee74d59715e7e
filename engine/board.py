"""The cards on the table, and the lines they form. No rule is checked here."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from engine import notation
from engine.cards import Card, Joker
from engine.cells import Axis, Cell, reading_order
from engine.errors import Misread, NotationError


class Board(Mapping[Cell, Card]):
    """An immutable mapping that iterates in reading order, however it was built."""

    def __init__(self, cards: Mapping[Cell, Card]) -> None:
        self._cards = dict(cards)

    @staticmethod
    def parse(text: str) -> "Board":
        """Reads `Rt2@0,0 Bx2@1,0`. Raises `NotationError`."""
        cards: dict[Cell, Card] = {}
        for word in notation.split_words(text):
            card, cell = notation.parse_step(word)
            if cell in cards:
                raise NotationError(Misread.CELL_TWICE, word)
            cards[cell] = card
        if not cards:
            raise NotationError(Misread.EMPTY)
        return Board(cards)

    def with_card(self, cell: Cell, card: Card) -> "Board":
        board = Board(self._cards)
        board._cards[cell] = card
        if not isinstance(card, Joker) and cell not in self._cards:
            board.jokers = self.jokers  # every step asks for them, and finding them is slow
        return board

    def run(self, cell: Cell, axis: Axis) -> tuple[Cell, ...]:
        """The unbroken run of cards through `cell`, in order, as if `cell` held one."""
        dx, dy = axis.value
        x, y = cell
        while (x - dx, y - dy) in self._cards:
            x, y = x - dx, y - dy
        cells = []
        while (x, y) in self._cards or (x, y) == cell:
            cells.append(Cell(x, y))
            x, y = x + dx, y + dy
        return tuple(cells)

    def lines(self, cell: Cell) -> tuple[tuple[Cell, ...], ...]:
        """The row and then the column through `cell`, where they hold two cards or more."""
        return tuple(run for axis in Axis if len(run := self.run(cell, axis)) > 1)

    def touches(self, cell: Cell) -> bool:
        return any(neighbour in self._cards for neighbour in cell.neighbours)

    @cached_property
    def frontier(self) -> tuple[Cell, ...]:
        """The empty cells that touch a card, in reading order."""
        beside = {neighbour for cell in self._cards for neighbour in cell.neighbours}
        return tuple(sorted(beside - self._cards.keys(), key=reading_order))

    @cached_property
    def jokers(self) -> tuple[Cell, ...]:
        found = (cell for cell, card in self._cards.items() if isinstance(card, Joker))
        return tuple(sorted(found, key=reading_order))

    def __getitem__(self, cell: Cell) -> Card:
        return self._cards[cell]

    def __contains__(self, cell: object) -> bool:
        return cell in self._cards

    def __iter__(self) -> Iterator[Cell]:
        return iter(sorted(self._cards, key=reading_order))

    def __len__(self) -> int:
        return len(self._cards)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self._cards == other._cards

    def __hash__(self) -> int:
        return hash(frozenset(self._cards))

    def __repr__(self) -> str:
        steps = sorted([(y, x, card) for (x, y), card in self._cards.items()])
        return " ".join([f"{card!r}@{x},{y}" for y, x, card in steps])
