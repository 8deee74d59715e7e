"""What a player does in one turn."""

from dataclasses import dataclass
from typing import NamedTuple

from engine import notation
from engine.cards import Card
from engine.cells import Cell
from engine.errors import Misread, NotationError


class Step(NamedTuple):
    """A card put on a cell. On a joker's cell it is a swap."""

    card: Card
    cell: Cell

    def __repr__(self) -> str:
        return f"{self.card}@{self.cell}"


@dataclass(frozen=True, repr=False)
class Move:
    """Steps in order, then perhaps a pass. Swaps alone are a pass even when it is not said."""

    steps: tuple[Step, ...] = ()
    passes: bool = False
    traded: tuple[Card, ...] = ()

    def __post_init__(self) -> None:
        if self.traded or not self.steps:
            object.__setattr__(self, "passes", True)

    @staticmethod
    def parse(text: str) -> "Move":
        """Reads `Bs3@2,-1 J=Gt1@3,-1` or `pass Rc1`. Raises `NotationError`."""
        words = list(notation.split_words(text))
        if not words:
            raise NotationError(Misread.EMPTY)
        end = next((i for i, word in enumerate(words) if notation.is_pass(word)), len(words))
        return Move(
            steps=tuple(Step(*notation.parse_step(word)) for word in words[:end]),
            passes=end < len(words),
            traded=tuple(notation.parse_held(word) for word in words[end + 1 :]),
        )

    def __repr__(self) -> str:
        passing = (notation.PASS, *self.traded) if self.passes else ()
        return " ".join(str(word) for word in (*self.steps, *passing))
