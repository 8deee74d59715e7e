"""A table on the screen: shows the lobby, the game or the result, and takes up what is offered."""

import asyncio
from collections.abc import Coroutine, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from cli.failure import Failure
from cli.i18n import _
from cli.screen.action_list import general_actions
from cli.screen.console import Console
from cli.screen.dialogs import Dialog, ListDialog
from cli.screen.last_table import TableKeeper
from cli.screen.offers import AMONG_WAYS_IN, AT_A_TABLE, WHEN_QUITTING, actions_for
from cli.screen.scene import Action, Prompt, Scene
from cli.screen.scenes.exercise import show_exercise
from cli.screen.scenes.game import GamePage
from cli.screen.scenes.lobby import draw_lobby
from cli.screen.scenes.replay import show_replay
from cli.screen.scenes.result import draw_result
from cli.screen.scenes.settings import show_settings
from cli.screen.scenes.waiting import wait_for
from cli.screen.scenes.ways_in import WaysInPage
from cli.screen.table.sheets import open_sheet
from cli.screen.widgets.canvas import Canvas
from cli.seat.leaving import parting_words
from cli.seat.model import SeatModel, seated
from cli.seat.review import Review
from cli.seat.state import News
from cli.seat.tutorial import Tutorial
from cli.seat.view import Group, Offer
from cli.seat.ways_in import Way
from cli.words.text import Text
from iota_net.session import Session
from iota_net.status import Event

_CLOCK_TICK = 0.25


def _is_not_enter(action: Action) -> bool:
    return "enter" not in action.keys


class TableScene(Scene):
    def __init__(self, console: Console, seat: SeatModel) -> None:
        self._console, self._seat = console, seat
        self._page: GamePage | None = None
        self._shows_board, self._call = False, ""
        self._pastime: asyncio.Task[None] | None = None
        self._keeper = TableKeeper(
            console.context.home, seat.session, is_own_computer=not seat.profile.is_remote
        )
        self._keeper.note(seat.ways_in)
        seat.on_change = self._update

    @property
    def title(self) -> str:
        view = self._seat.view
        if self._offer("yes"):
            return _("A question for you")
        return _("Your turn") if view.call else view.banner.text if view.play else ""

    def draw(self, canvas: Canvas) -> None:
        view = self._seat.view
        if self._game:
            self._game.draw(canvas, view)
        elif view.result:
            draw_result(canvas, view, view.result, letters=self._console.letters)
        elif view.lobby:
            draw_lobby(canvas, view, view.lobby)

    def actions(self) -> Sequence[Action]:
        view, game, console = self._seat.view, self._game, self._console
        offers = [offer for offer in view.offers if offer.id not in AMONG_WAYS_IN]
        if view.lobby:
            offers += [offer for offer in view.offers if offer.id == "next-address"]
        if self._offer("yes"):  # t looks like the Russian letter on the key n
            offers = [offer for offer in offers if offer.id != "take-back"]

        def offered(*groups: Group) -> list[Action]:
            chosen = (offer for offer in offers if offer.group in groups)
            return actions_for(chosen, AT_A_TABLE, partial(self._take, self))

        is_over, settings = bool(view.result), partial(show_settings, console)
        other_page = _("result") if game else _("board")
        return [
            *offered(Group.ANSWER),
            *(game.actions(view) if game else ()),
            *offered(Group.TURN),
            *sorted([self._ways_in(), *offered(Group.TABLE)], key=_is_not_enter),
            Action(("l",), _("learn"), self._learn, bool(view.lobby), group=Group.LOOK),
            Action(("w",), _("review"), self._review, is_over, group=Group.LOOK),
            Action(("tab",), other_page, self._turn_page, is_over, group=Group.LOOK),
            *offered(Group.LOOK),
            self._bell(),
            *([Action(("z",), _("zoom"), game.zoom)] if game else []),
            console.mouse.action,
            Action((), _("settings"), lambda: self._pass_time(settings()), in_bar=False),
            *general_actions(self, view.rules),
            *reversed(offered(Group.LEAVE)),
        ]

    def _ways_in(self) -> Action:
        view = self._seat.view
        has_code = any(way.id == Way.WEB for way in view.ways) and not view.lobby
        return Action(
            keys=("s",),
            label=_("QR code") if has_code else _("ways in"),
            run=partial(WaysInPage, self, self._seat, self._take),
            enabled=bool(view.ways) or any(offer.id in AMONG_WAYS_IN for offer in view.offers),
            in_bar=bool(view.lobby) or (has_code and not self._offer("resign")),
            group=Group.TABLE,
        )

    def _bell(self) -> Action:
        """It is in the bar of someone who waits for other people, until it is turned on."""
        settings, view = self._console.context.settings_file, self._seat.view
        is_on, is_waiting = settings.values.bell, bool(self._offer("resign")) and not view.call

        def toggle() -> None:
            settings.change(bell=not is_on)
            self._console.ring()
            self._console.tell("" if is_on else _("Rings when it is your turn."))

        in_bar = is_waiting and not is_on and bool(self._offer("chat"))
        return Action(("!",), _("bell off") if is_on else _("bell on"), toggle, in_bar=in_bar)

    def open_field(self, pasted: str) -> None:
        if not (self._game and self._game.takes(pasted)) and (chat := self._offer("chat")):
            self._take(self, chat)

    def scroll(self, rows: int) -> None:
        if self._game:
            self._game.editor.viewport.pan(0, rows)

    async def follow(self) -> None:
        try:
            await self._seat.follow()
        except Failure as failure:
            self._end_pastime()
            self._console.finish(self, failure)

    async def run_clock(self) -> None:
        while self._seat.status.terms.turn_time:
            await asyncio.sleep(_CLOCK_TICK)
            self._console.refresh()

    @property
    def _game(self) -> GamePage | None:
        """Unless the lobby or the result is shown."""
        self._follow_game()
        return self._page if self._shows_board or not self._seat.view.result else None

    def _follow_game(self) -> None:
        """A new game gets a new page, and nothing stays over it."""
        turn = self._seat.turn if self._seat.view.play else None
        if turn and (self._page is None or self._page.editor.turn is not turn):
            self._page, self._shows_board = GamePage(self._console, self, turn), False
            self.overlay = None
            self._end_pastime()

    def _update(self, news: list[News]) -> None:
        view, is_away = self._seat.view, self._pastime and not self._pastime.done()
        self._follow_game()
        self._keeper.note(self._seat.ways_in)
        if view.call not in ("", self._call):
            self._console.ring()
        self._call = view.call
        for each in news:
            is_unseen = is_away and each.notice and each.notice.event is Event.WANTS_REMATCH
            if each.sheet:
                open_sheet(self, each.sheet, letters=self._console.letters)
            elif each.is_urgent or is_unseen:
                self._console.complain(each.text)
        if self._seat.has_quit:
            self._console.finish(self)
        self._console.refresh()

    def _offer(self, name: str) -> Offer | None:
        return next((offer for offer in self._seat.view.offers if offer.id == name), None)

    def _take(self, under: Scene, offer: Offer, words: str = "") -> None:
        """Asks for whatever the offer still needs: a choice, a line of text, a yes."""
        seat = self._seat
        if offer.id != "chat" and (why_not := seat.why_not(offer.id)):
            self._console.complain(why_not)
        elif offer.choices:
            take = partial(self._take, under, replace(offer, choices=()))
            items = {shown: partial(take, own) for shown, own in offer.choices}
            advice = [Text(text)] if (text := seat.advice(offer.id)) else []
            self._while_offered(offer, ListDialog(under, offer.heading, items, advice))
        elif offer.prompt:
            accept = partial(self._accept, offer, words)
            self._console.ask(Prompt(offer.prompt, accept, advice=seat.advice(offer.id, words)))
        elif asked := seat.confirmation(offer.id):
            keys, shown_as = (("yes",), _("y")) if asked.is_final else (("enter", "yes"), "")
            yes = Action(keys, asked.label, partial(self._do, offer, words), shown_as=shown_as)
            others = [each for each in seat.view.offers if each.id == asked.instead]
            choices = [yes, *actions_for(others, WHEN_QUITTING, partial(self._take, under))]
            choices = [replace(each, in_bar=True) for each in choices]
            self._while_offered(offer, Dialog(under, asked.heading, asked.text, choices, width=56))
        else:
            self._do(offer, words)

    def _while_offered(self, offer: Offer, dialog: Dialog) -> None:
        dialog.only_while(lambda: not self._seat.why_not(offer.id))

    def _accept(self, offer: Offer, words: str, typed: str) -> bool:
        """A refusal leaves the text there to be mended."""
        if typed.strip():
            self._seat.do(offer.id, f"{words} {typed}".lstrip())
        return True

    def _do(self, offer: Offer, words: str) -> None:
        try:
            sheet = self._seat.do(offer.id, words)
        except Failure as failure:
            self._console.complain(str(failure))
            return
        if sheet and not self.overlay:
            open_sheet(self, sheet, letters=self._console.letters)
        self._update([])

    def _turn_page(self) -> None:
        self._shows_board = not self._shows_board

    def _learn(self) -> None:
        self._pass_time(show_exercise(self._console, Tutorial(self._seat.view.rules)))

    def _review(self) -> None:
        if log := self._seat.session.finished_log:
            self._pass_time(show_replay(self._console, Review(log, self._seat.session.key)))

    def _pass_time(self, flow: Coroutine[Any, Any, None]) -> None:
        """Shows other scenes over the table, until they end or a new game begins."""
        self._end_pastime()
        self._pastime = self._console.spawn(flow)

    def _end_pastime(self) -> None:
        if self._pastime:
            self._pastime.cancel()


async def sit_at(
    console: Console,
    session: Session,
    ways: Mapping[Way, int | None] = {},
    *,
    is_repeat: bool = False,
) -> None:
    """Closes the session at the end. Raises `Failure` if the table sends us away."""
    seat = SeatModel(session, console.context, has_curtain=not session.bots.autoplay)
    tasks = []
    try:
        async with seated(seat, ways, is_repeat=is_repeat):
            scene = TableScene(console, seat)
            tasks = [console.spawn(scene.follow()), console.spawn(scene.run_clock())]
            if failure := await console.show(scene):
                raise failure
            if seat.why_linger:
                await wait_for(console, seat.why_linger, session.linger())
    finally:
        for task in tasks:
            task.cancel()
        console.last_words = parting_words(seat)
