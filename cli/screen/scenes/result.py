"""After the end: who won, a chart, each player's best turn, and the rematch."""

from collections.abc import Sequence

from cli.actions import REMATCH, START
from cli.games.review import Review
from cli.i18n import _
from cli.screen.scene import Action, Scene
from cli.screen.scenes.replay import show_replay
from cli.screen.scenes.table_state import TableState
from cli.screen.table.chart import draw_chart
from cli.screen.table.panels import draw_header
from cli.screen.widgets.canvas import Canvas, Text, width_of, wrapped
from cli.screen.widgets.cards import COMPACT, draw_card
from cli.words import table, turns
from engine import View


class ResultPage(Scene):
    def __init__(self, state: TableState) -> None:
        self._state = state

    def draw(self, canvas: Canvas) -> None:
        state, status, view = self._state, self._state.status, self._state.status.view
        assert view is not None, "a result is shown only for a game"
        draw_header(canvas, view.rules, Text(_("Game over"), "banner"))
        page = canvas.part(0, 2).centred(min(100, canvas.width - 2), 36)
        page.put_centre(0, turns.tell_winners(view, state.names), "good")
        page.write_centred(1, [Text(turns.tell_ending(view), "dim")])
        self._draw_standings(page.part(0, 3).centred(64, page.height), view)
        foot = [Text(table.tell_games_won(status.seats))]
        if status.asked_for_rematch:
            foot.append(Text(_("Waiting for the others to agree."), "good"))
        foot = wrapped([*foot, *list(state.talk)[-2:]], page.width)[:4]
        top = view.players + 5
        draw_chart(page.part(0, top, height=page.height - top - len(foot)), view, state.names)
        for y, line in enumerate(foot, page.height - len(foot)):
            page.put(0, y, *line)

    def actions(self) -> Sequence[Action]:
        state, has_asked = self._state, self._state.status.asked_for_rematch
        return [
            state.action(("r",), _("rematch"), REMATCH, not has_asked),
            state.action(("s",), _("start without the rest"), START, has_asked),
            Action(("v",), _("board"), state.toggle_board),
            Action(("w",), _("review"), self._review),
            *state.actions(),
        ]

    def _draw_standings(self, canvas: Canvas, view: View) -> None:
        names, letters = self._state.names, self._state.console.letters
        column = min(max(map(width_of, names)), 20, canvas.width // 3) + 2
        canvas = canvas.centred(column + 32, canvas.height)
        canvas.put(column + 8, 0, _("best move"), "dim")
        for y, seat in enumerate(sorted(range(view.players), key=lambda s: -view.scores[s]), 1):
            canvas.part(0, y, column - 1).put(0, 0, names[seat], f"seat{seat},title")
            canvas.put(column, y, f"{view.scores[seat]:>4}", "title")
            own = [turn for turn in view.turns if turn.seat == seat and turn.laid]
            if best := max(own, key=lambda turn: turn.points, default=None):
                canvas.put(column + 8, y, f"+{best.points}")
                for place, step in enumerate(best.laid):
                    x = column + 13 + place * COMPACT.width
                    draw_card(canvas, x, y, step.card, COMPACT, letters=letters)

    def _review(self) -> None:
        console = self._state.console
        if game := self._state.session.finished_game:
            console.spawn(show_replay(console, Review(game, self._state.names)))
