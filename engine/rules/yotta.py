"""Ётта: cards go down one at a time, anywhere, and each scores as it lands."""

from engine.board import Board
from engine.errors import IllegalMove, Reason
from engine.moves import Step
from engine.rules.interface import TurnSoFar
from engine.score import Score, score_card_by_card


class Yotta:
    declares_jokers = True

    def check_lay(self, turn: TurnSoFar, step: Step) -> None:
        if not turn.board.touches(step.cell):
            raise IllegalMove(Reason.NOT_TOUCHING, (step.cell,), step.card)

    def check_swap(self, turn: TurnSoFar, step: Step) -> None:
        joker = turn.board[step.cell]
        if step.card != joker.face:
            raise IllegalMove(Reason.WRONG_SWAP, (step.cell,), step.card, line=(joker,))

    def check_finished(self, before: Board, turn: TurnSoFar) -> None:
        """Every step was whole in itself, so the turn may end after any of them."""

    def score(self, before: Board, turn: TurnSoFar, pile: int) -> Score:
        return score_card_by_card(before, turn.laid)
