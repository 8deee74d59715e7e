"""Seeded games for tests to start from."""

import random

from engine import Game, Setup
from engine.bots import bot_for
from tests.simulator.network import any_move


def states(seed, rules="yotta", players=2, short=False, level=None):
    """Every state of a game, from the deal to the end. Without a level, moves are a mixture."""
    rng = random.Random(seed)
    game = Game.start(Setup(seed=str(seed), rules=rules, players=players, short=short))
    yield game
    while not game.is_over:
        view = game.view(game.to_move)
        chosen = level or rng.choice((None, "easy", "easy", "medium"))
        game = game.play(bot_for(chosen)(view) if chosen else any_move(view, rng))
        yield game


def after(turns, seed, **options):
    return next(game for game in states(seed, **options) if len(game.turns) == turns)
