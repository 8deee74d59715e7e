"""Each person's turns in a finished game, beside the best that were possible."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import DecodeError, Struct, msgpack

from engine.search import best_turns
from iota_net.protocol.log import Log
from iota_net.storage.files import write_whole
from iota_net.storage.home import Home
from iota_net.storage.saves import SavedGame

_SAVE_EVERY = 100
"""Games, so that a long first run that is interrupted need not start over."""


class Effort(Struct, array_like=True):
    """Of one person in one game, counting only the turns that show skill."""

    turns: int = 0
    found: int = 0
    possible: int = 0
    best_turn: int = 0
    misses: list[tuple[int, int]] = []
    """The points missed and the turn's index, for each big miss."""

    def __add__(self, other: "Effort") -> "Effort":
        best_turn = max(self.best_turn, other.best_turn)
        return Effort(
            self.turns + other.turns,
            self.found + other.found,
            self.possible + other.possible,
            best_turn,
        )

    @property
    def share(self) -> float | None:
        return self.found / self.possible if self.possible else None


def skilled_turns(log: Log) -> Iterator[int]:
    """Those that a person chose unaided, in a position that no take-back had shown them."""
    seen = {each.turns + n for each in log.happenings for n in range(len(each.taken_back))}
    for number, played in enumerate(log.played):
        if played.entry.own and not played.entry.aided and number not in seen:
            yield number


def is_big_miss(points: int, best: int) -> bool:
    return best - points >= max(5, best // 4)


def efforts_in(log: Log) -> dict[str, Effort]:
    efforts: dict[str, Effort] = {}
    for number in skilled_turns(log):
        before, _entry, player = log.played[number]
        best = sum(turn.score.points for turn in best_turns(before.view(before.to_move).position))
        points, effort = log.game.turns[number].points, efforts.get(player.name, Effort())
        efforts[player.name] = effort + Effort(1, points, best, points)
        misses = [(best - points, number)] if is_big_miss(points, best) else []
        efforts[player.name].misses = effort.misses + misses
    return efforts


class Analyses:
    """Remembers them by each game's last digest. The file can be deleted without loss."""

    def __init__(self, home: Home) -> None:
        self._path, self._unsaved = home.path / "cache" / "efforts", 0
        try:
            self._known = msgpack.decode(self._path.read_bytes(), type=dict[str, dict[str, Effort]])
        except (OSError, DecodeError, UnicodeError):
            self._known = {}

    def __enter__(self) -> "Analyses":
        return self

    def __exit__(self, *_error: object) -> None:
        self._save()

    def of(self, save: SavedGame) -> dict[str, Effort]:
        """By name. Raises `TableError`."""
        digest = save.summary.mark.digest
        if digest not in self._known:
            self._known[digest] = efforts_in(save.load().log)
            self._unsaved += 1
            if self._unsaved >= _SAVE_EVERY:
                self._save()
        return self._known[digest]

    def _save(self) -> None:
        if self._unsaved:
            self._unsaved = 0
            with suppress(OSError):
                write_whole(self._path, msgpack.encode(self._known))
