"""A table on the page: the lobby, the game or the result, and a place for all that is offered."""

import asyncio
import time
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from cli.i18n import LANGUAGES, _
from cli.page.blocks import latest_turns, paragraphs, scores
from cli.page.offers import Offers
from cli.page.scenes.exercise import draw_exercise
from cli.page.scenes.review import ReviewScene
from cli.page.scenes.summaries import has_won, invitation, lobby_blocks, result_blocks
from cli.page.snapshot import Button, Choices, Emphasis, Panel, Paragraph, Screen
from cli.page.stage import Stage
from cli.page.turn_editor import TurnEditor
from cli.seat.model import SeatModel, seated
from cli.seat.replay import Replay
from cli.seat.review import Review
from cli.seat.state import News
from cli.seat.tutorial import Tutorial
from cli.seat.view import GameView, Group, Offer
from cli.words import turns
from cli.words.text import Text
from iota_net.background import in_background
from iota_net.session import Session
from iota_net.status import Event

_LAST_LOOK = 2.5
"""Seconds for which the last turn is seen on the board, before the result covers it."""
_TALK_SHOWN = 50
_LEADING = ("yes", "start", "rematch", "next-game")
"""The offers that move a table on."""


class TableScene:
    def __init__(self, stage: Stage, seat: SeatModel) -> None:
        self._stage, self._seat, self._offers = stage, seat, Offers(stage, seat)
        self._button, self._seen = stage.controls.button, seat.view
        self._pastime: Callable[[], Screen] | None = None
        self._shows_board, self._unread = False, 0
        self.has_quit = asyncio.Event()
        seat.on_change = self._update

    def draw(self) -> Screen:
        screen = self._pastime() if self._pastime else self._draw_table()
        return replace(screen, colours=[each.colour for each in self._seat.view.players])

    def _draw_table(self) -> Screen:
        view = self._seat.view
        screen = Screen(
            banner=Paragraph(*view.banner), tools=self._tools(), question=self._question()
        )
        if view.lobby:
            buttons = [*self._pastimes(), *self._offered(Group.TABLE)]
            return replace(screen, blocks=lobby_blocks(view, view.lobby), buttons=buttons)
        assert view.play is not None, "a view has a lobby or a game"
        if view.result and not self._shows_board:
            return replace(
                screen,
                blocks=result_blocks(view, view.result),
                buttons=self._after_the_end(),
                celebrates=has_won(view, view.result),
            )
        return self._with_game(screen, view.play)

    def _with_game(self, screen: Screen, play: GameView) -> Screen:
        view, turn = self._seat.view, self._seat.turn
        assert turn is not None, "every game has a turn builder"
        editor = TurnEditor(self._stage, turn)
        screen = replace(
            screen,
            seconds=play.deadline and max(0, play.deadline - time.monotonic()),
            players=scores(view.players, play.game, None if view.result else play.game.to_move),
            board=editor.board(view.game_id),
            pile=" · ".join(each for each in (view.stage, turns.pile_size(play.game)) if each),
            history=latest_turns(play.game, play.played_by),
        )
        if view.result:
            caption = paragraphs(view.result.verdict)
            return replace(screen, caption=caption, buttons=self._after_the_end())
        if play.hand_note:
            caption = paragraphs([*play.latest, Text(play.hand_note, "dim")])
            return replace(screen, caption=caption, buttons=self._offered(Group.TABLE))
        offered = self._offered(Group.TURN)
        if turn.can_play or turn.draft.steps:  # it would be taken for the return of a card
            offered = [each for each in offered if each.id != "take-back"]
        buttons = [*offered, *editor.buttons()]
        if not turn.can_play:
            advice = [*play.latest, Text(_("You can lay out cards while you wait."), "dim")]
            return replace(screen, turn=editor.hand(advice), buttons=buttons)
        advice = [*play.latest, Text(_("Tap a card and then a cell, or drag it."), "dim")]
        banner, hand = Paragraph(_("Your turn"), "call"), editor.hand(advice)
        return replace(screen, banner=banner, call=view.call, turn=hand, buttons=buttons)

    def _question(self) -> Panel | None:
        """A player who only waits is also shown what would move the table on."""
        view, turn = self._seat.view, self._seat.turn
        buttons = self._offered(Group.ANSWER)
        if turn and turn.has_cards and not turn.can_play:
            buttons += self._offered(Group.TABLE)
        text = paragraphs([view.question, view.result.waiting if view.result else ""])
        return Panel("", text, buttons) if text or buttons else None

    def _offered(self, group: Group) -> list[Button]:
        """Chat has a place of its own."""
        offers = (each for each in self._seat.view.offers if each.is_prominent)
        return [self._for(each) for each in offers if each.group is group and each.id != "chat"]

    def _for(self, offer: Offer) -> Button:
        view = self._seat.view
        occasions = {
            Group.ANSWER: view.call,
            Group.TURN: view.play and view.play.game.turns,
        }
        occasion = view.game_id, occasions.get(offer.group)
        style: Emphasis = "primary" if offer.id in _LEADING else ""
        take = partial(self._offers.take, offer)
        return self._button(offer.id, offer.label, take, occasion, icon=offer.id, style=style)

    def _tools(self) -> list[Button]:
        menu = self._button("menu", _("Menu"), lambda: self._stage.open(self._menu), icon="menu")
        if not (chat := self._find("chat")):
            return [menu]
        talk = partial(self._stage.open, partial(self._chat, chat))
        return [self._button("chat", chat.label, talk, icon="chat", badge=self._unread), menu]

    def _find(self, id: str) -> Offer | None:
        return next((offer for offer in self._seat.view.offers if offer.id == id), None)

    def _chat(self, offer: Offer) -> Panel:
        self._unread = 0
        talk = paragraphs(self._seat.view.talk[-_TALK_SHOWN:])
        field = self._offers.field(offer, _("Send"), partial(self._seat.do, offer.id))
        return Panel(offer.label, talk, field=field, is_read_from_end=True)

    def _menu(self) -> Panel:
        view, profile, answer = self._seat.view, self._stage.profile, self._stage.answer

        def offered(*groups: Group) -> list[Button]:
            offers = (o for o in view.offers if o.group in groups and o.id != "chat")
            return [answer(o.id, o.label, partial(self._offers.take, o), icon=o.id) for o in offers]

        extras = [answer(id, label, run, icon=id) for id, label, run in self._extras()]
        languages = [
            answer(code, name, partial(self._speak, code), icon="language")
            for code, name in LANGUAGES.items()
            if code != profile.language
        ]
        groups = offered(Group.LOOK, Group.TURN, Group.TABLE) + extras + languages
        hand_over = answer("hand-over", _("switch player"), self._stage.hand_over, icon="hand-over")
        return Panel(_("Menu"), [Choices(groups), Choices([hand_over, *offered(Group.LEAVE)])])

    def _speak(self, language: str) -> None:
        self._stage.profile.settings_file.change(language=language)
        self._stage.profile.choose_language()

    def _extras(self) -> list[tuple[str, str, Callable[[], None]]]:
        """What the page offers of its own, since it changes nothing at the table."""
        view, found = self._seat.view, list[tuple[str, str, Callable[[], None]]]()
        for way in view.ways[:1]:
            panel = partial(invitation, way)
            found.append(("invite", _("Invite"), partial(self._stage.open, panel)))
        if not (view.call and view.play and view.play.deadline):
            found.append(("learn", _("learn"), self._learn))
        return found

    def _pastimes(self) -> list[Button]:
        return [self._button(id, label, run, icon=id) for id, label, run in self._extras()]

    def _after_the_end(self) -> list[Button]:
        other, label = ("result", _("result")) if self._shows_board else ("board", _("board"))
        show = partial(self._show_board, not self._shows_board)
        review = partial(self._seat.start, "review", self._review)
        buttons = [
            self._button(other, label, show, icon=other),
            self._button("review", _("review"), review, icon="review"),
            *self._offered(Group.TABLE),
        ]
        if self._seat.status.asked_for_rematch:  # or a second tap would land on its neighbour
            buttons.append(Button("ready", _("You are ready"), style="primary", is_disabled=True))
        return buttons

    def _show_board(self, is_shown: bool) -> None:
        self._shows_board = is_shown
        self._stage.changed()

    def _learn(self) -> None:
        tutorial = Tutorial(self._seat.view.rules)
        self._pastime = partial(draw_exercise, self._stage, tutorial, self._end_pastime)

    async def _review(self) -> None:
        if (log := self._seat.session.finished_log) is None:
            return
        review, leave = Review(log, self._seat.session.key), self._end_pastime
        self._pastime = waiting = partial(Screen, banner=Paragraph(_("Finding the best moves...")))
        self._stage.changed()
        await in_background(lambda: review.best)
        if self._pastime is waiting:
            self._pastime = ReviewScene(self._stage, Replay(review), leave).draw

    def _end_pastime(self) -> None:
        if self._pastime:
            self._pastime = None
            self._stage.close()

    def _update(self, news: list[News]) -> None:
        before, view = self._seen, self._seat.view
        self._seen = view
        is_new_game = (view.game_id, view.lobby is None) != (before.game_id, before.lobby is None)
        if is_new_game or view.call not in ("", before.call):
            self._end_pastime()
        if view.result and before.play and not before.result:
            self._shows_board = True
            asyncio.get_running_loop().call_later(_LAST_LOOK, self._show_board, False)
        for each in news:
            self._pass_on(each)
        if self._seat.has_quit:
            self.has_quit.set()
        self._stage.changed()

    def _pass_on(self, news: News) -> None:
        """Nobody needs to be told what they have just done themselves."""
        event, who = (news.notice.event, news.notice.who) if news.notice else (None, "")
        if news.sheet:
            self._offers.show(news.sheet, must_be_read=news.is_urgent)
        elif news.is_urgent:
            self._stage.tell(news.text, "fault")
        elif event not in (Event.CHAT, Event.HINTED) or who != self._seat.session.name:
            self._stage.tell(news.text)
            self._unread += event is Event.CHAT


async def sit_at(stage: Stage, session: Session) -> None:
    """Closes the session at the end. Raises `Failure` if the table sends us away."""
    seat = SeatModel(session, stage.profile)
    async with seated(seat, {}):
        scene = TableScene(stage, seat)
        stage.scene = scene.draw
        stage.changed()
        tasks = [asyncio.create_task(each) for each in (seat.follow(), scene.has_quit.wait())]
        try:
            done, _rest = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
        if seat.why_linger and not seat.profile.shares_session:
            await session.linger()
