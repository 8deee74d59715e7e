"""A lesson or a puzzle: the turn editor of a real game, with a task beside it."""

from collections.abc import Sequence
from functools import partial

from cli.i18n import N_, _
from cli.screen.action_list import general_actions
from cli.screen.console import Console
from cli.screen.dialogs import ListDialog
from cli.screen.offers import IN_AN_EXERCISE, actions_for
from cli.screen.scene import Action, Scene
from cli.screen.table.board import largest_size
from cli.screen.table.layout import arrange
from cli.screen.table.panels import draw_header
from cli.screen.table.turn_editor import TurnEditor
from cli.screen.widgets.canvas import Canvas
from cli.screen.widgets.cards import COMPACT
from cli.seat.exercise import Exercise
from cli.seat.view import Group, Offer
from cli.words.text import Text

_CONTROLS = N_(
    "Press 1 to pick up your card, move with the arrows, and press Enter to lay it. "
    "Enter again ends the turn. Or use the mouse."
)


class ExerciseScene(Scene):
    def __init__(self, console: Console, exercise: Exercise) -> None:
        self._console, self._exercise = console, exercise
        self._editor = TurnEditor(console, self, exercise.turn)

    def draw(self, canvas: Canvas) -> None:
        editor, view, game = self._editor, self._exercise.view, self._exercise.turn.game
        comments, tips = editor.commentary(), editor.turn.tips
        text = [*view.text, Text(_(_CONTROLS))] if view.teaches_controls else view.text
        areas = arrange(canvas, game.board, comments)
        draw_header(areas.header, game.rules, Text(view.banner, "banner"))
        if areas.side:
            areas.side.write_what_fits(text, view.spare)
            editor.draw_board(areas.board, areas.card_size)
        else:
            top = areas.board.part(1, 0).write(0, [each for each in text if each not in view.spare])
            field = areas.board.part(0, top)
            editor.draw_board(field, largest_size(game.board, field.width, field.height) or COMPACT)
        editor.draw_hand(areas.hand, areas.hand_size)
        areas.commentary.write_what_fits([*comments, *tips], tips)

    def actions(self) -> Sequence[Action]:
        exercise, rules = self._exercise, self._exercise.position.rules
        editing = self._editor.actions() if exercise.turn.can_play else []
        return [
            *(action for action in editing if exercise.may_pass or "p" not in action.keys),
            *actions_for(exercise.view.offers, IN_AN_EXERCISE, self._take),
            *general_actions(self, rules),
            Action(("q",), _("quit"), partial(self._console.finish, self), group=Group.LEAVE),
        ]

    def scroll(self, rows: int) -> None:
        self._editor.viewport.pan(0, rows)

    def open_field(self, pasted: str) -> None:
        self._editor.type_move()

    def _take(self, offer: Offer) -> None:
        if offer.choices:
            items = {shown: partial(self._do, offer.id, own) for shown, own in offer.choices}
            ListDialog(self, offer.heading, items)
        else:
            self._do(offer.id)

    def _do(self, offer: str, words: str = "") -> None:
        self._exercise.do(offer, words)
        if self._exercise.is_finished:
            self._console.finish(self)
        elif self._editor.turn is not self._exercise.turn:
            self._editor = TurnEditor(self._console, self, self._exercise.turn)


async def show_exercise(console: Console, exercise: Exercise) -> None:
    await console.show(ExerciseScene(console, exercise))
