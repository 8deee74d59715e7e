"""How much a player is shown when they pick up a card, and how much a table allows.

Each person chooses their own guide. Their program holds it to the table's limit, and marks each of
their turns with the most help that it gave them since their turn before.
"""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from iota_net.limits import MAX_LIFTED, MAX_NAME
from iota_net.text import is_same_name, require_clean


class Guide(StrEnum):
    """The most help first."""

    POINTS = "points"
    CELLS = "cells"
    NONE = "none"

    @property
    def help(self) -> int:
        return -list(Guide).index(self)

    def is_within(self, limit: "Guide") -> bool:
        return self.help <= limit.help

    def at_most(self, limit: "Guide") -> "Guide":
        return self if self.is_within(limit) else limit


def most_help(*guides: Guide | None) -> Guide | None:
    return max(filter(None, guides), key=lambda guide: guide.help, default=None)


class GuideLimit(Struct, frozen=True):
    """It belongs to the table, and can be changed at any time."""

    most: Guide = Guide.POINTS
    lifted: Annotated[tuple[str, ...], Meta(max_length=MAX_LIFTED)] = ()
    """The names of those to whom it does not apply."""

    def __post_init__(self) -> None:
        for name in self.lifted:
            require_clean(name, MAX_NAME)

    def is_lifted_for(self, name: str) -> bool:
        return any(is_same_name(name, each) for each in self.lifted)

    def most_for(self, name: str) -> Guide:
        return Guide.POINTS if self.is_lifted_for(name) else self.most

    def with_lifted(self, name: str, *, is_lifted: bool) -> "GuideLimit":
        others = [each for each in self.lifted if not is_same_name(name, each)]
        return replace(self, lifted=(*others, *[name] * is_lifted)[-MAX_LIFTED:])


class Guidance(Struct, frozen=True):
    """What one program knows of guides. It is saved with the game."""

    limit: GuideLimit = GuideLimit()
    chosen: Guide | None = None
    """By our player. None until they have sat down."""
    at_keyboard: dict[str, Guide] = {}
    """By name, for those at a shared keyboard who have chosen their own."""
    used: Guide | None = None
    """The most help that our next turn has had so far."""

    def in_force(self, name: str) -> Guide | None:
        """For a player of ours."""
        chosen = self.at_keyboard.get(name, self.chosen)
        return chosen and chosen.at_most(self.limit.most_for(name))
