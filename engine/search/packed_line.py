"""A line of cards as one integer, the sum of its cards' own, so joining lines is an addition.

For each property the integer counts the cards of each trait, and flags which of the two jokers are
still wild in it. Above those come the number of cards and the sum of their numbers.

Jokers are never tried face by face. The properties do not constrain each other, so for each one
16 bits say which pairs of traits the two jokers may still take. The three sets are the `Worlds`.
"""

from functools import cache, lru_cache
from itertools import product
from typing import TypeAlias

from engine.cards import FACES, Face, Property
from engine.masks import LONGEST_LINE

PackedLine: TypeAlias = int
Worlds: TypeAlias = int

_COUNTER_BITS = 3
_WILD_SHIFT = 4 * _COUNTER_BITS
_FIELD_BITS = _WILD_SHIFT + 2
_LENGTH_SHIFT = 3 * _FIELD_BITS
_SUM_SHIFT = _LENGTH_SHIFT + 5

_PAIRS = tuple(product(range(4), repeat=2))
_LANE = (1 << len(_PAIRS)) - 1
_LANE_BITS = len(_PAIRS) + 1  # the spare bit takes a carry in `is_possible`
ALL_WORLDS: Worlds = sum(_LANE << prop * _LANE_BITS for prop in Property)
_CARRIES = sum(_LANE + 1 << prop * _LANE_BITS for prop in Property)


def _pack(traits: tuple[int | None, ...], number: int, joker: int = 0) -> PackedLine:
    bits = (_WILD_SHIFT + joker if trait is None else trait * _COUNTER_BITS for trait in traits)
    fields = sum(1 << bit + prop * _FIELD_BITS for prop, bit in enumerate(bits))
    return fields + (1 << _LENGTH_SHIFT) + (number << _SUM_SHIFT)


OF_FACE = tuple(_pack(face.traits, face.number) for face in FACES)


def of_joker(joker: int, number: int) -> PackedLine:
    """The first (0) or the second (1) joker. It is wild but for its number, unless that is 0."""
    return _pack((None, None, number - 1 if number else None), number, joker)


def length(line: PackedLine) -> int:
    return line >> _LENGTH_SHIFT & 31


def total(line: PackedLine) -> int:
    return line >> _SUM_SHIFT


@lru_cache(maxsize=1 << 16)
def worlds_of(line: PackedLine) -> Worlds:
    """What the jokers may be for this line to be valid. 0 if it cannot be."""
    if length(line) > LONGEST_LINE:
        return 0
    field = (1 << _FIELD_BITS) - 1
    colours = _lane(line & field)
    shapes = _lane(line >> _FIELD_BITS & field)
    numbers = _lane(line >> 2 * _FIELD_BITS & field)
    return (
        colours and shapes and numbers and colours | (shapes | numbers << _LANE_BITS) << _LANE_BITS
    )


def is_possible(worlds: Worlds) -> bool:
    """Whether each of the three sets has a member."""
    return worlds + ALL_WORLDS & _CARRIES == _CARRIES


def face_in(worlds: Worlds, joker: int, number: int) -> Face:
    """The joker's face in the first of these worlds."""
    colour, shape = (
        _PAIRS[(worlds >> prop * _LANE_BITS & _LANE).bit_length() - 1][joker]
        for prop in (Property.COLOUR, Property.SHAPE)
    )
    return FACES[colour * 16 + shape * 4 + number - 1]


@cache
def _lane(field: int) -> int:
    known = [t for t in range(4) for _ in range(field >> t * _COUNTER_BITS & 7)]
    wild = [joker for joker in range(2) if field >> _WILD_SHIFT + joker & 1]
    lines = (known + [pair[joker] for joker in wild] for pair in _PAIRS)
    return sum(1 << bit for bit, line in enumerate(lines) if len(set(line)) in (1, len(line)))
