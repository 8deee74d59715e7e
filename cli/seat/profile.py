"""Whoever is playing: their folder, settings and language. One process can serve many."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from cli.i18n import Language
from cli.seat.ways_in import Way, WaysIn
from cli.settings import Settings, SettingsFile
from iota_net.storage.home import Home

if TYPE_CHECKING:  # it is slow to import, and the menu does not need it
    from iota_net.session import Session
    from iota_net.storage.people import Person


class Profile:
    def __init__(self, home: Home, usual_language: str = "en", came_by: Way | None = None) -> None:
        self.home, self.came_by, self._usual_language = home, came_by, usual_language
        self.settings_file, self._language, self.language = SettingsFile(home), Language(), "en"
        self.served_from = home
        """The folder of the computer's owner, which has the games of all who played here."""
        self.person: Person | None = None
        """Who a guest is."""
        self.shares_session = False
        """This is the computer's owner on a device, who uses the session of their terminal."""
        self.ways_in_to: Callable[[Session], WaysIn] = lambda session: WaysIn()
        self.tables_with_guests: Callable[[], set[str]] = set
        """Those at which this computer's guests have not finished, so that it should resume."""
        self.delete_guests_copies: Callable[[str], None] = lambda game_id: None

    @property
    def settings(self) -> Settings:
        return self.settings_file.values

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
        self.language = asked or (self._usual_language if chosen == "auto" else chosen)
        self._language.use(self.language)
