"""Bot against bot: each deal is played from both seats, on every core."""

import importlib
import math
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from engine import Game, Move, Setup
from engine.bots import Bot, bot_for
from engine.bots.levels import canonical

_Z95 = 1.96


class BotNotFound(Exception):
    """The text is neither a level nor a `module:name` that can be imported."""


class BotFailed(Exception):
    """A bot raised, or made an illegal move. The arguments are its name and what went wrong."""


@dataclass(frozen=True)
class ArenaGame:
    game: Game
    first_seat: int
    """Where the first bot of the series sat."""
    seconds: tuple[float, ...]
    """What each turn took."""

    @property
    def margin(self) -> int:
        return self.game.scores[self.first_seat] - self.game.scores[1 - self.first_seat]

    def seconds_of(self, bot: int) -> tuple[float, ...]:
        return self.seconds[(self.first_seat + bot) % 2 :: 2]


def load_bot(name: str) -> Bot:
    """A level, or `module:name` from the current folder or the installed packages."""
    if canonical(name):
        return bot_for(name)
    module, _, attribute = name.partition(":")
    if not (module and attribute):
        raise BotNotFound(name, "")
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        bot: Bot = getattr(importlib.import_module(module), attribute)
    except Exception as error:  # importing runs someone else's code, which may raise anything
        raise BotNotFound(name, f"{type(error).__name__}: {error}") from error
    return bot


def play_series(
    bots: Sequence[str], *, games: int, rules: str, short: bool, seed: str
) -> Iterator[ArenaGame]:
    """The games in order, as they end. Raises `BotFailed`."""
    tasks = [
        (bots, Setup(seed=f"{seed}-{n // 2}", rules=rules, short=short), n % 2)
        for n in range(games)
    ]
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    context = multiprocessing.get_context("spawn")
    with context.Pool(min(games, cores or 1), _leave_ctrl_c_to_the_parent) as pool:
        yield from pool.imap(_play, tasks)


def wins_of(played: Sequence[ArenaGame]) -> float:
    """The first bot's, with a half for each draw."""
    return sum(1 if each.margin > 0 else 0.5 if each.margin == 0 else 0 for each in played)


def interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for the rate of wins."""
    centre = (wins + _Z95**2 / 2) / (games + _Z95**2)
    spread = _Z95 * math.sqrt(wins * (games - wins) / games + _Z95**2 / 4) / (games + _Z95**2)
    return max(0.0, centre - spread), min(1.0, centre + spread)


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _play(task: tuple[Sequence[str], Setup, int]) -> ArenaGame:
    names, setup, first_seat = task
    bots = [load_bot(name) for name in names]
    game, seconds = Game.start(setup), []
    while not game.is_over:
        mover = (game.to_move + first_seat) % 2
        started = time.perf_counter()
        try:
            move = bots[mover](game.view(game.to_move))
            seconds.append(time.perf_counter() - started)
            if not isinstance(move, Move):
                raise TypeError(f"expected a Move, got {move!r}")
            game = game.play(move)
        except (Exception, SystemExit) as error:  # a bot is someone else's code
            raise BotFailed(names[mover], f"{type(error).__name__}: {error}") from None
    return ArenaGame(game, first_seat, tuple(seconds))
