"""One position to make a turn in, with a task beside it. Lessons and puzzles are such."""

from dataclasses import replace

from cli.seat.turn import TurnBuilder
from cli.seat.view import ExerciseView
from engine import Card, Game, Move, Position, Setup


class Exercise:
    """A run of them. A front end draws `view` and `turn`, and reports offers to `do`."""

    may_pass = True

    def __init__(self, position: Position) -> None:
        self.is_finished = False
        self.set(position)

    @property
    def view(self) -> ExerciseView:
        raise NotImplementedError

    def do(self, offer: str, words: str = "") -> None:
        raise NotImplementedError

    def judge(self, move: Move) -> None:
        """What playing a legal move does."""
        raise NotImplementedError

    def set(self, position: Position) -> None:
        start = Game.start(Setup(seed="", rules=position.rules)).view(0)
        game = replace(start, board=position.board, hand=position.hand, pile=position.pile)
        self.position, self.turn = position, TurnBuilder(game, self.judge)

    def try_again(self, why: str) -> None:
        self.turn.start_over(self.turn.game)
        self.turn.say(why, "tip")

    def leave_on_the_board(self, move: Move, drawn: tuple[Card, ...] = ()) -> None:
        done = self.position.judge(move)
        self.turn.start_over(replace(self.turn.game, board=done.board, hand=done.hand + drawn))
        self.turn.fresh, self.turn.can_play = tuple(step.cell for step in move.steps), False
