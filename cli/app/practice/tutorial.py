"""The tutorial: one lesson after another, built and judged like a real turn."""

from cli.app.front_end import FrontEnd
from cli.app.offers import Group, Offer
from cli.app.practice.exercise import ANSWER_WORDS, HINT_WORDS, NEXT_WORDS, Exercise, ExerciseView
from cli.app.practice.lessons import lessons
from cli.i18n import _
from cli.words import turns
from cli.words.text import Text
from engine import Move, Position
from engine.notation import parse_hand
from iota_net.protocol.guides import Guide
from iota_net.storage.small_files import SmallFile

_PILE = parse_hand("Rc3 Rs3")
"""What a trade draws."""


class Tutorial(Exercise):
    def __init__(self, front_end: FrontEnd, rules: str) -> None:
        """It begins with the lesson that the player had reached."""
        self._rules, self._course, self._is_done = rules, lessons(rules), False
        self._reached = SmallFile(front_end.profile.records, "lesson.json", int)
        self._number = self._reached.value if self._reached.value in range(len(self._course)) else 0
        super().__init__(front_end, self._position())

    @property
    def view(self) -> ExerciseView:
        lesson, count = self._course[self._number], len(self._course)
        heading = (Text(_(lesson.heading), "title"), Text(""))
        text: tuple[Text, ...] = (Text(_(lesson.task)),)
        offers = [
            Offer("skip", _("skip"), self._go_on, NEXT_WORDS),
            Offer("hint", _("answer"), self._give_answer, f"{ANSWER_WORDS} {HINT_WORDS}"),
        ]
        if self._is_done:
            text = (Text(_("Well done!"), "good"), Text(_(lesson.praise)))
            label = _("finish") if lesson is self._course[-1] else _("next lesson")
            offers = [Offer("next", label, self._go_on, NEXT_WORDS, is_leading=True)]
        if self._number:
            again, words = _("first lesson"), "first сначала"
            offers.append(Offer("first", again, lambda _words: self._go_to(0), words, Group.LOOK))
        return ExerciseView(
            banner=_("Lesson {n} of {lessons}").format(n=self._number + 1, lessons=count),
            text=(*heading, *text),
            spare=heading,
            teaches_controls=self._number == 0 and not self._is_done,
            is_done=self._is_done,
            offers=tuple(offers),
            usage=_("Type a move, or: answer, next, first, fits, board, map, hand, rules, quit."),
        )

    @property
    def guide(self) -> Guide:
        return self._course[self._number].guide

    def _give_answer(self, _words: str) -> None:
        move = Move.parse(self._course[self._number].answer)
        how = _("This is the answer.") if move.steps else _("Pass, and choose a card to trade.")
        self.show_answer(move, how)

    def _go_on(self, _words: str) -> None:
        if self._number + 1 == len(self._course):
            self._note_reached(0)
            self.finish()
        else:
            self._go_to(self._number + 1)

    def _go_to(self, number: int) -> None:
        self._number, self._is_done = number, False
        self._note_reached(number)
        self.set(self._position())

    def _note_reached(self, number: int) -> None:
        """A damaged file holds nothing worth a word."""
        self._reached.set_aside_if_damaged()
        self._reached.value = number % len(self._course)
        self._reached.save()

    def judge(self, move: Move) -> None:
        done = self.position.judge(move)
        if self._course[self._number].is_done(done):
            self.leave_on_the_board(move, _PILE[: len(move.traded)])
            self.turn.say(turns.score_sum(done.score) if done.laid else "", "good")
            self._is_done = True
            self._note_reached(self._number + 1)
        else:
            again = _("That is legal, for {points}, but it is not the task. Try again.")
            self.try_again(again.format(points=turns.points(done.score.points)))

    def _position(self) -> Position:
        lesson = self._course[self._number]
        return Position.parse(lesson.board, lesson.hand, pile=lesson.pile, rules=self._rules)


async def learn(front_end: FrontEnd, rules: str | None = None) -> None:
    await front_end.show(Tutorial(front_end, rules or front_end.profile.settings.rules))
