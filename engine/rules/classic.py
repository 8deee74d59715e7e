"""Gamewright's Iota: a turn's cards go in one line, in any order, and score once, together."""

from typing import TYPE_CHECKING

from engine.cards import HAND_SIZE
from engine.cells import Axis
from engine.errors import IllegalMove, Reason
from engine.moves import Step
from engine.score import Doubling, LineScore, Score

if TYPE_CHECKING:
    from engine.draft import Draft


class Classic:
    declares_jokers = False

    def check_lay(self, draft: "Draft", step: Step) -> None:
        cells = (*draft.laid_cells, step.cell)
        if len({cell.x for cell in cells}) > 1 and len({cell.y for cell in cells}) > 1:
            raise IllegalMove(Reason.NOT_ONE_LINE, cells, step.card)

    def check_swap(self, draft: "Draft", step: Step) -> None:
        if draft.laid:
            raise IllegalMove(Reason.LATE_SWAP, (step.cell,), step.card)

    def check_finished(self, draft: "Draft") -> None:
        cells = draft.laid_cells
        if not any(set(cells) <= set(draft.board.run(cells[0], axis)) for axis in Axis):
            raise IllegalMove(Reason.GAP, cells)
        if not any(draft.position.board.touches(cell) for cell in cells):
            raise IllegalMove(Reason.NOT_TOUCHING, cells)

    def score(self, draft: "Draft") -> Score:
        board = draft.board
        extended = dict.fromkeys(line for cell in draft.laid_cells for line in board.lines(cell))
        lines = tuple(LineScore.of(board, line) for line in extended)
        doublings = [Doubling.CHAIN for line in lines if line.is_chain]
        if len(draft.laid) == HAND_SIZE:
            doublings.append(Doubling.FOUR_CARDS)
        if not draft.hand and not draft.position.pile:
            doublings.append(Doubling.LAST_CARD)
        return Score(lines, tuple(doublings))
