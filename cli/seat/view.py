"""What a player sees and is offered, as frozen data, with the sentences in their language.

Nothing here holds the seed, or another's hand before the end of the game.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from cli.words.text import Text
from engine import Board, Card, Cell, Step, Turn, View

HURRY = 5
"""With so many seconds left, the clock is urgent."""


class Group(Enum):
    ANSWER = auto()
    TURN = auto()
    TABLE = auto()
    LOOK = auto()
    LEAVE = auto()


class Confirmation(NamedTuple):
    heading: str
    text: tuple[Text, ...]
    label: str
    """For the yes."""
    is_final: bool = False
    """It cannot be put right, so a tap or a key too many must not confirm it."""
    instead: str = ""
    """The id of an offer that may be what the player really wants."""


@dataclass(frozen=True)
class Offer:
    """Something to do. Get any choice, then any typed text, then any confirmation, and `do` it."""

    id: str
    label: str
    group: Group = Group.TURN
    is_prominent: bool = True
    """Worth showing without being asked for."""
    heading: str = ""
    choices: tuple[tuple[str, str], ...] = ()
    """What each is shown as, and the words for it."""
    prompt: str = ""


class Sheet(NamedTuple):
    """Something to read."""

    heading: str
    text: tuple[Text, ...]
    cards: tuple[Card, ...] | None = None
    is_read_from_end: bool = False
    table: tuple[tuple[str, ...], ...] = ()
    """Comes before the text. Its first row holds the headings."""


class PlayerView(NamedTuple):
    seat: int
    name: str
    short_name: str
    """For where there is little room. A bot's keeps its level."""
    colour: int
    state: str = ""
    """A word or two, such as that they are away."""
    is_mine: bool = False
    total: int | None = None
    """In a match, with this game so far."""

    @property
    def style(self) -> str:
        return f"player{self.colour}"


class WayView(NamedTuple):
    """One way to come to the table."""

    id: str
    how: str
    line: str
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class LobbyView:
    seats: tuple[str, ...]
    """By seat, each name with what there is to say of that player."""
    free_seats: tuple[str, ...]
    spectators: tuple[str, ...]
    start: str
    terms: tuple[str, ...]
    firewall: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class GameView:
    game: View
    played_by: tuple[str, ...]
    """For each turn."""
    hand_note: str
    """In place of a hand that is hidden, or that a spectator does not have."""
    call_to_keyboard: str
    latest: tuple[Text, ...]
    """The last turn in short, if there is one."""
    deadline: float | None
    """When the turn clock runs out, on `time.monotonic()`."""


class Placing(NamedTuple):
    player: PlayerView
    """Who has the credit for the seat."""
    rank: int
    """From 1. Equal scores share one."""
    score: int
    best_turn: Turn | None
    note: str


@dataclass(frozen=True, kw_only=True)
class ResultView:
    verdict: tuple[Text, ...]
    placings: tuple[Placing, ...]
    """The winner first."""
    standings: tuple[Placing, ...]
    """In a match, the same for its totals."""
    standings_heading: str
    is_match_over: bool
    totals: tuple[tuple[int, ...], ...]
    """For each seat, at the start and after each turn."""
    events: tuple[str, ...]
    """What the scores do not say by themselves."""
    notes: tuple[Text, ...]
    waiting: str
    """What has been changed, and for whom the next game waits. It must always be seen."""


@dataclass(frozen=True, kw_only=True)
class SeatView:
    """It has a lobby or a game, and after the end a result too."""

    game_id: str
    rules: str
    stage: str
    """Which game of a match it is."""
    banner: Text
    players: tuple[PlayerView, ...]
    """By seat. After the end, those who have the credit."""
    question: str
    """The one that is before the table. The offers say whether it is ours to answer."""
    call: str
    """Empty unless the table waits for this player, and different each time that it does."""
    ways: tuple[WayView, ...]
    """The one that suits most people first."""
    warnings: tuple[str, ...]
    """Why those may not work."""
    talk: tuple[Text, ...]
    """Chat and the table's news, in the order they came."""
    offers: tuple[Offer, ...]
    lobby: LobbyView | None
    play: GameView | None
    result: ResultView | None


@dataclass(frozen=True, kw_only=True)
class ExerciseView:
    """A lesson or a puzzle."""

    banner: str
    text: tuple[Text, ...]
    spare: tuple[Text, ...] = ()
    """The paragraphs of `text` that a small screen may leave out."""
    teaches_controls: bool = False
    """The front end should add how a card is picked up and laid, and the turn ended."""
    offers: tuple[Offer, ...]


class ShownMove(NamedTuple):
    label: str
    laid: tuple[Step, ...]
    points: int


class TurnRow(NamedTuple):
    number: int
    """From 1."""
    style: str
    name: str
    points: int
    missed: int


@dataclass(frozen=True, kw_only=True)
class ReviewView:
    banner: str
    number: int
    """Of the turn that is looked at, or 0 before the first."""
    turns: tuple[TurnRow, ...]
    game: View
    """After the turn that is looked at, as a spectator saw it."""
    players: tuple[PlayerView, ...]
    played_by: tuple[str, ...]
    board: Board
    cells: frozenset[Cell]
    """Of both the played and the best board, so that one frame can hold either."""
    marked: tuple[Cell, ...]
    """The cards of that turn, or of the best one, in their order."""
    shows_best: bool
    moves: tuple[ShownMove, ...]
    comments: tuple[Text, ...]
    shares: tuple[str, ...]
    offers: tuple[Offer, ...]
