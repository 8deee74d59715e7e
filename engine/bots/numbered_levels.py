"""The levels between the four that have names. They err as people do.

Each overlooks some of its cards, now and then every crossing, and the better order. What it does
notice, it plays well. `python -m tests.benchmarks.ladder` measures the steps.
"""

from itertools import permutations
from typing import NamedTuple

from engine.bots.dice import Dice
from engine.bots.simple import fresh_hand
from engine.draft import Draft, Position
from engine.errors import IllegalMove
from engine.moves import Move
from engine.search.finder import Finder
from engine.view import View

_LOOKS_FOR_NO_CROSSING = 10
"""Among so many of the best turns."""


class Attention(NamedTuple):
    cards: int
    """How many it notices on average, in hundredths."""
    choices: int
    """It cannot tell so many of the best turns apart."""
    slips: int
    """The turns in a hundred on which it misses the crossings, and likewise the better order."""


ATTENTION = {
    2: Attention(177, 5, 40),
    3: Attention(191, 5, 35),
    4: Attention(205, 5, 30),
    5: Attention(222, 5, 25),
    6: Attention(243, 5, 20),
    7: Attention(267, 5, 15),
    8: Attention(295, 5, 10),
    10: Attention(358, 3, 5),
}


def inattentive(level: int, view: View) -> Move:
    attention, dice = ATTENTION[level], Dice.of(view)
    noticed = tuple(dice.shuffled(view.hand)[: (attention.cards + dice.below(100)) // 100])
    misses_crossings, misses_order = (dice.below(100) < attention.slips for _ in range(2))
    finder = Finder(view.rules, view.board)
    count = _LOOKS_FOR_NO_CROSSING if misses_crossings else attention.choices
    found = finder.best(noticed, view.pile, count) or finder.best(view.hand, view.pile, count)
    moves = [turn.move for turn in found]
    if misses_crossings:
        moves = [move for move in moves if not crosses(view.position.judge(move))] or moves
    if not moves:
        return fresh_hand(view)
    move = dice.pick(moves[: attention.choices])
    return _as_held(view.position, move) if misses_order else move


def crosses(turn: Draft) -> bool:
    """Whether a card has gone into a row and a column at once."""
    return any(len(turn.board.lines(cell)) == 2 for cell in turn.laid_cells)


def _as_held(position: Position, move: Move) -> Move:
    """The same cards on the same cells, as near to their order in the hand as the rules allow."""
    hand = position.hand
    steps = sorted(move.steps, key=lambda step: (*hand, step.card.held).index(step.card.held))
    for order in permutations(steps):
        try:
            return position.judge(Move(order)).move
        except IllegalMove:
            continue
    return move
