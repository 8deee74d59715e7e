"""The tutorial: one lesson after another, with the same turn editor as a real game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from cli.i18n import _
from cli.screen.console import Console
from cli.screen.scene import Action, Scene
from cli.screen.scenes.lessons import Lesson, lessons
from cli.screen.table.board import largest_size
from cli.screen.table.layout import arrange
from cli.screen.table.panels import draw_header
from cli.screen.table.turn_editor import TurnEditor
from cli.screen.widgets.canvas import Canvas, Text
from cli.screen.widgets.cards import COMPACT
from cli.screen.widgets.dialogs import show_help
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
        self._editor = TurnEditor(console, self, self._view, self._play)
        self._verdict: list[Text] = []

    def draw(self, canvas: Canvas) -> None:
        lesson, editor, comments = self._lesson, self._editor, self._editor.commentary()
        areas = arrange(canvas, self._view.board, comments)
        draw_header(areas.header, self._view.rules, Text(self._place, "banner"))
        text = self._verdict or [Text(_(lesson.task))]
        if areas.side:
            heading = [Text(_(lesson.heading), "title"), Text("")]
            areas.side.write_what_fits([*heading, *text], heading)
            editor.draw_board(areas.board, areas.card_size)
        else:
            field = areas.board.part(0, areas.board.part(1, 0).write(0, text))
            editor.draw_board(
                field, largest_size(self._view.board, field.width, field.height) or COMPACT
            )
        editor.draw_hand(areas.hand, areas.hand_size)
        areas.commentary.write_what_fits([*comments, *editor.tips()], editor.tips())

    def open_field(self, pasted: str) -> None:
        if not self._verdict:
            self._editor.type_move()

    def actions(self) -> Sequence[Action]:
        finish = partial(self._console.finish, self)
        if self._verdict:
            label = _("finish") if self._is_last else _("next lesson")
            own = [Action(("enter", " ", "n"), label, partial(finish, True))]
        else:
            own = [*self._editor.actions(), Action(("n",), _("skip"), partial(finish, True))]
        return [
            *own,
            Action(("?",), _("help"), lambda: show_help(self, self.actions(), self._view.rules)),
            Action(("q",), _("quit"), partial(finish, False)),
        ]

    def _play(self, move: Move) -> None:
        done = self._view.position.judge(move)
        if not self._lesson.is_done(done):
            self._editor.update(self._view, keep_turn=False)
            again = _("That is legal, for {points}, but it is not the task. Try again.")
            self._editor.remark(Text(again.format(points=turns.points(done.score.points)), "tip"))
            return
        self._editor.update(replace(self._view, board=done.board, hand=done.hand), keep_turn=False)
        self._editor.fresh = [step.cell for step in move.steps]
        if done.laid:
            self._editor.remark(Text(turns.score_sum(done.score), "good"))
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
