"""What is known of each save without replaying it again. The file can be deleted without loss."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from iota_net.protocol.charter import Player, Previous
from iota_net.protocol.duplicate_log import DuplicateLog
from iota_net.protocol.guides import Guide
from iota_net.protocol.log import Log, Mark
from iota_net.protocol.messages import Address
from iota_net.protocol.result import Match, Result
from iota_net.storage.records import Owner, SavedState

Role = Literal["player", "spectator", "resigned", "replaced"]


class Summary(Struct, frozen=True):
    owner: Owner
    id: str
    """The same for every player of a game, unless this version lost a fork."""
    table: str
    creator: str
    mark: Mark
    previous: Previous | None
    players: tuple[Player, ...]
    """Who has each seat now. `result` says who gets the credit for it."""
    result: Result
    match: Match | None
    turns: int
    own_turns: int
    """That people played, taken back or not."""
    covered: frozenset[int]
    """The seats in which a bot has played for someone."""
    head_starts: tuple[int, ...]
    guides: tuple[Guide | None, ...]
    """For each seat, the one that most of its turns had."""
    addresses: tuple[Address, ...]
    lacking_end: tuple[str, ...]
    """The names of those who may not know that it is over."""
    role: Role
    rules: str
    short: bool
    is_cut_short: bool
    """The file ends in the middle of a record, so the game may have got further."""
    possible: tuple[int, ...] = ()
    """In a duplicate game, the points that each seat could have scored."""

    @staticmethod
    def of(owner: Owner, state: SavedState, *, is_cut_short: bool = False) -> "Summary":
        log = state.log
        by_bots = (each for each in log.played if not (each.entry.own or each.player.bot))
        return Summary(
            owner=owner,
            id=log.fork_id if owner.aside else log.charter.id,
            table=log.charter.table,
            creator=log.charter.creator,
            mark=log.mark,
            previous=log.charter.previous,
            players=log.players,
            result=log.result,
            match=log.match,
            turns=len(log.game.turns),
            own_turns=log.mark.own_turns - log.charter.earlier_own_turns,
            covered=frozenset(each.before.to_move for each in by_bots),
            head_starts=log.head_starts,
            guides=tuple(_usual_guide(log, seat) for seat in range(len(log.players))),
            addresses=tuple(state.addresses.values()),
            lacking_end=tuple(each.name for each in log.players if each.key in state.lacking_end),
            role=_role(owner.key, state),
            rules=log.charter.terms.rules,
            short=log.charter.terms.short,
            is_cut_short=is_cut_short,
            possible=_possible(log) if isinstance(log, DuplicateLog) else (),
        )

    @property
    def is_duplicate(self) -> bool:
        return bool(self.possible)

    @property
    def is_over(self) -> bool:
        return self.result.is_final

    @property
    def shown_players(self) -> Sequence[Player]:
        """By seat: those who play on, or once it is over, those who have the credit."""
        return self.result.players if self.is_over else self.players

    def earned(self, seat: int) -> int:
        """The score without the head start."""
        return self.result.placings[seat].score - self.head_starts[seat]

    def is_one_players(self, seat: int) -> bool:
        """One player played the seat from start to end, so its score is all theirs."""
        placing = self.result.placings[seat]
        return not (placing.others or placing.has_resigned or seat in self.covered)

    @property
    def player(self) -> str:
        """Whose seat it is. At a shared keyboard, the first person's."""
        own = (each.name for each in self.players if each.key == self.owner.key)
        return self.owner.name if self.owner.local else next(own, self.owner.name)

    @property
    def is_open(self) -> bool:
        """There is more to play, or to tell another player, if its table has no later game."""
        goes_on = not (self.match.is_over if self.match else self.is_over)
        is_unfinished = goes_on and self.role in ("player", "spectator")
        return not self.owner.aside and (is_unfinished or bool(self.lacking_end))


def _usual_guide(log: Log, seat: int) -> Guide | None:
    guides = Counter(each.entry.guide for each in log.played if each.before.to_move == seat)
    return max(guides, key=guides.__getitem__, default=None)


def _possible(log: DuplicateLog) -> tuple[int, ...]:
    return tuple(map(log.game.view(None).possible, range(len(log.players))))


def _role(key: str, state: SavedState) -> Role:
    if key in state.log.keys and key not in state.resigning:
        return "player"
    if any(player.key == key for player in state.log.players):
        return "resigned"
    return "replaced" if key in state.log.former_seats else "spectator"


class IndexEntry(Struct):
    """Of one file, for as long as its stamp stays the same."""

    stamp: tuple[int, int, int]
    modified: float
    order: int
    """The number in the save, which no change of the clock can upset. Some saves have 0."""
    summary: Summary | None = None

    @property
    def age(self) -> tuple[int, float]:
        return -self.order, -self.modified
