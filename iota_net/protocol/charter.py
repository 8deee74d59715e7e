"""All that is fixed when a game starts: its terms, its players and its deal."""

from typing import Annotated

from msgspec import Meta, Struct

from engine.bots.levels import canonical
from engine.deal import MAX_PLAYERS, MIN_PLAYERS
from engine.duplicate import MAX_DUPLICATE_PLAYERS, MIN_DUPLICATE_PLAYERS
from iota_net.limits import MAX_NAME, MAX_SEED, MAX_TURNS, MAX_WAIT
from iota_net.text import name_key, require_clean

MIN_SEATS, MAX_SEATS = MIN_DUPLICATE_PLAYERS, MAX_DUPLICATE_PLAYERS
"""In any kind of game. `Terms.sizes` has those of one kind."""
_BOTS = ("easy", "medium", "hard", "expert")
_RULES = ("yotta", "classic")

COLOURS = 8
"""How many there are for players. Each front end has the same ones, in the same order."""
LOCAL_KEY = "local"
"""Of every person in a game at one keyboard."""

Key = Annotated[str, Meta(pattern=r"\A[!-~]{0,40}\Z")]
Token = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
Digest = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Number = Annotated[int, Meta(ge=0, lt=1 << 53)]
ColourNumber = Annotated[int, Meta(ge=0, lt=COLOURS)]
SeatNumber = Annotated[int, Meta(ge=0, lt=MAX_SEATS)]
Seconds = Annotated[float, Meta(gt=0, le=MAX_WAIT)]


class Terms(Struct, frozen=True):
    """What the host chose for the table, and everyone is told."""

    rules: str = "yotta"
    short: bool = False
    seats: Annotated[int, Meta(ge=MIN_SEATS, le=MAX_SEATS)] | None = None
    """How many the first game has. With None it has as many as it may, and waits for a start."""
    turn_time: Seconds | None = None
    cover_after: Seconds | None = None
    hints: bool = True
    chosen_deal: bool = False
    undo: bool = True
    """Turns may be taken back."""
    match: bool = False
    waits_for_start: bool = False
    """Even when all the `seats` are taken."""
    duplicate: bool = False
    """Everyone plays at once. `hints` and `undo` then wait for the next ordinary game."""

    def __post_init__(self) -> None:
        if self.rules not in _RULES:
            raise ValueError("unknown rules")
        if self.seats and self.seats not in self.sizes:
            raise ValueError("too many seats, or too few")
        if self.duplicate and (self.match or self.cover_after):
            raise ValueError("a duplicate game has no match and no covers")

    @property
    def sizes(self) -> range:
        """The numbers of players that a game of this kind may have."""
        if self.duplicate:
            return range(MIN_DUPLICATE_PLAYERS, MAX_DUPLICATE_PLAYERS + 1)
        return range(MIN_PLAYERS, MAX_PLAYERS + 1)

    @property
    def capacity(self) -> int:
        return self.seats or self.sizes[-1]

    @property
    def starts_by_itself(self) -> bool:
        return bool(self.seats) and not self.waits_for_start


class Player(Struct, frozen=True):
    """A person, known by their public key, or else a bot of some level."""

    name: str
    key: Key = ""
    bot: str = ""
    wins: Count = 0
    """Earlier games at this table that were won or shared."""
    level: Annotated[int, Meta(ge=0, le=1000)] = 0
    """A bot's, if it has no name. `bot` is then the nearest that has, which the digest covers."""
    auto: bool = False
    """A bot whose level was chosen to suit the host, and may be chosen anew for a rematch."""
    colour: ColourNumber | None = None
    """A person's own. `colours.py` says which is shown."""
    through: Key = ""
    """For a guest by the page or by ssh, the key of the owner of the computer that serves them."""

    def __post_init__(self) -> None:
        require_clean(self.name, MAX_NAME)
        if self.bot not in (("",) if self.key else _BOTS):
            raise ValueError("a player has either a key or a known level")

    @property
    def exact_level(self) -> str:
        return self.bot and (canonical(self.level) or self.bot)

    @property
    def chair_key(self) -> str:
        """Tells the chairs of a roster apart, though bots have no key and a keyboard shares one."""
        return self.name if self.key in ("", LOCAL_KEY) else self.key

    @property
    def identity(self) -> tuple[bool, str]:
        """Within one table, the same for a person from any computer, and for no two bots."""
        return bool(self.bot), name_key(self.name)


class Share(Struct, frozen=True):
    """How many of a seat's turns one of its players played."""

    player: Player
    turns: Count


class MatchGame(Struct, frozen=True):
    """A game's place in a match. What it carries from the earlier games is by this game's seats."""

    number: Annotated[int, Meta(ge=1, le=MAX_PLAYERS)]
    carried: tuple[Count, ...]
    """The totals."""
    shares: tuple[tuple[Share, ...], ...] = ()
    """Empty in the first game, and in a save of format 3."""


class Previous(Struct, frozen=True):
    """The game that another follows at its table."""

    digest: Digest
    """Its last, which tells its versions apart."""
    own_turns: Annotated[int, Meta(ge=0, lt=1 << 52)]
    """That people played in it, and in all the games before it."""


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
    match: MatchGame | None = None
    previous: Previous | None = None
    """None in a table's first game, and in a save of a format before 4."""
    gave_way: Annotated[tuple[Key, ...], Meta(max_length=MAX_SEATS)] = ()
    """Those who gave their seats up to people who had waited. They watch, and wait in turn."""

    def __post_init__(self) -> None:
        if len(self.players) not in self.terms.sizes:
            raise ValueError("too many players, or too few")
        if self.terms.match != (self.match is not None):
            raise ValueError("the terms and the charter disagree about a match")
        if self.match and not self.match.number <= len(self.match.carried) == len(self.players):
            raise ValueError("a match has one game and one total for each seat")
        if self.match and len(self.match.shares) not in (0, len(self.players)):
            raise ValueError("a match has shares for every seat or for none")

    @property
    def id(self) -> str:
        return f"{self.table[:8]}-{self.game}"

    @property
    def earlier_own_turns(self) -> int:
        """Where no count was saved, the most that there could be, so the later game still leads."""
        return self.previous.own_turns if self.previous else (self.game - 1) * MAX_TURNS
