"""What the program remembers about its user, in `settings.toml`."""

import getpass
import json
import re
import tomllib
from collections.abc import Callable
from typing import Literal, get_args

import msgspec

from cli.failure import Failure
from cli.i18n import _
from cli.parsing.lines import lines_of
from cli.parsing.text import LONGEST_LINE, QUOTES, excerpt, read_level, read_name
from cli.words.problems import system_reason
from iota_net.limits import MAX_NAME
from iota_net.storage.files import locked, write_whole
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
        if (changed := msgspec.structs.replace(self.values, **changes)) == self.values:
            return
        try:
            with locked(self.path):
                self.load()  # the lines as another window, or an editor, has left them
                for key, value in changes.items():
                    self._lines[key] = _line(key, value)
                why = self.faults[0] if self.faults else ""
                if not why:
                    write_whole(self.path, "".join(f"{n}\n" for n in self._lines.values()).encode())
        except OSError as error:
            why = f"{self.path}: {system_reason(error.strerror)}."
        self.values = changed
        self.unsaved = why and _("That setting will not be remembered. {why}").format(why=why)

    def setter(self, name: str) -> Callable[[str | bool], None]:
        return lambda value: self.change(**{name: value})

    def _take(self, line: str) -> str | None:
        """The setting's name, unless the line is blank or a comment. Raises `Failure`."""
        try:
            for key, value in tomllib.loads(re.sub(r"\s*=\s*", "=", line, count=1)).items():
                if isinstance(value, str) and value:
                    value = read_name(value) if key == "name" else value.strip().lower()
                if key == "level":
                    value = read_level(str(value))
                fields = msgspec.structs.asdict(self.values) | {key.lower(): value}
                self.values = msgspec.convert(fields, Settings)
                return key.lower()
        except (ValueError, RecursionError, msgspec.ValidationError):
            raise Failure(_why_not(line)) from None
        return None


def _line(key: str, value: object) -> str:
    return f"{key} = {json.dumps(value, ensure_ascii=False)}"


def _why_not(line: str) -> str:
    """What is wrong with a line, and for a setting that exists, how to write it."""
    key, text = (part.strip() for part in re.split(r"[=:]|$", f"{line} ", maxsplit=1))
    key, word = key.lower(), re.sub(r"\s+#.*", "", text).strip(f" {QUOTES}")
    usual = msgspec.structs.asdict(Settings()).get(key)
    choices = get_args(Settings.__annotations__.get(key))
    if usual is None:
        sentence = _('"{line}" is not a setting that Iota knows, such as bell = true.')
        return sentence.format(line=excerpt(line))
    if isinstance(usual, bool):
        return _("Write {key} = true or {key} = false, with no quotes.").format(key=key)
    if choices and word.lower() not in choices:
        sentence = _('"{word}" is not one of {levels}')
        return sentence.format(word=excerpt(word), levels=", ".join(choices)) + "."
    sentence = _("The value needs straight double quotes, like this: {line}")
    return sentence.format(line=_line(key, excerpt(word)))


def _account() -> str:
    try:
        return read_name(getpass.getuser()[:MAX_NAME])
    except (OSError, KeyError, ImportError, Failure):  # an account with no name
        return _("Player")
