"""The tutorial: one lesson after another, built and judged like a real turn."""

from cli.i18n import _
from cli.seat.exercise import Exercise
from cli.seat.lessons import lessons
from cli.seat.view import ExerciseView, Offer
from cli.words import turns
from cli.words.text import Text
from engine import Move, Position
from engine.notation import parse_hand

_PILE = parse_hand("Rc3 Rs3")
"""What a trade draws."""


class Tutorial(Exercise):
    def __init__(self, rules: str) -> None:
        self._rules, self._course, self._number, self._is_done = rules, lessons(rules), 0, False
        super().__init__(self._position())

    @property
    def view(self) -> ExerciseView:
        lesson, count = self._course[self._number], len(self._course)
        heading = (Text(_(lesson.heading), "title"), Text(""))
        text: tuple[Text, ...] = (Text(_(lesson.task)),)
        offers: tuple[Offer, ...] = (Offer("skip", _("skip")), Offer("hint", _("answer")))
        if self._is_done:
            text = (Text(_("Well done!"), "good"), Text(_(lesson.praise)))
            offers = (
                Offer("next", _("finish") if lesson is self._course[-1] else _("next lesson")),
            )
        return ExerciseView(
            banner=_("Lesson {n} of {lessons}").format(n=self._number + 1, lessons=count),
            text=(*heading, *text),
            spare=heading,
            teaches_controls=self._number == 0 and not self._is_done,
            offers=offers,
        )

    def do(self, offer: str, words: str = "") -> None:
        if offer == "hint":
            steps = Move.parse(self._course[self._number].answer).steps
            how = _("This is the answer.") if steps else _("Pass, and choose a card to trade.")
            self.turn.lay_out(steps, how)
        elif self._number + 1 == len(self._course):
            self.is_finished = True
        else:
            self._number, self._is_done = self._number + 1, False
            self.set(self._position())

    def judge(self, move: Move) -> None:
        done = self.position.judge(move)
        if self._course[self._number].is_done(done):
            self.leave_on_the_board(move, _PILE[: len(move.traded)])
            self.turn.say(turns.score_sum(done.score) if done.laid else "", "good")
            self._is_done = True
        else:
            again = _("That is legal, for {points}, but it is not the task. Try again.")
            self.try_again(again.format(points=turns.points(done.score.points)))

    def _position(self) -> Position:
        lesson = self._course[self._number]
        return Position.parse(lesson.board, lesson.hand, pile=lesson.pile, rules=self._rules)
