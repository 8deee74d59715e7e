"""Finding and reading saved games. Nothing here writes to one."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from iota_net.errors import Junk, Problem, TableError
from iota_net.limits import MAX_SAVE
from iota_net.storage import records
from iota_net.storage.home import Home
from iota_net.storage.index import IndexEntry, Summary
from iota_net.storage.records import Owner, SavedState
from iota_net.storage.small_files import Cache

T = TypeVar("T")
Skip = Callable[[TableError], None]
"""Is told of a save that cannot be read."""
Progress = Callable[[int, int], None]
"""Is told how many saves have been gone through, and of how many."""

SUFFIX = ".iota"
_INDEX = "cache/games"
_OUR_NAMES = re.compile(r"[0-9a-f]{8}-[0-9]+[.-]")
_ID = re.compile(r"\b[0-9a-f]{8}-[0-9]+(-fork-[0-9a-f]{4})?\b")


@dataclass(frozen=True)
class SavedGame:
    file: str
    modified: float
    summary: Summary

    @property
    def path(self) -> Path:
        return Path(self.file)

    @property
    def id(self) -> str:
        return self.summary.id

    @property
    def owner(self) -> Owner:
        return self.summary.owner

    @property
    def date(self) -> float:
        """When it was last played. The earliest saves do not say, so their file's date must do."""
        return self.owner.date or self.modified

    @property
    def fault(self) -> TableError | None:
        """If it counts as unfinished, and may do so only because its end is lost."""
        is_doubtful = self.summary.is_cut_short and not self.summary.is_over
        return TableError(Problem.SAVE_CUT_SHORT, self.file) if is_doubtful else None

    def load(self) -> SavedState:
        """The whole game. Raises `TableError`."""
        return _read(self.file, _replayed)[1]


def read_save(path: Path) -> SavedGame:
    """Raises `TableError`."""
    summary = _read(str(path), _summarised)
    return SavedGame(str(path), path.stat().st_mtime, summary)


def damaged_saves(home: Home) -> list[Path]:
    """Those that fail their checksums, or are cut short. It replays none, and so is quick."""
    index, found = Cache(home, _INDEX, dict[str, IndexEntry]).value, []
    for file, stat in _files(home, ""):
        summary = _entry_for(index, file, stat).summary
        try:
            if summary.is_cut_short if summary else _read(file.path, records.is_cut_short):
                found.append(Path(file.path))
        except TableError as error:
            if error.problem is not Problem.SAVE_UNREADABLE:
                found.append(Path(file.path))
    return found


def each_save(
    home: Home, containing: str = "", progress: Progress = lambda done, total: None
) -> Iterator[SavedGame | TableError]:
    """The latest first, each replayed only when it is reached, and only if it has changed.

    One that cannot be read gives its error. `containing` passes over files whose names show that
    they are of another game.
    """
    index = Cache(home, _INDEX, dict[str, IndexEntry])
    files = [(file, _entry_for(index.value, file, stat)) for file, stat in _files(home, containing)]
    if not containing:  # so any others are gone
        index.value = {ascii(file.name): entry for file, entry in files}
    with index:
        for done, (file, entry) in enumerate(sorted(files, key=lambda each: each[1].age)):
            progress(done, len(files))
            try:
                entry.summary = entry.summary or _read(file.path, _summarised)
                yield SavedGame(file.path, entry.modified, entry.summary)
            except TableError as error:
                yield error


def readable_saves(home: Home, containing: str = "") -> Iterator[SavedGame]:
    return (save for save in each_save(home, containing) if isinstance(save, SavedGame))


def saves_of(home: Home, game: str) -> list[SavedGame]:
    """The saves of the game with this id, the furthest first. Raises `TableError` for none."""
    game = match[0] if (match := _ID.search(game.lower())) and SUFFIX not in game else game.strip()
    found = list(each_save(home, f"{game}."))
    if saves := [each for each in found if isinstance(each, SavedGame) and each.id == game]:
        return sorted(saves, key=lambda save: save.summary.mark.rank, reverse=True)
    errors = (each for each in found if isinstance(each, TableError) and f"{game}." in each.detail)
    raise next(errors, TableError(Problem.NO_SUCH_GAME, game))


def is_settled(home: Home, save: SavedGame) -> bool:
    """Whether its hands can matter no longer. Another version of the game may still be in play."""
    if not save.owner.aside:
        return save.summary.is_over
    table, game = save.summary.table, save.summary.mark.game
    others = (each.summary for each in readable_saves(home, f"{table[:8]}-{game}."))
    same = (each for each in others if (each.table, each.mark.game) == (table, game))
    return save.summary.is_over and any(each.is_over and not each.owner.aside for each in same)


def as_file(text: str) -> Path | None:
    """Windows' "Copy as path" adds quotes."""
    with suppress(OSError):  # such as a name that is too long
        paths = (Path(each) for each in (text, text.strip().strip("\"'")) if each)
        return next((path for path in paths if path.exists()), None)
    return None


def load_game(home: Home, game: str | None, skip: Skip) -> SavedGame:
    """By path or id, or else the latest that can be read. Raises `TableError`."""
    if game is not None:
        return read_save(path) if (path := as_file(game)) else saves_of(home, game)[0]
    for save in each_save(home):
        if isinstance(save, SavedGame):
            return saves_of(home, save.id)[0] if save.id in save.path.name else save
        skip(save)
    raise TableError(Problem.NO_GAMES)


def _files(home: Home, containing: str) -> Iterator[tuple[os.DirEntry[str], os.stat_result]]:
    """Not hidden ones, such as those that macOS leaves beside each file that it copies."""
    with suppress(FileNotFoundError, NotADirectoryError), os.scandir(home.games) as files:
        for file in files:
            is_wanted = containing in file.name or not _OUR_NAMES.match(file.name)
            if is_wanted and file.name.endswith(SUFFIX) and not file.name.startswith("."):
                with suppress(OSError):  # it has just been renamed or deleted
                    yield file, file.stat()


def _entry_for(
    index: dict[str, IndexEntry], file: os.DirEntry[str], stat: os.stat_result
) -> IndexEntry:
    key, stamp = ascii(file.name), (stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
    if key not in index or index[key].stamp != stamp:
        index[key] = IndexEntry(stamp, stat.st_mtime, order=int(stat.st_mtime * 1000))
        with suppress(TableError):
            index[key].order = _read(file.path, records.read_owner).order
    return index[key]


_replayed = lru_cache(maxsize=8)(records.read)


def _summarised(data: bytes) -> Summary:
    return Summary.of(*_replayed(data), is_cut_short=records.is_cut_short(data))


def _read(file: str, parse: Callable[[bytes], T]) -> T:
    try:
        with open(file, "rb") as stream:  # noqa: PTH123 (thousands of paths are slow to make)
            return parse(stream.read(min(MAX_SAVE, os.fstat(stream.fileno()).st_size) + 1))
    except OSError as error:
        raise TableError(Problem.SAVE_UNREADABLE, file, error) from error
    except TableError as error:
        raise TableError(error.problem, file) from None
    except Junk as error:
        raise TableError(Problem.SAVE_DAMAGED, file) from error
