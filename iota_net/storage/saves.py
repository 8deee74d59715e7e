"""Finding and reading saved games. Nothing here writes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from engine import Game
from iota_net.errors import Junk, Problem, TableError
from iota_net.limits import MAX_SAVE
from iota_net.protocol.log import Player
from iota_net.storage import records
from iota_net.storage.home import Home

SUFFIX = ".iota"
_OUR_NAMES = re.compile(r"[0-9a-f]{8}-[0-9]+[.-]")


@dataclass(frozen=True)
class SavedGame:
    path: Path
    modified: float
    owner: records.Owner
    state: records.SavedState

    @property
    def id(self) -> str:
        """The same for every player of a game, unless this version lost a fork."""
        log = self.state.log
        return log.fork_id if self.is_aside else log.charter.id

    @property
    def is_aside(self) -> bool:
        return self.owner.aside

    @property
    def game(self) -> Game:
        return self.state.log.game

    @property
    def players(self) -> tuple[Player, ...]:
        return self.state.log.charter.players

    @property
    def player(self) -> str:
        """Whose seat it is. At a shared keyboard, the first person's."""
        own = (each.name for each in self.players if each.key == self.owner.key)
        return self.owner.name if self.owner.local else next(own, self.owner.name)


def read_save(path: Path) -> SavedGame:
    """Raises `TableError`."""
    try:
        with path.open("rb") as file:
            contents = records.read(file.read(MAX_SAVE + 1))
        return SavedGame(path, path.stat().st_mtime, *contents)
    except OSError as error:
        raise TableError(Problem.SAVE_UNREADABLE, f"{path} ({error.strerror})") from error
    except TableError as error:
        raise TableError(error.problem, str(path)) from None
    except Junk as error:
        raise TableError(Problem.SAVE_DAMAGED, str(path)) from error


def each_save(home: Home, containing: str = "") -> Iterator[SavedGame | TableError]:
    """Newest first, each read only when it is reached. One that cannot be read gives its error.

    `containing` spares the reading of files whose names show that they are of another game.
    """
    found = []
    for path in home.games.glob(f"*{SUFFIX}"):
        if containing in path.name or not _OUR_NAMES.match(path.name):
            with suppress(OSError):  # it has just been renamed or deleted
                found.append((path.stat().st_mtime_ns, path))
    for _, path in sorted(found, reverse=True):
        try:
            yield read_save(path)
        except TableError as error:
            yield error


def saves_of(home: Home, game: str) -> list[SavedGame]:
    """The saves of the game with this id, the furthest first. Raises `TableError` for none."""
    game = game.strip().lower()
    if saves := _with_id(home, game):
        return sorted(saves, key=lambda save: -len(save.game.turns))
    errors = (each for each in each_save(home, f"{game}.") if isinstance(each, TableError))
    raise next(
        (e for e in errors if f"{game}." in e.detail), TableError(Problem.NO_SUCH_GAME, game)
    )


def _with_id(home: Home, game: str) -> list[SavedGame]:
    found = each_save(home, f"{game}.")
    return [each for each in found if isinstance(each, SavedGame) and each.id == game]


def is_file(text: str) -> bool:
    try:
        return bool(text) and Path(text).exists()
    except OSError:  # such as a name that is too long
        return False


def load_game(home: Home, game: str | None) -> SavedGame:
    """By path or id, or else the latest. Raises `TableError`."""
    if game is not None:
        return read_save(Path(game)) if is_file(game) else saves_of(home, game)[0]
    latest = next(each_save(home), TableError(Problem.NO_GAMES))
    if isinstance(latest, TableError):
        raise latest
    return max([latest, *_with_id(home, latest.id)], key=lambda save: len(save.game.turns))
