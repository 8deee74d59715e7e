"""The questions on which rule sets differ. What they share is in `draft` and `lines`."""

from typing import Protocol

from engine.board import Board
from engine.cards import Card, Joker
from engine.errors import IllegalMove, Reason
from engine.moves import Step
from engine.score import Score


class TurnSoFar(Protocol):
    @property
    def board(self) -> Board: ...
    @property
    def hand(self) -> tuple[Card, ...]: ...
    @property
    def laid(self) -> tuple[Step, ...]: ...


class Rules(Protocol):
    """Each `check_` raises `IllegalMove` or returns nothing. `before` is the board untouched."""

    declares_jokers: bool

    def check_lay(self, turn: TurnSoFar, step: Step) -> None:
        """Whether a card may go on this empty cell, its lines aside."""

    def check_swap(self, turn: TurnSoFar, step: Step) -> None:
        """Whether a face may replace the joker on this cell, its lines aside."""

    def check_finished(self, before: Board, turn: TurnSoFar) -> None:
        """Whether a turn that has laid cards may end here."""

    def score(self, before: Board, turn: TurnSoFar, pile: int) -> Score: ...


def check_declaration(rules: Rules, step: Step) -> None:
    """Raises `IllegalMove` unless a joker has a face exactly when the rules ask for one."""
    if isinstance(step.card, Joker) and bool(step.card.face) != rules.declares_jokers:
        reason = Reason.JOKER_DECLARED if step.card.face else Reason.JOKER_UNDECLARED
        raise IllegalMove(reason, (step.cell,), step.card)
