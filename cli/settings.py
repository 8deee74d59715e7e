"""What the program remembers about its user, in `settings.toml`."""

import getpass
import json
import re
import tomllib
from collections.abc import Callable, Sequence
from copy import copy
from typing import Literal, get_args

import msgspec

from cli.failure import Failure
from cli.i18n import _
from cli.parsing.text import QUOTES, excerpt, read_level, read_name
from cli.words.problems import system_reason
from iota_net.limits import MAX_NAME
from iota_net.storage.home import Home
from iota_net.storage.small_files import SmallFile

_LARGEST_FILE = 1 << 16


class Settings(msgspec.Struct, forbid_unknown_fields=True):
    name: str = ""
    language: Literal["auto", "en", "ru"] = "auto"
    rules: Literal["yotta", "classic"] = "yotta"
    level: str = "auto"
    guide: Literal["points", "cells", "none"] = "cells"
    letters: bool = False
    colours: bool = True
    ascii: bool = False
    mouse: bool = True
    bell: bool = False
    sound: bool = True

    @property
    def player(self) -> str:
        return self.name or _account()


class _BadSettings(ValueError):
    """With a sentence for each fault."""


class _TomlFile(SmallFile[Settings]):
    """A wrong value spoils no other setting, but a file that is not TOML is ignored whole."""

    def __init__(self, home: Home) -> None:
        self._data, self._text, self._read = b"", "", Settings()
        super().__init__(home, "settings.toml", Settings)

    def _decode(self, data: bytes) -> Settings:
        if len(data) > _LARGEST_FILE:
            raise _BadSettings(_("{path} is too large to hold settings.").format(path=self.path))
        try:
            lines = data.decode("utf-8-sig").replace("\u00a0", " ").splitlines()
            table = tomllib.loads("\n".join(lines))
        except UnicodeError:
            sentence = _("{path} is ignored, since it is not UTF-8 text: save it as UTF-8.")
            raise _BadSettings(sentence.format(path=self.path)) from None
        except (ValueError, RecursionError) as error:
            raise _BadSettings(self._tell_syntax(lines, error)) from None
        self.value, faults = Settings(), []
        for key, value in table.items():
            try:
                self.value = _with_setting(self.value, key.lower(), value)
            except (Failure, msgspec.ValidationError) as error:
                faults.append(self._tell_value(lines, key, error))
        if faults:
            raise _BadSettings(*faults)
        self._data, self._text, self._read = data, "\n".join([*lines, ""]), copy(self.value)
        return self.value

    def _encode(self) -> bytes:
        """Comments and the order of the lines are kept."""
        if self.value == self._read:
            return self._data
        import tomlkit  # it is slow to import, and seldom needed

        document = tomlkit.parse(self._text)
        spelled = {key.lower(): key for key in document}
        for key, value in msgspec.structs.asdict(self.value).items():
            if value != getattr(self._read, key):
                document[spelled.get(key, key)] = value
        return document.as_string().encode()

    def _tell_syntax(self, lines: Sequence[str], error: Exception) -> str:
        found = re.search(r"at line (\d+)", str(error))
        number = int(found[1]) if found else len(lines)
        line, earlier = lines[number - 1], map(_key_of, lines[: number - 1])
        why = _("That setting is there twice.") if _key_of(line) in earlier else _why_not(line)
        sentence = _("{path} is ignored until its line {n} is mended. {why}")
        return sentence.format(n=number, path=self.path, why=why)

    def _tell_value(self, lines: Sequence[str], key: str, error: Exception) -> str:
        place = next(n for n, line in enumerate([*lines, key]) if _key_of(line) == key.lower())
        why = str(error) if isinstance(error, Failure) else _why_not([*lines, key][place])
        sentence = _("Line {n} of {path} is ignored until it is mended. {why}")
        return sentence.format(n=min(place + 1, len(lines)), path=self.path, why=why)


class SettingsFile:
    """A file with any fault is never rewritten."""

    def __init__(self, home: Home) -> None:
        self._home, self.unsaved = home, ""
        """Why the last change will not be remembered."""
        self.load()

    def load(self) -> None:
        self._file = _TomlFile(self._home)
        self.path, self.values = self._file.path, copy(self._file.value)

    @property
    def faults(self) -> list[str]:
        fault = self._file.fault
        if isinstance(fault, OSError):
            return [f"{self.path}: {system_reason(fault.strerror)}."]
        return list(fault.args) if fault else []

    def change(self, **changes: str | bool) -> None:
        """Takes effect at once, and is remembered if the file allows."""
        if (changed := msgspec.structs.replace(self.values, **changes)) == self.values:
            return
        with self._file.changing() as saved:
            self._file.value = msgspec.structs.replace(saved, **changes)
        self.values, sentence = changed, _("That setting will not be remembered. {why}")
        self.unsaved = sentence.format(why=self.faults[0]) if self.faults else ""

    def setter(self, name: str) -> Callable[[str | bool], None]:
        return lambda value: self.change(**{name: value})


def _with_setting(settings: Settings, key: str, value: object) -> Settings:
    """Raises `Failure` or `ValidationError`."""
    if isinstance(value, str) and value:
        value = read_name(value) if key == "name" else value.strip().lower()
    if key == "level":
        value = read_level(str(value))
    return msgspec.convert(msgspec.structs.asdict(settings) | {key: value}, Settings)


def _key_of(line: str) -> str:
    return re.split(r"[=:.]", line, maxsplit=1)[0].strip(" []\"'\t").lower()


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
