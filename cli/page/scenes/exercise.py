"""A lesson or a puzzle: the turn editor of a real game, under a task."""

from collections.abc import Callable
from functools import partial

from cli.i18n import _
from cli.page.blocks import paragraphs
from cli.page.snapshot import Paragraph, Screen
from cli.page.stage import Stage
from cli.page.turn_editor import TurnEditor
from cli.seat.exercise import Exercise
from cli.words.text import Text
from cli.words.turns import pile_size


def draw_exercise(stage: Stage, exercise: Exercise, leave: Callable[[], None]) -> Screen:
    view, turn, button = exercise.view, exercise.turn, stage.controls.button
    editor = TurnEditor(stage, turn)

    def do(offer: str) -> None:
        exercise.do(offer)
        if exercise.is_finished:
            leave()

    if turn.can_play:
        buttons = [button(o.id, o.label, partial(do, o.id), turn, icon=o.id) for o in view.offers]
        buttons += editor.buttons(may_pass=exercise.may_pass)
    else:
        buttons = [
            button(o.id, o.label, partial(do, o.id), turn, style="primary") for o in view.offers
        ]
    controls = _("Tap your card and then a cell, or drag it there. Then end the turn.")
    return Screen(
        banner=Paragraph(view.banner),
        tools=[button("leave", _("back"), leave, exercise, icon="close")],
        blocks=paragraphs(view.text),
        board=editor.board(game=str(exercise.position.board)),
        pile=pile_size(turn.game),
        turn=editor.hand([Text(controls, "dim")] if view.teaches_controls else []),
        buttons=buttons,
    )
