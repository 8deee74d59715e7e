"""All that belongs to one console. Several can run in one process."""

from cli.i18n import Language
from cli.settings import Settings, SettingsFile
from cli.terminal import Terminal
from cli.words.problems import tell_problem
from iota_net.errors import TableError
from iota_net.storage.home import Home


class Context:
    def __init__(self, home: Home, terminal: Terminal) -> None:
        self.home, self.terminal = home, terminal
        self.settings_file, self._language = SettingsFile(home), Language()

    @property
    def settings(self) -> Settings:
        return self.settings_file.values

    def choose_language(self, asked: str | None = None) -> None:
        usual = (
            self.terminal.language if self.settings.language == "auto" else self.settings.language
        )
        self._language.use(asked or (usual if self.terminal.can_write("Ётта") else "en"))

    def warn_of(self, error: TableError) -> None:
        self.terminal.warn(tell_problem(error))
