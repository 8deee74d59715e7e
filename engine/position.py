"""All that decides whether a move is legal and what it scores."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from engine.board import Board
from engine.cards import HAND_SIZE, JOKER, JOKERS, Card
from engine.draft import Draft, check_declaration
from engine.errors import IllegalMove
from engine.lines import check_lines
from engine.moves import Move, Step
from engine.notation import parse_hand
from engine.rules import RULE_SETS, RULES_BY_NAME


class Flaw(StrEnum):
    UNKNOWN_RULES = "unknown-rules"
    HAND_SIZE = "hand-size"
    NEGATIVE_PILE = "negative-pile"
    TOO_MANY = "too-many"
    BAD_BOARD = "bad-board"


class ImpossiblePosition(ValueError):
    """No game could reach the position. `card` is one too many, or `fault` spoils the board."""

    def __init__(
        self, reason: Flaw, card: Card | None = None, fault: IllegalMove | None = None
    ) -> None:
        super().__init__(reason, card, fault)
        self.reason = reason
        self.card = card
        self.fault = fault

    def __str__(self) -> str:
        return f"{self.reason} {self.card or self.fault or ''}".rstrip()


@dataclass(frozen=True)
class Position:
    rules: str
    board: Board
    hand: tuple[Card, ...]
    pile: int
    """How many cards are left to draw."""

    @staticmethod
    def parse(board: str, hand: str, *, pile: int = 40, rules: str = RULE_SETS[0]) -> "Position":
        """Raises `NotationError` or `ImpossiblePosition`."""
        position = Position(rules, Board.parse(board), parse_hand(hand), pile)
        position._check_counts()
        try:
            position._check_board()
        except IllegalMove as fault:
            raise ImpossiblePosition(Flaw.BAD_BOARD, fault=fault) from fault
        return position

    def draft(self) -> Draft:
        """A turn with no step yet."""
        return Draft(self, self.board, self.hand)

    def judge(self, move: Move) -> Draft:
        """The finished turn, with its `score`, `board` and `hand`. Raises `IllegalMove`."""
        draft = self.draft()
        for step in move.steps:
            draft = draft.add(step)
        return draft.finish(passes=move.passes, traded=move.traded)

    def _check_counts(self) -> None:
        if self.rules not in RULE_SETS:
            raise ImpossiblePosition(Flaw.UNKNOWN_RULES)
        if not 1 <= len(self.hand) <= HAND_SIZE:
            raise ImpossiblePosition(Flaw.HAND_SIZE)
        if self.pile < 0:
            raise ImpossiblePosition(Flaw.NEGATIVE_PILE)
        for card, count in Counter(c.held for c in (*self.board.values(), *self.hand)).items():
            if count > (JOKERS if card == JOKER else 1):
                raise ImpossiblePosition(Flaw.TOO_MANY, card)

    def _check_board(self) -> None:
        for cell in self.board.jokers:
            check_declaration(RULES_BY_NAME[self.rules], Step(self.board[cell], cell))
        for cell in self.board:
            check_lines(self.board, cell)
