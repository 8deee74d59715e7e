"""How often a suggested head start lets the weaker bot win: python -m tests.benchmarks.head_start

Each pair of bots, three levels apart, stands in for two people. They play a few games, and then
more with the head start that is suggested before each. With `scale`, it prints the table of
`cli/people/head_start.py` instead.
"""

import sys
import tempfile
from itertools import chain, product
from multiprocessing import Pool
from pathlib import Path
from statistics import fmean

from cli.words.head_start import tell_head_start
from engine import RULE_SETS
from iota_net.protocol.charter import Terms
from iota_net.protocol.entries import HeadStart
from iota_net.storage.home import Home
from tests.saved_games import ANNA, BORIS, begin, play, save

PAIRS = ((2, 5), (5, 8), (8, 11))
FAMILIES, SETTLING, COUNTED = 30, 3, 4
KINDS = list(product(RULE_SETS, (False, True)))
GAMES_FOR_THE_SCALE = 30


def game(rules, short, levels, seed, seat, head_start=0):
    """Boris sits in that seat, and plays at the first of the levels."""
    step = 1 if seat == 0 else -1
    log = begin(*(BORIS, ANNA)[::step], seed=seed, rules=rules, short=short)
    log = log.amend(HeadStart(seat, head_start)) if head_start else log
    return play(log, *map(str, levels[::step]))


def family(rules, short, levels, number):
    """For each game that counts: the head start, and the weaker one's win with it and without."""
    results = []
    with tempfile.TemporaryDirectory() as folder:
        for n in range(SETTLING + COUNTED):
            seat = (number + n) % 2
            advice = tell_head_start(
                Home(Path(folder)), "Boris", (ANNA, BORIS), Terms(rules, short)
            )
            points = advice.points if n >= SETTLING else 0
            log = save(Path(folder), game(rules, short, levels, f"{number} {n}", seat, points))
            margin = log.game.scores[seat] - log.game.scores[1 - seat]
            results.append((points, win(margin), win(margin - points)))
    return results[SETTLING:]


def win(margin):
    return 1 if margin > 0 else 0.5 if margin == 0 else 0


def lead(rules, short, levels, number):
    scores = game(rules, short, levels, f"scale {number}", number % 2).game.scores
    return (scores[1 - number % 2] - scores[number % 2]) / (levels[1] - levels[0])


def print_wins(pool, rules, short):
    for levels in PAIRS:
        families = pool.starmap(family, [(rules, short, levels, n) for n in range(FAMILIES)])
        points, wins, without = map(fmean, zip(*chain(*families), strict=True))
        print(
            f"{rules}, {'short' if short else 'full'}, level {levels[0]} against {levels[1]}: "
            f"{points:.0f} points, wins {wins:.0%}, and without them {without:.0%}",
            flush=True,
        )


def print_scale(pool, rules, short):
    games = [(rules, short, levels, n) for levels in PAIRS for n in range(GAMES_FOR_THE_SCALE)]
    print((rules, short), round(fmean(pool.starmap(lead, games))), flush=True)


if __name__ == "__main__":
    with Pool() as pool:
        for kind in KINDS:
            (print_scale if sys.argv[1:] == ["scale"] else print_wins)(pool, *kind)
