"""What is known of each save without replaying it again. The file can be deleted without loss."""

import os
from contextlib import suppress
from typing import Literal

from msgspec import DecodeError, Struct, msgpack

from iota_net.protocol.charter import Player
from iota_net.protocol.log import Mark
from iota_net.protocol.messages import Address
from iota_net.storage.files import write_whole
from iota_net.storage.home import Home
from iota_net.storage.records import Owner, SavedState

Role = Literal["player", "spectator", "resigned", "replaced"]


class Summary(Struct, frozen=True):
    owner: Owner
    id: str
    """The same for every player of a game, unless this version lost a fork."""
    table: str
    creator: str
    mark: Mark
    players: tuple[Player, ...]
    scores: tuple[int, ...]
    turns: int
    is_over: bool
    addresses: tuple[Address, ...]
    lacking_end: tuple[str, ...]
    """The names of those who may not know that it is over."""
    role: Role
    rules: str
    winners: tuple[int, ...]
    resigned: frozenset[int]
    head_starts: tuple[int, ...]

    @staticmethod
    def of(owner: Owner, state: SavedState) -> "Summary":
        log, charter = state.log, state.log.charter
        return Summary(
            owner,
            log.fork_id if owner.aside else charter.id,
            charter.table,
            charter.creator,
            log.mark,
            log.players,
            log.game.scores,
            len(log.game.turns),
            log.game.is_over,
            tuple(state.addresses.values()),
            tuple(each.name for each in log.players if each.key in state.lacking_end),
            _role(owner.key, state),
            charter.terms.rules,
            log.game.winners,
            log.game.resigned,
            log.head_starts,
        )

    @property
    def earned(self) -> list[int]:
        """The scores without the head starts."""
        return [score - ahead for score, ahead in zip(self.scores, self.head_starts, strict=True)]

    @property
    def player(self) -> str:
        """Whose seat it is. At a shared keyboard, the first person's."""
        own = (each.name for each in self.players if each.key == self.owner.key)
        return self.owner.name if self.owner.local else next(own, self.owner.name)

    @property
    def is_open(self) -> bool:
        """There is something left to play, or to tell another player."""
        is_unfinished = not self.is_over and self.role in ("player", "spectator")
        return not self.owner.aside and (is_unfinished or bool(self.lacking_end))


def _role(key: str, state: SavedState) -> Role:
    if key in state.log.keys and key not in state.resigning:
        return "player"
    if any(player.key == key for player in state.log.players):
        return "resigned"
    return "replaced" if key in state.log.former_seats else "spectator"


class Noted(Struct):
    """Of one file, for as long as its stamp stays the same."""

    stamp: tuple[int, int, int]
    order: int | None = None
    summary: Summary | None = None


class Index:
    def __init__(self, home: Home) -> None:
        self._path = home.path / "cache" / "games"
        self._asked: dict[str, Noted] = {}
        try:
            self._data = self._path.read_bytes()
            self._known = msgpack.decode(self._data, type=dict[str, Noted])
        except (OSError, DecodeError, UnicodeError):
            self._data, self._known = msgpack.encode({}), {}

    def of(self, name: str, stat: os.stat_result) -> Noted:
        """The caller fills in what is missing."""
        key, stamp = ascii(name), (stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
        if key not in self._known or self._known[key].stamp != stamp:
            self._known[key] = Noted(stamp)
        self._asked[key] = self._known[key]
        return self._asked[key]

    def save(self, *, is_complete: bool) -> None:
        """`is_complete` says that every file was asked about, so that any others are gone."""
        kept = {
            key: each for key, each in self._known.items() if key in self._asked or not is_complete
        }
        if (data := msgpack.encode(kept)) != self._data:
            with suppress(OSError):
                write_whole(self._path, data)
