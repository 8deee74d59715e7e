"""The turn that a player is putting together, on their turn or while they wait for it."""

from collections.abc import Iterable
from functools import lru_cache

from engine import JOKER, Card, Cell, Draft, Face, IllegalMove, Joker, Position, Step
from engine.lines import fitting
from engine.masks import faces_in
from engine.rules import RULES_BY_NAME


class TentativeTurn:
    """Always a legal turn as it stands. Methods that raise `IllegalMove` leave it as it was."""

    def __init__(self, position: Position) -> None:
        self.draft = position.draft()

    @property
    def slots(self) -> list[Card | None]:
        """The hand, with a gap for each card laid, so that the others keep their keys."""
        slots: list[Card | None] = list(self.draft.position.hand)
        for step in self.draft.steps:
            slots[slots.index(step.card.held)] = None if step in self.draft.laid else JOKER
        return slots

    def add(self, step: Step) -> None:
        self.draft = self.draft.add(step).finish()

    def set_steps(self, steps: Iterable[Step]) -> None:
        draft = self.draft.position.draft()
        for step in steps:
            draft = draft.add(step)
        self.draft = draft.finish()

    def keep(self, steps: Iterable[Step]) -> None:
        """Takes back all but these steps, and then any that cannot stand without the others."""
        steps = list(steps)
        while True:
            try:
                return self.set_steps(steps)
            except IllegalMove:
                steps.pop()

    def move_to(self, position: Position) -> None:
        """Carries the steps over. If they are no longer legal, the turn is empty when it raises."""
        steps, self.draft = self.draft.steps, position.draft()
        self.set_steps(steps)

    def faces_for_joker(self, cell: Cell) -> list[Face]:
        """The highest first. Empty under rules that declare none."""
        return _faces(self.draft, cell)

    def fits(self, card: Card) -> dict[Cell, int | None]:
        """Where the card can go next and the points it would add. None for a swap."""
        return _fits(self.draft, card)


def _faces(draft: Draft, cell: Cell) -> list[Face]:
    if cell in draft.board or not RULES_BY_NAME[draft.position.rules].declares_jokers:
        return []
    return sorted(faces_in(fitting(draft.board, cell)), key=lambda face: -face.number)


@lru_cache(maxsize=16)
def _fits(draft: Draft, card: Card) -> dict[Cell, int | None]:
    found: dict[Cell, int | None] = {}
    so_far = draft.score.points
    for cell in (*draft.board.frontier, *draft.board.jokers):
        form = Joker(next(iter(_faces(draft, cell)), None)) if card == JOKER else card
        try:
            longer = draft.add(Step(form, cell)).finish()
        except IllegalMove:
            continue
        found[cell] = None if cell in draft.board else longer.score.points - so_far
    return found
