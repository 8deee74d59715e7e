"""What is known of each save without replaying it again. The file can be deleted without loss."""

from typing import Literal

from msgspec import Struct

from iota_net.protocol.charter import Player
from iota_net.protocol.log import Mark
from iota_net.protocol.messages import Address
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
        log = state.log
        return Summary(
            owner=owner,
            id=log.fork_id if owner.aside else log.charter.id,
            table=log.charter.table,
            creator=log.charter.creator,
            mark=log.mark,
            players=log.players,
            scores=log.game.scores,
            turns=len(log.game.turns),
            is_over=log.game.is_over,
            addresses=tuple(state.addresses.values()),
            lacking_end=tuple(each.name for each in log.players if each.key in state.lacking_end),
            role=_role(owner.key, state),
            rules=log.charter.terms.rules,
            winners=log.game.winners,
            resigned=log.game.resigned,
            head_starts=log.head_starts,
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
    modified: float
    order: int
    """The number in the save, which no change of the clock can upset. 1.0 wrote none."""
    summary: Summary | None = None

    @property
    def age(self) -> tuple[int, float]:
        return -self.order, -self.modified
