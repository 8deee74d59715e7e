"""What a place in the order is worth, and how long a game is: python -m tests.benchmarks.seats

It takes several minutes of processor time. A number after the command is how many matches to
play at each table, in place of 300. A tie counts as a share of a win.
"""

import statistics
import sys
from itertools import product
from multiprocessing import Pool

from engine import MAX_PLAYERS, MIN_PLAYERS, RULE_SETS, Setup
from engine.bots import bot_for
from engine.length import turns_each
from tests.games import play_out

TABLES = (
    (("8",) * 4, "yotta", False),
    (("hard",) * 4, "yotta", False),
    (("hard",) * 4, "yotta", True),
    (("8",) * 2, "yotta", False),
    (("8",) * 4, "classic", False),
    (("9", "8", "8", "8"), "yotta", False),
)
USUAL_LEVEL = "8"


def finished(levels, rules, short, seed):
    setup = Setup(seed=seed, players=len(levels), rules=rules, short=short)
    *_, game = play_out(setup, [bot_for(level) for level in levels])
    return game


def shares(scores):
    return [(score == max(scores)) / scores.count(max(scores)) for score in scores]


def match(levels, rules, short, number):
    """Each player's scores, game by game. In game `n` the first seat has moved `n` times."""
    games = []
    for n in range(len(levels)):
        scores = finished(levels[n:] + levels[:n], rules, short, f"seats-{number}-{n}").scores
        games.append([scores[(player - n) % len(levels)] for player in range(len(levels))])
    return games


def turns(rules, short, players, number):
    return len(finished([USUAL_LEVEL] * players, rules, short, f"turns-{number}").turns) / players


def row(label, wins):
    print(f"  {label:36}", *(f"{statistics.fmean(each):4.0%}" for each in zip(*wins, strict=True)))


def report(pool, levels, rules, short, count):
    matches = pool.starmap(match, [(levels, rules, short, number) for number in range(count)], 1)
    print(f"{', '.join(levels)}; {rules}{', short' if short else ''}; {count} matches")
    if len(set(levels)) == 1:
        row(
            "single games, by seat",
            (shares(g[n:] + g[:n]) for m in matches for n, g in enumerate(m)),
        )
    else:
        by_game = ([shares(game)[0] for game in games] for games in matches)
        row(f"single games of {levels[0]}, by its seat", ([w[0], *w[:0:-1]] for w in by_game))
    totals = ([*map(sum, zip(*games, strict=True))] for games in matches)
    row("matches, by seat in the first game", map(shares, totals))


if __name__ == "__main__":
    count, errors = int(sys.argv[1]) if sys.argv[1:] else 300, []
    with Pool() as pool:
        for kind in product(RULE_SETS, (False, True), range(MIN_PLAYERS, MAX_PLAYERS + 1)):
            rules, short, players = kind
            mean = statistics.fmean(pool.starmap(turns, [(*kind, n) for n in range(count)]))
            told = turns_each(rules, players, short=short)
            errors.append(abs(mean - told))
            print(f"{rules}{', short' if short else ''}, {players} players:", end=" ")
            print(f"{mean:.1f} turns each, and the form says {told}", flush=True)
        for table in TABLES:
            report(pool, *table, count)
    sys.exit(max(errors) > 1)
