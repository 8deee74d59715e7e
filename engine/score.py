"""The points of a turn, with the sum that gives them, and how each rule set counts a chain."""

from dataclasses import dataclass
from enum import StrEnum

from engine.board import Board
from engine.cards import HAND_SIZE
from engine.cells import Cell
from engine.masks import LONGEST_LINE
from engine.moves import Step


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


def score_card_by_card(before: Board, laid: tuple[Step, ...]) -> Score:
    """Under `yotta`, a chain doubles its own line, for the card that completes it."""
    board, lines = before, []
    for card, cell in laid:
        board = board.with_card(cell, card)
        for line in board.lines(cell):
            lines.append(LineScore.of(board, line, doubled=len(line) == LONGEST_LINE))
    return Score(tuple(lines))


def score_whole_turn(after: Board, laid: tuple[Step, ...], *, goes_out: bool) -> Score:
    """Under `classic`, each chain doubles the whole turn."""
    extended = dict.fromkeys(line for _, cell in laid for line in after.lines(cell))
    lines = tuple(LineScore.of(after, line) for line in extended)
    doublings = [Doubling.CHAIN for line in lines if line.is_chain]
    if len(laid) == HAND_SIZE:
        doublings.append(Doubling.FOUR_CARDS)
    if goes_out:
        doublings.append(Doubling.LAST_CARD)
    return Score(lines, tuple(doublings))
