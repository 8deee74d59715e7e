"""The game of Iota: pure, immutable and deterministic.

>>> position = Position.parse("Bt1@0,0", "Bs2 Bc4 J Rc1")
>>> position.judge(Move.parse("Bs2@1,0 Bc4@2,0")).score.points
10

The names below are public. The modules behind them are not.
"""

from engine.board import Board
from engine.cards import JOKER, Card, Colour, Face, Joker, Property, Shape
from engine.cells import Axis, Cell
from engine.deal import MAX_PLAYERS, MIN_PLAYERS, Setup
from engine.draft import Draft, Position
from engine.errors import Flaw, IllegalMove, ImpossiblePosition, Misread, NotationError, Reason
from engine.game import Game
from engine.moves import Move, Step
from engine.rules import RULE_SETS
from engine.score import Doubling, LineScore, Score
from engine.turns import Ending, Turn
from engine.view import View

__all__ = [
    "JOKER",
    "MAX_PLAYERS",
    "MIN_PLAYERS",
    "RULE_SETS",
    "Axis",
    "Board",
    "Card",
    "Cell",
    "Colour",
    "Doubling",
    "Draft",
    "Ending",
    "Face",
    "Flaw",
    "Game",
    "IllegalMove",
    "ImpossiblePosition",
    "Joker",
    "LineScore",
    "Misread",
    "Move",
    "NotationError",
    "Position",
    "Property",
    "Reason",
    "Score",
    "Setup",
    "Shape",
    "Step",
    "Turn",
    "View",
]
