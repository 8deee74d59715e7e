"""What the program remembers about its user, in `settings.toml`."""

import getpass
import json
import tomllib
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

import msgspec

from cli.terminal import decode_text
from iota_net.limits import MAX_NAME
from iota_net.storage.files import write_whole
from iota_net.storage.home import Home
from iota_net.text import clean_text


class Settings(msgspec.Struct, forbid_unknown_fields=True):
    name: str = ""
    language: Literal["auto", "en", "ru"] = "auto"
    rules: Literal["yotta", "classic"] = "yotta"
    level: Literal["easy", "medium", "hard", "expert"] = "medium"
    letters: bool = False
    mouse: bool = True
    bell: bool = False

    @property
    def player(self) -> str:
        return clean_text(self.name, MAX_NAME) or _account()


class SettingsFile:
    """A file that cannot be read is never overwritten. The defaults stand in for it."""

    def __init__(self, home: Home) -> None:
        self.path = home.path / "settings.toml"
        self.values = Settings()
        self.fault = ""
        try:
            fields = tomllib.loads(decode_text(self.path.read_bytes()))
            for key, value in fields.items():
                if key != "name" and isinstance(value, str):
                    fields[key] = value.strip().lower()
            self.values = msgspec.convert(fields, Settings)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, ValueError, RecursionError, msgspec.ValidationError) as error:
            self.fault = clean_text(str(error), 200)

    def change(self, **changes: str | bool) -> None:
        """Takes effect at once, and is remembered if the disk allows."""
        before, self.values = self.values, msgspec.structs.replace(self.values, **changes)
        if self.fault or self.values == before:
            return
        fields = msgspec.structs.asdict(self.values).items()
        text = "".join(
            f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in fields
        )
        with suppress(OSError):
            write_whole(self.path, text.encode())

    def setter(self, name: str) -> Callable[[str | bool], None]:
        return lambda value: self.change(**{name: value})


def _account() -> str:
    try:
        return clean_text(getpass.getuser(), MAX_NAME) or "Player"
    except (OSError, KeyError, ImportError):  # an account with no name
        return "Player"
