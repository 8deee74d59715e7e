"""Something that a player can choose to do. Each front end finds it a key, a button or a word."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto


class Group(Enum):
    """What an offer is about, which decides where it is shown."""

    ANSWER = auto()
    TURN = auto()
    TABLE = auto()
    CHAT = auto()
    REACTION = auto()
    GUESTS = auto()
    """The ways in to this computer."""
    LOOK = auto()
    LEAVE = auto()


@dataclass(frozen=True)
class Offer:
    id: str
    """Lets a front end give it a key or an icon of its own. It needs neither."""
    label: str
    take: Callable[[str], object] = field(compare=False, default=lambda words: None)
    """Given any words that were typed after its own. It may raise `Failure`."""
    words: str = ""
    """Typed, each of them calls it. They are set apart by spaces."""
    group: Group = Group.TURN
    is_prominent: bool = True
    """Worth showing without being asked for."""
    is_leading: bool = False
    """It is what moves things on, such as Start."""
    is_often_wanted: bool = False
    """It belongs among the first few of a menu."""
    is_final: bool = False
    """It acts at once and cannot be undone, so it must not lie where a slip would take it."""
    is_for_waiting: bool = False
    """On the player's own turn it belongs in the menu, away from the buttons that build a turn."""
