"""What can be chosen in the main menu."""

from enum import Enum, auto


class MenuChoice(Enum):
    BOTS = auto()
    LEARN = auto()
    SHARED = auto()
    HOST = auto()
    JOIN = auto()
    PUZZLES = auto()
    OWN_PUZZLES = auto()
    STATS = auto()
    SAVES = auto()
    SETTINGS = auto()
