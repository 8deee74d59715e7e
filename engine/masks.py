"""Sets of faces as 64-bit integers, in which bit `face.index` stands for the face."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

from engine.cards import FACES, Face, Property

Mask: TypeAlias = int

ANY_FACE: Mask = (1 << len(FACES)) - 1
LONGEST_LINE = 4

WITH_TRAIT: tuple[tuple[Mask, ...], ...] = tuple(
    tuple(sum(1 << f.index for f in FACES if f.traits[prop] == trait) for trait in range(4))
    for prop in Property
)
"""`WITH_TRAIT[property][trait]` is every face with that colour, shape or number."""


def faces_in(mask: Mask) -> Iterator[Face]:
    while mask:
        lowest = mask & -mask
        yield FACES[lowest.bit_length() - 1]
        mask ^= lowest


def broken_property(faces: tuple[Face, ...]) -> Property | None:
    """The first property that is neither the same on all these faces nor different on all."""
    for prop, traits in enumerate(zip(*(face.traits for face in faces), strict=True)):
        if 1 < len(set(traits)) < len(faces):
            return Property(prop)
    return None


@lru_cache(maxsize=1 << 16)
def joining(indexes: tuple[int, ...]) -> Mask:
    """The faces that make a valid line together with the faces of these indexes."""
    if len(indexes) >= LONGEST_LINE:
        return 0
    if len(indexes) < 2:
        return ANY_FACE
    mask = ANY_FACE
    for prop in Property:
        traits = {FACES[index].traits[prop] for index in indexes}
        present = sum(WITH_TRAIT[prop][trait] for trait in traits)
        if len(traits) == 1:
            mask &= present
        elif len(traits) == len(indexes):
            mask &= ~present
        else:
            return 0
    return mask
