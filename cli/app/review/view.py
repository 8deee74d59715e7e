"""What is seen of one turn of a review."""

from dataclasses import dataclass
from typing import NamedTuple

from cli.app.moments import ShownMove
from cli.app.offers import Offer
from cli.app.players import PlayerView
from cli.app.popups import Choice
from cli.words.text import Text
from engine import Board, Cell, View


class TurnRow(NamedTuple):
    number: int
    """From 1."""
    style: str
    name: str
    points: int
    missed: int


@dataclass(frozen=True)
class TurnChoice(Choice):
    """With what each option is about, for a front end that can draw it as a bar."""

    turns: tuple[TurnRow, ...] = ()


@dataclass(frozen=True, kw_only=True)
class ReviewView:
    banner: str
    number: int
    """Of the turn that is looked at, or 0 before the first."""
    game: View
    """After the turn that is looked at, as a spectator saw it."""
    players: tuple[PlayerView, ...]
    played_by: tuple[str, ...]
    board: Board
    cells: frozenset[Cell]
    """Of both the played and the best board, so that one frame can hold either."""
    marked: dict[Cell, int | None]
    """The cards of that turn, or of the best one, each with any number."""
    chains: tuple[tuple[Cell, ...], ...]
    """Those that these cards make."""
    missed: tuple[tuple[Cell, ...], ...]
    """The lines or cells where the comments' miss was, or the chain that was left."""
    shows_best: bool
    moves: tuple[ShownMove, ...]
    comments: tuple[Text, ...]
    shares: tuple[str, ...]
    offers: tuple[Offer, ...]
