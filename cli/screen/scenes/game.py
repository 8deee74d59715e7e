"""A game in play: the turn editor, the side panel, and whose turn it is."""

import math
import time
from collections.abc import Sequence
from itertools import chain

from cli.app.table.view import HURRY, SeatView
from cli.app.turn import NextStep, TurnBuilder
from cli.i18n import N_, _
from cli.parsing.moves import read_move
from cli.screen.console import Console
from cli.screen.scene import Scene, Shortcut
from cli.screen.table.layout import LOW, Layout
from cli.screen.table.moment_show import CARD_TIME, MomentShow
from cli.screen.table.panels import draw_header, draw_moves, draw_side, latest_lines
from cli.screen.table.ranking import count_ranked
from cli.screen.table.turn_editor import TurnEditor
from cli.screen.widgets.canvas import NARROW, Canvas, width_of
from cli.words.text import Text
from cli.words.turns import pile_size, score_sum
from engine import NotationError, View

_CLOCK_TICK = 0.25
_ADVICE = {
    NextStep.CHOOSE_A_CARD: N_("Choose a card, then a cell."),
    NextStep.CHOOSE_A_CELL: N_("Now choose a cell."),
    NextStep.GO_ON_OR_END: N_("Lay another card, or end the turn."),
    NextStep.PLAN: N_("You can plan your turn while you wait."),
}


class GameScreen:
    def __init__(self, console: Console, scene: Scene, turn: TurnBuilder) -> None:
        self._console, self.editor = console, TurnEditor(console, scene, turn)
        self._layout, self._shows_hand = Layout(), False
        self._last_said: Sequence[Text] = ()
        self._news_until, self._show = 0, MomentShow(len(turn.game.turns))

    def draw(self, canvas: Canvas, view: SeatView) -> None:
        editor, play, banner = self.editor, view.play, _with_clock(view)
        assert play is not None, "this page is shown only for a game"
        if play.deadline:
            self._console.refresh_in(_CLOCK_TICK)
        still, latest = self._show.still(play.moments), play.latest
        if editor.turn.held is not None or editor.turn.draft.steps:
            self._show.skip()
            still = None
        if still:
            latest = (Text(still.caption, "chain" if still.chains else "title"),)
            self._console.refresh_in(CARD_TIME / 3)
        warning = [Text(play.end_warning, "fault")] if play.end_warning else []
        self._shows_hand, closed = bool(play.game.hand) and not play.hand_note, play.closed_round
        comments = [] if play.call_to_keyboard else editor.commentary()
        comments += closed.comments if closed else ()
        if width_of(banner.text) > canvas.width - 2:
            comments.insert(0, Text(banner.text))
        if view.question:  # and no dialog, so that it takes no key from anyone
            comments.insert(0, Text(view.question, "banner"))
        if play.call_to_keyboard:
            comments.append(Text(play.call_to_keyboard, "title"))
        news = self._news(view.talk, play.game)
        if canvas.height < LOW and canvas.width < NARROW:
            comments, news = [*comments, *latest_lines(news, canvas.width - 1, 2, 2)], ()
        ranked, rows = count_ranked(view.players), (play.game.players + 1) // 2
        has_hand = play.game.seat is not None or bool(ranked)
        areas = self._layout.arrange(
            canvas, editor.extent, comments, strip_rows=rows, has_hand=has_hand, ranked=ranked
        )
        draw_header(areas.header, view.rules, banner, view.stage)
        missed = [*chain(*closed.missed)] if closed else []
        editor.draw_board(areas.board, areas.card_size, still, missed)
        letters = self._console.letters
        draw_side(
            areas, play.game, view.players, play.played_by, view.talk, view.guides, letters=letters
        )
        more = [*warning, *latest] if areas.side else [*warning, *news, *latest]
        if closed:
            draw_moves(areas.hand, closed.moves, 0, letters=letters)
        elif play.hand_note and play.game.hand:
            editor.draw_hand(areas.hand, areas.hand_size)
            more = [*more, Text(play.hand_note, "dim")]
        elif not has_hand:
            sums = [Text(score_sum(turn.score)) for turn in play.game.turns[-1:] if turn.laid]
            more = [*more, Text(play.hand_note, "dim"), *sums]
        elif play.hand_note:
            note = [Text(play.hand_note, "dim")]
            areas.hand.write_centred((areas.hand.height - 1) // 2, note)
        else:
            editor.draw_hand(areas.hand, areas.hand_size)
            more = [*warning, *editor.turn.tips, *more[len(warning) :], *self._advice()]
        if ranked and not areas.side:
            more.append(Text(pile_size(play.game), "dim"))
        areas.commentary.write_what_fits([*comments, *more], more)

    def actions(self, view: SeatView) -> list[Shortcut]:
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

    def _news(self, talk: Sequence[Text], game: View) -> Sequence[Text]:
        """The last line of chat or news, which is shown for one round of turns."""
        if talk[-2:] != self._last_said:
            self._last_said, self._news_until = talk[-2:], len(game.turns) + game.players
        return talk[-1:] if len(game.turns) < self._news_until else ()

    def _advice(self) -> list[Text]:
        turn = self.editor.turn
        step = None if turn.remark else turn.next_step
        return [Text(_(_ADVICE[step]), "dim")] if step else []


def _with_clock(view: SeatView) -> Text:
    if not (view.play and view.play.deadline):
        return view.banner
    left, (text, style) = max(0, math.ceil(view.play.deadline - time.monotonic())), view.banner
    return Text(
        f"{text}  {left // 60}:{left % 60:02}", style and ("alarm" if left <= HURRY else style)
    )
