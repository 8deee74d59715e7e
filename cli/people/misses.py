"""What a turn overlooked, which the best turn did not."""

from enum import StrEnum
from typing import NamedTuple

from engine import Card, Cell, Draft, Score, Step
from engine.masks import LONGEST_LINE


class MissKind(StrEnum):
    CHAIN = "chain"
    SECOND_LINE = "second-line"
    ORDER = "order"
    JOKER = "joker"
    CARD_LEFT = "card-left"
    HIGHER_NUMBERS = "higher-numbers"


class Miss(NamedTuple):
    kind: MissKind
    lines: tuple[tuple[Cell, ...], ...]
    """Where it is to be seen on the best turn's board. A line may be one cell."""
    steps: tuple[Step, ...] = ()
    """Those of the best turn that it is about, if it is about some and not others."""


def chains_of(score: Score) -> tuple[tuple[Cell, ...], ...]:
    return tuple(line.cells for line in score.lines if line.is_chain)


def miss_of(best: Draft, played: Draft) -> Miss | None:
    """The first kind that tells the two apart. None if as many points were made."""
    if best.score.points <= played.score.points:
        return None
    kept, chains = list(played.hand), chains_of(best.score)
    made = chains_of(played.score)
    if len(chains) > len(made):
        return Miss(MissKind.CHAIN, tuple(each for each in chains if each not in made))
    if (swaps := _swaps(best)) and not _swaps(played):
        return _about(MissKind.JOKER, swaps)
    if _lines_made(best) == _lines_made(played):
        return _about(MissKind.ORDER, best.laid)
    if len(best.laid) > len(played.laid):
        left = tuple(step for step in best.laid if step.card.held in kept)
        return _about(MissKind.CARD_LEFT, left or best.laid)
    crossings = [step for step in best.laid if len(best.board.lines(step.cell)) > 1]
    if crossings and len(best.score.lines) > len(played.score.lines):
        step = next((each for each in crossings if each not in played.laid), crossings[0])
        return Miss(MissKind.SECOND_LINE, best.board.lines(step.cell), (step,))
    return Miss(MissKind.HIGHER_NUMBERS, (max(best.score.lines, key=lambda e: e.points).cells,))


def chain_left_by(played: Draft, following: Draft) -> tuple[Cell, ...]:
    """A line with a card of this turn, which the next player can make a chain with one of theirs.

    `following` is that player's turn, before any step. The result is the whole chain, or nothing.
    """
    board, laid = following.board, set(played.laid_cells)
    for cell in board.frontier:
        for line in board.lines(cell):
            is_one_short = len(line) == LONGEST_LINE and not laid.isdisjoint(line)
            if is_one_short and any(any(following.options_at(c, cell)) for c in following.hand):
                return line
    return ()


def _about(kind: MissKind, steps: tuple[Step, ...]) -> Miss:
    return Miss(kind, tuple((step.cell,) for step in steps), steps)


def _swaps(turn: Draft) -> tuple[Step, ...]:
    return tuple(step for step in turn.steps if step not in turn.laid)


def _lines_made(turn: Draft) -> set[frozenset[Card]]:
    """As the cards in each, wherever it lies. If two turns make the same, only order differs."""
    lines = (line for cell in turn.laid_cells for line in turn.board.lines(cell))
    return {frozenset(turn.board[cell] for cell in line) for line in lines}
