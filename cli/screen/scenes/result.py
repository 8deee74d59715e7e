"""After the end: who won, a chart, each player's best turn, and the rematch."""

from collections.abc import Sequence
from functools import partial

from cli.games.review import Review
from cli.i18n import _
from cli.screen.scene import Action, Scene
from cli.screen.scenes.replay import show_replay
from cli.screen.scenes.table_state import TableState
from cli.screen.table.chart import draw_chart
from cli.screen.table.panels import draw_header, latest_lines
from cli.screen.widgets.canvas import Canvas, Text, width_of, wrapped
from cli.screen.widgets.cards import draw_row
from cli.seat.actions import ADD_BOT, REMATCH, START
from cli.words import table, turns
from cli.words.statistics import head_to_head_at
from engine import View


class ResultPage(Scene):
    def __init__(self, state: TableState) -> None:
        self._state = state
        self._head_to_head: list[str] = []

    async def look_up_records(self) -> None:
        self._head_to_head = []
        self._head_to_head = await head_to_head_at(
            self._state.session, self._state.console.context.home
        )
        self._state.console.refresh()

    def draw(self, canvas: Canvas) -> None:
        state, status, view = self._state, self._state.status, self._state.status.view
        assert view is not None, "a result is shown only for a game"
        draw_header(canvas, view.rules, Text(_("Game over"), "banner"))
        page = canvas.part(0, 2).centred(min(100, canvas.width - 2), 36)
        verdict = [
            Text(turns.tell_winners(view, state.names), "good"),
            Text(turns.tell_ending(view), "dim"),
        ]
        page.write_centred(0, verdict)
        top = len(wrapped(verdict, page.width)) + 1
        top += self._draw_standings(page.part(0, top), view) + 1
        events = table.tell_outcome(state.session.finished_log)[-3:]
        foot = [Text(each, "dim") for each in events]
        foot += map(Text, [table.tell_games_won(status.seats), *self._head_to_head])
        if status.asked_for_rematch:
            foot.append(Text(_("Waiting for the others to agree."), "good"))
        foot = wrapped(foot, page.width)
        talk = [each for each in state.talk if each.text not in events]
        foot += latest_lines(talk, page.width, 2, page.height - top - len(foot))
        draw_chart(page.part(0, top, height=page.height - top - len(foot)), view, state.names)
        page.write(page.height - len(foot), foot)

    def open_field(self, pasted: str) -> None:
        self._state.chat()

    def actions(self) -> Sequence[Action]:
        state, has_asked = self._state, self._state.status.asked_for_rematch
        add_bot = partial(state.choose, ADD_BOT, _("Add a bot"))
        return [
            state.action(("r",), _("rematch"), REMATCH, not has_asked),
            state.action(("s",), _("start without the rest"), START, has_asked),
            Action(("v",), _("board"), state.toggle_board),
            Action(("b",), _("add a bot"), add_bot, state.player.allows(ADD_BOT), in_bar=False),
            Action(("w",), _("review"), self._review),
            *state.actions(),
        ]

    def _draw_standings(self, canvas: Canvas, view: View) -> int:
        """Returns how many rows it took."""
        names, letters = self._state.names, self._state.console.letters
        column = min(max(map(width_of, names)) + 1, canvas.width - 30)
        canvas, pitch = canvas.centred(column + 30, canvas.height), 1 + (canvas.height >= 24)
        canvas.put(column + 6, 0, _("best move"), "dim")
        for place, seat in enumerate(
            sorted(range(view.players), key=lambda s: (s not in view.winners, -view.scores[s]))
        ):
            y = 1 + place * pitch
            canvas.part(0, y, column - 1).put_name(0, 0, names[seat], f"seat{seat},title")
            canvas.put(column, y, f"{view.scores[seat]:>4}", "title")
            if self._state.status.seats[seat].resigned:
                canvas.put(column + 6, y, _("resigned"), "dim")
                continue
            own = [turn for turn in view.turns if turn.seat == seat and turn.laid]
            if best := max(own, key=lambda turn: turn.points, default=None):
                canvas.put(column + 6, y, f"+{best.points}")
                draw_row(canvas, column + 10, y, (step.card for step in best.laid), letters=letters)
        return 2 + (view.players - 1) * pitch

    def _review(self) -> None:
        console = self._state.console
        if log := self._state.session.finished_log:
            self._state.pass_time(show_replay(console, Review(log, self._state.session.key)))
