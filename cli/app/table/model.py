"""A seat that follows its table: it keeps `view` and `turn` current, and does the actions."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

from cli.app.popups import Confirmation, Sheet
from cli.app.profile import Profile
from cli.app.table import leaving, needs
from cli.app.table.action import Detour
from cli.app.table.actions import ACTIONS
from cli.app.table.keep_awake import keep_awake
from cli.app.table.news import SENT_AWAY, news_of
from cli.app.table.seat_view import view_of
from cli.app.table.state import News, SeatState, TalkLine
from cli.app.table.view import SeatView
from cli.app.turn import TurnBuilder
from cli.app.ways_in import Way
from cli.failure import Failure
from cli.i18n import _
from cli.words.players import tell_auto_choice
from cli.words.statistics import head_to_head_at
from cli.words.text import Text
from engine import IllegalMove, Move, View
from iota_net import limits
from iota_net.protocol.guides import Guide
from iota_net.session import Session
from iota_net.status import Event, Link, Notice, Status
from iota_net.table.events import ChooseGuide, PrepareToQuit

_TALK_KEPT = 500


class Removed(Failure):
    """Whoever runs the table has sent us away, and may let us back in."""


class SeatModel(SeatState):
    """`on_change` is called with the news whenever the table or the view has changed."""

    def __init__(self, session: Session, profile: Profile, *, has_curtain: bool = False) -> None:
        super().__init__(session, profile, has_curtain=has_curtain)
        self._view: tuple[object, SeatView] | None = None
        self._is_local = session.status.link is Link.LOCAL
        self._game_id = self._counted = ""
        self._watched: Status | None = None
        self._guide_told: Guide | None = None
        self.follow_settings()
        self._catch_up()

    def follow_settings(self) -> None:
        """They may have been changed away from the table."""
        if self._guide_told != self.profile.guide:
            self._guide_told = self.profile.guide
            self.session.do(ChooseGuide(self._guide_told))

    @property
    def status(self) -> Status:
        """Never behind the table, though a key or a tap may come before its news."""
        if self._read_from is not self.session.status:
            self._catch_up()
        return self._status

    @property
    def view(self) -> SeatView:
        made_for = (self.status, self.profile.language)
        if self._view is None or self._view[0] != made_for:
            self._view = made_for, view_of(self)
        return self._view[1]

    def why_not(self, offer: str) -> str:
        return needs.why_not(ACTIONS[offer].needs, self.status)

    def choices(self, offer: str) -> dict[str, str]:
        return ACTIONS[offer].choices(self.status)

    def advice(self, offer: str, words: str = "") -> str:
        return ACTIONS[offer].advice(self, words)

    def confirmation(self, offer: str) -> Confirmation | None:
        return ACTIONS[offer].confirmation(self)

    def do(self, offer: str, words: str = "") -> Sheet | Detour | None:
        """`words` are the choice and the typed text. Raises `Failure` with the reason why not."""
        outcome = ACTIONS[offer].do(self, words)
        self._catch_up()
        self._view = None
        return outcome

    @property
    def why_linger(self) -> str:
        """Unless this is empty, whoever leaves should say it and await `session.linger`."""
        waiting = _("Waiting a little for the others to get the result...")
        return waiting if self.session.is_needed and not self.shares_its_session else ""

    @property
    def shares_its_session(self) -> bool:
        """Whether this is the owner on a device, who uses the session of their own terminal."""
        return self.profile.is_owner_on_a_device and not self._is_local

    async def follow(self) -> None:
        """Never returns. Raises `Failure` if the table sends us away."""
        work = [self._read(), self._follow_ways_in()]
        if not (self.profile.is_remote or self._is_local):
            has_link = bool(self.ways_in.opened)  # whose QR code must stay in sight
            work.append(keep_awake(lambda: self._do_others_rely_on_us, at_once=has_link))
        tasks = [*map(asyncio.create_task, work)]
        try:
            done, _rest = await asyncio.wait([*tasks, self.crash], return_when="FIRST_COMPLETED")
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()

    def changed(self, news: list[News]) -> None:
        self._view = None
        super().changed(news)

    async def _read(self) -> None:
        async for notices in self.session.changes():
            news = [each for notice in notices if (each := self._note(notice))]
            last = [each for each in news if each.notice and each.notice.event in SENT_AWAY]
            if last and not self.is_serving:
                is_removed = any(notice.event is Event.REMOVED for notice in notices)
                raise (Removed if is_removed else Failure)(last[0].text)
            self.changed(news)
            self._autoplay_on()
            if last:
                await self._serve_on()
                raise Failure(last[0].text)

    async def _follow_ways_in(self) -> None:
        while True:
            self._catch_up()
            warnings = [] if self.profile.is_remote else self.ways_in.take_warnings()
            self.warn(*warnings)
            await self.ways_in.next_change()

    def warn(self, *sentences: str) -> None:
        """They also stay among the table's news."""
        self.talk += [TalkLine(Text(each, "fault")) for each in sentences]
        self.changed([News(" ".join(sentences), is_urgent=True)] if sentences else [])

    @property
    def _do_others_rely_on_us(self) -> bool:
        status = self.status
        others = any(each.present and not (each.mine or each.bot) for each in status.seats)
        return bool(self.ways_in.guests()) or (status.link is Link.HOSTING and others)

    def _autoplay_on(self) -> None:
        """A bot that plays our seat also asks for the next round, or the next game of a match."""
        status = self.status
        if self.session.bots.autoplay and not needs.unmet(needs.GO_ON, status):
            self.do("ready")
        if self.session.bots.autoplay and status.is_over and status.match_goes_on:
            if not (status.is_watching or status.asked_for_rematch):
                self.do("next-game")
            elif status.in_charge and all(each.bot for each in status.seats):
                self.do("start-now")

    async def _serve_on(self) -> None:
        """Our own peer has been sent away, so we watch through that of a guest."""
        self.changed([News(leaving.serving_note(), is_urgent=True)])
        while self.is_serving:
            await asyncio.sleep(limits.TICK)
            theirs = self.ways_in.status_of_a_guest
            watched = theirs and replace(theirs.as_spectator(), link=Link.CLOSED, seated=False)
            if watched and watched != self._watched:
                self._watched = watched
                self._catch_up()
                self.changed([])

    def _note(self, notice: Notice) -> News | None:
        news = news_of(self, notice)
        line = TalkLine(Text(news.text, "" if news.is_chat else "dim"), news.is_chat)
        if notice.event is Event.HEAD_START and self.status.view and line in self.talk:
            return None  # the lobby has said it
        self.talk.append(line)
        del self.talk[:-_TALK_KEPT]
        return None if notice.event is Event.EARLIER_CHAT else news

    def _catch_up(self) -> None:
        self._read_from = self.session.status
        status = super().status
        status = self._status = (
            replace(self._watched, question=status.question) if self._watched else status
        )
        if status.view is None:
            return
        if self.turn is None or status.game_id != self._game_id:
            if self.turn:
                self._forget_news()
            self.talk += [TalkLine(Text(each, "tip")) for each in tell_auto_choice(status.seats)]
            self.turn, self._game_id = self._turn_in(status.view), status.game_id
        elif status.view != self.turn.game:
            self.turn.follow(status.view)
        self.turn.use_guide(self.guide)
        answer = status.round and status.round.answer
        self.turn.answer = Move.parse(answer) if answer else None
        is_autoplayed = self.session.bots.autoplay is not None
        self.turn.can_play = not (needs.unmet(needs.MOVE, status) or is_autoplayed)
        if status.is_over and self._counted != status.game_id:
            self._counted, self.head_to_head = status.game_id, []
            self._forget_news()
            self.start("records", self._look_up_records)

    def _turn_in(self, game: View) -> TurnBuilder:
        """With any cards that were laid out before a locked phone or a quit."""
        turn = TurnBuilder(game, self.play)
        if not self.is_curtained:
            with suppress(IllegalMove):
                turn.set_steps(self.session.laid_out.steps)
        turn.on_steps = self.session.lay_out
        return turn

    def _forget_news(self) -> None:
        """The news of one game would mislead in the next, so only the chat is kept."""
        self.talk = [each for each in self.talk if each.is_chat]

    def play(self, move: Move) -> None:
        """Raises `IllegalMove`, or `Failure` if the turn has gone by."""
        self.note_return()
        if not self.session.play(move):
            raise Failure(_("It is not your turn."))

    async def _look_up_records(self) -> None:
        self.head_to_head = await head_to_head_at(self.session, self.games_of_the_table)


@asynccontextmanager
async def seated(
    seat: SeatModel, ways: Mapping[Way, int | None], *, is_repeat: bool = False
) -> AsyncIterator[None]:
    """Opens the ways in. At the end it closes them and the session, however that comes."""
    is_own_computer = not seat.profile.is_remote
    try:
        if is_own_computer and seat.status.link is not Link.LOCAL:
            await seat.ways_in.begin(ways, is_repeat=is_repeat)
            seat.changed([])
        yield
    finally:
        for task in seat.tasks.values():
            task.cancel()
        if is_own_computer:
            seat.has_left_guests = seat.is_serving
            seat.session.do(PrepareToQuit())
            await seat.ways_in.close()
        if not seat.shares_its_session:
            seat.session.close()
