"""Guests' copies of games, which are kept in their folders for as long as a game needs them."""

import shutil
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain

from cli.guests.notes import clear_notes
from iota_net.errors import TableError
from iota_net.storage.home import Home
from iota_net.storage.index import Summary
from iota_net.storage.people import folders_of_people
from iota_net.storage.saves import SavedGame, each_save, readable_saves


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
    """The guests' saves of a game that has been deleted, and whatever only it needed."""
    for guest in folders_of_people(host):
        if not is_in_use(guest):
            for path in guest.games.glob(f"{game}.*"):
                with suppress(OSError):
                    path.unlink()
    clear(host)


def clear(host: Home) -> None:
    """Deletes the copies and notes that no unfinished game needs."""
    for guest, tables in _unfinished_tables(host).items():
        if not tables:
            _delete_games(guest)
    clear_notes(host, lambda table: bool(_still_playing(host, table)))


def _delete_games(guest: Home) -> None:
    """Unless they are playing through another window, or a save of theirs cannot be read."""
    if not (is_in_use(guest) or any(isinstance(save, TableError) for save in each_save(guest))):
        for folder in (guest.games, guest.path / "cache"):
            shutil.rmtree(folder, ignore_errors=True)


def _saves_at(home: Home, table: str) -> list[SavedGame]:
    saves = readable_saves(home, _start_of_ids(table))
    return [save for save in saves if save.summary.table == table and not save.owner.aside]


def _start_of_ids(table: str) -> str:
    return f"{table[:8]}-"


def _unfinished_tables(host: Home) -> dict[Home, set[str]]:
    """For each guest."""
    saves = {
        guest: [save.summary for save in readable_saves(guest)] for guest in folders_of_people(host)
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
