"""The folders of this computer's guests: who is needed at a table, and what may be cleared."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain

from cli.failure import Failure
from cli.i18n import _
from cli.settings import SettingsFile
from iota_net.errors import TableError
from iota_net.protocol.colours import colour_of_name
from iota_net.storage import people
from iota_net.storage.home import Home
from iota_net.storage.index import Summary
from iota_net.storage.people import People, Person, folders_of_people
from iota_net.storage.saves import SavedGame, readable_saves
from iota_net.text import free_name, is_same_name


def has_seat(guest: Home, table: str) -> bool:
    """Whether this guest has played at this table."""
    return any(save.summary.role == "player" for save in _saves_at(guest, table))


def needed(host: Home) -> set[Home]:
    """The folders of those who have a game or a match to finish, at any table."""
    return {guest for guest, tables in _unfinished_tables(host).items() if tables}


def tables_with_guests(host: Home) -> set[str]:
    """Those at which a guest of this computer has a game or a match to finish."""
    return {table for tables in _unfinished_tables(host).values() for table in tables}


def delete_copies(host: Home, game: str) -> None:
    """The guests' saves of a game that has been deleted."""
    for guest in folders_of_people(host):
        if not is_in_use(guest):
            for path in guest.games.glob(f"{game}.*"):
                with suppress(OSError):
                    path.unlink()
    clear(host)


def clear(host: Home) -> None:
    """Deletes the copies that are of no use to anyone. The owner has a save of each such game."""
    for guest, tables in _unfinished_tables(host).items():
        if not is_in_use(guest):
            copies = [
                save
                for save in readable_saves(guest)
                if not (save.owner.local or save.summary.table in tables)
            ]
            own = [save for save in copies if _is_worth_keeping(save.summary)]
            spare = [save for save in copies if save not in own]
            surplus = Person(guest).saves - len(spare) - people.MAX_SAVES
            for save in (*spare, *own[::-1][: max(0, surplus)]):
                with suppress(OSError):
                    save.path.unlink()


def is_unfinished(host: Home, table: str) -> bool:
    return bool(_still_playing(host, table))


def rename(everyone: People, person: Person, name: str, owner: str | None) -> None:
    """`owner` is a name that is taken too. Raises `Failure`."""
    others = [*(each.name for each in everyone.everyone if each is not person), owner or ""]
    if not is_same_name(name, person.name) and free_name(name, others) != name:
        sentence = _("Someone else is called {name} on this computer: choose another name.")
        raise Failure(sentence.format(name=name))
    person.rename(name)


def describe_the_nameless(everyone: People) -> None:
    """Writes a `person.json` for each folder that lacks one, from what else it holds.

    Such a folder was made for a single device, and its name is that device's hash.
    """
    for person in (each for each in everyone.everyone if not each.name):
        saves = [save.summary for save in readable_saves(person.home)]
        seats = [save for save in saves if save.role != "spectator"]
        with person.file.changing() as record:
            record.name = seats[0].player if seats else SettingsFile(person.home).values.player
            record.colour, record.has_played = colour_of_name(record.name), bool(seats)
            record.devices = [person.home.path.name]
            record.keys = [*{save.owner.key for save in saves}]


def _is_worth_keeping(save: Summary) -> bool:
    return save.is_over and save.role != "spectator"


def _saves_at(home: Home, table: str) -> list[SavedGame]:
    saves = readable_saves(home, _start_of_ids(table))
    return [save for save in saves if save.summary.table == table and not save.owner.aside]


def _start_of_ids(table: str) -> str:
    return f"{table[:8]}-"


def _unfinished_tables(host: Home) -> dict[Home, set[str]]:
    """For each guest."""
    saves = {
        guest: [save.summary for save in readable_saves(guest) if not save.owner.local]
        for guest in folders_of_people(host)
    }
    copies = defaultdict[str, list[Summary]](list)
    for save in chain.from_iterable(saves.values()):
        copies[save.table].append(save)
    playing = {table: _still_playing(host, table, copies[table]) for table in copies}
    return {
        guest: {s.table for s in own if s.role == "player" and s.owner.key in playing[s.table]}
        for guest, own in saves.items()
    }


def _still_playing(host: Home, table: str, copies: Iterable[Summary] = ()) -> set[str]:
    """Their keys. Whoever left early has an old save, so the furthest on this computer counts."""
    saves = [*(save.summary for save in _saves_at(host, table)), *copies]
    if not (saves and any(host.games.glob(f"{_start_of_ids(table)}*"))):
        return set()  # it has been deleted, and cannot be resumed here
    last = max(saves, key=lambda save: (not save.owner.aside, save.mark.rank))
    if last.match and not last.match.is_over:  # whoever resigns a game plays the next
        return {player.key for player in last.players}
    seats = () if last.is_over else enumerate(last.players)
    return {player.key for seat, player in seats if not last.result.placings[seat].has_resigned}


def is_in_use(guest: Home) -> bool:
    for lock in (guest.path / "locks").glob("*"):
        try:
            claim = guest.claim(lock.name)
        except TableError:
            return True
        if claim is None:
            return True
        claim.release()
    return False
