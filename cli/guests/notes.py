"""What is noted of a table's ways in, so that they are the same when it is resumed or repeated."""

from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from cli.app.guest_folders import is_unfinished
from cli.app.ways_in import Way
from cli.guests.limits import TABLES_REMEMBERED
from iota_net.storage.home import Home
from iota_net.storage.small_files import SmallFile

_FOLDER = "ways-in"
_OLD_SSH_PORTS = "ssh/ports"
"""A table that has no note may have its ssh port in a file there."""


class PageGuest(Struct):
    """Someone whom only a link knew. They become a `Person` when their token is next seen."""

    token: str
    name: str


class Note(Struct):
    code: str = ""
    opened: set[Way] = set()
    ports: dict[Way, int] = {}
    secret: str = ""
    """Of the link."""
    tables: list[str] = []
    """The earlier ones that had this link."""
    page_guests: list[PageGuest] = []
    owner: str = ""
    """The folder of this computer's owner as a person, once they have sat here on a device."""
    addresses: list[str] = []
    """Those that this computer had when guests could last come."""


def note_of(home: Home, table: str, code: str, *, is_repeat: bool) -> SmallFile[Note]:
    """A new table inherits the ports, the link and its guests from the last one with its code.

    Open tables all have the same code, which is none, so only one that `is_repeat` inherits.
    """
    file = _read(home, table)
    if file.path.exists():
        return file
    with suppress(OSError, ValueError):
        port = int((home.path / _OLD_SSH_PORTS / table).read_bytes()[:5])
        file.value = Note(code=code, opened={Way.SSH}, ports={Way.SSH: port})
        return file
    file.value = Note(code=code)
    if code or is_repeat:
        earlier = ((before, each.value) for before, each in all_notes(home).items())
        for before, note in (each for each in earlier if each[1].code == code):
            file.value = replace(note, opened=set(), owner="", tables=[*note.tables, before])
            break
    return file


def all_notes(home: Home) -> dict[str, SmallFile[Note]]:
    """By table, the latest first."""
    return {path.stem: _read(home, path.stem) for path in _latest_first(home)}


def clear_notes(home: Home) -> None:
    """Keeps those of unfinished tables, and the last one of each of the latest codes."""
    codes: list[str] = []
    for table, note in all_notes(home).items():
        if note.value.code not in codes and len(codes) < TABLES_REMEMBERED:
            codes.append(note.value.code)
        elif not (note.fault or is_unfinished(home, table)):
            _delete(note.path)
    for path in (home.path / _OLD_SSH_PORTS).glob("*"):
        if not is_unfinished(home, path.name):
            _delete(path)


def _read(home: Home, table: str) -> SmallFile[Note]:
    return SmallFile(home, f"{_FOLDER}/{table}.json", Note)


def _latest_first(home: Home) -> list[Path]:
    dated = []
    for path in (home.path / _FOLDER).glob("*.json"):
        with suppress(OSError):  # another window has just cleared it
            dated.append((path.stat().st_mtime_ns, path))
    return [path for _date, path in sorted(dated, reverse=True)]


def _delete(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
