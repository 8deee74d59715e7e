"""The cards: 64 faces, each a colour, a shape and a number, and two jokers."""

from dataclasses import dataclass
from enum import IntEnum
from typing import TypeAlias

COLOUR_LETTERS = "RGBO"
SHAPE_LETTERS = "cstx"
NUMBERS = (1, 2, 3, 4)
JOKERS = 2
HAND_SIZE = 4

_NAMES = tuple(f"{c}{s}{n}" for c in COLOUR_LETTERS for s in SHAPE_LETTERS for n in NUMBERS)


class Colour(IntEnum):
    RED = 0
    GREEN = 1
    BLUE = 2
    ORANGE = 3


class Shape(IntEnum):
    CIRCLE = 0
    SQUARE = 1
    TRIANGLE = 2
    CROSS = 3


class Property(IntEnum):
    """What a line compares. Indexes `Face.traits`."""

    COLOUR = 0
    SHAPE = 1
    NUMBER = 2


@dataclass(frozen=True, order=True, slots=True, repr=False)
class Face:
    """An ordinary card. Its index, 0 to 63, is `colour * 16 + shape * 4 + number - 1`."""

    index: int

    @staticmethod
    def of(colour: Colour, shape: Shape, number: int) -> "Face":
        return FACES[colour * 16 + shape * 4 + NUMBERS.index(number)]

    @property
    def colour(self) -> Colour:
        return Colour(self.index // 16)

    @property
    def shape(self) -> Shape:
        return Shape(self.index // 4 % 4)

    @property
    def number(self) -> int:
        return self.index % 4 + 1

    @property
    def traits(self) -> tuple[int, int, int]:
        """The colour, the shape and the number, each as 0 to 3."""
        return self.index // 16, self.index // 4 % 4, self.index % 4

    @property
    def face(self) -> "Face":
        """What the card shows. Jokers have this too, so any card can be asked."""
        return self

    @property
    def held(self) -> "Face":
        """The card as it is in a hand."""
        return self

    def __repr__(self) -> str:
        return _NAMES[self.index]


@dataclass(frozen=True, slots=True, repr=False)
class Joker:
    """A joker, with the face it was declared as, if the rules ask for one."""

    face: Face | None = None

    @property
    def number(self) -> int:
        return self.face.number if self.face else 0

    @property
    def held(self) -> "Joker":
        """The card as it is in a hand, where it has no face."""
        return JOKER

    def __repr__(self) -> str:
        return f"J={self.face}" if self.face else "J"


Card: TypeAlias = Face | Joker

FACES = tuple(Face(index) for index in range(64))
JOKER = Joker()
