"""The search for one board, ready for any number of hands."""

from engine.board import Board
from engine.cards import Card
from engine.search.classic import ClassicSearch
from engine.search.hand import Worth
from engine.search.top_turns import FoundTurn, TopTurns
from engine.search.yotta import YottaSearch

_SEARCHES: dict[str, type[YottaSearch | ClassicSearch]] = {
    "yotta": YottaSearch,
    "classic": ClassicSearch,
}


class Finder:
    def __init__(self, rules: str, board: Board) -> None:
        self._search = _SEARCHES[rules](board)
        self.work = 0
        """The effort so far, in units of a microsecond or two that no clock affects."""

    def best(
        self, hand: tuple[Card, ...], pile: int, count: int = 1, worth: Worth | None = None
    ) -> list[FoundTurn]:
        """The `count` turns that have the most points and `worth` together, the best first."""
        top = TopTurns(count)
        self._search.run(hand, pile, worth, top)
        self.work += top.work
        return top.turns
