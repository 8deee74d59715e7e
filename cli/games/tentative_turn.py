"""The turn that a player is putting together, on their turn or while they wait for it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache, reduce
from typing import NamedTuple

from engine import JOKER, Card, Cell, Draft, Face, IllegalMove, Joker, Move, Position, Reason, Step
from engine.cells import reading_order
from engine.lines import fitting
from engine.masks import faces_in
from engine.rules import RULES_BY_NAME
from iota_net.protocol.guides import Guide


class LitCell(NamedTuple):
    """What the guide shows of a cell where a card fits."""

    points: int | None
    is_swap: bool


class TentativeTurn:
    """Always a turn that is legal, or that the cards in the hand can still make legal.

    Under `classic` the far card of a line may go down first, and only then do the two differ.
    Methods that raise `IllegalMove` leave the turn as it was.
    """

    def __init__(self, position: Position, guide: Guide = Guide.CELLS) -> None:
        self._draft, self.guide = position.draft(), guide
        self.on_steps: Callable[[Move], None] = lambda move: None
        """Called whenever a card has been laid or returned."""

    @property
    def draft(self) -> Draft:
        return self._draft

    @draft.setter
    def draft(self, draft: Draft) -> None:
        before, self._draft = self._draft, draft
        if draft.steps != before.steps:
            self.on_steps(draft.move)

    @property
    def is_joined_up(self) -> bool:
        """Whether it could be played as it stands."""
        return _is_legal(self.draft)

    @property
    def slots(self) -> list[Card | None]:
        """The hand, with a gap for each card laid, so that the others keep their keys."""
        slots: list[Card | None] = list(self.draft.position.hand)
        for step in self.draft.steps:
            slots[slots.index(step.card.held)] = None if step in self.draft.laid else JOKER
        return slots

    def add(self, step: Step) -> None:
        self.draft = _checked(self.draft.add(step))

    def set_steps(self, steps: Iterable[Step]) -> None:
        self.draft = _checked(reduce(Draft.add, steps, self.draft.position.draft()))

    def keep(self, steps: Iterable[Step]) -> None:
        """Returns all other cards to the hand, and any of these that cannot stand without them."""
        draft, left = self.draft.position.draft(), list(steps)
        while longer := next(filter(None, (_with(draft, step) for step in left)), None):
            draft = longer
            left.remove(draft.steps[-1])
        self.draft = draft

    def move_to(self, position: Position) -> None:
        """Carries the steps over. If they are no longer legal, the turn is empty when it raises."""
        try:
            self.draft = carried_over(self.draft, position)
        except IllegalMove:
            self.draft = position.draft()
            raise

    def faces_for_joker(self, cell: Cell) -> list[Face]:
        """The highest first. Empty under rules that declare none."""
        return _faces(self.draft, cell)

    def fits(self, card: Card) -> dict[Cell, int | None]:
        """Where the card can go next and the points it would add. None for a swap."""
        return _fits(self.draft, card)

    @property
    def lights_cells(self) -> bool:
        return self.guide is not Guide.NONE

    @property
    def shows_points(self) -> bool:
        return self.guide is Guide.POINTS

    def lit_cells(self, card: Card) -> dict[Cell, LitCell]:
        """As much of `fits` as the guide shows. The best is first only if its points are shown."""
        fits = self.fits(card) if self.lights_cells else {}
        if self.shows_points:
            cells = sorted(fits, key=lambda cell: -(fits[cell] or 0))
            return {cell: LitCell(fits[cell], fits[cell] is None) for cell in cells}
        return {cell: LitCell(None, fits[cell] is None) for cell in sorted(fits, key=reading_order)}


def carried_over(draft: Draft, position: Position) -> Draft:
    """The same steps on another board, where none may turn into a swap. Raises `IllegalMove`."""
    for card, cell in draft.laid:
        if cell in position.board:
            raise IllegalMove(Reason.OCCUPIED, (cell,), card)
    return _checked(reduce(Draft.add, draft.steps, position.draft()))


def _with(draft: Draft, step: Step) -> Draft | None:
    with suppress(IllegalMove):
        return _checked(draft.add(step))
    return None


def _checked(draft: Draft) -> Draft:
    """Raises `IllegalMove`, with what is wrong now, if no further cards would put it right."""
    return draft if _can_become_legal(draft) else draft.finish()


def _is_legal(draft: Draft) -> bool:
    with suppress(IllegalMove):
        return bool(draft.finish())
    return False


def _can_become_legal(draft: Draft) -> bool:
    beside = {cell for laid in draft.laid_cells for cell in laid.neighbours} - set(draft.board)
    longer = (
        e for cell in beside for card in set(draft.hand) for e in draft.options_at(card, cell)
    )
    return _is_legal(draft) or any(map(_can_become_legal, longer))


def _faces(draft: Draft, cell: Cell) -> list[Face]:
    if cell in draft.board or not RULES_BY_NAME[draft.position.rules].declares_jokers:
        return []
    return sorted(faces_in(fitting(draft.board, cell)), key=lambda face: -face.number)


@lru_cache(maxsize=16)
def _fits(draft: Draft, card: Card) -> dict[Cell, int | None]:
    found: dict[Cell, int | None] = {}
    so_far, is_joined_up = draft.score.points, _is_legal(draft)
    for cell in (*draft.board.frontier, *draft.board.jokers):
        form = Joker(next(iter(_faces(draft, cell)), None)) if card == JOKER else card
        with suppress(IllegalMove):
            longer = draft.add(Step(form, cell))
            longer = longer.finish() if is_joined_up else _checked(longer)
            found[cell] = None if cell in draft.board else longer.score.points - so_far
    return found
