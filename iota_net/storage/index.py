"""What is known of each save without replaying it again. The file can be deleted without loss."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from iota_net.protocol.charter import Player
from iota_net.protocol.log import STAND_IN_LEVEL, Log, Mark
from iota_net.protocol.match import Match
from iota_net.protocol.messages import Address
from iota_net.storage.records import Owner, SavedState

Role = Literal["player", "spectator", "resigned", "replaced"]
_STAND_IN = Player(STAND_IN_LEVEL, bot=STAND_IN_LEVEL)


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
    short: bool
    winners: tuple[int, ...]
    resigned: frozenset[int]
    head_starts: tuple[int, ...]
    match: Match | None
    played_by: tuple[tuple[Player, ...], ...]
    """For each seat, all who had it or covered it. The first played most of its turns."""
    turns_played: tuple[tuple[int, ...], ...]
    """By each of those."""

    @staticmethod
    def of(owner: Owner, state: SavedState) -> "Summary":
        log = state.log
        shares = [_turns_by_player(log, seat) for seat in range(len(log.players))]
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
            short=log.charter.terms.short,
            winners=log.game.winners,
            resigned=log.game.resigned,
            head_starts=log.head_starts,
            match=log.match,
            played_by=tuple(tuple(share) for share in shares),
            turns_played=tuple(tuple(share.values()) for share in shares),
        )

    def earned(self, seat: int) -> int:
        """The score without the head start."""
        return self.scores[seat] - self.head_starts[seat]

    def is_one_players(self, seat: int) -> bool:
        """One player had the seat from start to end, so its score is all theirs."""
        return len(self.played_by[seat]) == 1 and seat not in self.resigned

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


def _turns_by_player(log: Log, seat: int) -> dict[Player, int]:
    """The most first, and of two with as many, the earlier. Whoever resigns keeps the loss, so
    the turns after that count for nobody. A person is the same from any computer."""
    newcomers = (each.new for each in log.handovers if each.seat == seat)
    holders = [log.charter.players[seat], *newcomers]
    first: dict[tuple[str, str], Player] = {}

    def same(player: Player) -> Player:
        return first.setdefault((player.name.casefold(), player.bot), player)

    turns = Counter(dict.fromkeys(map(same, holders), 0))
    for before, entry, player in log.played:
        if before.to_move == seat and seat not in before.resigned:
            turns[same(player if entry.own or player.bot else _STAND_IN)] += 1
    return dict(turns.most_common())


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
    """The number in the save, which no change of the clock can upset. Some saves have 0."""
    summary: Summary | None = None

    @property
    def age(self) -> tuple[int, float]:
        return -self.order, -self.modified
