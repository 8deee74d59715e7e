"""All that belongs to one console. Several can run in one process."""

from cli.i18n import Language
from cli.settings import Settings, SettingsFile
from cli.terminal import Terminal
from cli.words.problems import tell_problem
from iota_net.errors import TableError
from iota_net.storage.home import Home


class Context:
    def __init__(self, home: Home, terminal: Terminal, remote_language: str | None = None) -> None:
        """`remote_language` marks a guest by ssh, and is theirs unless their client names one."""
        self.home, self.terminal, self._remote_language = home, terminal, remote_language
        self.settings_file, self._language, self.language = SettingsFile(home), Language(), "en"
        self._needs_ascii = terminal.ascii or not terminal.can_write()
        self.choose_symbols()

    @property
    def settings(self) -> Settings:
        return self.settings_file.values

    @property
    def is_remote(self) -> bool:
        return self._remote_language is not None

    def choose_language(self, asked: str | None = None) -> None:
        usual = self.terminal.language or self._remote_language or "en"
        usual = usual if self.settings.language == "auto" else self.settings.language
        self.language = asked or (usual if self.terminal.can_write("Ётта") else "en")
        self._language.use(self.language)

    def choose_symbols(self) -> None:
        self.terminal.ascii = self._needs_ascii or self.settings.ascii

    def warn_of(self, error: TableError) -> None:
        self.terminal.warn(tell_problem(error))
