"""The computer players. A bot is any function from a seat's view to its move.

Ours use no clock and no floating point, so a view gives the same move on every machine.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from engine.bots.expert import expert
from engine.bots.levels import canonical
from engine.bots.numbered_levels import inattentive
from engine.bots.simple import easy, hard, medium
from engine.moves import Move
from engine.view import View

Bot: TypeAlias = Callable[[View], Move]

_BOTS: dict[str, Bot] = {"easy": easy, "medium": medium, "hard": hard, "expert": expert}
LEVELS = tuple(_BOTS)


def bot_for(level: str) -> Bot:
    """The bot of one of `LEVELS`, or of a level from "1" to "12". Raises `ValueError`."""
    if (name := canonical(level)) is None:
        raise ValueError(f"level must be 1 to 12 or one of {LEVELS}, not {level!r}")
    return _BOTS[name] if name in _BOTS else partial(inattentive, int(name))


__all__ = ["LEVELS", "Bot", "bot_for"]
