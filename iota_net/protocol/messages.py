"""Every message. The types here are the whole check on what arrives."""

from collections.abc import Collection
from enum import StrEnum
from ipaddress import IPv4Address
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from engine.bots.levels import LADDER
from iota_net.limits import (
    CHAT_KEPT,
    CODE_POINTS_PER_CHARACTER,
    MAX_ADDRESSES,
    MAX_CHAT,
    MAX_DEPUTIES,
    MAX_HEAD_STARTS,
    MAX_NAME,
    MAX_REMOVED,
    MAX_SPECTATORS,
    MAX_TURNS,
    MAX_WAIT,
    ROUND_TIME,
)
from iota_net.protocol.charter import (
    MAX_SEATS,
    MIN_SEATS,
    Charter,
    ColourNumber,
    Count,
    Digest,
    Key,
    Number,
    Player,
    SeatNumber,
    Terms,
    Token,
)
from iota_net.protocol.entries import (
    Answer,
    AnyEntry,
    MoveText,
    Points,
    Revision,
    SeatChange,
    TakeBack,
)
from iota_net.protocol.guides import Guide, GuideLimit
from iota_net.protocol.log import Mark
from iota_net.text import require_clean

VERSION = 2

Port = Annotated[int, Meta(ge=0, le=65535)]
Name = Annotated[str, Meta(max_length=MAX_NAME * CODE_POINTS_PER_CHARACTER)]
Players = Annotated[tuple[Player, ...], Meta(max_length=MAX_SEATS)]
Deputies = Annotated[tuple[Player, ...], Meta(max_length=MAX_DEPUTIES)]
Removed = Annotated[tuple[Player, ...], Meta(max_length=MAX_REMOVED)]
Keys = Annotated[tuple[Key, ...], Meta(max_length=MAX_SEATS + MAX_SPECTATORS)]
ChatText = Annotated[str, Meta(max_length=MAX_CHAT * CODE_POINTS_PER_CHARACTER)]
HeadStarts = Annotated[dict[Name, Points], Meta(max_length=MAX_HEAD_STARTS)]


def is_loopback(ip: str) -> bool:
    return ip.startswith("127.")


class Address(Struct, frozen=True, order=True):
    ip: str
    port: Port

    def __post_init__(self) -> None:
        IPv4Address(self.ip)

    def __str__(self) -> str:
        return f"{self.ip}:{self.port}"

    def told_by(self, ip: str) -> "Address":
        """A peer knows others on its own machine by a loopback address, which is not ours."""
        return Address(ip, self.port) if is_loopback(self.ip) and not is_loopback(ip) else self


class Refusal(StrEnum):
    VERSION = "version"
    OTHER_TABLE = "other-table"
    NOT_HOSTING = "not-hosting"
    NO_GAME = "no-game"
    YOU_STAY = "you-stay"
    FULL = "full"
    STARTED = "started"
    NAME_TAKEN = "name-taken"
    REMOVED = "removed"
    REPLACED = "replaced"
    STRANGER = "stranger"
    JUNK = "junk"
    TOO_FAST = "too-fast"
    NOT_A_PLAYER = "not-a-player"
    NOT_YOUR_TURN = "not-your-turn"
    STALE = "stale"
    ILLEGAL = "illegal"
    NOT_AWAY = "not-away"
    NO_HINTS = "no-hints"
    NOT_IN_CHARGE = "not-in-charge"


class Whereabouts(StrEnum):
    """What someone who is at the table is looking at."""

    TABLE = "table"
    LEARNING = "learning"
    ELSEWHERE = "elsewhere"
    ASLEEP = "asleep"


class Chair(Struct, frozen=True):
    """A seat, and the passing state of whoever has it."""

    player: Player
    address: Address | None = None
    present: bool = True
    covered: bool = False
    has_end: bool = False
    again: bool = False
    """Wants a rematch."""
    left: bool = False
    """Said goodbye after the end, so a rematch does not wait for them."""
    resigning: bool = False
    """Has resigned, which the log will say once its next author is here."""
    ahead: Points = 0
    """The head start, while there is no log to hold it."""
    whereabouts: Whereabouts = Whereabouts.TABLE
    is_overdue: bool = False
    """Seems to be here, but has kept the others waiting for a long time."""
    offers_seat: bool = False
    """To someone who waits for the next game."""
    guide: Guide | None = None
    """The one that its player has chosen, which the table's limit may lower."""
    is_done: bool = False
    """In a duplicate game: has answered, or in the pause, is ready for the next round."""


class RoundState(Struct, frozen=True):
    """Of the round that a duplicate game has got to."""

    id: Digest
    is_open: bool
    """False in the pause before it."""
    is_held_up: bool = False
    """The host is waiting for players whom it has lost, or has yet to meet."""


class Submission(Struct, frozen=True, tag="submission"):
    """An answer on its way to the host, who keeps it secret until its round closes."""

    round: Digest
    name: Name
    answer: Answer


class Acknowledged(Struct, frozen=True, tag="acknowledged"):
    """To its sender alone, once the host has saved it."""

    submission: Submission


class Recover(Struct, frozen=True, tag="recover"):
    """An answer that was acknowledged, and is missing from its round."""

    submission: Submission


class Cover(Struct, frozen=True, tag="cover"):
    """A bot is to play this seat until its player is back."""

    seat: SeatNumber


class Question(Struct, frozen=True):
    number: Number
    subject: TakeBack | SeatChange | Cover
    waiting: Keys
    """Those who have yet to agree."""
    saw_cards: bool = False


class Due(Struct, frozen=True):
    """An amendment for the program of the person to move to write."""

    after: Digest
    revision: Revision


class Changes(Struct, frozen=True):
    """How the next game will be, when anything about it has been changed."""

    terms: Terms
    head_starts: HeadStarts


class Roster(Struct, frozen=True):
    table: Token
    game: Count
    """0 in the lobby."""
    terms: Terms
    host: Key
    chairs: Annotated[tuple[Chair, ...], Meta(max_length=MAX_SEATS)]
    spectators: Annotated[tuple[Player, ...], Meta(max_length=MAX_SPECTATORS)] = ()
    waiting: Annotated[tuple[str, ...], Meta(max_length=MAX_SPECTATORS)] = ()
    """The names of those in the `queue` who are here."""
    queue: Keys = ()
    """Those who want a seat in the next game, in the order in which they asked."""
    next_bots: Players | None = None
    question: Question | None = None
    due: Due | None = None
    changes: Changes | None = None
    opener: Key = ""
    """Who opened the table."""
    deputies: Deputies = ()
    """Those with whom the opener shares the right to run it, whether they are here or not."""
    in_charge: Keys = ()
    """Who has that right now."""
    removed: Removed = ()
    unclaimed_head_starts: HeadStarts = {}
    """In the lobby, those that wait for someone to sit down."""
    guide_limit: GuideLimit = GuideLimit()
    round: RoundState | None = None
    is_crowded: bool = False
    """In the lobby: more people have come than an ordinary game can seat."""

    def __post_init__(self) -> None:
        changed = self.changes.head_starts if self.changes else ()
        for name in (*self.waiting, *changed, *self.unclaimed_head_starts):
            require_clean(name, MAX_NAME)

    def chair_of(self, key: str) -> Chair | None:
        return next((chair for chair in self.chairs if chair.player.key == key), None)

    @property
    def present(self) -> set[str]:
        return {chair.player.key for chair in self.chairs if chair.present}

    @property
    def people(self) -> list[Player]:
        """Those with a seat, here or not, and then the spectators."""
        return [*(chair.player for chair in self.chairs if chair.player.key), *self.spectators]

    def person(self, key: str) -> Player | None:
        return next((each for each in self.people if each.key == key), None)

    def names_of(self, keys: Collection[str]) -> tuple[str, ...]:
        return tuple(each.name for each in self.people if each.key in keys)

    @property
    def host_name(self) -> str:
        host = self.person(self.host)
        return host.name if host else ""

    def may_cover(self, key: str) -> bool:
        """A player, whoever runs the table, or the owner of a computer that serves a player."""
        seated = (chair.player for chair in self.chairs)
        return key in self.in_charge or any(key in (each.key, each.through) for each in seated)

    def removable_by(self, key: str) -> list[Player]:
        """Never the host, the opener, or the owner of the computer that one plays through."""
        remover = self.person(key)
        safe = (key, self.host, self.opener, remover.through if remover else "")
        return [
            each for each in (self.spectators if self.game else self.people) if each.key not in safe
        ]

    @property
    def next_terms(self) -> Terms:
        return self.changes.terms if self.changes else self.terms


class ForeignHello(Struct, frozen=True):
    """A greeting in another version of the protocol, of which nothing else can be read."""

    version: int


class Hello(Struct, frozen=True, tag="hello"):
    version: int
    name: Name
    run: Token
    """Tells a second connection of one program from a second program with the same key."""
    port: Port = 0
    """Where the guest would host."""
    table: Token | None = None
    mark: Mark | None = None
    watch: bool = False
    hosting: bool = False
    """The sender hosts too, and asks which of the two should stay."""
    addresses: Annotated[dict[Key, Address], Meta(max_length=MAX_ADDRESSES)] = {}
    """Where the sender last knew the players to be, in case the host never learned it."""
    opening: Digest | None = None
    """The first digest of the sender's log, which tells two rematches apart."""
    colour: ColourNumber | None = None
    through: Key = ""
    """As for a `Player`."""


class EarlierGame(Struct, frozen=True):
    """The version of an earlier game that a log follows from."""

    game: Count
    digest: Digest


class Ping(Struct, frozen=True, tag="ping"):
    mark: Mark | None = None
    again: bool = False
    next: bool | None = None
    """A spectator wants a seat in the next game. None until they have seen the queue."""
    changes: Changes | None = None
    """Those that the sender has seen, and so that `again` agrees to."""
    deputies: Deputies = ()
    """They count only from the opener, who alone chooses them."""
    lacks: EarlierGame | None = None
    whereabouts: Whereabouts = Whereabouts.TABLE
    offers_seat: bool = False
    guide: Guide | None = None
    laid_out: Submission | None = None
    """In a duplicate game, the cards that would count if the round closed now."""
    ready_for: Digest | None = None
    """A round's id."""


class Propose(Struct, frozen=True, tag="propose"):
    after: Digest
    move: MoveText
    aided: bool = False
    guide: Guide | None = None


class Say(Struct, frozen=True, tag="say"):
    text: ChatText


class ComeBack(Struct, frozen=True, tag="come-back"):
    """From a player whom a bot covers though they are connected."""


class Hint(Struct, frozen=True, tag="hint"):
    pass


class Ask(Struct, frozen=True, tag="ask"):
    """For a seat, or for a bot to `cover` one, or with no seat, to take a turn back."""

    request: Number
    after: Digest
    seat: SeatNumber | None = None
    name: Name = ""
    cover: bool = False
    is_withdrawn: bool = False


class Vote(Struct, frozen=True, tag="vote"):
    question: Number
    yes: bool


class Resign(Struct, frozen=True, tag="resign"):
    after: Digest


class Rename(Struct, frozen=True, tag="rename"):
    name: Name


class Recolour(Struct, frozen=True, tag="recolour"):
    colour: ColourNumber


class Announce(Struct, frozen=True, tag="announce"):
    """A guest's seat is now shown on another device, which the table should know."""

    by_ssh: bool


class AddBot(Struct, frozen=True, tag="add-bot"):
    level: str
    auto: bool = False

    def __post_init__(self) -> None:
        if self.level not in LADDER:
            raise ValueError("no such level")


class Remove(Struct, frozen=True, tag="remove"):
    name: Name


class Readmit(Struct, frozen=True, tag="readmit"):
    """Undoes a removal."""

    name: Name


class Start(Struct, frozen=True, tag="start"):
    """The first game, or a rematch for those who have asked, without waiting for the rest.

    The next game of a match is for all of its players, even those who are away.
    """


class CloseRound(Struct, frozen=True, tag="close-round"):
    """Without waiting for those who have yet to answer."""

    round: Digest


class GiveHeadStart(Struct, frozen=True, tag="head-start"):
    name: Name
    points: Points

    def __post_init__(self) -> None:
        require_clean(self.name, MAX_NAME)


class LimitGuide(Struct, frozen=True, tag="limit-guide"):
    most: Guide


class LiftGuideLimit(Struct, frozen=True, tag="lift-guide-limit"):
    name: Name
    is_lifted: bool = True

    def __post_init__(self) -> None:
        require_clean(self.name, MAX_NAME)


class ChangeTerms(Struct, frozen=True, tag="change"):
    """In the lobby or between games. None leaves a term as it is."""

    rules: str | None = None
    short: bool | None = None
    match: bool | None = None
    seats: Annotated[int, Meta(ge=MIN_SEATS, le=MAX_SEATS)] | None = None
    """Only in the lobby, and never fewer than are taken."""
    duplicate: bool | None = None

    def __post_init__(self) -> None:
        Terms(rules=self.rules or Terms().rules)

    def applied_to(self, terms: Terms) -> Terms:
        """Another kind of game brings its own seats and clock. What it cannot have is left out."""
        chosen = {term: value for term, value in asdict(self).items() if value is not None}
        duplicate = chosen.get("duplicate", terms.duplicate and not self.match)
        if duplicate != terms.duplicate:
            clock = terms.turn_time or ROUND_TIME if duplicate else None
            terms = replace(terms, seats=None, match=False, cover_after=None, turn_time=clock)
            terms = replace(terms, duplicate=duplicate)
        if self.seats not in terms.sizes:
            chosen.pop("seats", None)
        if duplicate:
            chosen.pop("match", None)
        return replace(terms, **chosen)


class Outcome(StrEnum):
    DONE = "done"
    DECLINED = "declined"
    LAPSED = "lapsed"
    WITHDRAWN = "withdrawn"
    BUSY = "busy"
    TOO_FAST = "too-fast"
    TOO_MANY = "too-many"
    GAME_OVER = "game-over"
    NO_UNDO = "no-undo"
    NO_TURN = "no-turn"
    MOVED_SINCE = "moved-since"
    NOBODY_TO_ASK = "nobody-to-ask"
    NOT_FREE = "not-free"
    KNOCKED = "knocked"
    OTHER_DEVICE = "other-device"
    BACK_BY_SSH = "back-by-ssh"


class Told(Struct, frozen=True, tag="told"):
    """What came of a request or of a latecomer's greeting, or how a guest has come back."""

    outcome: Outcome
    name: str = ""
    request: Number | None = None

    def __post_init__(self) -> None:
        if self.name:
            require_clean(self.name, MAX_NAME)


class State(Struct, frozen=True, tag="state"):
    """The host's welcome, and its ping."""

    roster: Roster
    mark: Mark | None = None
    lacks: EarlierGame | None = None
    seconds_left: Annotated[float, Meta(ge=0, le=MAX_WAIT)] | None = None
    """Of a duplicate game's round or pause, if its clock is running."""


class Turns(Struct, frozen=True, tag="turns"):
    """The turns that follow a digest, or a whole log."""

    after: Digest | Charter
    entries: Annotated[tuple[AnyEntry, ...], Meta(max_length=MAX_TURNS)]


class Said(Struct, frozen=True, tag="said"):
    number: Count
    """Tells a line that is sent again from one that is said again."""
    name: str
    text: str

    def __post_init__(self) -> None:
        require_clean(self.name, MAX_NAME)
        require_clean(self.text, MAX_CHAT)


class Chat(Struct, frozen=True, tag="chat"):
    """A new line, or for someone who has just connected, all the latest."""

    lines: Annotated[tuple[Said, ...], Meta(max_length=CHAT_KEPT)]


class Hinted(Struct, frozen=True, tag="hinted"):
    name: str

    def __post_init__(self) -> None:
        require_clean(self.name, MAX_NAME)


class Refused(Struct, frozen=True, tag="refused"):
    reason: Refusal
    detail: str = ""
    seats: Players = ()
    """Those that a latecomer could ask for."""
    host: Address | None = None
    """Where the table is hosted, from a guest who was taken for its host."""

    def __post_init__(self) -> None:
        if self.detail:
            require_clean(self.detail, MAX_CHAT)


class Goodbye(Struct, frozen=True, tag="goodbye"):
    moving: bool = False
    """The host has not quit, but gone to sit with another host."""


class Query(Struct, frozen=True, tag="query"):
    """By UDP: who is hosting?"""

    version: int


class Beacon(Struct, frozen=True, tag="beacon"):
    """By UDP: the answer. It says nothing that would help to guess the code."""

    version: int
    table: Token
    host: str
    port: Port
    needs_code: bool
    players: Count
    started: bool

    def __post_init__(self) -> None:
        require_clean(self.host, MAX_NAME)


Order: TypeAlias = (
    AddBot
    | Remove
    | Readmit
    | GiveHeadStart
    | LimitGuide
    | LiftGuideLimit
    | ChangeTerms
    | Start
    | CloseRound
)
"""Only from someone who runs the table."""
Request: TypeAlias = (
    Propose
    | Submission
    | Recover
    | Say
    | Cover
    | ComeBack
    | Hint
    | Ask
    | Vote
    | Resign
    | Rename
    | Recolour
    | Announce
    | Order
)
FromGuest: TypeAlias = Hello | Ping | Request | Turns | Goodbye
FromHost: TypeAlias = State | Turns | Acknowledged | Chat | Hinted | Told | Refused | Goodbye
