"""The exact search for the highest-scoring turns."""

from engine.draft import Draft, Position
from engine.search.finder import Finder


def best_turns(position: Position, count: int = 1) -> list[Draft]:
    """The `count` highest-scoring turns, the best first. Empty if no card can be laid.

    Turns that lay the same cards on the same cells count as one, in its best arrangement.
    """
    if count < 1:
        raise ValueError(f"count must be at least 1, not {count}")
    found = Finder(position.rules, position.board).best(position.hand, position.pile, count)
    return [position.judge(turn.move) for turn in found]


__all__ = ["best_turns"]
