"""A table on the screen: the lobby, the game or the result, and a key for all that is offered."""

from collections.abc import Sequence
from functools import partial

from cli.app.offers import Group
from cli.app.table.state import News
from cli.app.table.table import Table
from cli.i18n import _
from cli.screen.action_list import general_actions
from cli.screen.console import Console
from cli.screen.offers import AFTER_A_GAME, AT_A_TABLE, IN_A_LOBBY, WHILE_ASKED, shortcuts_for
from cli.screen.scene import Scene, Shortcut
from cli.screen.scenes.game import GameScreen
from cli.screen.scenes.lobby import draw_lobby
from cli.screen.scenes.result import draw_result
from cli.screen.scenes.ways_in import WaysInDialog
from cli.screen.widgets.canvas import Canvas


def _is_not_enter(shortcut: Shortcut) -> bool:
    return "enter" not in shortcut.keys


class TableScene(Scene):
    def __init__(self, console: Console, table: Table) -> None:
        self._console, self._table = console, table
        self._screen: GameScreen | None = None
        self._shows_board, self._call = False, ""
        table.on_news = self._hear

    @property
    def title(self) -> str:
        view = self._table.view
        if view.is_asked:
            return _("A question for you")
        if view.call and not view.result:
            return _("Your turn")
        return view.banner.text if view.play else ""

    def draw(self, canvas: Canvas) -> None:
        view = self._table.view
        if self._game:
            self._game.draw(canvas, view)
        elif view.result:
            draw_result(canvas, view, view.result, letters=self._console.letters)
        elif view.lobby:
            draw_lobby(canvas, view, view.lobby)

    def actions(self) -> Sequence[Shortcut]:
        view, game = self._table.view, self._game
        keys = WHILE_ASKED if view.is_asked else AFTER_A_GAME if view.result else AT_A_TABLE

        def offered(*groups: Group) -> list[Shortcut]:
            return shortcuts_for((each for each in view.offers if each.group in groups), keys)

        guests = (each for each in view.offers if view.lobby and each.group is Group.GUESTS)
        at_hand = [each for each in shortcuts_for(guests, IN_A_LOBBY) if each.keys]
        table = [
            self._ways_in(),
            *offered(Group.TABLE),
            *at_hand,
            *offered(Group.CHAT, Group.REACTION),
        ]
        other_page = _("result") if game else _("board")
        return [
            *offered(Group.ANSWER),
            *(game.actions(view) if game else ()),
            *offered(Group.TURN),
            *sorted(table, key=_is_not_enter),
            *offered(Group.LOOK),
            Shortcut(("tab",), other_page, self._turn_page, bool(view.result), group=Group.LOOK),
            self._bell(),
            *([Shortcut(("z",), _("zoom"), game.zoom)] if game else []),
            self._console.mouse.action,
            *general_actions(self, view.rules),
            *reversed(offered(Group.LEAVE)),
        ]

    def open_field(self, pasted: str) -> None:
        if not (self._game and self._game.takes(pasted)):
            for chat in (each for each in self._table.view.offers if each.group is Group.CHAT):
                chat.take("")

    def scroll(self, rows: int) -> None:
        if self._game:
            self._game.editor.viewport.pan(0, rows)

    def _ways_in(self) -> Shortcut:
        view = self._table.view
        has_code = any(way.is_link for way in view.ways) and not view.lobby
        return Shortcut(
            keys=("s",),
            label=_("QR code") if has_code else _("ways in"),
            run=partial(WaysInDialog, self, self._table),
            enabled=bool(view.ways) or any(each.group is Group.GUESTS for each in view.offers),
            in_bar=bool(view.lobby) or (has_code and not view.is_playing),
            group=Group.TABLE,
        )

    def _bell(self) -> Shortcut:
        """It is in the bar of someone who waits for other people, until it is turned on."""
        settings, view = self._console.context.settings_file, self._table.view
        is_on = settings.values.bell

        def toggle() -> None:
            settings.change(bell=not is_on)
            self._console.ring()
            self._console.tell("" if is_on else _("Rings when it is your turn."))

        in_bar = view.is_playing and view.is_on_network and not (view.call or is_on)
        return Shortcut(("!",), _("bell off") if is_on else _("bell on"), toggle, in_bar=in_bar)

    @property
    def _game(self) -> GameScreen | None:
        """Unless the lobby or the result is shown."""
        self._follow_game()
        return self._screen if self._shows_board or not self._table.view.result else None

    def _follow_game(self) -> None:
        """A new game closes any dialog."""
        turn = self._table.turn
        if turn and (self._screen is None or self._screen.editor.turn is not turn):
            self._screen, self._shows_board = GameScreen(self._console, self, turn), False
            self.overlay = None

    def _hear(self, news: list[News]) -> None:
        self._follow_game()
        call = self._table.view.call
        if call not in ("", self._call):
            self._console.ring()
        self._call = call
        for each in news:
            if each.is_urgent:
                self._console.complain(each.text)
            elif not each.notice or (each.is_for_the_absent and not self._table.is_in_front):
                self._console.tell(each.text)

    def _turn_page(self) -> None:
        self._shows_board = not self._shows_board
