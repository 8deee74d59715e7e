"""A run of puzzles as an exercise."""

from cli.i18n import _
from cli.seat.exercise import Exercise
from cli.seat.practice import Practice
from cli.seat.view import ExerciseView, Offer
from cli.skill.puzzles import GRADES
from cli.words.puzzles import tell_result, tell_runs
from cli.words.text import Text
from cli.words.turns import cards, score_sum
from engine import Move


class Puzzles(Exercise):
    may_pass = False

    def __init__(self, practice: Practice) -> None:
        super().__init__(practice.puzzle.position)
        self._practice = practice
        self._begin()

    @property
    def view(self) -> ExerciseView:
        practice, gap = self._practice, Text("")
        runs = tell_runs(practice.progress)[:1] if practice.puzzle.day else ()
        streak = [Text(each, "dim") for each in (*runs, *practice.streak)]
        grades = tuple((f"{n}: {cards(n + 1)}", str(n)) for n in GRADES)
        grade = Offer("grade", _("grade"), heading=_("The next puzzle"), choices=grades)
        offers = [grade] if practice.grade else []
        if practice.is_done:
            text = [Text(self._verdict, "tip" if practice.is_shown else "good")]
            spare = [*streak[len(runs) :], gap]
            if practice.result:
                text.append(Text(tell_result(practice.result)))
            offers.insert(0, Offer("next", _("next")))
        else:
            text = [Text(practice.task), *(Text(hint, "tip") for hint in practice.hints)]
            spare = [*(text[:1] if practice.hints else []), *streak, gap]
            hint = Offer("hint", _("hint") if practice.has_more_hints else _("answer"))
            offers += [Offer("skip", _("skip")), hint]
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
            self._begin()
        else:
            self.is_finished = True

    def judge(self, move: Move) -> None:
        self._verdict = self._practice.try_move(move)
        if self._practice.is_done:
            self.leave_on_the_board(move)
        else:
            self.try_again(self._verdict)

    def _begin(self) -> None:
        """A day that is done shows its answer."""
        self._verdict = _("You have played this one.")
        if self._practice.is_done:
            self.leave_on_the_board(self._practice.puzzle.best.move)
            self.turn.say(score_sum(self._practice.puzzle.best.score), "good")
