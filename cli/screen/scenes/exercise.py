"""A lesson or a puzzle: the turn editor of a real game, with a task beside it."""

from collections.abc import Sequence

from cli.app.offers import Group
from cli.app.practice.exercise import Exercise
from cli.i18n import N_, _
from cli.screen.action_list import general_actions
from cli.screen.console import Console
from cli.screen.dialogs import Dialog
from cli.screen.offers import IN_AN_EXERCISE, shortcuts_for
from cli.screen.scene import Scene, Shortcut
from cli.screen.table.layout import Layout
from cli.screen.table.panels import draw_header
from cli.screen.table.turn_editor import TurnEditor
from cli.screen.widgets.canvas import Canvas, wrapped
from cli.screen.widgets.cards import COMPACT, SIZES, Size
from cli.words.text import Text

_CONTROLS = N_(
    "Press 1 to pick up your card, move with the arrows, and press Enter to lay it. "
    "Enter again ends the turn. Or use the mouse."
)


class ExerciseScene(Scene):
    def __init__(self, console: Console, exercise: Exercise) -> None:
        self._console, self._exercise = console, exercise
        self._begin()

    def _begin(self) -> None:
        self._editor = TurnEditor(self._console, self, self._exercise.turn)
        self._layout, self._is_task_cut = Layout(grows=False), False
        self._task_rows, self._screen, self._card_size = 0, (0, 0), COMPACT

    def _follow_exercise(self) -> None:
        if self._editor.turn is not self._exercise.turn:
            self._begin()

    def draw(self, canvas: Canvas) -> None:
        self._follow_exercise()
        editor, view, game = self._editor, self._exercise.view, self._exercise.turn.game
        comments, tips = editor.commentary(), editor.turn.tips
        areas = self._layout.arrange(canvas, editor.extent, comments)
        draw_header(areas.header, game.rules, Text(view.banner, "banner"))
        if areas.side:
            self._write_task(areas.side)
            editor.draw_board(areas.board, areas.card_size)
        else:
            self._draw_task_over_board(areas.board)
        editor.draw_hand(areas.hand, areas.hand_size)
        areas.commentary.write_what_fits([*comments, *tips], tips)

    def _draw_task_over_board(self, canvas: Canvas) -> None:
        """The board gets its rows first. The task keeps all that it gets, or the board moves."""
        extent, task = self._editor.extent, canvas.part(1, 0)
        needed = wrapped(self._task(), task.width)
        if len(needed) > canvas.height // 3:
            needed = wrapped(self._task(without=self._exercise.view.spare), task.width)
        most = max(2, canvas.height - len(extent.rows) - 2)
        rows = self._task_rows = min(max(self._task_rows, len(needed)), most)
        self._write_task(task.part(0, 0, height=rows))
        field = canvas.part(0, rows)
        if self._screen != canvas.frame.size:
            room = Size(field.width, field.height)
            wanted = extent._replace(columns=max(extent.columns, range(5), key=len))
            fitting = (size for size in SIZES if wanted.fits(size, room, spare=2))
            self._screen, self._card_size = canvas.frame.size, max(fitting, default=COMPACT)
        self._editor.draw_board(field, self._card_size)

    def _task(self, without: Sequence[Text] = ()) -> list[Text]:
        view = self._exercise.view
        text = [each for each in view.text if each not in without]
        return [*text, Text(_(_CONTROLS))] if view.teaches_controls else text

    def _write_task(self, canvas: Canvas) -> None:
        lines = wrapped(canvas.what_fits(self._task(), self._exercise.view.spare), canvas.width)
        self._is_task_cut = len(lines) > canvas.height
        if self._is_task_cut:
            lines = [*lines[: canvas.height - 1], Text(_("… i shows the rest"), "key")]
            canvas.on_click(self._show_task)
        canvas.write(0, lines)

    def _show_task(self) -> None:
        Dialog(self, self._exercise.view.banner, self._task())

    def actions(self) -> Sequence[Shortcut]:
        self._follow_exercise()
        exercise, rules = self._exercise, self._exercise.position.rules
        editing = self._editor.actions(may_pass=exercise.may_pass) if exercise.turn.can_play else []
        return [
            *editing,
            *shortcuts_for(exercise.view.offers, IN_AN_EXERCISE),
            Shortcut(("i",), _("task"), self._show_task, self._is_task_cut, group=Group.LOOK),
            *general_actions(self, rules),
            Shortcut(("q",), _("quit"), exercise.finish, group=Group.LEAVE),
        ]

    def scroll(self, rows: int) -> None:
        self._editor.viewport.pan(0, rows)

    def open_field(self, pasted: str) -> None:
        self._editor.type_move()

    def close(self) -> None:
        if lines := self._exercise.view.lines_to_share:
            self._console.last_words = lines
