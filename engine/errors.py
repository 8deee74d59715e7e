"""Why the engine said no: stable codes and the facts behind them, never a sentence for players."""

from enum import StrEnum

from engine.cards import Card, Property
from engine.cells import Cell


class Reason(StrEnum):
    NOT_IN_HAND = "not-in-hand"
    OCCUPIED = "occupied"
    NOT_TOUCHING = "not-touching"
    TOO_LONG = "too-long"
    MISMATCH = "mismatch"
    NOT_ONE_LINE = "not-one-line"
    GAP = "gap"
    JOKER_UNDECLARED = "joker-undeclared"
    JOKER_DECLARED = "joker-declared"
    JOKER_CONFLICT = "joker-conflict"
    WRONG_SWAP = "wrong-swap"
    LATE_SWAP = "late-swap"
    PASS_AFTER_LAYING = "pass-after-laying"
    PILE_TOO_SMALL = "pile-too-small"
    GAME_OVER = "game-over"
    NO_PASSING = "no-passing"


class IllegalMove(ValueError):
    """A move breaks a rule. `cells`, `card` and `property` say where, as far as they apply."""

    def __init__(
        self,
        reason: Reason,
        cells: tuple[Cell, ...] = (),
        card: Card | None = None,
        property: Property | None = None,
        line: tuple[Card, ...] = (),
    ) -> None:
        super().__init__(reason, cells, card, property, line)
        self.reason = reason
        self.cells = cells
        self.card = card
        self.property = property
        self.line = line
        """The cards that would lie on `cells`, when a whole line is at fault."""

    def __str__(self) -> str:
        compared = None if self.property is None else self.property.name.lower()
        facts = (self.reason, self.card, compared, *self.cells)
        return " ".join(str(fact) for fact in facts if fact is not None)


class Misread(StrEnum):
    EMPTY = "empty"
    NOT_A_CARD = "not-a-card"
    NOT_A_CELL = "not-a-cell"
    NO_CELL = "no-cell"
    CELL_TWICE = "cell-twice"


class NotationError(ValueError):
    """Text is not in the notation. `word` is the part at fault, as it was typed."""

    def __init__(self, reason: Misread, word: str = "") -> None:
        super().__init__(reason, word)
        self.reason = reason
        self.word = word

    def __str__(self) -> str:
        return f"{self.reason} {self.word}".rstrip()


class Flaw(StrEnum):
    UNKNOWN_RULES = "unknown-rules"
    HAND_SIZE = "hand-size"
    NEGATIVE_PILE = "negative-pile"
    TOO_MANY = "too-many"
    BAD_BOARD = "bad-board"


class ImpossiblePosition(ValueError):
    """No game could reach the position. `card` is one too many, or `fault` spoils the board."""

    def __init__(
        self, reason: Flaw, card: Card | None = None, fault: IllegalMove | None = None
    ) -> None:
        super().__init__(reason, card, fault)
        self.reason = reason
        self.card = card
        self.fault = fault

    def __str__(self) -> str:
        return f"{self.reason} {self.card or self.fault or ''}".rstrip()
