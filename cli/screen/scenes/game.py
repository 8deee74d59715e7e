"""A game in play: the turn editor, the side panel, and whose turn it is."""

import math
import time

from cli.i18n import _
from cli.parsing.moves import read_move
from cli.screen.console import Console
from cli.screen.scene import Action, Scene
from cli.screen.table.layout import arrange
from cli.screen.table.panels import draw_header, draw_side
from cli.screen.table.turn_editor import TurnEditor
from cli.screen.widgets.canvas import Canvas, width_of
from cli.seat.turn import TurnBuilder
from cli.seat.view import HURRY, SeatView
from cli.words.text import Text
from engine import NotationError


class GamePage:
    def __init__(self, console: Console, scene: Scene, turn: TurnBuilder) -> None:
        self._console, self.editor = console, TurnEditor(console, scene, turn)
        self._shows_hand = False

    @property
    def can_play(self) -> bool:
        return self.editor.turn.can_play

    def draw(self, canvas: Canvas, view: SeatView) -> None:
        editor, play, banner = self.editor, view.play, _with_clock(view)
        assert play is not None, "this page is shown only for a game"
        self._shows_hand = bool(play.game.hand)
        comments = [] if play.call_to_keyboard else editor.commentary()
        if width_of(banner.text) > canvas.width - 2:
            comments.insert(0, Text(banner.text))
        areas = arrange(canvas, play.game.board, comments, (play.game.players + 1) // 2)
        draw_header(areas.header, view.rules, banner)
        editor.draw_board(areas.board, areas.card_size)
        letters = self._console.letters
        draw_side(areas, play.game, view.players, play.played_by, view.talk, letters=letters)
        more = [] if areas.side else [*view.talk[-1:], *play.latest]
        if play.hand_note:
            areas.hand.write_centred(1, [Text(play.hand_note, "dim")])
        else:
            editor.draw_hand(areas.hand, areas.hand_size)
            more = [*editor.turn.tips, *more, *self._advice()]
        if play.call_to_keyboard:
            comments, more = [Text(""), Text(play.call_to_keyboard, "title")], []
        areas.commentary.write_what_fits([*comments, *more], more)

    def actions(self, view: SeatView) -> list[Action]:
        is_hidden = view.play and view.play.hand_note and view.play.game.seat is not None
        return [] if is_hidden else self.editor.actions()

    def zoom(self) -> None:
        self.editor.viewport.zoom()

    def takes(self, pasted: str) -> bool:
        """Whether it is a move, and not something to say."""
        try:
            read_move(pasted)
        except NotationError:
            return False
        if self._shows_hand:
            self.editor.type_move()
        return True

    def _advice(self) -> list[Text]:
        turn = self.editor.turn
        if not turn.has_cards or turn.draft.steps:
            return []
        if turn.can_play:
            return [Text(_("Choose a card, then a cell. Or press / to type."), "dim")]
        return [Text(_("You can plan your turn while you wait."), "dim")]


def _with_clock(view: SeatView) -> Text:
    if not (view.play and view.play.deadline):
        return view.banner
    left, (text, style) = max(0, math.ceil(view.play.deadline - time.monotonic())), view.banner
    return Text(
        f"{text}  {left // 60}:{left % 60:02}", style and ("alarm" if left <= HURRY else style)
    )
