"""A position, and a turn built on it one step at a time. Every move is judged here."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from engine.board import Board
from engine.cards import JOKER, Card, Joker
from engine.cells import Cell
from engine.errors import IllegalMove, Reason
from engine.lines import check_lines, fitting
from engine.masks import faces_in
from engine.moves import Move, Step
from engine.notation import parse_hand
from engine.position_check import check_position
from engine.rules import RULE_SETS, RULES_BY_NAME
from engine.rules.interface import Rules, check_declaration
from engine.score import Score


@dataclass(frozen=True)
class Position:
    """All that decides whether a move is legal and what it scores."""

    rules: str
    board: Board
    hand: tuple[Card, ...]
    pile: int
    """How many cards are left to draw."""

    @staticmethod
    def parse(board: str, hand: str, *, pile: int = 40, rules: str = RULE_SETS[0]) -> "Position":
        """Raises `NotationError` or `ImpossiblePosition`."""
        position = Position(rules, Board.parse(board), parse_hand(hand), pile)
        check_position(rules, position.board, position.hand, pile)
        return position

    def draft(self) -> "Draft":
        """A turn with no step yet."""
        return Draft(self, self.board, self.hand)

    def judge(self, move: Move) -> "Draft":
        """The finished turn, with its `score`, `board` and `hand`. Raises `IllegalMove`."""
        draft = self.draft()
        for step in move.steps:
            draft = draft.add(step)
        return draft.finish(passes=move.passes, traded=move.traded)


@dataclass(frozen=True)
class Draft:
    """The board and the hand after `steps`. Get one from `Position.draft` or `Position.judge`."""

    position: Position
    board: Board
    hand: tuple[Card, ...]
    steps: tuple[Step, ...] = ()
    laid: tuple[Step, ...] = ()
    """The steps that are not swaps."""

    @property
    def laid_cells(self) -> tuple[Cell, ...]:
        return tuple(step.cell for step in self.laid)

    @cached_property
    def score(self) -> Score:
        before = self.position
        return self._rules.score(before.board, self, before.pile) if self.laid else Score()

    def add(self, step: Step) -> "Draft":
        """The draft one step on. Raises `IllegalMove`."""
        card, cell = step
        hand = _without(self.hand, card.held)
        is_swap = cell in self.board
        if is_swap:
            if not isinstance(self.board[cell], Joker) or isinstance(card, Joker):
                raise IllegalMove(Reason.OCCUPIED, (cell,), card)
            self._rules.check_swap(self, step)
        else:
            check_declaration(self._rules, step)
            self._rules.check_lay(self, step)
        board = self.board.with_card(cell, card)
        check_lines(board, cell)
        steps = (*self.steps, step)
        if is_swap:
            return Draft(self.position, board, (*hand, JOKER), steps, self.laid)
        return Draft(self.position, board, hand, steps, (*self.laid, step))

    def finish(self, *, passes: bool = False, traded: tuple[Card, ...] = ()) -> "Draft":
        """The draft with the traded cards gone, if the turn may end so. Raises `IllegalMove`."""
        if self.laid:
            if passes or traded:
                raise IllegalMove(Reason.PASS_AFTER_LAYING, self.laid_cells)
            self._rules.check_finished(self.position.board, self)
        hand = self.hand
        for card in traded:
            hand = _without(hand, card)
        if len(traded) > self.position.pile:
            raise IllegalMove(Reason.PILE_TOO_SMALL)
        return replace(self, hand=hand) if traded else self

    @property
    def move(self) -> Move:
        """The steps so far as a move that trades nothing."""
        return Move(self.steps, passes=not self.laid)

    def options(self, card: Card) -> Iterator["Draft"]:
        """Every way to add a held card beside the others or as a swap, each face of a joker too."""
        for cell in (*self.board.frontier, *self.board.jokers):
            yield from self.options_at(card, cell)

    def options_at(self, card: Card, cell: Cell) -> Iterator["Draft"]:
        forms: list[Card] = [card]
        if card == JOKER and self._rules.declares_jokers:
            forms = [Joker(face) for face in faces_in(fitting(self.board, cell))]
        for form in forms:
            try:
                yield self.add(Step(form, cell))
            except IllegalMove:
                continue

    @property
    def _rules(self) -> Rules:
        return RULES_BY_NAME[self.position.rules]


def _without(hand: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    if card not in hand:
        raise IllegalMove(Reason.NOT_IN_HAND, card=card)
    place = hand.index(card)
    return hand[:place] + hand[place + 1 :]
