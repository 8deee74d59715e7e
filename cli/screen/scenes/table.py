"""A table on the screen: follows the session, and shows the lobby, the game or the result."""

import asyncio
from collections.abc import Sequence
from functools import partial

from cli.failure import Failure
from cli.guests.ssh.access import SshAccess
from cli.i18n import _
from cli.screen.console import Console
from cli.screen.scene import Action, Scene
from cli.screen.scenes.game import GamePage
from cli.screen.scenes.lobby import LobbyPage
from cli.screen.scenes.result import ResultPage
from cli.screen.scenes.table_state import TableState
from cli.screen.scenes.waiting import wait_for
from cli.screen.widgets.canvas import Canvas, Text, wrapped
from cli.seat.actions import ANSWER
from cli.words.amendments import tell_question
from cli.words.exit_message import exit_message
from cli.words.table import LAST_WORDS, tell_notice
from iota_net.session import Session
from iota_net.status import Event, Link, Notice

_CLOCK_TICK = 0.25
_URGENT = (
    Event.NOT_GRANTED,
    Event.LOST_SEAT,
    Event.HEAD_START_UNUSED,
    Event.HEAD_START_TOO_NEW,
    Event.NEW_KEY,
)


class TableScene(Scene):
    def __init__(self, console: Console, session: Session, ssh: SshAccess) -> None:
        self._console = console
        self._state = TableState(console, session, ssh, self)
        self._lobby, self._result = LobbyPage(self._state), ResultPage(self._state)
        self._game: GamePage | None = None
        self._counted = ""
        self._update([])

    @property
    def title(self) -> str:
        return self._page.title

    def draw(self, canvas: Canvas) -> None:
        """A question is a band, and no dialog, so that it takes no key from anyone."""
        asked = tell_question(self._state.status, self._state.names)
        lines = wrapped([Text(asked, "banner")], canvas.width - 2) if asked else []
        band = canvas.part(0, 0, height=len(lines))
        band.fill("banner")
        band.part(1, 0).write(0, lines)
        self._page.draw(canvas.part(0, len(lines)))

    def actions(self) -> Sequence[Action]:
        if self._state.status is not self._state.session.status:  # a key that was typed ahead
            self._update([])
        do, is_asked = self._state.do, self._state.player.allows(ANSWER)
        return [
            Action(("yes",), _("agree"), partial(do, ANSWER, "yes"), is_asked, shown_as=_("y")),
            Action(("no",), _("refuse"), partial(do, ANSWER, "no"), is_asked, shown_as=_("n")),
            *self._page.actions(),
        ]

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
            state.end_pastime()
        if self._game and status.view:
            self._game.update(status.view, notices)
        if status.is_over and self._counted != status.game_id:
            self._counted = status.game_id
            self._console.spawn(self._result.look_up_records())
        if status.has_resigned and status.link is Link.CLOSED:
            self._console.finish(self)
        if state.player.allows(ANSWER) and status.question != before.question:
            self._console.ring()
        for notice in notices:
            is_unseen = notice.event is Event.WANTS_REMATCH and state.is_passing_time
            if notice.event in _URGENT or is_unseen:
                self._console.complain(state.tell(notice))
            if notice.event in LAST_WORDS:
                state.end_pastime()
                self._console.finish(self, tell_notice(notice, status.seats))


async def sit_at(console: Console, session: Session, ssh_ports: tuple[int, ...] = ()) -> None:
    """Closes the session at the end. Raises `Failure` if the table sends us away."""
    ssh, tasks = SshAccess(console.context, session), []
    try:
        await ssh.begin(ssh_ports)
        scene = TableScene(console, session, ssh)
        tasks = [console.spawn(scene.follow()), console.spawn(scene.run_clock())]
        if last_word := await console.show(scene):
            raise Failure(last_word)
        if session.is_needed and session.status.in_charge:
            why = _("Waiting a little for the others to get the result...")
            await wait_for(console, why, session.linger())
    finally:
        for task in tasks:
            task.cancel()
        await ssh.close()
        session.close()
        console.last_words = [] if console.context.is_remote else exit_message(session)
