"""Seeded games for tests to start from."""

import random

from engine import Game, Setup
from engine.bots import bot_for
from engine.bots.duplicate import answer_of
from engine.duplicate import DuplicateGame
from tests.simulator.network import any_move


def play_out(setup, bots):
    """Every state of a game, from the deal to the end."""
    yield (game := Game.start(setup))
    while not game.is_over:
        yield (game := game.play(bots[game.to_move](game.view(game.to_move))))


def states(seed, rules="yotta", players=2, short=False, level=None):
    """Of a game in which every seat plays alike. Without a level, moves are a mixture."""
    rng = random.Random(seed)

    def bot(view):
        chosen = level or rng.choice((None, "easy", "easy", "medium"))
        return bot_for(chosen)(view) if chosen else any_move(view, rng)

    setup = Setup(seed=str(seed), rules=rules, players=players, short=short)
    return play_out(setup, [bot] * players)


def after(turns, seed, **options):
    return next(game for game in states(seed, **options) if len(game.turns) == turns)


def duplicate_states(seed, levels, rules="yotta", short=False):
    """A duplicate game between bots, before each round and at the end."""
    game = DuplicateGame.begin(len(levels), seed=seed, rules=rules, short=short)
    yield game
    while not game.is_over:
        answers = [answer_of(level, game.view(seat)) for seat, level in enumerate(levels)]
        game = game.close_round(answers, game.to_lay(answers))
        yield game
