"""With the pile empty, `expert` plays the game out, for every deal of the unseen cards it can.

With two players and a full deck the unseen cards are the rival's hand, so there is one deal, and
the work goes into trying more turns at each step instead.
"""

from engine.bots.dice import Dice
from engine.cards import Card
from engine.deal import Setup
from engine.game import Game
from engine.moves import Move
from engine.search.finder import Finder
from engine.view import View

_FIRST_TURNS = 10
_WIDEST = 6
_MOST_DEALS = 24
_WORK_OF_A_MOVE = 200


class _OutOfWork(Exception):
    pass


def endgame_move(view: View, budget: int) -> Move:
    finder = Finder(view.rules, view.board)
    turns = finder.best(view.hand, 0, _FIRST_TURNS) + finder.best(view.hand, 0, 2, _holding_back)
    moves = list(dict.fromkeys([*(turn.move for turn in turns), Move()]))
    is_known = len(view.unseen) == sum(view.hand_sizes) - len(view.hand) and view.players == 2
    dice, playout = Dice.of(view), _Playout(budget)
    margins = [0] * len(moves)
    try:
        for attempt in range(1, 1 + (_WIDEST if is_known else _MOST_DEALS)):
            game = _imagined(view, dice)
            ends = [playout.scores(game.play(move), attempt if is_known else 1) for move in moves]
            earlier = [0] * len(moves) if is_known else margins
            margins = [m + _margin(end, view.to_move) for m, end in zip(earlier, ends, strict=True)]
    except _OutOfWork:
        pass
    return moves[margins.index(max(margins))]


def _holding_back(kept: tuple[Card, ...]) -> int:
    """Brings short turns onto the list: going out is not always best."""
    return 1000 * len(kept)


def _imagined(view: View, dice: Dice) -> Game:
    deck = dice.shuffled(view.unseen)
    hands = tuple(
        view.hand if seat == view.seat else tuple(deck.pop() for _ in range(size))
        for seat, size in enumerate(view.hand_sizes)
    )
    setup = Setup(seed="", players=view.players, rules=view.rules)
    return Game(setup, view.board, hands, (), view.scores, view.turns)


def _margin(scores: tuple[int, ...], seat: int) -> int:
    return scores[seat] - max(scores[:seat] + scores[seat + 1 :])


class _Playout:
    def __init__(self, budget: int) -> None:
        self._left = budget

    def scores(self, game: Game, width: int) -> tuple[int, ...]:
        """The final totals, if each player picks the best of their `width` top-scoring turns."""
        if game.is_over:
            return game.scores
        if self._left < 0:
            raise _OutOfWork
        finder = Finder(game.setup.rules, game.board)
        moves = [turn.move for turn in finder.best(game.hands[game.to_move], 0, width)] or [Move()]
        self._left -= finder.work + _WORK_OF_A_MOVE * (1 + len(moves))
        ends = (self.scores(game.play(move), width) for move in moves)
        return max(ends, key=lambda scores: _margin(scores, game.to_move))
