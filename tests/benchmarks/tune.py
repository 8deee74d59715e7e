"""Finds the weights in `engine/bots/weights.py`: python -m tests.benchmarks.tune RULES

One weight at a time, each value plays the same deals against `hard`, and the best mean margin
stays. The weights for kept cards need no sampling, so they get many quick games first. Nothing
here depends on a clock, so a rerun prints the same. Weights in no plan stay as they are.
"""

import statistics
import sys
from functools import cache
from multiprocessing import Pool

from engine import Game, Setup
from engine.bots.expert import expert
from engine.bots.simple import hard
from engine.bots.weights import Weights

START = {
    "yotta": Weights(joker=1600, number=100, opening=45, reply=30),
    "classic": Weights(reply=80),
}

# weight, values, games, work budget
PLANS = {
    "yotta": [
        ("tempo", (0, 100), 400, 0),
        ("blockade", (0, 3500), 400, 0),
        ("opening", (30, 45, 60), 400, 0),
        ("joker", (800, 1600), 400, 0),
    ],
    "classic": [
        ("joker", (1500, 3000, 4500), 500, 0),
        ("number", (0, 100), 500, 0),
        ("follow_up", (0, 50), 60, 150_000),
    ],
}


def margin(rules, weights, budget, number):
    game, seat = Game.start(Setup(seed=f"tune-{number // 2}", rules=rules)), number % 2
    while not game.is_over:
        view = game.view(game.to_move)
        game = game.play(expert(view, weights, budget) if view.seat == seat else hard(view))
    return game.scores[seat] - game.scores[1 - seat]


def main(rules):
    best = START[rules]
    with Pool() as pool:

        @cache
        def play(trial, games, budget):
            return pool.starmap(margin, [(rules, trial, budget, n) for n in range(games)], 4)

        for name, values, games, budget in PLANS[rules]:
            means = {}
            for value in values:
                trial = best._replace(**{name: value})
                margins = play(trial, games, budget)
                means[trial] = statistics.fmean(margins)
                won = sum(each > 0 for each in margins) / games
                print(f"{name}={value}: margin {means[trial]:+.1f}, won {won:.0%}", flush=True)
            best = max(means, key=means.get)
    print(best)


if __name__ == "__main__":
    main(sys.argv[1])
