"""The one writer of a player's saves. Its program holds their `Claim`."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from iota_net.limits import MAX_SAVE
from iota_net.protocol.log import Log
from iota_net.storage import files, records
from iota_net.storage.home import Home
from iota_net.storage.records import SavedState
from iota_net.storage.saves import SUFFIX, SavedGame, each_save


class FileStore:
    def __init__(self, home: Home, owner: records.Owner) -> None:
        self._home, self._owner = home, owner
        self._paths: dict[str, Path] = {}
        self._written: SavedState | None = None
        """What the file is known to end with. Without it a torn end may be there, so we rewrite."""

    def recall(self, table: str) -> SavedState | None:
        ours = [
            save
            for save in each_save(self._home, f"{table[:8]}-")
            if isinstance(save, SavedGame)
            and not save.is_aside
            and save.owner.holder == self._owner.holder
            and save.state.log.charter.table == table
        ]
        ours.sort(key=lambda save: save.state.log.mark.rank)
        self._paths.update((save.id, save.path) for save in ours)
        return ours[-1].state if ours else None

    def keep(self, state: SavedState) -> None:
        before, self._written = self._written, None
        path = self._path(state.log.charter.id)
        if before and state.log.extends(before.log.mark) and _has_room(path):
            files.append(path, b"".join(map(records.frame, _added(before, state))))
        else:
            files.write_whole(path, _whole(self._owner, state))
        self._written = state

    def set_aside(self, log: Log) -> None:
        owner = replace(self._owner, aside=True)
        files.write_whole(self._path(log.fork_id), _whole(owner, SavedState(log)))

    def _path(self, game_id: str) -> Path:
        """Never that of a file we could not read, which must be left as it is."""
        if game_id not in self._paths:
            names = (f"{game_id}.{self._owner.holder[:6]}{'+' * n}{SUFFIX}" for n in count())
            paths = (self._home.games / name for name in names)
            self._paths[game_id] = next(path for path in paths if not path.exists())
        return self._paths[game_id]


def _has_room(path: Path) -> bool:
    try:
        return path.stat().st_size < MAX_SAVE // 2
    except FileNotFoundError:
        return False


def _whole(owner: records.Owner, state: SavedState) -> bytes:
    charter = state.log.charter
    all_records = (owner, charter, *_added(SavedState(Log.begin(charter)), state))
    return records.PREAMBLE + b"".join(map(records.frame, all_records))


def _added(before: SavedState, after: SavedState) -> Iterator[records.Record]:
    entries = after.log.entries[len(before.log.entries) :]
    yield from entries
    if after.addresses != before.addresses:
        yield records.Addresses(dict(after.addresses))
    if after.pending != (None if entries else before.pending):
        yield records.Pending(after.pending)
