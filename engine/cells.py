"""Places on the table. x grows to the right, y downward, and the first card lies at 0,0."""

from enum import Enum
from typing import NamedTuple


class Axis(Enum):
    ROW = (1, 0)
    COLUMN = (0, 1)


class Cell(NamedTuple):
    x: int
    y: int

    @property
    def neighbours(self) -> tuple["Cell", ...]:
        x, y = self
        return Cell(x + 1, y), Cell(x, y + 1), Cell(x - 1, y), Cell(x, y - 1)

    def __repr__(self) -> str:
        return f"{self.x},{self.y}"


ORIGIN = Cell(0, 0)


def reading_order(cell: Cell) -> tuple[int, int]:
    """A sort key: top to bottom, then left to right."""
    return cell.y, cell.x
