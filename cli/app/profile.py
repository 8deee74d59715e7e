"""Whoever is playing: their folder, settings and language. One process can serve many."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from cli.app.ways_in import Way, WaysIn
from cli.failure import Failure
from cli.i18n import Language
from cli.settings import Settings, SettingsFile
from cli.words.problems import tell_problem
from iota_net.errors import TableError
from iota_net.protocol.guides import Guide
from iota_net.storage.home import Home

if TYPE_CHECKING:  # it is slow to import, and the menu does not need it
    from iota_net.session import Session
    from iota_net.storage.people import Person

LAST_TABLE = "last-table.json"
"""Where this file is, the same table can be opened again."""


class Profile:
    def __init__(self, home: Home, usual_language: str = "en", came_by: Way | None = None) -> None:
        self.home, self.came_by, self.usual_language = home, came_by, usual_language
        self.settings_file, self._language, self.language = SettingsFile(home), Language(), "en"
        self.guide_for_now: Guide | None = None
        """In place of the setting, until the program ends or another is chosen."""
        self.served_from = home
        """The folder of the computer's owner, which has the games of all who played here."""
        self.person: Person | None = None
        """Who a guest is."""
        self.came_through = WaysIn()
        """The ways in by which a guest has come."""
        self.is_owner_on_a_device = False
        """They then use their terminal's seat at the table, and its records."""
        self.ways_in_to: Callable[[Session], WaysIn] = lambda session: WaysIn()
        self.tables_with_guests: Callable[[], set[str]] = set
        """Those at which this computer's guests have not finished, so that it should resume."""
        self.delete_guests_copies: Callable[[str], None] = lambda game_id: None

    @property
    def records(self) -> Home:
        """The folder with this person's own games and puzzles."""
        return self.served_from if self.is_owner_on_a_device else self.home

    @property
    def settings(self) -> Settings:
        return self.settings_file.values

    @property
    def guide(self) -> Guide:
        return self.guide_for_now or Guide(self.settings.guide)

    def choose_guide(self, guide: Guide) -> None:
        """From now on, and on other days."""
        self.guide_for_now = None
        self.settings_file.change(guide=guide.value)

    @property
    def is_remote(self) -> bool:
        """A guest on someone else's computer, who is told none of its paths or commands."""
        return self.came_by is not None

    @property
    def may_see_code(self) -> bool:
        """Anyone on the Wi-Fi can read what goes to a page."""
        return self.came_by is not Way.WEB

    def choose_language(self, asked: str | None = None) -> None:
        """For this task and those that it starts."""
        chosen = self.settings.language
        self.language = asked or (self.usual_language if chosen == "auto" else chosen)
        self._language.use(self.language)

    def speak(self, language: str) -> None:
        """From now on, and on other days."""
        self.settings_file.change(language=language)
        self.choose_language()

    def rename(self, name: str) -> None:
        """Raises `Failure` if another guest of this computer has that name."""
        if self.person:
            self.came_through.rename(self.person, name)
        self.settings_file.change(name=name)

    def tell_failure(self, error: Failure | TableError) -> str:
        if isinstance(error, TableError):
            return self.without_paths(tell_problem(error, in_menu=True))
        return self.without_paths(str(error))

    def without_paths(self, sentence: str) -> str:
        """For a guest, who is told nothing of this computer's folders."""
        for home in (self.home, self.served_from) if self.is_remote else ():
            sentence = sentence.replace(str(home.path), "…")
        return sentence
