"""The people who come to this computer. Each has a folder of their own, from table to table.

The folder is a `Home`, with their settings, their key, their games and their puzzles. Its
`person.json` says who they are. A device proves that it is theirs, and a name only labels them.
"""

import secrets
import shutil
import time
from collections.abc import Collection
from typing import Annotated

from msgspec import Meta, Struct

from iota_net.limits import MAX_NAME
from iota_net.protocol.charter import COLOURS, LOCAL_KEY, ColourNumber, Key
from iota_net.protocol.colours import colour_of_name
from iota_net.storage.files import make_folder
from iota_net.storage.home import Home
from iota_net.storage.saves import SUFFIX
from iota_net.storage.small_files import SmallFile
from iota_net.text import is_same_name, name_key, require_clean

MAX_PEOPLE = 100
MAX_SAVES = 500
"""In one person's folder. A save takes a few kilobytes."""
MAX_DEVICES = 16
"""Each address of this computer is a new device to a browser. The longest unused is forgotten."""
_FOLDERS = ("people", "web/guests", "ssh/guests")
"""New people go into the first. The others have guests whose folders were made for one device."""


class PersonRecord(Struct):
    name: str = ""
    colour: ColourNumber = 0
    devices: list[str] = []
    """A hash of what each shows for itself. The one that was used last comes last."""
    is_owner: bool = False
    """Someone at this computer has said that this is who uses it under that name."""
    keys: list[Key] = []
    """With which they have come to a table."""
    former_names: list[str] = []
    has_played: bool = False
    seen: Annotated[int, Meta(ge=0)] = 0
    """When they last came, in Unix seconds."""

    def __post_init__(self) -> None:
        if self.name:
            require_clean(self.name, MAX_NAME)


class Person:
    """If their file cannot be used, it is left alone, and changes last until the program ends."""

    def __init__(self, home: Home) -> None:
        self.home, self.file = home, SmallFile(home, "person.json", PersonRecord)

    @property
    def record(self) -> PersonRecord:
        return self.file.value

    @property
    def name(self) -> str:
        """Empty for a folder with no sound `person.json`."""
        return self.record.name

    @property
    def saves(self) -> int:
        return sum(1 for _path in self.home.games.glob(f"*{SUFFIX}"))

    @property
    def is_full(self) -> bool:
        return self.saves >= MAX_SAVES

    @property
    def has_records(self) -> bool:
        """Of a game or a puzzle."""
        return self.record.has_played or bool(self.saves) or any(self.home.path.glob("puzzle*"))

    def rename(self, name: str) -> None:
        with self.file.changing() as record:
            has_played = record.has_played or self.home.games.exists()
            if has_played and record.name not in (name, *record.former_names):
                record.former_names.append(record.name)
            record.name = name

    def choose_colour(self, colour: int) -> None:
        with self.file.changing() as record:
            record.colour = colour

    def add_device(self, device: str) -> None:
        with self.file.changing() as record:
            others = [each for each in record.devices if each != device]
            record.devices = [device, *others[1 - MAX_DEVICES :]]

    def use(self, device: str) -> bool:
        """Whether they were on another device before."""
        if self.record.devices[-1:] == [device]:
            return False
        with self.file.changing() as record:
            record.devices = [*(each for each in record.devices if each != device), device]
        return True

    def note_arrival(self, key: str) -> None:
        with self.file.changing() as record:
            record.keys, record.seen = [*{*record.keys, key}], int(time.time())

    def note_game(self) -> None:
        if not self.record.has_played:
            with self.file.changing() as record:
                record.has_played = True


class People:
    def __init__(self, home: Home) -> None:
        self._home, self._known = home, dict[Home, Person]()
        self.look_again()

    def look_again(self) -> None:
        """Another window may have met someone, or forgotten them."""
        for folder in folders_of_people(self._home):
            if folder not in self._known:
                self._known[folder] = Person(folder)
        for folder, person in list(self._known.items()):
            if not (person.file.fault or folder.path.exists()):
                del self._known[folder]

    @property
    def everyone(self) -> list[Person]:
        """Those who came last come first."""
        return sorted(self._known.values(), key=lambda person: -person.record.seen)

    def with_device(self, device: str) -> Person | None:
        return next((p for p in self._known.values() if device in p.record.devices), None)

    def with_key(self, key: str) -> Person | None:
        return next((p for p in self._known.values() if key in p.record.keys), None)

    def called(self, name: str) -> Person | None:
        return next((p for p in self.everyone if is_same_name(p.name, name)), None)

    def colour_of(self, name: str) -> int:
        """Of anyone who plays at this computer, by any means."""
        if person := self.called(name):
            return person.record.colour
        return self._own_colours().value.get(name_key(name), colour_of_name(name))

    def choose_colour(self, name: str, colour: int) -> None:
        if person := self.called(name):
            person.choose_colour(colour)
        else:
            with self._own_colours().changing() as chosen:
                chosen[name_key(name)] = colour

    def _own_colours(self) -> SmallFile[dict[str, ColourNumber]]:
        """By `name_key`, of those who play at this computer's own keyboard."""
        return SmallFile(self._home, "colours.json", dict[str, ColourNumber])

    def rarest_colour(self, name: str, at_the_table: Collection[int]) -> int:
        """For a newcomer: one that nobody at the table has, and as few others as can be."""
        known = [each.record.colour for each in self._known.values() if each.name]
        in_turn = ((colour_of_name(name) + step) % COLOURS for step in range(COLOURS))
        return min(in_turn, key=lambda colour: (colour in at_the_table, known.count(colour)))

    def renamed(self) -> dict[tuple[str, str], str]:
        """Today's names, by a key and the `name_key` under which its person once played."""
        itself = Person(self._home)  # if this is a guest's folder
        keys = [(person, key) for person in self._known.values() for key in person.record.keys]
        keys += [(itself, key) for key in (LOCAL_KEY, *itself.record.keys)]
        return {
            (key, name_key(former)): person.name
            for person, key in keys
            for former in person.record.former_names
        }

    def add(self, name: str, colour: int) -> Person:
        person = Person(Home(self._home.path / _FOLDERS[0] / secrets.token_hex(8)))
        with person.file.changing() as record:
            record.name, record.colour, record.seen = name, colour, int(time.time())
        self._known[person.home] = person
        return person

    def merge(self, person: Person, into: Person) -> None:
        """The devices and games of one go to the other. Raises `OSError`, and can be repeated."""
        old = person.record
        with into.file.changing() as record:
            record.devices = [*dict.fromkeys([*old.devices, *record.devices])][-MAX_DEVICES:]
            record.keys = [*{*old.keys, *record.keys}]
            record.former_names = [*{old.name, *old.former_names, *record.former_names}]
            record.has_played |= old.has_played
        if into.file.fault:
            raise OSError(0, str(into.file.fault))
        make_folder(into.home.games)
        for path in person.home.games.glob(f"*{SUFFIX}"):
            path.replace(into.home.games / f"{path.stem}.{person.home.path.name[:4]}{SUFFIX}")
        self.forget(person)

    def forget(self, person: Person) -> None:
        del self._known[person.home]
        shutil.rmtree(person.home.path, ignore_errors=True)


def folders_of_people(home: Home) -> list[Home]:
    return [
        Home(path) for name in _FOLDERS for path in (home.path / name).glob("*") if path.is_dir()
    ]
