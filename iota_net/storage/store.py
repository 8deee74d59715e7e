"""The one writer of a player's saves. Its program holds their `Claim`."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from iota_net.errors import Problem, TableError
from iota_net.limits import MAX_SAVE
from iota_net.protocol.duplicate_log import begin_log
from iota_net.protocol.log import Log
from iota_net.storage import files, records
from iota_net.storage.home import Home
from iota_net.storage.records import SavedState, Version
from iota_net.storage.saves import SUFFIX, SavedGame, readable_saves
from iota_net.storage.small_files import SmallFile

_NO_ORDER = 10**18
"""A number as high as this can only be damage."""


class FileStore:
    def __init__(self, home: Home, owner: records.Owner) -> None:
        self._home, self._owner = home, owner
        self._paths: dict[str, Path] = {}
        self._written: SavedState | None = None
        """What the file is known to end with. Without it a torn end may be there, so we rewrite."""

    def recall(self, table: str, game: int | None = None) -> SavedState | None:
        ours = [save for save in self._standing(table) if game in (None, save.summary.mark.game)]
        with suppress(TableError):  # it was damaged a moment ago
            return ours[-1].load() if ours else None
        return None

    def versions(self, table: str) -> dict[int, Version]:
        summaries = (save.summary for save in self._standing(table))
        return {each.mark.game: Version(each.mark.digest, each.previous) for each in summaries}

    def forget(self, table: str, game: int) -> None:
        for save in self._standing(table):
            if save.summary.mark.game == game:
                save.path.unlink(missing_ok=True)

    def renew(self, table: str) -> None:
        for save in self._at(table):
            with suppress(OSError, TableError):
                if not save.path.read_bytes().startswith(records.PREAMBLE):
                    files.write_whole(save.path, whole_save(save.owner, save.load()))
                    os.utime(save.path, (save.modified, save.modified))

    def furthest(self, save: SavedGame) -> SavedState:
        """That save, which may be a copy from anywhere, unless our own has got further."""
        copy, own = save.load(), self.recall(save.summary.table)
        return own if own and own.log.mark.rank >= copy.log.mark.rank else copy

    def keep(self, state: SavedState) -> None:
        before, self._written = self._written, None
        path = self._path(state.log.charter.id)
        if before and state.log.extends(before.log.mark) and _has_room(path):
            files.append(path, b"".join(map(records.frame, _added(before, state))))
        else:
            files.write_whole(path, whole_save(self._dated_owner(), state))
        self._written = state

    def set_aside(self, log: Log) -> None:
        owner = replace(self._dated_owner(), aside=True)
        files.write_whole(self._path(log.fork_id), whole_save(owner, SavedState(log)))

    def _at(self, table: str) -> list[SavedGame]:
        saves = readable_saves(self._home, f"{table[:8]}-")
        us = (self._owner.holder, self._owner.key, table)
        return [s for s in saves if (s.owner.holder, s.owner.key, s.summary.table) == us]

    def _standing(self, table: str) -> list[SavedGame]:
        """Those that have not been set aside, the furthest last."""
        saves = [save for save in self._at(table) if not save.owner.aside]
        saves.sort(key=lambda save: save.summary.mark.rank)
        self._paths.update((save.id, save.path) for save in saves)
        return saves

    def _dated_owner(self) -> records.Owner:
        return replace(self._owner, order=next_order(self._home), date=max(0, int(time.time())))

    def _path(self, game_id: str) -> Path:
        """Never that of a file we could not read, which must be left as it is."""
        if game_id not in self._paths:
            names = (f"{game_id}.{self._owner.holder[:6]}{'+' * n}{SUFFIX}" for n in count())
            paths = (self._home.games / name for name in names)
            self._paths[game_id] = next(path for path in paths if not path.exists())
        return self._paths[game_id]


def next_order(home: Home) -> int:
    """Higher than any before. It follows the clock forward, in case its file is lost."""
    file = SmallFile(home, "last-game", int)
    with file.changing() as last:
        file.value = max(time.time_ns() // 1_000_000, last + 1 if last < _NO_ORDER else 0, 1)
        file.fault = None  # whatever was wrong with it is overwritten
    return file.value


def _has_room(path: Path) -> bool:
    try:
        return path.stat().st_size < MAX_SAVE // 2
    except FileNotFoundError:
        return False


def whole_save(owner: records.Owner, state: SavedState) -> bytes:
    charter = state.log.charter
    all_records = (owner, charter, *_added(SavedState(begin_log(charter)), state))
    return records.PREAMBLE + b"".join(map(records.frame, all_records))


def _added(before: SavedState, after: SavedState) -> Iterator[records.Record]:
    entries = after.log.entries[len(before.log.entries) :]
    yield from entries
    if _others(after) != _others(before):
        yield _others(after)
    if after.pending != (None if entries else before.pending):
        yield records.Pending(after.pending)
    if after.answers != before.answers:
        yield after.answers
    if after.laid_out != before.laid_out:
        yield records.LaidOut(after.laid_out)
    if after.chat != before.chat:
        yield from (line for line in after.chat if line not in before.chat)


def _others(state: SavedState) -> records.Addresses:
    return records.Addresses(
        by_key=dict(state.addresses),
        lacking_end=state.lacking_end,
        resigning=state.resigning,
        hinted=state.hinted,
        changes=state.changes,
        deputies=state.deputies,
        removed=state.removed,
        queue=state.queue,
        guidance=state.guidance,
    )


def delete_game(home: Home, saves: Sequence[SavedGame]) -> None:
    """Raises `TableError`, and deletes none if another program may be writing one."""
    with ExitStack() as claims:
        for holder in {save.owner.holder for save in saves}:
            if (claim := home.claim(holder)) is None:
                raise TableError(Problem.GAME_IN_USE, saves[0].id)
            claims.callback(claim.release)
        for save in saves:
            delete_file(save.path)


def delete_file(path: Path) -> None:
    """Raises `TableError`."""
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise TableError(Problem.BAD_HOME, str(path.parent), error) from error
