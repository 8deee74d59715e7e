"""The points of a turn, with the sum that gives them."""

from dataclasses import dataclass
from enum import StrEnum

from engine.board import Board
from engine.cells import Cell
from engine.masks import LONGEST_LINE


class Doubling(StrEnum):
    """Why a whole turn is doubled."""

    CHAIN = "chain"
    FOUR_CARDS = "four-cards"
    LAST_CARD = "last-card"


@dataclass(frozen=True)
class LineScore:
    cells: tuple[Cell, ...]
    numbers: tuple[int, ...]
    doubled: bool = False
    """This line alone counts twice."""

    @staticmethod
    def of(board: Board, cells: tuple[Cell, ...], *, doubled: bool = False) -> "LineScore":
        return LineScore(cells, tuple(board[cell].number for cell in cells), doubled)

    @property
    def is_chain(self) -> bool:
        return len(self.cells) == LONGEST_LINE

    @property
    def points(self) -> int:
        return sum(self.numbers) * (2 if self.doubled else 1)


@dataclass(frozen=True)
class Score:
    lines: tuple[LineScore, ...] = ()
    doublings: tuple[Doubling, ...] = ()

    @property
    def points(self) -> int:
        return sum(line.points for line in self.lines) << len(self.doublings)
