"""A table on the screen: follows the session, and shows the lobby, the game or the result."""

import asyncio
from collections.abc import Sequence

from cli.failure import Failure
from cli.i18n import _
from cli.screen.console import Console
from cli.screen.scene import Action, Scene
from cli.screen.scenes.game import GamePage
from cli.screen.scenes.lobby import LobbyPage
from cli.screen.scenes.result import ResultPage
from cli.screen.scenes.table_state import TableState
from cli.screen.scenes.waiting import wait_for
from cli.screen.widgets.canvas import Canvas
from cli.words.exit_message import exit_message
from cli.words.table import LAST_WORDS, tell_notice
from iota_net.session import Session
from iota_net.status import Notice

_CLOCK_TICK = 0.25


class TableScene(Scene):
    def __init__(self, console: Console, session: Session) -> None:
        self._console = console
        self._state = TableState(console, session, self)
        self._lobby, self._result = LobbyPage(self._state), ResultPage(self._state)
        self._game: GamePage | None = None
        self._update([])

    @property
    def title(self) -> str:
        return self._page.title

    def draw(self, canvas: Canvas) -> None:
        self._page.draw(canvas)

    def actions(self) -> Sequence[Action]:
        if self._state.status is not self._state.session.status:  # a key that was typed ahead
            self._update([])
        return self._page.actions()

    def open_field(self, pasted: str) -> None:
        self._page.open_field(pasted)

    def scroll(self, rows: int) -> None:
        self._page.scroll(rows)

    async def follow(self) -> None:
        async for notices in self._state.session.changes():
            self._update(notices)
            self._console.refresh()

    async def run_clock(self) -> None:
        while self._state.status.terms.turn_time:
            await asyncio.sleep(_CLOCK_TICK)
            self._console.refresh()

    @property
    def _page(self) -> Scene:
        if self._state.status.is_over and not self._state.shows_board:
            return self._result
        return self._game or self._lobby

    def _update(self, notices: list[Notice]) -> None:
        state, before = self._state, self._state.status
        state.update(notices)
        status = state.status
        if status.view and (self._game is None or status.game_id != before.game_id):
            self._game = GamePage(state, status.view)
            self.overlay, state.shows_board = None, False
        if self._game and status.view:
            self._game.update(status.view, notices)
        for notice in notices:
            if notice.event in LAST_WORDS:
                self._console.finish(self, tell_notice(notice, status))


async def sit_at(console: Console, session: Session) -> None:
    """Closes the session at the end. Raises `Failure` if the table sends us away."""
    scene = TableScene(console, session)
    tasks = [console.spawn(scene.follow()), console.spawn(scene.run_clock())]
    try:
        if last_word := await console.show(scene):
            raise Failure(last_word)
        if session.is_needed and session.status.in_charge:
            why = _("Waiting a little for the others to get the result...")
            await wait_for(console, why, session.linger())
    finally:
        for task in tasks:
            task.cancel()
        session.close()
        console.last_words = exit_message(session)
