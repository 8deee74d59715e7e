"""A table on the page: the lobby, the game or the result, and a place for all that is offered."""

import asyncio
from functools import partial

from msgspec.structs import replace

from cli.app.offers import Group, Offer
from cli.app.table.state import News
from cli.app.table.table import Table
from cli.app.table.view import GameView, ResultView
from cli.app.turn import TurnBuilder
from cli.i18n import _
from cli.page.blocks import paragraphs
from cli.page.scenes.game import LAST_LOOK, with_game
from cli.page.scenes.summaries import has_won, lobby_blocks, result_blocks
from cli.page.scenes.table_menu import TableMenu
from cli.page.snapshot import Block, Button, Buttons, Panel, Paragraph, Screen
from cli.page.stage import OpenPanel, Stage
from cli.page.turn_editor import TouchEditor
from cli.words.reactions import REACTIONS
from cli.words.text import Text

_EMOJI = {reaction.id: emoji for emoji, reaction in REACTIONS.items()}
_TALK_SHOWN = 50


class TablePage:
    def __init__(self, stage: Stage, table: Table) -> None:
        self._stage, self._table, self._menu = stage, table, TableMenu(stage, table)
        self._button, self._seen = stage.controls.button, table.view
        self._shows_board, self._unread = False, 0
        self._chat_dialog: OpenPanel | None = None
        table.on_news = self._hear

    def draw(self) -> Screen:
        view, turn = self._table.view, self._table.turn
        screen = Screen(
            banner=Paragraph(*view.banner),
            tools=self._tools(),
            question=self._question(),
            colours=[each.colour for each in view.players],
            is_over=view.result is not None,
        )
        if view.lobby:
            buttons = [*self._offered(Group.LOOK), *self._table_buttons()]
            return replace(screen, blocks=lobby_blocks(view, view.lobby), buttons=buttons)
        assert view.play and turn, "a view has a lobby or a game"
        if view.result and not self._shows_board:
            return replace(
                screen,
                id=f"result {view.game_id}",
                call=view.call,
                blocks=result_blocks(view, view.result),
                buttons=self._after_the_end(view.result),
                celebrates=has_won(view, view.result),
            )
        return self._with_game(screen, view.play, turn)

    def _with_game(self, screen: Screen, play: GameView, turn: TurnBuilder) -> Screen:
        view, editor = self._table.view, TouchEditor(self._stage, turn)
        screen = with_game(screen, view, play, editor.board(view.game_id))
        reactions = [replace(self._for(e), icon=_EMOJI[e.id]) for e in self._reactions]
        screen = replace(screen, reactions=reactions)
        latest = [*play.latest, *([Text(play.end_warning, "fault")] if play.end_warning else [])]
        if view.result:
            caption = screen.caption or [*paragraphs(view.result.verdict)]
            return replace(screen, caption=caption, buttons=self._after_the_end(view.result))
        offers = self._prominent(Group.TURN)
        if turn.can_play:
            offers = [each for each in offers if not each.is_for_waiting]
        buttons = [*map(self._for, offers)]
        if play.hand_note or not turn.has_cards:
            notes = paragraphs([*latest, Text(play.hand_note, "dim")][:2])
            caption = [*screen.caption, *notes]
            elsewhere = [self._for(e) for e in self._prominent(Group.LOOK) if e.is_often_wanted]
            buttons = [*elsewhere, *self._table_buttons(), *buttons]
            return replace(screen, caption=caption, buttons=buttons)
        buttons += editor.buttons()
        if not turn.can_play:
            advice = [*latest, Text(_("You can lay out cards while you wait."), "dim")][:2]
            return replace(screen, turn=editor.hand(advice), buttons=buttons)
        if turn.answer:
            return replace(screen, turn=editor.hand(latest[:1]), buttons=buttons)
        advice = [*latest, Text(_("Tap a card and then a cell, or drag it."), "dim")][:2]
        banner = screen.banner if play.is_shared else Paragraph(_("Your turn"), "call")
        hand = editor.hand(advice)
        return replace(screen, banner=banner, call=view.call, turn=hand, buttons=buttons)

    def _question(self) -> Panel | None:
        """A player who only waits is also shown what would move the table on."""
        view, turn = self._table.view, self._table.turn
        buttons = self._offered(Group.ANSWER)
        if turn and turn.has_cards and (turn.answer or not turn.can_play):
            buttons += self._offered(Group.TABLE)
        text = paragraphs([view.question, view.result.waiting if view.result else ""])
        return Panel("", text, buttons) if text or buttons else None

    def _prominent(self, group: Group) -> list[Offer]:
        return [each for each in self._menu.offers if each.is_prominent and each.group is group]

    def _offered(self, group: Group) -> list[Button]:
        return [*map(self._for, self._prominent(group))]

    def _table_buttons(self) -> list[Button]:
        """Of many, only the first is in sight beside the one that leads."""
        offers = self._prominent(Group.TABLE)
        usual, leading = ([e for e in offers if e.is_leading is wanted] for wanted in (False, True))
        buttons = [*map(self._for, usual if len(usual) <= 2 else usual[:1])]
        if len(usual) > 2:
            more = self._menu.open_game_group
            buttons.append(self._button("set-up", _("set up"), more, icon="set-up"))
        return [*buttons, *map(self._for, leading)]

    def _for(self, offer: Offer) -> Button:
        view = self._table.view
        subjects = {Group.ANSWER: view.call, Group.TURN: view.play and view.play.game.turns}
        return self._stage.offer(offer, (view.game_id, subjects.get(offer.group)))

    def _tools(self) -> list[Button]:
        tools = []
        for chat in (each for each in self._table.view.offers if each.group is Group.CHAT):
            talk = partial(self._open_chat, chat)
            tools.append(self._button("chat", chat.label, talk, icon="chat", badge=self._unread))
        return [*tools, self._button("menu", _("Menu"), self._menu.open, icon="menu")]

    @property
    def _reactions(self) -> list[Offer]:
        return [each for each in self._table.view.offers if each.group is Group.REACTION]

    def _open_chat(self, offer: Offer) -> None:
        self._stage.open(partial(self._chat, offer))
        self._chat_dialog, self._unread = self._stage.dialog, 0

    def _chat(self, offer: Offer) -> Panel:
        talk = paragraphs(self._table.view.talk[-_TALK_SHOWN:])
        field = self._stage.field(_("Message"), _("Send"), offer.take)
        reactions = [
            self._stage.answer(each.id, f"{_EMOJI[each.id]} {each.label}", partial(each.take, ""))
            for each in self._reactions
        ]
        blocks: list[Block] = [*talk, *([Buttons(reactions, is_row=True)] if reactions else [])]
        return Panel(offer.label, blocks, field=field, is_read_from_end=True)

    def _after_the_end(self, result: ResultView) -> list[Button]:
        other, label = ("result", _("result")) if self._shows_board else ("board", _("board"))
        show = partial(self._show_board, not self._shows_board)
        buttons = [self._button(other, label, show, icon=other), *self._offered(Group.LOOK)]
        buttons += self._table_buttons()
        if result.is_ready:  # or a second tap would land on its neighbour
            buttons.append(Button("ready", _("You are ready"), style="primary", is_disabled=True))
        return buttons

    def _show_board(self, is_shown: bool) -> None:
        self._shows_board = is_shown
        self._stage.changed()

    def _hear(self, news: list[News]) -> None:
        before, view = self._seen, self._table.view
        self._seen = view
        if view.result and before.play and not before.result:
            self._shows_board = True
            asyncio.get_running_loop().call_later(LAST_LOOK, self._show_board, False)
        is_reading_chat = self._chat_dialog is not None and self._stage.dialog is self._chat_dialog
        for each in news:
            if each.is_urgent:
                self._stage.tell(each.text, "fault")
            elif is_reading_chat:  # which has the news too
                continue
            elif (
                each.bubble and self._table.is_in_front and (each.is_chat or not each.is_own_doing)
            ):
                self._stage.tell(each.bubble, "bubble")
            elif not each.is_own_doing and (self._table.is_in_front or each.is_for_the_absent):
                self._stage.tell(each.text)
                self._unread += each.is_chat
