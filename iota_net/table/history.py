"""A peer's other games at its table, which must be the ones that its current game follows from.

When a split table meets again, the side whose people have played more turns wins, over all the
games since they parted. The other side may then hold games that never happened, or another version
of an earlier one. Each charter names the end of the game before it, so a peer can tell. It asks the
others for what it lacks, one game at a time and going back, and sets its own versions aside.
"""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from iota_net.protocol.log import Log
from iota_net.protocol.messages import EarlierGame, Turns
from iota_net.status import Event
from iota_net.storage.records import SavedState, Version
from iota_net.table.events import Outbox


class Store(Protocol):
    """One player's saves. `keep`, `set_aside` and `forget` raise `OSError` when the disk fails."""

    def recall(self, table: str, game: int | None = None) -> SavedState | None:
        """One of our games at this table, by default the furthest."""

    def versions(self, table: str) -> dict[int, Version]:
        """Of all our games there, by number."""

    def keep(self, state: SavedState) -> None:
        """In place of any other version of that game, and as the latest that was played."""

    def set_aside(self, log: Log) -> None:
        """Keeps a version that has lost, as a separate game."""

    def forget(self, table: str, game: int) -> None: ...

    def renew(self, table: str) -> None:
        """Writes saves of earlier formats anew, since they show what later games are dealt from."""


class History:
    def __init__(self, store: Store, outbox: Outbox) -> None:
        self._store, self._outbox = store, outbox
        self.lacking: EarlierGame | None = None
        self._before_saving: list[Callable[[], None]] = []
        self._after_saving: list[Callable[[], None]] = []

    def set_aside(self, log: Log) -> None:
        self._before_saving.append(partial(self._store.set_aside, log))
        self._outbox.tell(Event.FORKED, text=log.fork_id)

    def go_over_to(self, log: Log, *, instead_of: Log | None) -> None:
        """`log` becomes the current game, though it does not simply continue the one that was."""
        table, game = log.charter.table, log.charter.game
        versions = self._store.versions(table)
        ours = {instead_of.charter.game: instead_of} if instead_of else {}
        for number in sorted(n for n in {*versions, *ours} if n >= game):
            own = ours.get(number) or self._saved(table, number)
            if own and not log.extends(own.mark):
                self.set_aside(own)
                if number > game:
                    self._after_saving.append(partial(self._store.forget, table, number))
        self._look_back_from(log, versions)

    def fill_in(self, earlier: Log) -> None:
        """With the game that was `lacking`."""
        table = earlier.charter.table
        own = self._saved(table, earlier.charter.game)
        if own and not earlier.extends(own.mark):
            self.set_aside(own)
        self._before_saving.append(partial(self._store.keep, SavedState(earlier)))
        self._look_back_from(earlier, self._store.versions(table))

    def turns_of(self, table: str, wanted: EarlierGame | None) -> Turns | None:
        """For another peer who lacks that game, if we have it."""
        version = wanted and self._store.versions(table).get(wanted.game)
        if wanted and version and version.digest == wanted.digest:
            log = self._saved(table, wanted.game)
            return Turns(log.charter, log.entries) if log else None
        return None

    def save_with(self, current: SavedState) -> None:
        """Nothing is overwritten before it is set aside. After an `OSError`, call it again."""
        _do_all(self._before_saving)
        self._store.keep(current)
        _do_all(self._after_saving)

    def _saved(self, table: str, game: int) -> Log | None:
        state = self._store.recall(table, game)
        return state.log if state else None

    def _look_back_from(self, log: Log, versions: dict[int, Version]) -> None:
        """Only as far as the first game that we were at."""
        previous, self.lacking = log.charter.previous, None
        for game in range(log.charter.game - 1, min(versions, default=log.charter.game) - 1, -1):
            if previous is None:
                return
            if game not in versions or versions[game].digest != previous.digest:
                self.lacking = EarlierGame(game, previous.digest)
                return
            previous = versions[game].previous


def _do_all(writes: list[Callable[[], None]]) -> None:
    while writes:
        writes[0]()
        del writes[0]
