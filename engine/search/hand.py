"""A hand as the search sees it, and the ways its cards can fill given spots."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from engine.cards import JOKER, Card, Face, Joker
from engine.search.grid import Grid, Line, Spot
from engine.search.packed_line import (
    OF_FACE,
    PackedLine,
    Worlds,
    face_in,
    is_possible,
    of_joker,
    worlds_of,
)

Used: TypeAlias = int
"""Some cards of a hand: bit n stands for the nth."""

Worth: TypeAlias = Callable[[tuple[Card, ...]], int]
"""What the cards left in a hand are worth, in points."""


class Piece(NamedTuple):
    """One way to lay a card. A joker has one for each number that it may take."""

    bit: Used
    packed: PackedLine
    number: int
    face: Face | None
    joker: int = 0

    def card(self, worlds: Worlds) -> Card:
        if self.face:
            return self.face
        return Joker(face_in(worlds, self.joker, self.number)) if self.number else JOKER


class Filling(NamedTuple):
    pieces: tuple[Piece, ...]
    used: Used
    worlds: Worlds


class Hand:
    def __init__(
        self,
        grid: Grid,
        hand: tuple[Card, ...],
        joker_numbers: tuple[int, ...],
        worth: Worth | None,
    ) -> None:
        self.hand = hand
        self._worlds = grid.worlds
        self._pieces: list[Piece] = []
        joker = grid.wild
        for place, card in enumerate(hand):
            if face := card.face:
                self._pieces.append(Piece(1 << place, OF_FACE[face.index], face.number, face))
            else:
                for n in joker_numbers:
                    self._pieces.append(Piece(1 << place, of_joker(joker, n), n, None, joker))
                joker += 1
        self.worth = [worth(self.kept(used)) if worth else 0 for used in range(1 << len(hand))]
        """What is left after laying each subset of the hand is worth this."""
        self._joining: dict[tuple[PackedLine, int], list[tuple[PackedLine, tuple[Piece, ...]]]] = {}

    def kept(self, used: Used) -> tuple[Card, ...]:
        return tuple(card for place, card in enumerate(self.hand) if not used >> place & 1)

    def best_worth(self, laid: int) -> int:
        """The most that can be left after laying this many cards."""
        return max((w for used, w in enumerate(self.worth) if used.bit_count() == laid), default=0)

    def joining(self, fixed: PackedLine, count: int) -> list[tuple[PackedLine, tuple[Piece, ...]]]:
        """Each set of `count` pieces that makes a valid line with `fixed`, and that line."""
        if not count:
            return [(fixed, ())]
        if (fixed, count) not in self._joining:
            self._joining[fixed, count] = [
                (line + piece.packed, (*pieces, piece))
                for line, pieces in self.joining(fixed, count - 1)
                for piece in self._pieces
                if (not pieces or piece.bit > pieces[-1].bit) and worlds_of(line + piece.packed)
            ]
        return self._joining[fixed, count]

    def fillings(self, spots: tuple[Spot, ...], lines: list[Line]) -> list[Filling]:
        """Every way to put a card on each spot that leaves all these lines valid."""
        partial = [Filling((), 0, self._worlds)]
        for place, spot in enumerate(spots):
            crossing = [
                (fixed, [n for n in range(place) if spots[n] in members])
                for fixed, members in lines
                if spot in members
            ]
            longer = []
            for pieces, used, worlds in partial:
                so_far = []
                for line, earlier in crossing:
                    for n in earlier:
                        line += pieces[n].packed
                    so_far.append(line)
                for piece in self._pieces:
                    if not used & piece.bit:
                        left = worlds
                        for line in so_far:
                            left &= worlds_of(line + piece.packed)
                        if left and is_possible(left):
                            longer.append(Filling((*pieces, piece), used | piece.bit, left))
            partial = longer
        return partial
