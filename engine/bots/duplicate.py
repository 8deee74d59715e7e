"""The bots in duplicate play, where nothing counts but the points of this turn."""

from dataclasses import replace

from engine.bots import bot_for
from engine.moves import Move
from engine.view import View


def answer_of(level: str, view: View) -> Move:
    """Thinking ahead gains nothing, so `expert` answers as `hard` does."""
    bot = bot_for("hard" if level == "expert" else level)
    # A bot's chance follows from the scores. With the seat instead, two of one level differ.
    return bot(replace(view, scores=(view.to_move,)))
