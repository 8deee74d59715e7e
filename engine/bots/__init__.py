"""The computer players. A bot is any function from a seat's view to its move."""

from collections.abc import Callable
from typing import TypeAlias

from engine.bots.chance import Dice
from engine.draft import Draft
from engine.errors import IllegalMove
from engine.moves import Move
from engine.view import View

Bot: TypeAlias = Callable[[View], Move]

LEVELS = ("easy", "medium", "hard", "expert")


def bot_for(level: str) -> Bot:
    """The bot of this level. Raises `ValueError` unless it is one of `LEVELS`."""
    if level not in LEVELS:
        raise ValueError(f"level must be one of {LEVELS}, not {level!r}")
    return _first_fit


def _first_fit(view: View) -> Move:
    dice = Dice.of(view)
    draft = view.position.draft()
    while len(draft.laid) < 2 and (longer := _one_more(draft, dice)):
        draft = longer
    return draft.move if draft.laid else Move(traded=view.hand[: view.pile])


def _one_more(draft: Draft, dice: Dice) -> Draft | None:
    for cell in dice.shuffled(draft.board.frontier):
        for card in draft.hand:
            for option in draft.options_at(card, cell):
                try:
                    return option.finish()
                except IllegalMove:
                    break
    return None


__all__ = ["LEVELS", "Bot", "bot_for"]
