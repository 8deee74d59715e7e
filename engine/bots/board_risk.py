"""How much a board offers to whoever moves next, one card at a time.

Unlike a sample of replies this has no luck in it, and is cheap enough to ask of many turns.
"""

from fractions import Fraction
from functools import lru_cache
from math import comb

from engine.board import Board
from engine.cards import FACES, HAND_SIZE, JOKER, NUMBERS, Card, Face, Property
from engine.masks import ANY_FACE, LONGEST_LINE, WITH_TRAIT, Mask
from engine.search.grid import Grid
from engine.search.packed_line import OF_FACE, PackedLine, length, total, worlds_of


class BoardRisk:
    def __init__(self, board: Board) -> None:
        grid = Grid(board)
        self._offers: list[tuple[int, Mask]] = []
        """Points, and the faces that score them on some spot, the highest first."""
        self._fitting: Mask = 0
        for spot in grid.frontier:
            fits, base, times = ANY_FACE, 0, 0
            for fixed, _ in grid.lines((spot,)):
                factor = 2 if length(fixed) == LONGEST_LINE - 1 else 1
                fits &= _joining(fixed)
                base, times = base + factor * total(fixed), times + factor
            self._fitting |= fits
            for number, faces in zip(NUMBERS, WITH_TRAIT[Property.NUMBER], strict=True):
                if fits & faces:
                    self._offers.append((base + times * number, fits & faces))
        self._offers.sort(reverse=True)

    def points(self, cards: tuple[Card, ...]) -> int:
        """The sum, over these cards, of the most that each would score if laid alone."""
        points = cards.count(JOKER) * self._offers[0][0] if self._offers else 0
        waiting = sum(1 << card.index for card in cards if isinstance(card, Face))
        for gain, faces in self._offers:
            points += gain * (waiting & faces).bit_count()
            waiting &= ~faces
        return points

    def blockade(self, unseen: tuple[Card, ...], kept: tuple[Card, ...]) -> Fraction:
        """The chance that the next player can lay nothing, and that we then lay first.

        A tight block, such as a square of four, has room for very few faces.
        """
        misfits = sum(not self._takes(card) for card in unseen)
        theirs = Fraction(comb(misfits, HAND_SIZE), max(1, comb(len(unseen), HAND_SIZE)))
        if any(map(self._takes, kept)):
            return theirs
        ours = Fraction(misfits, len(unseen)) ** (HAND_SIZE - len(kept))
        return theirs * (1 - ours / (1 + theirs))  # if both are stuck, both trade and try again

    def _takes(self, card: Card) -> bool:
        return bool(self._fitting >> card.index & 1 if isinstance(card, Face) else self._fitting)


@lru_cache(maxsize=1 << 14)
def _joining(line: PackedLine) -> Mask:
    return sum(1 << face.index for face in FACES if worlds_of(line + OF_FACE[face.index]))
