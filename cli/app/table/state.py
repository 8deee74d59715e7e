"""What is known at a seat. Actions and views read this, and `model.SeatModel` keeps it current."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import replace
from typing import Any, NamedTuple

from cli.app.front_end import Flow
from cli.app.popups import Sheet
from cli.app.profile import Profile
from cli.app.turn import TurnBuilder
from cli.failure import Failure
from cli.i18n import _
from cli.words.players import player_names
from cli.words.rounds import who_laid
from cli.words.text import Text
from engine import View
from engine.duplicate import DuplicateView
from iota_net.errors import TableError
from iota_net.protocol.guides import Guide
from iota_net.protocol.messages import Whereabouts
from iota_net.session import Session
from iota_net.status import Link, Notice, Status
from iota_net.storage.home import Home
from iota_net.table.events import NoteWhereabouts


class News(NamedTuple):
    text: str
    is_urgent: bool
    notice: Notice | None = None
    sheet: Sheet | None = None
    """Shown in place of `text`, until it is closed."""
    is_chat: bool = False
    bubble: str = ""
    """For a reaction or a hint, which need no more than a glance: the text, with any emoji."""
    is_own_doing: bool = False
    """It tells the player only what they have just done themselves."""
    is_for_the_absent: bool = False
    """Worth telling to someone who is not looking at the table."""


class TalkLine(NamedTuple):
    line: Text
    is_chat: bool = False


class SeatState:
    """With `has_curtain`, a shared keyboard hides each hand until its player is there."""

    def __init__(self, session: Session, profile: Profile, *, has_curtain: bool = False) -> None:
        self.session, self.profile = session, profile
        self.home: Flow | None = None
        """The flow of a guest's own menu."""
        self.go_to_the_table: Callable[[], None] | None = None
        """From a game of one's own, which stays as it is."""
        self.ways_in, self._has_curtain = profile.ways_in_to(session), has_curtain
        self.turn: TurnBuilder | None = None
        self.talk: list[TalkLine] = []
        self.head_to_head: list[str] = []
        self.hand_shown_at = self.hinted_at = ""
        """A `turn_id` each."""
        self.has_quit = self.has_left_guests = False
        self.on_change: Callable[[list[News]], None] = lambda news: None
        self.tasks: dict[str, asyncio.Task[None]] = {}
        self.crash: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    @property
    def status(self) -> Status:
        """The session's, with any question about a new device. The table's own comes first."""
        status, profile = self.session.status, self.profile
        if status.question and status.question.is_for_me:
            return status
        asked = self.ways_in.question_for(None if profile.is_owner_on_a_device else profile.person)
        return replace(status, question=asked) if asked else status

    @property
    def is_serving(self) -> bool:
        return not self.profile.is_remote and self.ways_in.is_serving

    @property
    def plays_elsewhere(self) -> bool:
        """Whether this is the computer's own terminal, and its owner has moved to a device."""
        return not self.profile.is_remote and self.ways_in.is_owner_on_a_device

    @property
    def games_of_the_table(self) -> Home:
        """The folder that has the earlier games of those who sit here."""
        is_local = self.session.status.link is Link.LOCAL
        return self.profile.records if is_local else self.profile.served_from

    @property
    def guide(self) -> Guide:
        """The one in force."""
        own = self.status.own_seat
        return (own and own.guide) or self.profile.guide

    @property
    def is_on_the_clock(self) -> bool:
        return self.status.owes_move and self.status.deadline is not None

    @property
    def names(self) -> list[str]:
        return player_names(self.status.seats)

    @property
    def played_by(self) -> tuple[str, ...]:
        """For each turn, whoever had the seat then, or the bot that stood in for them."""
        status = self.status
        if isinstance(status.view, DuplicateView):
            names = self.names
            return tuple(who_laid(each, names) for each in status.view.rounds)
        shown = dict(zip((each.name for each in status.seats), self.names, strict=True))
        found = []
        for player, own, _aided in status.authors:
            name = shown.get(player.name) or player_names([player])[0]
            found.append(name if own or player.bot else _("A bot for {name}").format(name=name))
        return tuple(found)

    @property
    def game(self) -> View:
        assert self.status.view is not None, "only what needs a game asks for it"
        return self.status.view

    @property
    def is_curtained(self) -> bool:
        status = self.status
        is_private = (self._has_curtain and status.shares_keyboard) or self.plays_elsewhere
        has_hand = not (status.is_over or status.is_watching or status.is_in_pause)
        return is_private and has_hand and self.hand_shown_at != status.turn_id

    def note_return(self) -> None:
        """An owner who plays at the computer again is awake, though their phone is locked."""
        if self.plays_elsewhere:
            self.session.do(NoteWhereabouts(Whereabouts.TABLE))

    def changed(self, news: list[News]) -> None:
        self.on_change(news)

    def start(self, name: str, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Runs the work beside the table. A held key repeats, so each name runs once at a time."""

        async def run() -> None:
            news = []
            try:
                await work()
            except (Failure, TableError) as error:
                news = [News(self.profile.tell_failure(error), is_urgent=True)]
            finally:
                del self.tasks[name]
            self.changed(news)

        async def run_or_crash() -> None:
            try:
                await run()
            except Exception as error:
                if not self.crash.done():
                    self.crash.set_exception(error)

        if name not in self.tasks:
            self.tasks[name] = asyncio.create_task(run_or_crash())
