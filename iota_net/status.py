"""What a table shows to the program that sits at it: a snapshot, and notices of what happened.

Nothing here holds the seed or another player's cards, and every name and chat line is already
plain text of limited length.
"""

from dataclasses import dataclass
from enum import Enum, auto

from engine import View
from iota_net.protocol.log import Terms


class Link(Enum):
    """How this program is tied to the table."""

    LOCAL = auto()
    HOSTING = auto()
    CONNECTED = auto()
    SEARCHING = auto()
    CLOSED = auto()
    """For good. A notice says why."""


@dataclass(frozen=True)
class Seat:
    name: str
    bot: str = ""
    """The level, when the seat is a bot's. Its name is then the level, numbered if repeated."""
    mine: bool = False
    hosting: bool = False
    present: bool = True
    covered: bool = False
    wins: int = 0
    """Games won or shared at this table, the current one included once it is over."""
    wants_rematch: bool = False
    left: bool = False


@dataclass(frozen=True)
class Status:
    link: Link
    terms: Terms
    seats: tuple[Seat, ...]
    spectators: tuple[str, ...] = ()
    view: View | None = None
    """None in the lobby. At a shared keyboard, the view of the person who moves next."""
    game_id: str = ""
    """Names the saved game, and changes with a rematch. Empty in the lobby."""
    digest: str = ""
    """Changes whenever the game does, and never comes back."""
    seated: bool = True
    """False while a resumed game may still turn out to have moved on, and once we have left."""
    sending: bool = False
    """Our move is on its way, and neither logged nor refused yet."""
    deadline: float | None = None
    """When the turn clock runs out, on `time.monotonic()`."""

    @property
    def can_move(self) -> bool:
        return self.seated and not self.sending and self.view is not None and self.view.is_my_turn

    @property
    def shares_keyboard(self) -> bool:
        return sum(seat.mine for seat in self.seats) > 1

    @property
    def asked_for_rematch(self) -> bool:
        return any(seat.mine and seat.wants_rematch for seat in self.seats)

    @property
    def is_over(self) -> bool:
        return self.view is not None and self.view.is_over

    @property
    def in_charge(self) -> bool:
        return self.link in (Link.LOCAL, Link.HOSTING)


class Event(Enum):
    """The kinds of notice. The comments say what `who` and `text` hold."""

    CHAT = auto()  # who, text
    JOINED = auto()  # who, text: a bot's level
    WATCHING = auto()  # who
    LEFT = auto()  # the same: gone from the lobby, or after the end, or a spectator
    AWAY = auto()  # who
    RETURNED = auto()  # who
    COVERED = auto()  # who
    HINTED = auto()  # who
    WANTS_REMATCH = auto()  # who
    HOST_LOST = auto()
    BAD_HOST = auto()
    NEW_HOST = auto()  # who
    OLDER_GUEST = auto()  # someone with an earlier protocol was turned away
    NEWER_GUEST = auto()
    TIME_UP = auto()  # our own clock ran out, and we passed
    REFUSED = auto()  # text: a `Refusal`
    OVERTAKEN = auto()  # a bot had played our turn before our move arrived
    FORKED = auto()  # text: the id under which our version was kept
    SAVE_FAILED = auto()  # text: the system's reason
    NEW_KEY = auto()  # text: where the damaged one was put
    NO_PERMISSION = auto()
    REMOVED = auto()
    REPLACED = auto()  # another program with our key took our seat
    LEFT_OUT = auto()  # the table went on to a game without us
    TABLE_CLOSED = auto()


@dataclass(frozen=True)
class Notice:
    event: Event
    who: str = ""
    text: str = ""
