"""The computer players. A bot is any function from a seat's view to its move.

Ours use no clock and no floating point, so a view gives the same move on every machine.
"""

from collections.abc import Callable
from typing import TypeAlias

from engine.bots.expert import expert
from engine.bots.simple import easy, hard, medium
from engine.moves import Move
from engine.view import View

Bot: TypeAlias = Callable[[View], Move]

_BOTS: dict[str, Bot] = {"easy": easy, "medium": medium, "hard": hard, "expert": expert}
LEVELS = tuple(_BOTS)


def bot_for(level: str) -> Bot:
    """The bot of this level. Raises `ValueError` unless it is one of `LEVELS`."""
    if level not in LEVELS:
        raise ValueError(f"level must be one of {LEVELS}, not {level!r}")
    return _BOTS[level]


__all__ = ["LEVELS", "Bot", "bot_for"]
