"""All that belongs to one console. Several can run in one process."""

from cli.app.profile import Profile
from cli.app.ways_in import Way
from cli.terminal import Terminal
from cli.words.problems import tell_problem
from iota_net.errors import TableError
from iota_net.storage.home import Home


class Context(Profile):
    def __init__(
        self, home: Home, terminal: Terminal, language: str = "en", came_by: Way | None = None
    ) -> None:
        """`language` is for a terminal that names none."""
        super().__init__(home, terminal.language or language, came_by)
        self.terminal = terminal
        self._needs_ascii = terminal.ascii or not terminal.can_write()
        self.choose_symbols()

    def choose_language(self, asked: str | None = None) -> None:
        super().choose_language(asked or (None if self.terminal.can_write("Ётта") else "en"))

    def choose_symbols(self) -> None:
        self.terminal.ascii = self._needs_ascii or self.settings.ascii

    def use_plain_symbols(self, is_on: bool) -> None:
        self.settings_file.change(ascii=is_on)
        self.choose_symbols()

    def warn_of(self, error: TableError) -> None:
        self.terminal.warn(tell_problem(error))
