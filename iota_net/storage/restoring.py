"""Making a damaged save anew, from the copy that a guest of this computer has of the same game."""

from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from iota_net.errors import Junk, Problem, TableError
from iota_net.storage import files, records
from iota_net.storage.home import Home
from iota_net.storage.people import folders_of_people
from iota_net.storage.records import Owner, SavedState
from iota_net.storage.saves import SUFFIX, SavedGame, damaged_saves, read_save
from iota_net.storage.store import whole_save


class Restored(NamedTuple):
    game: str
    """Its id."""
    damaged: Path
    """Where the file that was replaced is kept."""


def restore_saves(home: Home, own_name: str) -> Iterator[Restored]:
    """One that cannot be restored is left as it is, for whoever reads it to report."""
    guests = folders_of_people(home)
    for path in damaged_saves(home) if guests else ():
        game, _dot, holder = path.stem.rstrip("+").partition(".")
        copies = (each for guest in guests for each in _sound_copies(guest, game))
        copy = max(copies, key=lambda save: save.summary.mark.rank, default=None)
        if copy and holder.isalnum() and _is_needed(path, copy):
            with suppress(OSError, TableError):
                yield Restored(game, _restore(home, path, copy, holder, own_name))


def _sound_copies(guest: Home, game: str) -> Iterator[SavedGame]:
    for path in guest.games.glob(f"*{SUFFIX}"):
        if path.name.startswith(f"{game}."):
            with suppress(TableError):
                yield read_save(path)


def _is_needed(path: Path, copy: SavedGame) -> bool:
    """A newer release's save is not damaged, and one that is cut short may have lost nothing."""
    try:
        return read_save(path).summary.mark.rank < copy.summary.mark.rank
    except TableError as error:
        return error.problem is not Problem.SAVE_NEWER


def _restore(home: Home, path: Path, copy: SavedGame, holder: str, own_name: str) -> Path:
    """`holder` is as much of one as a save's name has. Raises `OSError` or `TableError`."""
    keys = (each.name for each in (home.path / "keys").glob(f"{holder}*") if not each.suffix)
    if (whole_holder := next(keys, None)) is None or (claim := home.claim(whole_holder)) is None:
        raise TableError(Problem.GAME_IN_USE, copy.id)
    with ExitStack() as stack:
        stack.callback(claim.release)
        theirs, key = copy.load(), home.keys(claim).public.decode()
        try:
            owner = records.read_owner(path.read_bytes())
        except (Junk, TableError):
            owner = _owner_for(copy, key, claim.holder, own_name)
        shared = SavedState(
            log=theirs.log,
            addresses=theirs.addresses,
            resigning=theirs.resigning,
            changes=theirs.changes,
            deputies=theirs.deputies,
            removed=theirs.removed,
            queue=theirs.queue,
            chat=theirs.chat,
        )
        fresh = path.with_name(f"{path.stem}+{SUFFIX}")
        if fresh.exists():
            raise FileExistsError(fresh)
        files.write_whole(fresh, whole_save(owner, shared))
        return files.set_aside(path)


def _owner_for(copy: SavedGame, key: str, holder: str, own_name: str) -> Owner:
    player = next((each for each in copy.summary.players if each.key == key), None)
    return replace(
        copy.owner,
        name=player.name if player else own_name,
        key=key,
        holder=holder,
        port=0,
        watching=player is None,
        colour=player.colour if player else None,
        through="",
    )
