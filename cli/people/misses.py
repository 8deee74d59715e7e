"""What a turn overlooked, which the best turn did not."""

from enum import StrEnum
from typing import NamedTuple

from engine import Card, Cell, Draft, Score, Step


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
    if len(chains) > len(chains_of(played.score)):
        made = chains_of(played.score)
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
    """A line that the turn made three long, and that the next player holds a card to complete.

    `following` is that player's turn, before any step. The result is the whole chain, or nothing.
    """
    for card in following.hand:
        for draft in following.options(card):
            for chain in chains_of(draft.score):
                if set(chain) & set(played.laid_cells):
                    return chain
    return ()


def _about(kind: MissKind, steps: tuple[Step, ...]) -> Miss:
    return Miss(kind, tuple((step.cell,) for step in steps), steps)


def _swaps(turn: Draft) -> tuple[Step, ...]:
    return tuple(step for step in turn.steps if step not in turn.laid)


def _lines_made(turn: Draft) -> set[frozenset[Card]]:
    """As the cards in each, wherever it lies. If two turns make the same, only order differs."""
    lines = (line for cell in turn.laid_cells for line in turn.board.lines(cell))
    return {frozenset(turn.board[cell] for cell in line) for line in lines}
