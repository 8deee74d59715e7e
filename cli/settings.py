"""What the program remembers about its user, in `settings.toml`."""

import getpass
import json
import tomllib
from collections.abc import Callable
from typing import Literal

import msgspec

from cli.failure import Failure
from cli.i18n import _
from cli.parsing.lines import lines_of
from cli.parsing.text import LONGEST_LINE, excerpt, read_level, read_name
from cli.words.problems import system_reason
from iota_net.limits import MAX_NAME
from iota_net.storage.files import write_whole
from iota_net.storage.home import Home

_LARGEST_FILE = 1 << 16


class Settings(msgspec.Struct, forbid_unknown_fields=True):
    name: str = ""
    language: Literal["auto", "en", "ru"] = "auto"
    rules: Literal["yotta", "classic"] = "yotta"
    level: str = "auto"
    letters: bool = False
    colours: bool = True
    ascii: bool = False
    mouse: bool = True
    bell: bool = False

    @property
    def player(self) -> str:
        return self.name or _account()


class SettingsFile:
    """Each line is a setting, so a bad one spoils no other. A file with one is never rewritten."""

    def __init__(self, home: Home) -> None:
        self.path = home.path / "settings.toml"
        self.values = Settings()
        self.faults: list[str] = []
        self.unsaved = ""
        """Why the last change will not be remembered."""
        self.load()

    def load(self) -> None:
        self.faults, self._lines = [], dict[str | int, str]()
        try:
            with self.path.open("rb") as file:
                data = file.read(_LARGEST_FILE + 1)
        except (FileNotFoundError, NotADirectoryError):
            return
        except OSError as error:
            self.faults.append(f"{self.path}: {system_reason(error.strerror)}.")
            return
        if len(data) > _LARGEST_FILE:
            self.faults.append(_("{path} is too large to hold settings.").format(path=self.path))
            return
        for number, line in enumerate(lines_of([data], "utf-8", LONGEST_LINE), 1):
            try:
                if isinstance(line, Failure):
                    raise line
                self._lines[self._take(line) or number] = line
            except Failure as failure:
                sentence = _("Line {n} of {path} is ignored until it is mended. {why}")
                self.faults.append(sentence.format(n=number, path=self.path, why=failure))

    def change(self, **changes: str | bool) -> None:
        """Takes effect at once, and is remembered if the file allows."""
        before, self.values = self.values, msgspec.structs.replace(self.values, **changes)
        if self.values == before:
            return
        for key, value in changes.items():
            self._lines[key] = f"{key} = {json.dumps(value, ensure_ascii=False)}"
        why = self.faults[0] if self.faults else ""
        try:
            if not why:
                write_whole(self.path, "".join(f"{n}\n" for n in self._lines.values()).encode())
        except OSError as error:
            why = f"{self.path}: {system_reason(error.strerror)}."
        self.unsaved = why and _("That setting will not be remembered. {why}").format(why=why)

    def setter(self, name: str) -> Callable[[str | bool], None]:
        return lambda value: self.change(**{name: value})

    def _take(self, line: str) -> str | None:
        """The setting's name, unless the line is blank or a comment. Raises `Failure`."""
        try:
            for key, value in tomllib.loads(line).items():
                if isinstance(value, str) and value:
                    value = read_name(value) if key == "name" else value.strip().lower()
                if key == "level":
                    value = read_level(str(value))
                fields = msgspec.structs.asdict(self.values) | {key.lower(): value}
                self.values = msgspec.convert(fields, Settings)
                return key.lower()
        except (ValueError, RecursionError, msgspec.ValidationError):
            sentence = _('"{line}" is not a setting that Iota knows, such as bell = true.')
            raise Failure(sentence.format(line=excerpt(line))) from None
        return None


def _account() -> str:
    try:
        return read_name(getpass.getuser()[:MAX_NAME])
    except (OSError, KeyError, ImportError, Failure):  # an account with no name
        return _("Player")
