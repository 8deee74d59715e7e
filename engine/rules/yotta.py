"""Ётта: cards go down one at a time, anywhere, and each scores as it lands."""

from typing import TYPE_CHECKING

from engine.errors import IllegalMove, Reason
from engine.masks import LONGEST_LINE
from engine.moves import Step
from engine.score import LineScore, Score

if TYPE_CHECKING:
    from engine.draft import Draft


class Yotta:
    declares_jokers = True

    def check_lay(self, draft: "Draft", step: Step) -> None:
        if not draft.board.touches(step.cell):
            raise IllegalMove(Reason.NOT_TOUCHING, (step.cell,), step.card)

    def check_swap(self, draft: "Draft", step: Step) -> None:
        joker = draft.board[step.cell]
        if step.card != joker.face:
            raise IllegalMove(Reason.WRONG_SWAP, (step.cell,), step.card, line=(joker,))

    def check_finished(self, draft: "Draft") -> None:
        """Every step was whole in itself, so the turn may end after any of them."""

    def score(self, draft: "Draft") -> Score:
        board = draft.position.board
        lines = []
        for card, cell in draft.laid:
            board = board.with_card(cell, card)
            for line in board.lines(cell):
                lines.append(LineScore.of(board, line, doubled=len(line) == LONGEST_LINE))
        return Score(tuple(lines))
