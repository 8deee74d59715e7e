"""Each guest's own folder on this computer, which is kept for as long as a game needs it."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from hashlib import sha256

from cli.guests.notes import clear_notes
from cli.seat.ways_in import Way
from cli.settings import SettingsFile
from iota_net.errors import TableError
from iota_net.storage.home import Home
from iota_net.storage.saves import SavedGame, each_save, readable_saves


def home_for(host: Home, way: Way, identity: object) -> Home:
    return Home(host.path / way / "guests" / sha256(repr(identity).encode()).hexdigest()[:16])


def keys_of_seats(guest: Home, table: str) -> set[str]:
    """Those with which this guest has played at this table."""
    return {save.owner.key for save in _saves_at(guest, table) if save.summary.role == "player"}


def keys_of_guests_called(host: Home, name: str, table: str) -> set[str]:
    """By the name that they came with, to which the table may have added a number."""
    named = (g for g in _guests(host) if SettingsFile(g).values.name.casefold() == name.casefold())
    return {key for guest in named for key in keys_of_seats(guest, table)}


def tables_with_guests(host: Home) -> set[str]:
    """Those at which a guest of this computer has a game or a match to finish."""
    return {table for tables in _unfinished_tables(host).values() for table in tables}


def delete_copies(host: Home, game: str) -> None:
    """The guests' saves of a game that has been deleted, and whatever only it needed."""
    for guest in _guests(host):
        if not _is_in_use(guest):
            for path in guest.games.glob(f"{game}.*"):
                with suppress(OSError):
                    path.unlink()
    clear(host)


def clear(host: Home) -> None:
    """Deletes the folders and notes that no unfinished game needs."""
    for guest, tables in _unfinished_tables(host).items():
        if not tables:
            _forget(guest)
    clear_notes(host, lambda table: bool(_still_playing(host, table)))


def forget_if_seatless(guest: Home) -> None:
    """Someone who has only looked in has nothing to come back to."""
    if all(save.summary.role == "spectator" for save in readable_saves(guest)):
        _forget(guest)


def _forget(guest: Home) -> None:
    """Unless they are playing through another window, or a save of theirs cannot be read."""
    if not (_is_in_use(guest) or any(isinstance(save, TableError) for save in each_save(guest))):
        shutil.rmtree(guest.path, ignore_errors=True)


def _guests(host: Home) -> Iterator[Home]:
    return (Home(path) for way in Way for path in (host.path / way / "guests").glob("*"))


def _saves_at(home: Home, table: str) -> list[SavedGame]:
    saves = readable_saves(home, _start_of_ids(table))
    return [save for save in saves if save.summary.table == table and not save.owner.aside]


def _start_of_ids(table: str) -> str:
    return f"{table[:8]}-"


def _unfinished_tables(host: Home) -> dict[Home, set[str]]:
    still_playing = cache(partial(_still_playing, host))
    return {
        guest: {
            save.summary.table
            for save in readable_saves(guest)
            if save.summary.role == "player" and save.owner.key in still_playing(save.summary.table)
        }
        for guest in _guests(host)
    }


def _still_playing(host: Home, table: str) -> set[str]:
    """Their keys. Whoever left early has an old save, so the furthest on this computer counts."""
    if not any(host.games.glob(f"{_start_of_ids(table)}*")):  # so it cannot be resumed here
        return set()
    saves = [save for home in (host, *_guests(host)) for save in _saves_at(home, table)]
    with suppress(ValueError, TableError):  # none can be read
        log = max(saves, key=lambda save: save.summary.mark.rank).load().log
        if not log.game.is_over:
            return set(log.keys)
        if log.match and not log.match.is_over:
            return {player.key for player in log.players}
    return set()


def _is_in_use(guest: Home) -> bool:
    for lock in (guest.path / "locks").glob("*"):
        try:
            claim = guest.claim(lock.name)
        except TableError:
            return True
        if claim is None:
            return True
        claim.release()
    return False
