"""The tutorial: one lesson after another, with the same turn editor as a real game."""

from collections.abc import Sequence
from functools import partial

from cli.i18n import _
from cli.screen.console import Console
from cli.screen.scene import Action
from cli.screen.scenes.exercise import Exercise
from cli.screen.scenes.lessons import Lesson, lessons
from cli.screen.widgets.canvas import Text
from cli.words import turns
from engine import Move, Position


class LessonScene(Exercise):
    """Finishes with True to go on to the next lesson."""

    def __init__(
        self, console: Console, lesson: Lesson, rules: str, place: str, *, is_last: bool
    ) -> None:
        super().__init__(
            console, Position.parse(lesson.board, lesson.hand, pile=lesson.pile, rules=rules), place
        )
        self._lesson, self._is_last, self._is_done = lesson, is_last, False

    def text(self) -> tuple[list[Text], list[Text]]:
        heading, lesson = [Text(_(self._lesson.heading), "title"), Text("")], self._lesson
        praise = [Text(_("Well done!"), "good"), Text(_(lesson.praise))]
        return [*heading, *(praise if self._is_done else [Text(_(lesson.task))])], heading

    def actions(self) -> Sequence[Action]:
        go_on = partial(self.console.finish, self, True)
        if self._is_done:
            label = _("finish") if self._is_last else _("next lesson")
            return self.with_help_and_quit([Action(("enter", " ", "n"), label, go_on)])
        own = [Action(("n",), _("skip"), go_on), Action(("h",), _("answer"), self._show_answer)]
        return self.with_help_and_quit([*self.editor.actions(), *own])

    def play(self, move: Move) -> None:
        done = self.view.position.judge(move)
        if not self._lesson.is_done(done):
            again = _("That is legal, for {points}, but it is not the task. Try again.")
            self.start_over(again.format(points=turns.points(done.score.points)))
            return
        self.leave_on_the_board(move)
        self.editor.remark(Text(turns.score_sum(done.score), "good") if done.laid else None)
        self._is_done = True

    def _show_answer(self) -> None:
        steps = Move.parse(self._lesson.answer).steps
        self.editor.propose(steps)
        how = (
            _("This is the answer. Enter plays it.")
            if steps
            else _("Press p, then 1 to choose a card, then Enter.")
        )
        self.editor.remark(Text(how, "tip"))


async def show_tutorial(console: Console, rules: str) -> None:
    course = lessons(rules)
    for number, lesson in enumerate(course, 1):
        place = _("Lesson {n} of {lessons}").format(n=number, lessons=len(course))
        scene = LessonScene(console, lesson, rules, place, is_last=number == len(course))
        if not await console.show(scene):
            return
