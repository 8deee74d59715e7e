"""Duplicate play: one board and one hand for everyone, so that no luck decides.

In each round every player gives an answer, which is a turn that lays at least one card, and scores
it. Then the best possible turn is laid, and the hand is filled from the pile. A hand that fits
nowhere goes under the pile. The game ends when no card is left, or none that is left fits.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from engine.board import Board
from engine.cards import HAND_SIZE, JOKER, Card
from engine.cells import ORIGIN
from engine.deal import Setup, deal
from engine.draft import Draft, Position
from engine.errors import IllegalMove, Reason
from engine.game import Game
from engine.moves import Move
from engine.search import best_turns
from engine.turns import Ending, Turn
from engine.view import View

MIN_DUPLICATE_PLAYERS, MAX_DUPLICATE_PLAYERS = 1, 16
TABLE = -1
"""The seat of the turns that are laid on the board, which score for nobody."""


@dataclass(frozen=True)
class Round:
    """One that has closed."""

    position: Position
    laid: Turn
    answers: tuple[Turn | None, ...]
    """By seat, of those who had one by then."""

    def judge(self, answer: Move) -> Draft:
        """Raises `IllegalMove`."""
        return _judged(self.position, answer)

    def answer_of(self, seat: int) -> Turn | None:
        return self.answers[seat] if seat < len(self.answers) else None

    def points_of(self, seat: int) -> int:
        answer = self.answer_of(seat)
        return answer.points if answer else 0

    @property
    def finders(self) -> tuple[int, ...]:
        """The seats whose answers scored the most that was possible."""
        return tuple(each.seat for each in self.answers if each and each.points == self.laid.points)


@dataclass(frozen=True, kw_only=True)
class DuplicateView(View):
    """Spectators see the hand too, and it is every seat's turn."""

    rounds: tuple[Round, ...]

    def earned(self, seat: int) -> int:
        """The score without any head start."""
        return sum(each.points_of(seat) for each in self.rounds)

    def possible(self, seat: int) -> int:
        """The points of the best turns, in the rounds since that seat was taken."""
        return sum(each.laid.points for each in self.rounds if seat < len(each.answers))

    def share(self, seat: int) -> float | None:
        """Of the points that were possible. None before there were any."""
        return self.earned(seat) / possible if (possible := self.possible(seat)) else None


@dataclass(frozen=True)
class DuplicateGame(Game):
    """Begin with `DuplicateGame.begin`, and go on with `close_round`.

    As a `Game` it has one hand, and its `turns` are those that were laid. There is a score for each
    player, however many the `setup` says.
    """

    rounds: tuple[Round, ...] = field(default=(), repr=False)

    @staticmethod
    def begin(players: int, *, seed: str, rules: str, short: bool = False) -> "DuplicateGame":
        if not MIN_DUPLICATE_PLAYERS <= players <= MAX_DUPLICATE_PLAYERS:
            raise ValueError(f"a duplicate game has up to {MAX_DUPLICATE_PLAYERS} players")
        setup = Setup(seed=seed, rules=rules, short=short)
        dealt = deal(setup, hand_count=1)
        board = Board({ORIGIN: dealt.starter})
        game = DuplicateGame(setup, board, dealt.hands, dealt.pile, scores=(0,) * players)
        return game._with_a_hand_from(dealt.hands[0] + dealt.pile)

    @property
    def position(self) -> Position:
        return Position(self.setup.rules, self.board, self.hands[0], len(self.pile))

    @property
    def best(self) -> Draft:
        """Of the open round."""
        return _best_in(self.position)

    def judge(self, answer: Move) -> Draft:
        """Raises `IllegalMove`."""
        if self.is_over:
            raise IllegalMove(Reason.GAME_OVER)
        return _judged(self.position, answer)

    def to_lay(self, answers: Sequence[Move | None]) -> Move:
        """A best turn: a player's, if anyone has found one."""
        most = self.best.score.points
        found = (each for each in answers if each and self.judge(each).score.points == most)
        return next(found, self.best.move)

    def close_round(self, answers: Sequence[Move | None], laid: Move) -> "DuplicateGame":
        """`answers` are by seat. Raises `IllegalMove`, or `ValueError` if `laid` is not due.

        Where nobody found a best turn, any may be laid. So a game that has been recorded does not
        depend on the order of the search.
        """
        done, due = self.judge(laid), self.to_lay(answers)
        if done.score.points < self.best.score.points or (due in answers and laid not in answers):
            raise ValueError("the turn to lay is a best one, and a player's if there is any")
        seated = zip(answers, range(len(self.scores)), strict=True)
        turns = tuple(_as_turn(seat, self.judge(move)) if move else None for move, seat in seated)
        closed = Round(self.position, _as_turn(TABLE, done), turns)
        game = replace(
            self,
            board=done.board,
            scores=tuple(score + closed.points_of(seat) for seat, score in enumerate(self.scores)),
            turns=(*self.turns, closed.laid),
            rounds=(*self.rounds, closed),
        )
        return game._with_a_hand_from(done.hand + self.pile)

    def with_latecomer(self) -> "DuplicateGame":
        return replace(self, scores=(*self.scores, 0))

    def with_answer(self, number: int, seat: int, answer: Move) -> "DuplicateGame":
        """In the closed round of that number, from 0, in place of any. Raises `IllegalMove`."""
        closed, rounds, scores = self.rounds[number], list(self.rounds), list(self.scores)
        turn = _as_turn(seat, closed.judge(answer))
        answers = (*closed.answers[:seat], turn, *closed.answers[seat + 1 :])
        rounds[number] = replace(closed, answers=answers)
        scores[seat] += turn.points - closed.points_of(seat)
        return replace(self, rounds=tuple(rounds), scores=tuple(scores))

    def play(self, move: Move) -> Game:
        raise TypeError("a duplicate game goes on by close_round")

    @property
    def to_move(self) -> int:
        """The place of the one hand."""
        return 0

    @cached_property
    def ending(self) -> Ending | None:
        if not self.hands[0]:
            return Ending.WENT_OUT
        draft = self.position.draft()
        return None if any(_fits(draft, card) for card in draft.hand) else Ending.STALLED

    def view(self, seat: int | None) -> DuplicateView:
        return DuplicateView(
            rules=self.setup.rules,
            short=self.setup.short,
            seat=seat,
            board=self.board,
            hand=self.hands[0],
            hand_sizes=(len(self.hands[0]),) * len(self.scores),
            pile=len(self.pile),
            turns=self.turns,
            scores=self.scores,
            to_move=TABLE if seat is None else seat,
            ending=self.ending,
            winners=self.winners,
            rounds=self.rounds,
        )

    def _with_a_hand_from(self, cards: tuple[Card, ...]) -> "DuplicateGame":
        """The first that fits, once any before it have gone under the pile. Every card is tried."""
        game = replace(self, hands=((),), pile=())
        for _hand in range(0, len(cards), HAND_SIZE):
            game = replace(self, hands=(cards[:HAND_SIZE],), pile=cards[HAND_SIZE:])
            if not game.is_over:
                break
            cards = game.pile + game.hands[0]
        return game


def _fits(draft: Draft, card: Card) -> bool:
    """Whether it can be laid, or can win a joker that can."""
    return any(each.laid or _fits(each, JOKER) for each in draft.options(card))


def _as_turn(seat: int, done: Draft) -> Turn:
    return Turn(seat, done.move, done.score, done.laid, traded=0)


# A computer that serves a room checks the same round once for each guest, so these are remembered.


@lru_cache(maxsize=4 * MAX_DUPLICATE_PLAYERS)
def _judged(position: Position, answer: Move) -> Draft:
    if not (done := position.judge(answer)).laid:
        raise IllegalMove(Reason.NO_PASSING)
    return done


@lru_cache(maxsize=16)
def _best_in(position: Position) -> Draft:
    return best_turns(position)[0]
