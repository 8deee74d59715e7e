"""Puzzles on the screen."""

from collections.abc import Sequence
from functools import partial

from cli.i18n import _
from cli.screen.console import Console
from cli.screen.scene import Action
from cli.screen.scenes.exercise import Exercise
from cli.screen.widgets.canvas import Text
from cli.screen.widgets.dialogs import ListDialog
from cli.skill.practice import Practice
from cli.skill.puzzles import GRADES
from cli.words.turns import cards
from engine import Move


class PuzzleScene(Exercise):
    """Finishes with True for another puzzle, or with the grade of the next."""

    def __init__(self, console: Console, practice: Practice) -> None:
        super().__init__(console, practice.puzzle.position, practice.heading)
        self._practice, self._verdict = practice, ""

    def text(self) -> tuple[list[Text], list[Text]]:
        practice, gap = self._practice, Text("")
        streak = [Text(each, "dim") for each in practice.streak]
        if practice.is_solved:
            return [Text(self._verdict, "good"), gap, *streak], [gap]
        task, hints = Text(practice.task), [Text(hint, "tip") for hint in practice.hints]
        return [task, *hints, gap, *streak], [*([task] if hints else []), *streak, gap]

    def actions(self) -> Sequence[Action]:
        go_on, practice = partial(self.console.finish, self, True), self._practice
        grade = Action(("g",), _("grade"), self._choose_grade, bool(practice.grade))
        if practice.is_solved:
            return self.with_help_and_quit([Action(("enter", " ", "n"), _("next"), go_on), grade])
        editing = [action for action in self.editor.actions() if "p" not in action.keys]
        own = [grade, Action(("n",), _("skip"), go_on), Action(("h",), _("hint"), self._hint)]
        return self.with_help_and_quit([*editing, *own])

    def play(self, move: Move) -> None:
        self._verdict = self._practice.try_move(move)
        if self._practice.is_solved:
            self.leave_on_the_board(move)
        else:
            self.start_over(self._verdict)

    def _hint(self) -> None:
        self._practice.hint()
        if self._practice.is_shown:
            self.editor.propose(self._practice.puzzle.best.steps)
            self.editor.remark(Text(_("This is the answer. Enter plays it."), "tip"))

    def _choose_grade(self) -> None:
        items = {f"{n}: {cards(n + 1)}": partial(self.console.finish, self, n) for n in GRADES}
        ListDialog(self, _("The next puzzle"), items)


async def show_puzzles(console: Console, practice: Practice) -> None:
    while answer := await console.show(PuzzleScene(console, practice)):
        if not practice.go_on(None if answer is True else answer):
            return
