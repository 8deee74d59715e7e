"""One position to make a turn in, with a task beside it. Lessons and puzzles are such."""

from collections.abc import Sequence
from dataclasses import replace

from cli.i18n import _
from cli.screen.console import Console
from cli.screen.scene import Action, Scene
from cli.screen.table.board import largest_size
from cli.screen.table.layout import arrange
from cli.screen.table.panels import draw_header
from cli.screen.table.turn_editor import TurnEditor
from cli.screen.widgets.canvas import Canvas, Text
from cli.screen.widgets.cards import COMPACT
from cli.screen.widgets.dialogs import show_help
from engine import Game, Move, Position, Setup


class Exercise(Scene):
    def __init__(self, console: Console, position: Position, banner: str) -> None:
        self.console, self._banner = console, banner
        start = Game.start(Setup(seed="", rules=position.rules)).view(0)
        self.view = replace(start, board=position.board, hand=position.hand, pile=position.pile)
        self.editor = TurnEditor(console, self, self.view, self.play)

    def text(self) -> tuple[list[Text], list[Text]]:
        """The paragraphs beside the board, and those of them that may be left out."""
        raise NotImplementedError

    def play(self, move: Move) -> None:
        raise NotImplementedError

    def start_over(self, why: str) -> None:
        self.editor.update(self.view, keep_turn=False)
        self.editor.remark(Text(why, "tip"))

    def leave_on_the_board(self, move: Move) -> None:
        done = self.view.position.judge(move)
        self.editor.update(replace(self.view, board=done.board, hand=done.hand), keep_turn=False)
        self.editor.fresh = [step.cell for step in move.steps]

    def draw(self, canvas: Canvas) -> None:
        editor, comments, (text, spare) = self.editor, self.editor.commentary(), self.text()
        areas = arrange(canvas, self.view.board, comments)
        draw_header(areas.header, self.view.rules, Text(self._banner, "banner"))
        if areas.side:
            areas.side.write_what_fits(text, spare)
            editor.draw_board(areas.board, areas.card_size)
        else:
            top = areas.board.part(1, 0).write(0, [each for each in text if each not in spare])
            field = areas.board.part(0, top)
            editor.draw_board(
                field, largest_size(self.view.board, field.width, field.height) or COMPACT
            )
        editor.draw_hand(areas.hand, areas.hand_size)
        areas.commentary.write_what_fits([*comments, *editor.tips()], editor.tips())

    def scroll(self, rows: int) -> None:
        self.editor.viewport.pan(0, rows)

    def open_field(self, pasted: str) -> None:
        self.editor.type_move()

    def with_help_and_quit(self, actions: Sequence[Action]) -> list[Action]:
        return [
            *actions,
            Action(("?",), _("help"), lambda: show_help(self, self.actions(), self.view.rules)),
            Action(("q",), _("quit"), lambda: self.console.finish(self, False)),
        ]
