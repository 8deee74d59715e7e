"""Which person a device is.

A device that this computer knows is that person's. Any other has only a name to go by, and a name
proves nothing. So if someone has that name already, the device is asked whether it is that person's
or another's, and in the first case it waits for a yes. So does every newcomer, once anyone has been
removed from the table.
"""

from collections.abc import Callable
from functools import partial
from hashlib import sha256

from cli.app import guest_folders
from cli.failure import Failure
from cli.guests.device_requests import DeviceRequest, DeviceRequests
from cli.guests.notes import Note
from cli.i18n import _
from iota_net.protocol.charter import Player
from iota_net.session import Session
from iota_net.storage import people
from iota_net.storage.home import Home
from iota_net.storage.people import People, Person
from iota_net.storage.small_files import SmallFile
from iota_net.text import free_name, is_same_name, name_key, numbered


def device_of(proof: str | tuple[str, str]) -> str:
    """From a browser's token, or from the address and the name of a login by ssh."""
    return sha256(repr(proof).encode()).hexdigest()[:16]


class Recognition:
    """For one table. `is_here` says whether a visit is under way in a folder."""

    def __init__(
        self,
        home: Home,
        table: Session,
        note: SmallFile[Note],
        requests: DeviceRequests,
        is_here: Callable[[Home], object],
    ) -> None:
        self._home, self._table, self._note, self._is_here = home, table, note, is_here
        self.requests, self._people = requests, People(home)
        self._look_again()

    def person_on(self, device: str) -> Person | None:
        """None too for a guest who has the owner's name, until they are confirmed as the owner."""
        person = self._people.with_device(device)
        is_doubtful = person and self._has_owners_name(person) and not self.is_owner(person)
        return None if is_doubtful else person

    def is_owner(self, person: Person) -> bool:
        """Of this computer, at this table. Another day it may be used under another name."""
        was_here = self._note.value.owner == person.home.path.name
        return was_here or (person.record.is_owner and self._has_owners_name(person))

    def namesakes(self, name: str) -> list[str]:
        """Those whom it may mean, such as Anna and Anna 2. Whoever is at the table comes first."""
        self._look_again()
        names = self._names()
        meant = {name_key(numbered(name, number)) for number in range(1, len(names) + 2)}
        found = [each for each in names if name_key(each) in meant]
        return found if any(is_same_name(each, name) for each in found) else []

    def come_as_new(self, device: str, address: str, name: str) -> Person | DeviceRequest:
        """With a number after the name, if it is taken. Raises `Failure`."""
        self._check_room_for_a_person()
        if not self._table.status.rights.removed:
            return self.add(device, name)
        self._check_room_to_wait(address)
        let_in = partial(self.add, device, name)
        return self.requests.add(device, address, name, let_in, is_known=False)

    def come_as(self, device: str, address: str, name: str) -> DeviceRequest:
        """As one of the `namesakes`. Raises `Failure`."""
        self._check_room_to_wait(address)
        at_table = next((p for p in self._table.people if is_same_name(p.name, name)), None)
        person = self._people.with_key(at_table.key) if at_table else None
        is_owner = person is None and is_same_name(name, self._table.name)
        if at_table and not (person or is_owner) and self._is_present(at_table):
            sentence = _("{name} is at the table on another computer: quit Iota there first.")
            raise Failure(sentence.format(name=at_table.name))
        person = person or self._people.called(name)
        name = at_table.name if at_table else person.name if person else name
        let_in = partial(self._let_in, device, name, person, is_owner=is_owner)
        # Someone who had the owner's name first has no say in who the owner is.
        asked = None if is_owner and not (person and self.is_owner(person)) else person
        return self.requests.add(device, address, name, let_in, is_known=True, person=asked)

    def add(self, device: str, name: str) -> Person:
        """Someone who needs no yes."""
        name, owner = free_name(name, self._names()), self._people.colour_of(self._table.name)
        taken = {owner, *(seat.colour for seat in self._table.status.seats if not seat.bot)}
        person = self._new_person(name, self._people.rarest_colour(name, taken))
        person.add_device(device)
        return person

    def adopt(self, device: str, name: str) -> None:
        """Someone whom only a link knew keeps their name, even if a later guest has it too."""
        if self._people.with_device(device) is None:
            self._new_person(name, self._people.colour_of(name)).add_device(device)

    def rename(self, person: Person, name: str) -> None:
        """Raises `Failure`."""
        owner = None if self.is_owner(person) else self._table.name
        guest_folders.rename(self._people, person, name, owner)

    def _let_in(self, device: str, name: str, person: Person | None, *, is_owner: bool) -> None:
        if (before := self._people.with_device(device)) and before is not person:
            with before.file.changing() as record:
                record.devices = [each for each in record.devices if each != device]
        person = person or self._people.called(name)
        person = person or self._new_person(name, self._people.colour_of(name))
        if is_owner and not person.record.is_owner:
            with person.file.changing() as record:  # nobody has vouched for its earlier devices
                record.is_owner, record.devices = True, []
        person.add_device(device)

    def _new_person(self, name: str, colour: int) -> Person:
        if len(self._people.everyone) >= people.MAX_PEOPLE:
            for person in self._passers_by()[-1:]:
                self._people.forget(person)
        return self._people.add(name, colour)

    def _passers_by(self) -> list[Person]:
        """Those who came, and left nothing that could be missed. The longest gone comes last."""
        everyone = self._people.everyone
        return [each for each in everyone if not (each.has_records or self._is_here(each.home))]

    def _check_room_for_a_person(self) -> None:
        if len(self._people.everyone) >= people.MAX_PEOPLE and not self._passers_by():
            sentence = _(
                "This computer knows {n} people, which is the most. Its owner can forget someone "
                "under Known people in the menu."
            )
            raise Failure(sentence.format(n=people.MAX_PEOPLE))

    def _names(self) -> list[str]:
        at_table = [*(each.name for each in self._table.people), self._table.name]
        names: dict[str, str] = {}
        for name in (*at_table, *(each.name for each in self._people.everyone)):
            names.setdefault(name_key(name), name)
        return list(names.values())

    def _has_owners_name(self, person: Person) -> bool:
        """And no place of their own at this table."""
        is_at_table = any(each.key in person.record.keys for each in self._table.people)
        return is_same_name(person.name, self._table.name) and not is_at_table

    def _is_present(self, player: Player) -> bool:
        return any(seat.name == player.name and seat.present for seat in self._table.status.seats)

    def _check_room_to_wait(self, address: str) -> None:
        if not self.requests.has_room_for(address):
            raise Failure(_("Too many are waiting for a yes already. Try again in a minute."))

    def _look_again(self) -> None:
        self._people.look_again()
        guest_folders.describe_the_nameless(self._people)
