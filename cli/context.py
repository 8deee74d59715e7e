"""What every command is given."""

from dataclasses import dataclass

from cli.i18n import system_language, use_language
from cli.settings import Settings, SettingsFile
from cli.terminal import Terminal, can_write
from iota_net.storage.home import Home


@dataclass(frozen=True)
class Context:
    home: Home
    settings_file: SettingsFile
    terminal: Terminal

    @property
    def settings(self) -> Settings:
        return self.settings_file.values

    def choose_language(self, asked: str | None = None) -> None:
        usual = system_language() if self.settings.language == "auto" else self.settings.language
        use_language(asked or (usual if can_write("Ётта") else "en"))
