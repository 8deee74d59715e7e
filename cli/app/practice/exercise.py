"""One position to make a turn in, with a task beside it. Lessons and puzzles are such."""

from dataclasses import dataclass, replace

from cli.app.front_end import Activity, FrontEnd
from cli.app.moments import in_order
from cli.app.offers import Offer
from cli.app.turn import TurnBuilder
from cli.people.misses import chains_of
from cli.words.text import Text
from engine import Card, Game, Move, Position, Setup
from iota_net.protocol.guides import Guide

HINT_WORDS, ANSWER_WORDS = "hint подсказка", "answer ответ сдаюсь resign сдаться"
NEXT_WORDS = "next следующая дальше skip пропустить"


@dataclass(frozen=True, kw_only=True)
class ExerciseView:
    banner: str
    text: tuple[Text, ...]
    spare: tuple[Text, ...] = ()
    """The paragraphs of `text` that a small screen may leave out."""
    teaches_controls: bool = False
    """The front end should add how a card is picked up and laid, and the turn ended."""
    is_done: bool
    offers: tuple[Offer, ...]
    typed_offers: tuple[Offer, ...] = ()
    """Short cuts that only words can take."""
    usage: str
    """What can be typed."""
    lines_to_share: tuple[str, ...] = ()


class Exercise(Activity[None]):
    """A run of them. A front end draws `view` and `turn`, which is a new one for each."""

    may_pass = True
    most_guide = Guide.POINTS

    def __init__(self, front_end: FrontEnd, position: Position) -> None:
        super().__init__(front_end)
        self.set(position)

    @property
    def view(self) -> ExerciseView:
        raise NotImplementedError

    @property
    def guide(self) -> Guide:
        return self.profile.guide.at_most(self.most_guide)

    def judge(self, move: Move) -> None:
        """What playing a move does. Raises `IllegalMove`."""
        raise NotImplementedError

    def set(self, position: Position) -> None:
        start = Game.start(Setup(seed="", rules=position.rules)).view(0)
        game = replace(start, board=position.board, hand=position.hand, pile=position.pile)
        self.position, self.turn = position, TurnBuilder(game, self.judge)
        self.turn.use_guide(self.guide)
        self.answer: Move | None = None
        """Once it has been asked for."""

    def show_answer(self, move: Move, remark: str) -> None:
        self.answer = move
        if self.turn.can_play:
            self.turn.lay_out(move.steps, remark)

    def try_again(self, why: str) -> None:
        self.turn.start_over(self.turn.game)
        self.turn.say(why, "tip")

    def leave_on_the_board(self, move: Move, drawn: tuple[Card, ...] = ()) -> None:
        done = self.position.judge(move)
        self.turn.start_over(replace(self.turn.game, board=done.board, hand=done.hand + drawn))
        self.turn.fresh = in_order([step.cell for step in move.steps], self.position.rules)
        self.turn.fresh_chains = chains_of(done.score)
        self.turn.can_play, self.turn.marked = False, None
