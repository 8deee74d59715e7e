"""What a player sees and is offered, as frozen data, with the sentences in their language.

Nothing here holds the seed, or another's hand before the end of the game.
"""

from dataclasses import dataclass
from typing import NamedTuple

from cli.app.moments import Moment, ShownMove
from cli.app.offers import Offer
from cli.app.players import PlayerView
from cli.words.text import Text
from engine import Cell, View

HURRY = 5
"""With so many seconds left, the clock is urgent."""


class WayView(NamedTuple):
    """One way to come to the table."""

    id: str
    how: str
    line: str
    notes: tuple[str, ...] = ()
    is_link: bool = False
    """A phone can scan its `line`."""


@dataclass(frozen=True, kw_only=True)
class LobbyView:
    code: str
    """The table's code in a sentence, when the banner does not give it."""
    seats: tuple[str, ...]
    """By seat, each name with what there is to say of that player."""
    free_seats: tuple[str, ...]
    spectators: tuple[str, ...]
    start: str
    terms: tuple[str, ...]
    firewall: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class RoundView:
    """What there is to learn from a round of a duplicate game, once it has closed."""

    moves: tuple[ShownMove, ...]
    """The best turn, and the player's own answer."""
    comments: tuple[Text, ...]
    """The most important first."""
    missed: tuple[tuple[Cell, ...], ...]
    """Where on the board the answer fell short."""


@dataclass(frozen=True, kw_only=True)
class GameView:
    game: View
    played_by: tuple[str, ...]
    """For each turn."""
    hand_note: str
    """In place of a hand to play with. The `game` may still have one that all may see."""
    closed_round: RoundView | None
    """In the pause after it, and at the end."""
    call_to_keyboard: str
    is_shared: bool
    """Several people take turns at this device."""
    moments: tuple[Moment, ...]
    """Of the last round of turns."""
    latest: tuple[Text, ...]
    """The last turn in short, or in a duplicate game, the answer that has been given."""
    end_warning: str
    """Empty until the end is near."""
    deadline: float | None
    """When the turn clock runs out, on `time.monotonic()`."""


class PlacingView(NamedTuple):
    player: PlayerView
    """Who has the credit for the seat."""
    rank: int
    """From 1. Equal scores share one."""
    score: int
    best_points: int
    """Of any one turn that they played themselves."""
    note: str
    share: str = ""
    """In a duplicate game, of the points that were possible."""


@dataclass(frozen=True, kw_only=True)
class ResultView:
    verdict: tuple[Text, ...]
    best_moment: Moment | None
    """The turn with the most points."""
    best_moment_in_words: str
    chart_heading: str
    placings: tuple[PlacingView, ...]
    """The winner first."""
    standings: tuple[PlacingView, ...]
    """In a match, the same for its totals."""
    standings_heading: str
    is_match_over: bool
    totals: tuple[tuple[int, ...], ...]
    """For each seat, at the start and after each turn. None if there are too many to chart."""
    events: tuple[str, ...]
    """What the scores do not say by themselves."""
    notes: tuple[Text, ...]
    waiting: str
    """What has been changed, and for whom the next game waits. It must always be seen."""
    is_ready: bool
    """This player has asked for the next game."""


@dataclass(frozen=True, kw_only=True)
class SeatView:
    """It has a lobby or a game, and after the end a result too."""

    game_id: str
    rules: str
    stage: str
    """Which game of a match it is, or which round of a duplicate game."""
    banner: Text
    players: tuple[PlayerView, ...]
    """By seat. After the end, those who have the credit."""
    guides: tuple[str, ...]
    """Who plays with which."""
    question: str
    """The one that is before the table."""
    is_asked: bool
    """It is ours to answer."""
    is_playing: bool
    """We have a seat in a game that is under way."""
    is_on_network: bool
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
