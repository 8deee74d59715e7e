"""Gamewright's Iota: a turn's cards go in one line, in any order, and score once, together."""

from engine.board import Board
from engine.cells import Axis
from engine.errors import IllegalMove, Reason
from engine.moves import Step
from engine.rules.interface import TurnSoFar
from engine.score import Score, score_whole_turn


class Classic:
    declares_jokers = False

    def check_lay(self, turn: TurnSoFar, step: Step) -> None:
        cells = tuple(cell for _, cell in (*turn.laid, step))
        if len({cell.x for cell in cells}) > 1 and len({cell.y for cell in cells}) > 1:
            raise IllegalMove(Reason.NOT_ONE_LINE, cells, step.card)

    def check_swap(self, turn: TurnSoFar, step: Step) -> None:
        if turn.laid:
            raise IllegalMove(Reason.LATE_SWAP, (step.cell,), step.card)

    def check_finished(self, before: Board, turn: TurnSoFar) -> None:
        cells = tuple(cell for _, cell in turn.laid)
        if not any(set(cells) <= set(turn.board.run(cells[0], axis)) for axis in Axis):
            raise IllegalMove(Reason.GAP, cells)
        if not any(before.touches(cell) for cell in cells):
            raise IllegalMove(Reason.NOT_TOUCHING, cells)

    def score(self, before: Board, turn: TurnSoFar, pile: int) -> Score:
        return score_whole_turn(turn.board, turn.laid, goes_out=not (turn.hand or pile))
