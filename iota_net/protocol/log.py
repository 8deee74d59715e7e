"""The log of a game: its charter and its turns, chained by digests.

A `Log` is always valid, because the only way to grow one is through the engine. Digests are taken
over text, so that no change to the code can alter them.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Annotated

from msgspec import Meta, Struct

from engine import Game, IllegalMove, Move, NotationError, Setup
from iota_net.errors import Junk
from iota_net.limits import MAX_NAME, MAX_SEED, MAX_TURNS, MAX_WAIT
from iota_net.text import require_clean

# Release 1.0 leaves a table that sends anything else, so these do not grow with the engine.
MIN_SEATS, MAX_SEATS = 2, 4
_BOTS = ("easy", "medium", "hard", "expert")
_RULES = ("yotta", "classic")

Key = Annotated[str, Meta(pattern=r"\A[!-~]{0,40}\Z")]
Token = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
Digest = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
MoveText = Annotated[str, Meta(max_length=200)]
Seconds = Annotated[float, Meta(gt=0, le=MAX_WAIT)]


class Terms(Struct, frozen=True):
    """What the host chose for the table, and everyone is told."""

    rules: str = "yotta"
    short: bool = False
    seats: Annotated[int, Meta(ge=MIN_SEATS, le=MAX_SEATS)] | None = None
    """The game starts once this many seats are taken. None leaves the start to the host."""
    turn_time: Seconds | None = None
    cover_after: Seconds | None = None
    hints: bool = True
    chosen_deal: bool = False

    def __post_init__(self) -> None:
        if self.rules not in _RULES:
            raise ValueError("unknown rules")


class Player(Struct, frozen=True):
    """A person, known by their public key, or else a bot of some level."""

    name: str
    key: Key = ""
    bot: str = ""
    wins: Count = 0
    """Earlier games at this table that were won or shared."""

    def __post_init__(self) -> None:
        require_clean(self.name, MAX_NAME)
        if self.bot not in (("",) if self.key else _BOTS):
            raise ValueError("a player has either a key or a known level")


class Charter(Struct, frozen=True, tag="charter"):
    """All that is fixed when a game starts."""

    table: Token
    game: Annotated[int, Meta(ge=1, le=1_000_000)]
    terms: Terms
    players: Annotated[tuple[Player, ...], Meta(min_length=MIN_SEATS, max_length=MAX_SEATS)]
    creator: Key
    seed: Annotated[str, Meta(max_length=MAX_SEED)]
    stock: Token
    """The seeds of rematches come from this, so that any host would deal the same one."""

    @property
    def id(self) -> str:
        return f"{self.table[:8]}-{self.game}"

    @property
    def keys(self) -> tuple[str, ...]:
        """The people, by seat."""
        return tuple(player.key for player in self.players if player.key)


class Entry(Struct, frozen=True, tag="turn"):
    move: MoveText
    own: bool
    """A person played it for their own seat. False for a bot, a covering one too."""
    digest: Digest


class Mark(Struct, frozen=True):
    """How far a log has got. Of two logs of one table, the one with the higher `rank` is right."""

    game: Count
    own_turns: Count
    turns: Count
    digest: Digest

    @property
    def rank(self) -> tuple[int, ...]:
        return self.game, self.own_turns, self.turns, -int(self.digest, 16)


@dataclass(frozen=True)
class Log:
    charter: Charter
    entries: tuple[Entry, ...]
    digests: tuple[str, ...]
    """Before any turn, and after each."""
    game: Game

    @staticmethod
    def begin(charter: Charter) -> "Log":
        terms, players = charter.terms, charter.players
        setup = Setup(seed=charter.seed, players=len(players), rules=terms.rules, short=terms.short)
        game = Game.start(setup)
        seats = (f"{each.key or each.bot} {each.name}" for each in players)
        digest = _digest(charter.table, str(charter.game), *seats, game.digest)
        return Log(charter, (), (digest,), game)

    def play(self, move: Move, *, own: bool) -> "Log":
        """Raises `IllegalMove`."""
        game = self.game.play(move)
        digest = _digest(self.digest, str(move), "own" if own else "bot", game.digest)
        entries = (*self.entries, Entry(str(move), own, digest))
        return Log(self.charter, entries, (*self.digests, digest), game)

    def replay(self, entries: Iterable[Entry]) -> "Log":
        """The log with these turns from outside added, each checked. Raises `Junk`."""
        log = self
        for entry in entries:
            try:
                log = log.play(Move.parse(entry.move), own=entry.own)
            except (IllegalMove, NotationError) as error:
                raise Junk(f"illegal turn: {error}") from error
            if log.digest != entry.digest or len(log.entries) > MAX_TURNS:
                raise Junk("wrong digest")
        return log

    @property
    def digest(self) -> str:
        return self.digests[-1]

    @property
    def fork_id(self) -> str:
        """What this version of the game is called, if another version wins."""
        return f"{self.charter.id}-fork-{self.digest[:4]}"

    @cached_property
    def mark(self) -> Mark:
        own_turns = sum(entry.own for entry in self.entries)
        return Mark(self.charter.game, own_turns, len(self.entries), self.digest)

    @property
    def mover(self) -> Player | None:
        return None if self.game.is_over else self.charter.players[self.game.to_move]

    def extends(self, mark: Mark) -> bool:
        """Whether the marked log is this one, or its beginning."""
        return self.digests[mark.turns : mark.turns + 1] == (mark.digest,)


def _digest(*lines: str) -> str:
    return sha256("\n".join(lines).encode()).hexdigest()
