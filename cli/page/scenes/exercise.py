"""A lesson or a puzzle: the turn editor of a real game, under a task."""

from cli.app.offers import Group
from cli.app.practice.exercise import Exercise
from cli.i18n import _
from cli.page.blocks import paragraphs
from cli.page.snapshot import Paragraph, Screen
from cli.page.stage import Stage
from cli.page.turn_editor import TouchEditor
from cli.words.text import Text
from cli.words.turns import pile_size


def draw_exercise(stage: Stage, exercise: Exercise) -> Screen:
    view, turn = exercise.view, exercise.turn
    editor = TouchEditor(stage, turn)
    offers = sorted(view.offers, key=lambda offer: offer.is_leading)
    tools = [stage.offer(each, turn) for each in offers if each.group is Group.LOOK]
    buttons = [stage.offer(each, turn) for each in offers if each.group is not Group.LOOK]
    if turn.can_play:
        buttons += editor.buttons(may_pass=exercise.may_pass)
    controls = _("Tap your card and then a cell, or drag it there. Then end the turn.")
    aside = [each.text for each in view.text if each.style == "dim"]
    text = [*(each for each in view.text if each.style != "dim"), Text(" ".join(aside), "aside")]
    return Screen(
        banner=Paragraph(view.banner),
        tools=[*tools, stage.back(exercise.finish)],
        blocks=paragraphs(text),
        board=editor.board(game=str(exercise.position.board)),
        pile=pile_size(turn.game),
        turn=editor.hand([Text(controls, "dim")] if view.teaches_controls else []),
        buttons=buttons,
    )
