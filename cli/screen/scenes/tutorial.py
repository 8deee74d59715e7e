"""The tutorial: one lesson after another, at the same desk as a real game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from cli.i18n import _
from cli.screen.canvas import Canvas, Text, wrapped
from cli.screen.console import Console
from cli.screen.desk import Desk
from cli.screen.dialogs import show_help
from cli.screen.layout import arrange
from cli.screen.lessons import Lesson, lessons
from cli.screen.panels import draw_header
from cli.screen.scene import Action, Scene
from cli.words import turns
from engine import Game, Move, Position, Setup


class LessonScene(Scene):
    """Finishes with True to go on to the next lesson."""

    def __init__(
        self, console: Console, lesson: Lesson, rules: str, place: str, *, is_last: bool
    ) -> None:
        self._console, self._lesson, self._place, self._is_last = console, lesson, place, is_last
        position = Position.parse(lesson.board, lesson.hand, rules=rules)
        start = Game.start(Setup(seed="", rules=rules)).view(0)
        self._view = replace(start, board=position.board, hand=position.hand)
        self._desk = Desk(console, self, self._view, self._play)
        self._verdict: list[Text] = []

    def draw(self, canvas: Canvas) -> None:
        areas, lesson, desk = arrange(canvas), self._lesson, self._desk
        draw_header(areas.header, self._view.rules, Text(self._place, "banner"))
        text = self._verdict or [Text(_(lesson.task))]
        if areas.side:
            areas.side.write(0, [Text(_(lesson.heading), "title"), Text(""), *text])
            desk.draw_board(areas.board)
        else:
            lines = wrapped(text, areas.board.width - 2)
            areas.board.part(1, 0).write(0, lines)
            desk.draw_board(areas.board.part(0, len(lines)))
        desk.draw_hand(areas.hand, areas.hand_size)
        areas.commentary.write(0, desk.commentary())

    def actions(self) -> Sequence[Action]:
        finish = partial(self._console.finish, self)
        if self._verdict:
            label = _("finish") if self._is_last else _("next lesson")
            own = [Action(("enter", " ", "n"), label, partial(finish, True))]
        else:
            own = [*self._desk.actions(), Action(("n",), _("skip"), partial(finish, True))]
        return [
            *own,
            Action(("?",), _("help"), lambda: show_help(self, self.actions(), self._view.rules)),
            Action(("q",), _("quit"), partial(finish, False)),
        ]

    def _play(self, move: Move) -> None:
        done = self._view.position.judge(move)
        if not self._lesson.is_done(done):
            self._desk.update(self._view, keep_plan=False)
            again = _("That is legal, for {points}, but it is not the task. Try again.")
            self._desk.remark(Text(again.format(points=turns.points(done.score.points)), "tip"))
            return
        self._desk.update(replace(self._view, board=done.board, hand=done.hand), keep_plan=False)
        self._desk.fresh = [step.cell for step in move.steps]
        if done.laid:
            self._desk.remark(Text(turns.score_sum(done.score), "good"))
        self._verdict = [Text(_("Well done!"), "good"), Text(_(self._lesson.praise))]
        if self._is_last:
            closing = _(
                "That is all. In a game you draw after each turn, and the highest total wins."
            )
            self._verdict += [Text(""), Text(closing)]


async def show_tutorial(console: Console, rules: str) -> None:
    course = lessons(rules)
    for number, lesson in enumerate(course, 1):
        place = _("Lesson {n} of {lessons}").format(n=number, lessons=len(course))
        scene = LessonScene(console, lesson, rules, place, is_last=number == len(course))
        if not await console.show(scene):
            return
