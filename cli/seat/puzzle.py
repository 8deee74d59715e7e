"""A run of puzzles as an exercise."""

from cli.i18n import _
from cli.seat.exercise import Exercise
from cli.seat.practice import Practice
from cli.seat.view import ExerciseView, Offer
from cli.skill.puzzles import GRADES
from cli.words.text import Text
from cli.words.turns import cards
from engine import Move


class Puzzles(Exercise):
    may_pass = False

    def __init__(self, practice: Practice) -> None:
        super().__init__(practice.puzzle.position)
        self._practice, self._verdict = practice, ""

    @property
    def view(self) -> ExerciseView:
        practice, gap = self._practice, Text("")
        streak = [Text(each, "dim") for each in practice.streak]
        grades = tuple((f"{n}: {cards(n + 1)}", str(n)) for n in GRADES)
        grade = Offer("grade", _("grade"), heading=_("The next puzzle"), choices=grades)
        offers = [grade] if practice.grade else []
        if practice.is_solved:
            text, spare = [Text(self._verdict, "good")], [gap]
            offers.insert(0, Offer("next", _("next")))
        else:
            text = [Text(practice.task), *(Text(hint, "tip") for hint in practice.hints)]
            spare = [*(text[:1] if practice.hints else []), *streak, gap]
            offers += [Offer("skip", _("skip")), Offer("hint", _("hint"))]
        return ExerciseView(
            banner=practice.heading,
            text=(*text, gap, *streak),
            spare=tuple(spare),
            offers=tuple(offers),
        )

    def do(self, offer: str, words: str = "") -> None:
        practice = self._practice
        if offer == "hint":
            practice.hint()
            if practice.is_shown:
                self.turn.lay_out(practice.puzzle.best.steps, _("This is the answer."))
        elif practice.go_on(int(words) if offer == "grade" else None):
            self.set(practice.puzzle.position)
        else:
            self.is_finished = True

    def judge(self, move: Move) -> None:
        self._verdict = self._practice.try_move(move)
        if self._practice.is_solved:
            self.leave_on_the_board(move)
        else:
            self.try_again(self._verdict)
