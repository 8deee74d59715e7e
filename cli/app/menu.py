"""The main menu, which a guest knows as Home. An entry added here appears in every front end."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pkgutil import resolve_name
from typing import NamedTuple

from cli.app.form import Form
from cli.app.front_end import FrontEnd
from cli.app.profile import LAST_TABLE, Profile
from cli.app.rows import Row
from cli.app.ways_in import Way
from cli.i18n import N_, _
from cli.words.puzzles import tell_today
from cli.words.text import Text


class MenuEntry(NamedTuple):
    label: str
    about: str
    flow: str
    """Its name in `cli.app`. It is imported once it is chosen, so that the menu comes up sooner."""
    is_offered: Callable[[Profile], object] = lambda profile: True
    leads_on: bool = False
    """After it, the first entry is what the player wants next."""


def _is_owner(profile: Profile) -> bool:
    return not profile.is_remote


def _has(*names: str) -> Callable[[Profile], bool]:
    def is_offered(profile: Profile) -> bool:
        paths = (profile.home.path / name for name in names)
        return _is_owner(profile) and any(map(os.path.exists, paths))

    return is_offered


ENTRIES = [
    MenuEntry(
        N_("Play against bots"),
        N_("Start a game right now. New to Iota? Choose Learn first."),
        "new_game.local:play_against_bots",
    ),
    MenuEntry(
        N_("Learn"),
        N_("Ten small lessons teach the game in five minutes."),
        "practice.tutorial:learn",
        leads_on=True,
    ),
    MenuEntry(
        N_("Share this keyboard"),
        N_("Take turns at this computer."),
        "new_game.local:play_together",
        lambda profile: profile.came_by is not Way.WEB,
    ),
    MenuEntry(
        N_("Share this device"),
        N_("Two to four people take turns on it."),
        "new_game.local:play_together",
        lambda profile: profile.came_by is Way.WEB,
    ),
    MenuEntry(
        N_("Host a table"),
        N_("Invite people on this Wi-Fi. Each plays on their own phone or computer."),
        "new_game.hosting:host_a_table",
        _is_owner,
    ),
    MenuEntry(
        N_("The same table again"),
        N_("With last time's code, link and choices, so that everyone comes as they did then."),
        "new_game.hosting:host_again",
        _has(LAST_TABLE),
    ),
    MenuEntry(
        N_("Join a table"),
        N_("Sit down at a table that someone on this Wi-Fi has opened."),
        "join.flow:join_a_table",
        _is_owner,
    ),
    MenuEntry(
        N_("Puzzles"),
        N_("Find the best turn: today's puzzle, then as many as you like."),
        "practice.puzzles:todays_puzzle",
    ),
    MenuEntry(
        N_("My misses"),
        N_("Try the worst turns of your finished games again."),
        "practice.puzzles:own_misses",
    ),
    MenuEntry(
        N_("Statistics"),
        N_("Who leads, and each person's skill and records, from your saved games."),
        "standings.standings:show_standings",
    ),
    MenuEntry(
        N_("Resume or replay"),
        N_("Every game is saved after every move."),
        "saved_games:show_saved_games",
    ),
    MenuEntry(
        N_("Known people"),
        N_("The guests whom this computer knows: rename, merge or forget them."),
        "known_people:show_people",
        _has("people", "web/guests", "ssh/guests"),
    ),
    MenuEntry(
        N_("Settings"),
        N_("Such as your name and the language."),
        "settings:show_settings",
    ),
]


class Menu(Form[None]):
    def __init__(self, front_end: FrontEnd) -> None:
        super().__init__(front_end)
        self.is_outermost = not self.profile.is_remote
        self._look_again()

    @property
    def heading(self) -> str:
        return _("Iota") if self.is_outermost else _("Home")

    def rows(self) -> Sequence[Row]:
        rows = [
            Row(_(entry.label), _(entry.about), self.leading_to(partial(self._follow, entry)))
            for entry in self._entries
        ]
        return [*rows, Row(_("Quit") if self.is_outermost else _("To the table"), "", self.finish)]

    def footnote(self) -> Text:
        return Text(self._today, "tip")

    async def _follow(self, entry: MenuEntry, front_end: FrontEnd) -> None:
        self.remark = Text("")
        try:
            await resolve_name(f"{__package__}.{entry.flow}")(front_end)
        finally:
            self._look_again()
        if entry.leads_on:
            self.at = 0

    def _look_again(self) -> None:
        self._today = tell_today(self.profile.records)
        self._entries = [entry for entry in ENTRIES if entry.is_offered(self.profile)]


async def show_menu(front_end: FrontEnd) -> None:
    await front_end.show(Menu(front_end))
