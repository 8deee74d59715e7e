"""What one seat may know. Screens and bots get this, never the game."""

from collections import Counter
from dataclasses import dataclass

from engine.board import Board
from engine.cards import Card
from engine.deal import FULL_DECK
from engine.draft import Position
from engine.turns import Ending, Turn, passes_left


@dataclass(frozen=True, kw_only=True)
class View:
    rules: str
    short: bool
    seat: int | None
    """None for a spectator, whose hand is empty."""
    board: Board
    hand: tuple[Card, ...]
    hand_sizes: tuple[int, ...]
    pile: int
    turns: tuple[Turn, ...]
    """Without the cards that other seats traded."""
    scores: tuple[int, ...]
    to_move: int
    ending: Ending | None
    winners: tuple[int, ...]

    @property
    def players(self) -> int:
        return len(self.scores)

    @property
    def is_over(self) -> bool:
        return self.ending is not None

    @property
    def is_my_turn(self) -> bool:
        return self.seat == self.to_move and not self.is_over

    @property
    def position(self) -> Position:
        return Position(self.rules, self.board, self.hand, self.pile)

    @property
    def passes_left(self) -> int:
        """How many more turns that lay no card would end the game."""
        return passes_left(self.turns, self.players, self.pile)

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards neither on the board nor in this hand. A short game leaves 32 of them out."""
        seen = Counter(card.held for card in (*self.board.values(), *self.hand))
        return tuple((Counter(FULL_DECK) - seen).elements())
