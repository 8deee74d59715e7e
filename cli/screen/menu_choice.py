"""What can be chosen in the main menu."""

from enum import Enum, auto

LAST_TABLE = "last-table.json"
"""Where this file is, the same table can be opened again."""


class MenuChoice(Enum):
    BOTS = auto()
    LEARN = auto()
    SHARED = auto()
    HOST = auto()
    HOST_AGAIN = auto()
    JOIN = auto()
    PUZZLES = auto()
    OWN_PUZZLES = auto()
    STATS = auto()
    SAVES = auto()
    SETTINGS = auto()
