"""Whether a game could reach a position that someone has written down."""

from collections import Counter

from engine.board import Board
from engine.cards import HAND_SIZE, JOKER, JOKERS, Card
from engine.errors import Flaw, IllegalMove, ImpossiblePosition
from engine.lines import check_lines
from engine.moves import Step
from engine.rules import RULE_SETS, RULES_BY_NAME
from engine.rules.interface import check_declaration


def check_position(rules: str, board: Board, hand: tuple[Card, ...], pile: int) -> None:
    if rules not in RULE_SETS:
        raise ImpossiblePosition(Flaw.UNKNOWN_RULES)
    if not 1 <= len(hand) <= HAND_SIZE:
        raise ImpossiblePosition(Flaw.HAND_SIZE)
    if pile < 0:
        raise ImpossiblePosition(Flaw.NEGATIVE_PILE)
    for card, count in Counter(each.held for each in (*board.values(), *hand)).items():
        if count > (JOKERS if card == JOKER else 1):
            raise ImpossiblePosition(Flaw.TOO_MANY, card)
    try:
        for cell in board.jokers:
            check_declaration(RULES_BY_NAME[rules], Step(board[cell], cell))
        for cell in board:
            check_lines(board, cell)
    except IllegalMove as fault:
        raise ImpossiblePosition(Flaw.BAD_BOARD, fault=fault) from fault
