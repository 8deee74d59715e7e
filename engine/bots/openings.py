"""How much a board offers to whoever moves next, one card at a time.

Unlike a sample of replies this has no luck in it, and is cheap enough to ask of many turns.
"""

from functools import lru_cache

from engine.cards import FACES, JOKER, NUMBERS, Card, Face, Property
from engine.masks import ANY_FACE, LONGEST_LINE, WITH_TRAIT, Mask
from engine.search.grid import Grid
from engine.search.tally import OF_FACE, Tally, length, total, worlds_of


def offered(grid: Grid, cards: tuple[Card, ...]) -> int:
    """The sum, over these cards, of the most that each would score if laid alone."""
    offers: list[tuple[int, Mask]] = []
    for spot in grid.frontier:
        fits, base, times = ANY_FACE, 0, 0
        for fixed, _ in grid.lines((spot,)):
            factor = 2 if length(fixed) == LONGEST_LINE - 1 else 1
            fits, base, times = fits & _joining(fixed), base + factor * total(fixed), times + factor
        for number, faces in zip(NUMBERS, WITH_TRAIT[Property.NUMBER], strict=True):
            if fits & faces:
                offers.append((base + times * number, fits & faces))
    offers.sort(reverse=True)
    points = cards.count(JOKER) * offers[0][0] if offers else 0
    waiting = sum(1 << card.index for card in cards if isinstance(card, Face))
    for gain, faces in offers:
        points += gain * (waiting & faces).bit_count()
        waiting &= ~faces
    return points


@lru_cache(maxsize=1 << 14)
def _joining(line: Tally) -> Mask:
    return sum(1 << face.index for face in FACES if worlds_of(line + OF_FACE[face.index]))
