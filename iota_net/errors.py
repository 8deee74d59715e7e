"""Why a table cannot be opened or joined, or a save read. Only `cli` makes sentences of these."""

from enum import Enum, auto


class Problem(Enum):
    """The comments say what `TableError.detail` holds."""

    NOT_FOUND = auto()
    NOBODY_THERE = auto()  # the address
    NO_ANSWER = auto()  # the address, which takes a connection and says nothing
    CUT_OFF = auto()  # the address, which takes a connection and drops it
    NO_PERMISSION = auto()
    SEVERAL_TABLES = auto()
    UNKNOWN_HOST = auto()  # the name that was typed
    WRONG_CODE = auto()
    NEEDS_CODE = auto()
    FULL = auto()
    CROWDED = auto()
    STARTED = auto()
    NAME_TAKEN = auto()  # a free name
    REMOVED = auto()
    SEAT_IN_USE = auto()
    HOST_IS_OLDER = auto()
    HOST_IS_NEWER = auto()
    BAD_HOST = auto()
    PORT_BUSY = auto()  # the port
    CANNOT_LISTEN = auto()  # the address
    OUT_OF_FILES = auto()
    BAD_BIND = auto()  # the value of IOTA_BIND
    BAD_HOME = auto()  # the path
    BAD_KEY = auto()  # the path
    NO_GAMES = auto()
    NO_UNFINISHED_GAMES = auto()
    NO_SUCH_GAME = auto()  # what was asked for
    GAME_IN_USE = auto()  # its id
    SET_ASIDE = auto()  # its id
    SAVE_UNREADABLE = auto()  # the path
    SAVE_FOREIGN = auto()  # the path
    SAVE_NEWER = auto()  # the path
    SAVE_DAMAGED = auto()  # the path
    SAVE_CUT_SHORT = auto()  # the path


class TableError(Exception):
    def __init__(self, problem: Problem, detail: str = "", cause: OSError | None = None) -> None:
        super().__init__(problem, detail)
        self.problem = problem
        self.detail = detail
        self.reason = (cause.strerror or str(cause)) if cause else ""
        """The system's, where it is to blame."""


class KeyElsewhere(TableError):
    """The key of a saved game is damaged, or on another computer."""

    def __init__(self, path: str, code: str, name: str, is_a_seat: bool) -> None:
        super().__init__(Problem.BAD_KEY, path)
        self.code, self.name, self.is_a_seat = code, name, is_a_seat


class Junk(ValueError):
    """Bytes, a message or a log from outside break the protocol. Never a bug of ours."""
