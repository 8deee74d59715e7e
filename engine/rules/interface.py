"""The questions on which rule sets differ. What they share is in `draft` and `lines`."""

from typing import TYPE_CHECKING, Protocol

from engine.moves import Step
from engine.score import Score

if TYPE_CHECKING:
    from engine.draft import Draft


class Rules(Protocol):
    """Each `check_` raises `IllegalMove` or returns nothing. `draft` is the turn so far."""

    declares_jokers: bool

    def check_lay(self, draft: "Draft", step: Step) -> None:
        """Whether a card may go on this empty cell, its lines aside."""

    def check_swap(self, draft: "Draft", step: Step) -> None:
        """Whether a face may replace the joker on this cell, its lines aside."""

    def check_finished(self, draft: "Draft") -> None:
        """Whether a turn that has laid cards may end here."""

    def score(self, draft: "Draft") -> Score: ...
