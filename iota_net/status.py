"""What a table shows to the program that sits at it: a snapshot, and notices of what happened.

Nothing here holds the seed or another player's cards, and every name and chat line is already
plain text of limited length.
"""

from dataclasses import dataclass
from enum import Enum, auto

from engine import View


@dataclass(frozen=True)
class Options:
    """What the host chose for a table."""

    rules: str = "yotta"
    short: bool = False
    seed: str | None = None
    """A chosen deal, which also keeps the seats in order of arrival. None is a random one."""
    seats: int | None = None
    """Start as soon as this many seats are taken. None leaves the start to the host."""
    bots: tuple[str, ...] = ()
    turn_time: float | None = None
    cover_after: float | None = None
    hints: bool = True


@dataclass(frozen=True)
class Pilot:
    """How this program plays for bots, and for its own seat if `autoplay` names a level."""

    autoplay: str | None = None
    pace: float = 1.0


class Phase(Enum):
    LOBBY = auto()
    PLAYING = auto()
    OVER = auto()


class Link(Enum):
    """How this program is tied to the table."""

    LOCAL = auto()
    HOSTING = auto()
    CONNECTED = auto()
    SEARCHING = auto()
    CLOSED = auto()
    """For good: removed, replaced, or the lobby was closed. A notice says which."""


@dataclass(frozen=True)
class Seat:
    name: str
    bot: str | None = None
    """The level, when the seat is a bot's. Its name is then the level, numbered if repeated."""
    mine: bool = False
    hosting: bool = False
    present: bool = True
    covered: bool = False
    wins: int = 0
    """Games won or shared at this table, the current one included once it is over."""
    wants_rematch: bool = False


@dataclass(frozen=True)
class Invitation:
    """What others need to join."""

    code: str
    """Nine digits, or empty at an open table."""
    addresses: tuple[str, ...]
    """The host's addresses, the likeliest first."""
    port: int


@dataclass(frozen=True)
class Status:
    phase: Phase
    link: Link
    options: Options
    """The table's options, with `seed` always None."""
    chosen_deal: bool
    seats: tuple[Seat, ...]
    spectators: tuple[str, ...] = ()
    invitation: Invitation | None = None
    view: View | None = None
    """None in the lobby. At a shared keyboard, the view of the person who moves next."""
    game_id: str | None = None
    """Names the saved game; it changes with a rematch. None in the lobby."""
    sending: bool = False
    """Our move is on its way, and neither logged nor refused yet."""
    deadline: float | None = None
    """When the turn clock runs out, on `time.monotonic()`."""


class Event(Enum):
    """The kinds of notice. The comments say what `who` and `text` hold."""

    CHAT = auto()  # who, text
    JOINED = auto()  # who
    WATCHING = auto()  # who
    LEFT = auto()  # who: gone from the lobby, or a spectator gone
    AWAY = auto()  # who
    RETURNED = auto()  # who
    COVERED = auto()  # who
    HINTED = auto()  # who
    HOST_LOST = auto()
    NEW_HOST = auto()  # who
    TIME_UP = auto()  # our own clock ran out, and we passed
    REFUSED = auto()  # text: the stable code of the refusal
    FORKED = auto()  # text: the id under which our version was kept
    SAVE_FAILED = auto()  # text: the system's reason
    REMOVED = auto()
    REPLACED = auto()  # our seat was taken up by another program with our key
    TABLE_CLOSED = auto()


@dataclass(frozen=True)
class Notice:
    event: Event
    who: str = ""
    text: str = ""
