"""A whole game: its setup and its turns, and what follows from them."""

from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256

from engine.board import Board
from engine.cards import HAND_SIZE, Card
from engine.cells import ORIGIN
from engine.deal import Setup, deal
from engine.draft import Position
from engine.errors import IllegalMove, Reason
from engine.moves import Move
from engine.turns import Ending, Turn, passes_left
from engine.view import View


@dataclass(frozen=True)
class Game:
    """Immutable. Begin with `Game.start`, and go on with `play`."""

    setup: Setup = field(repr=False)
    board: Board
    hands: tuple[tuple[Card, ...], ...] = field(repr=False)
    pile: tuple[Card, ...] = field(repr=False)
    scores: tuple[int, ...]
    turns: tuple[Turn, ...] = field(default=(), repr=False)
    resigned: frozenset[int] = field(default=frozenset(), repr=False)
    """These seats still take their turns, but cannot win."""

    @staticmethod
    def start(setup: Setup) -> "Game":
        dealt = deal(setup)
        board = Board({ORIGIN: dealt.starter})
        return Game(setup, board, dealt.hands, dealt.pile, scores=(0,) * setup.players)

    def play(self, move: Move) -> "Game":
        """The game after this move; its last turn holds the score. Raises `IllegalMove`."""
        if self.is_over:
            raise IllegalMove(Reason.GAME_OVER)
        seat = self.to_move
        done = Position(self.setup.rules, self.board, self.hands[seat], len(self.pile)).judge(move)
        turn = Turn(seat, move, done.score, done.laid, len(move.traded))
        drawn = HAND_SIZE - len(done.hand)
        hands, scores = list(self.hands), list(self.scores)
        hands[seat] = done.hand + self.pile[:drawn]
        scores[seat] += turn.points
        pile = self.pile[drawn:] + move.traded
        turns = (*self.turns, turn)
        return Game(self.setup, done.board, tuple(hands), pile, tuple(scores), turns, self.resigned)

    @property
    def to_move(self) -> int:
        return len(self.turns) % self.setup.players

    @cached_property
    def ending(self) -> Ending | None:
        if len(self.resigned) >= self.setup.players - 1:
            return Ending.RESIGNED
        if not all(self.hands):
            return Ending.WENT_OUT
        if passes_left(self.turns, self.setup.players, len(self.pile)) <= 0:
            return Ending.STALLED
        return None

    @property
    def is_over(self) -> bool:
        return self.ending is not None

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the highest total, once the game is over."""
        if not self.is_over:
            return ()
        totals = {seat: n for seat, n in enumerate(self.scores) if seat not in self.resigned}
        return tuple(seat for seat, n in totals.items() if n == max(totals.values()))

    def view(self, seat: int | None) -> View:
        """What `seat` may know, or a spectator for None."""
        return View(
            rules=self.setup.rules,
            short=self.setup.short,
            seat=seat,
            board=self.board,
            hand=() if seat is None else self.hands[seat],
            hand_sizes=tuple(len(hand) for hand in self.hands),
            pile=len(self.pile),
            turns=tuple(turn.seen_by(seat) for turn in self.turns),
            scores=self.scores,
            to_move=self.to_move,
            ending=self.ending,
            winners=self.winners,
        )

    @cached_property
    def digest(self) -> str:
        """SHA-256, in hex, of the state in the notation. Saves hold it, so it must never change.

        The lines are the rules, the number of turns, the board in reading order, each hand, the
        pile and the scores.
        """
        groups = (*self.hands, self.pile, self.scores)
        lines = (self.setup.rules, len(self.turns), self.board, *map(_spaced, groups))
        return sha256("\n".join(map(str, lines)).encode()).hexdigest()


def _spaced(words: tuple[object, ...]) -> str:
    return " ".join(map(repr, words))
