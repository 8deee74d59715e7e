"""Positions with a point to them, where the obvious turn falls short of the best."""

import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import count, islice, permutations

from cli.games.tentative_turn import TentativeTurn
from cli.people.analysis import Analyses, JudgedTurn, is_big_miss
from cli.people.misses import MissKind, chains_of
from cli.people.records import RECENT_GAMES, finished_games
from engine import JOKER, Draft, Game, IllegalMove, Joker, Move, Position, Setup, Step
from engine.bots import bot_for
from engine.bots.numbered_levels import crosses
from engine.search import best_turns
from iota_net.errors import TableError
from iota_net.storage.home import Home
from iota_net.storage.saves import SavedGame, Skip, each_save

GRADES = (1, 2, 3)
"""A puzzle's hand holds one card more than its grade."""
DAILY_GRADE = 2

_TURNS_BEFORE = range(3, 9)
"""Enough for a board with lines on it, and few enough to take it in."""
_LEAST_GAP = 4


class Theme(StrEnum):
    SWAP = "swap"
    CHAIN = "chain"
    CROSSING = "crossing"
    ORDER = "order"


@dataclass(frozen=True)
class Puzzle:
    id: str
    position: Position
    best: Draft
    grade: int = 0
    day: date | None = None
    scored: int | None = None
    """What the player made of it, if it is from a game of theirs."""
    among: tuple[int, int] | None = None
    """Which of their misses it is, and of how many."""

    @property
    def is_from_a_game(self) -> bool:
        return self.scored is not None

    @cached_property
    def theme(self) -> Theme | None:
        best = self.best
        if len(best.steps) > len(best.laid):
            return Theme.SWAP
        if chains_of(best.score):
            return Theme.CHAIN
        if crosses(best):
            return Theme.CROSSING
        return Theme.ORDER if len(set(_points_of_each_order(best))) > 1 else None


@lru_cache(maxsize=8)
def of_the_day(day: date, rules: str) -> Puzzle:
    """The same on every computer, since it rests on the deal, the bots and the search alone."""
    return replace(from_seed(day.isoformat(), rules, DAILY_GRADE), day=day)


def at_random(rules: str, grade: int) -> Puzzle:
    return from_seed(secrets.token_hex(8), rules, grade)


def from_seed(seed: str, rules: str, grade: int) -> Puzzle:
    for attempt in count():
        game = Game.start(Setup(seed=f"puzzle {seed} {attempt}", rules=rules))
        while len(game.turns) < _TURNS_BEFORE.stop and not game.is_over:
            view = game.view(game.to_move)
            position = replace(view.position, hand=view.hand[: grade + 1])
            for best in best_turns(position) if len(game.turns) in _TURNS_BEFORE else ():
                puzzle = Puzzle(f"{seed} {rules}", position, best, grade)
                if (
                    puzzle.theme
                    and best.score.points - obvious_turn(position).score.points >= _LEAST_GAP
                ):
                    return puzzle
            game = game.play(bot_for("medium")(view))
    raise AssertionError("count() has no end")


def obvious_turn(position: Position, most: int = 4) -> Draft:
    """Whichever card scores most now, then the next, which is how most people look for a turn."""
    turn = TentativeTurn(position)
    for _ in range(most):
        fits = [
            (gain, card, cell)
            for card in turn.draft.hand
            for cell, gain in turn.fits(card).items()
            if gain is not None
        ]
        if not fits:
            break
        _gain, card, cell = max(fits, key=lambda fit: fit[0])
        faces = turn.faces_for_joker(cell) if card == JOKER else []
        turn.add(Step(Joker(faces[0]) if faces else card, cell))
    return turn.draft


@dataclass(frozen=True)
class SavedMiss:
    save: SavedGame
    turn: JudgedTurn

    @property
    def id(self) -> str:
        return f"{self.save.id} {self.turn.number}"

    def puzzle(self) -> Puzzle:
        """Raises `TableError`."""
        before = self.save.load().log.before_turn(self.turn.number)
        return from_turn(self.id, before, self.turn.points)


def without_repeats(misses: Iterable[SavedMiss]) -> list[SavedMiss]:
    """Someone who passes again and again misses the same turn each time."""
    found: dict[object, SavedMiss] = {}
    for miss in misses:
        turn = miss.turn
        found.setdefault(miss.id if turn.points else (miss.save.id, turn.best, turn.miss), miss)
    return [*found.values()]


def own_misses(home: Home, skip: Skip, kind: MissKind | None = None) -> list[SavedMiss]:
    """Of those who played here, in their latest finished games: the big ones, or all of a kind."""
    own = (
        each
        for each in each_save(home)
        if isinstance(each, TableError) or each.summary.role != "spectator"
    )
    with Analyses(home) as analyses:
        return [
            SavedMiss(save, turn)
            for save in islice(finished_games(own, skip), RECENT_GAMES)
            for name in played_here(save)
            for turn in analyses.of(save, name)
            if (turn.miss is kind if kind else is_big_miss(turn.points, turn.best))
        ]


def played_here(save: SavedGame) -> list[str]:
    if save.owner.local:
        return [player.name for player in save.summary.players if not player.bot]
    return [save.summary.player]


def from_turn(name: str, before: Game, scored: int) -> Puzzle:
    """A card must be able to go down there."""
    position = before.view(before.to_move).position
    return Puzzle(name, position, best_turns(position)[0], scored=scored)


def _points_of_each_order(turn: Draft) -> Iterator[int]:
    for steps in permutations(turn.steps):
        try:
            yield turn.position.judge(Move(steps)).score.points
        except IllegalMove:
            continue
