"""What the lobby, the game and the result share: the session, the talk, and the common actions."""

import asyncio
from collections import deque
from collections.abc import Coroutine
from functools import partial
from typing import Any

from cli.failure import Failure
from cli.guests.ssh.access import SshAccess
from cli.i18n import _
from cli.screen.console import Console
from cli.screen.scene import Action, Prompt, Scene
from cli.screen.scenes.settings import show_settings
from cli.screen.widgets.canvas import Text
from cli.screen.widgets.dialogs import Dialog, ListDialog, show_help
from cli.seat.actions import NEXT_GAME, REMATCH, REMOVE, RESIGN, SAY, TAKE_SEAT, Act, Actions
from cli.words import table
from cli.words.join_line import join_line, network_warning, other_ways
from iota_net.session import Session
from iota_net.status import Event, Link, Notice

_TALK_KEPT = 500


class TableState:
    def __init__(self, console: Console, session: Session, ssh: SshAccess, scene: Scene) -> None:
        self.console, self.session, self.scene = console, session, scene
        self.status, self.ssh = session.status, ssh
        self._pastime: asyncio.Task[None] | None = None
        self.player = Actions(session, console.context, has_curtain=not session.bots.autoplay)
        self.talk: deque[Text] = deque(maxlen=_TALK_KEPT)
        """Chat and the table's news, in the order they came."""
        self._chat_only = self.talk.copy()
        self._tell_auto()
        self.shows_board = False
        """After the end, instead of the result."""

    def update(self, notices: list[Notice]) -> None:
        before, self.status = self.status, self.session.status
        for notice in notices:
            is_chat = notice.event is Event.CHAT
            line = Text(self.tell(notice), "" if is_chat else "dim")
            self.talk.append(line)
            if is_chat:
                self._chat_only.append(line)
        if before.game_id not in ("", self.status.game_id):  # news of the last game would mislead
            self.talk = self._chat_only.copy()
            self._tell_auto()

    def _tell_auto(self) -> None:
        self.talk += [Text(table.tell_auto(level), "tip") for level in self.session.bots.auto[:1]]

    @property
    def names(self) -> list[str]:
        return table.player_names(self.status.seats)

    def tell(self, notice: Notice) -> str:
        return table.tell_notice(
            notice, self.status.seats, is_remote=self.console.context.is_remote
        )

    def pass_time(self, flow: Coroutine[Any, Any, None]) -> None:
        """Shows other scenes over the table, until they end or a new game begins."""
        self.end_pastime()
        self._pastime = self.console.spawn(flow)

    @property
    def is_passing_time(self) -> bool:
        return self._pastime is not None and not self._pastime.done()

    def end_pastime(self) -> None:
        if self._pastime:
            self._pastime.cancel()

    def toggle_board(self) -> None:
        self.shows_board = not self.shows_board

    def invitation(self) -> list[Text]:
        if (invitation := self.session.invitation) is None:
            return []
        return [
            Text(_("To join, the others type:")),
            Text(join_line(invitation), "key"),
            *map(Text, self.ssh.join_lines(), ("", "key")),
            *(Text(each, "fault") for each in network_warning(invitation)),
            *map(Text, other_ways(invitation)),
        ]

    def firewall_note(self) -> list[Text]:
        return [] if self.console.context.is_remote else [Text(table.firewall_note(), "dim")]

    def actions(self, *lesser: Action) -> list[Action]:
        """A short key bar gives up the `lesser` ones before the chat."""
        in_lobby = self.status.view is None
        mouse = _("mouse off, to copy") if self.console.context.settings.mouse else _("mouse on")
        remove = partial(self.choose, REMOVE, _("Remove from the table"))
        social = [
            Action(("c",), _("chat"), self.chat),
            Action(("i",), _("table and chat log"), self._show_table, in_bar=False),
        ]
        offers_next = not (self.status.wants_next or self.player.allows(REMATCH))
        take = partial(self.choose, TAKE_SEAT, _("Ask for a seat"))
        return [
            Action(("s",), _("take a seat"), take, self.player.allows(TAKE_SEAT)),
            self.action(("n",), _("play next"), NEXT_GAME, offers_next),
            *([] if self.status.link is Link.LOCAL else social),
            Action(("x",), _("remove"), remove, self.player.allows(REMOVE), in_bar=in_lobby),
            *lesser,
            Action(("o",), mouse, self.console.toggle_mouse, in_bar=in_lobby),
            Action(
                ("e",),
                _("settings"),
                lambda: self.pass_time(show_settings(self.console)),
                in_bar=False,
            ),
            Action(("?",), _("help"), self._help),
            Action(("k",), _("more"), self._list_actions),
            Action(("q",), _("quit"), self._quit),
        ]

    def do(self, act: Act, words: str = "") -> None:
        self.console.complain(self.player.do(act, words))

    def ask(self, label: str, act: Act, begun: str = "") -> None:
        """For the rest of the words of an action. A refusal leaves them there to be mended."""

        def accept(text: str) -> bool:
            if text.strip() and (why_not := self.player.do(act, begun + text)):
                raise Failure(why_not)
            return True

        self.console.ask(Prompt(label, accept))

    def resign(self) -> None:
        """Not by Enter, of which one too many would end someone's game."""
        if why_not := self.player.why_not(RESIGN):
            self.console.complain(why_not)
            return
        sure = Action(("yes",), _("leave for good"), self._leave_for_good, shown_as=_("y"))
        name = self.names[self.status.view.seat or 0] if self.status.view else ""
        heading = _("Leave for good, {name}?").format(name=name)
        dialog = Dialog(
            self.scene,
            heading,
            [Text(table.resign_warning(self.status.seats)), *self._ssh_warning()],
            [sure],
            width=56,
        )
        dialog.only_while(lambda: self.player.allows(RESIGN))

    def _leave_for_good(self) -> None:
        """With someone here, the table itself lets us go once it knows."""
        self.do(RESIGN)
        status = self.session.status
        if status.has_resigned and status.is_alone and not status.is_over:
            self.console.finish(self.scene)

    def action(self, keys: tuple[str, ...], label: str, act: Act, offered: bool = True) -> Action:
        return Action(keys, label, partial(self.do, act), offered and self.player.allows(act))

    def choose(self, act: Act, heading: str) -> None:
        choices = act.choices(self.status).items()
        items = {shown: partial(self.do, act, name) for shown, name in choices}
        ListDialog(self.scene, heading, items)

    def chat(self) -> None:
        if self.status.link is not Link.LOCAL:
            self.ask(_("Say:"), SAY)

    def _show_table(self) -> None:
        facts = table.tell_terms(self.status.terms) + table.tell_spectators(self.status.spectators)
        text = [
            *self.talk,
            Text(""),
            *map(Text, facts),
            *self.invitation(),
            *map(Text, self.ssh.fingerprint()),
            *self.firewall_note(),
        ]
        Dialog(self.scene, _("The table"), text, from_end=True)

    def _list_actions(self) -> None:
        """So that all can be done by clicks, however little room the key bar has."""
        offered = (a for a in self.scene.actions() if a.enabled and a.label and not a.shown_as)
        items = {f"{a.key_name:<6}{a.label}": a.run for a in offered if a.keys != ("k",)}
        ListDialog(self.scene, _("What can be done now"), items)

    def _ssh_warning(self) -> list[Text]:
        return [Text(warning, "fault")] if (warning := self.ssh.warning()) else []

    def _help(self) -> None:
        show_help(self.scene, self.scene.actions(), self.status.terms.rules)

    def _quit(self) -> None:
        leave, status = partial(self.console.finish, self.scene), self.status
        if (status.is_over or status.has_resigned) and not self.ssh.warning():
            leave()
            return
        if status.is_over:
            detail = _("The game is over.")
        elif status.view is None:
            detail = _("This closes the table.") if status.in_charge else _("You can join again.")
        elif self.session.is_saved:
            detail = _("The game is saved, and your seat will wait for you.")
        else:
            detail = _("The latest turns could not be saved on this machine.")
        choices = [
            Action(("enter", "yes"), _("leave"), leave),
            Action(("r",), _("leave for good"), self.resign, self.player.allows(RESIGN)),
        ]
        Dialog(
            self.scene,
            _("Leave the game?"),
            [Text(detail), *self._ssh_warning()],
            choices,
            width=56,
        )
