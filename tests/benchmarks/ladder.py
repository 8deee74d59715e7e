"""Each level against the one below, under both rule sets: python -m tests.benchmarks.ladder

The last step takes over an hour of processor time, and the others some minutes together. A number
after the command is the highest level to play.
"""

import statistics
import sys
from multiprocessing import Pool

from engine import RULE_SETS, Setup
from engine.bots import bot_for
from tests.games import play_out

GAMES = 400
FAIR_STEP = (0.55, 0.85)


def share_of_the_win(game, seat):
    return (seat in game.winners) / len(game.winners)


def outcome(rules, level, number):
    """Each deal is played from both seats."""
    seat, bots = number % 2, [bot_for(str(level - 1))] * 2
    bots[seat] = bot_for(str(level))
    *_, game = play_out(Setup(seed=f"ladder-{number // 2}", rules=rules), bots)
    return share_of_the_win(game, seat)


if __name__ == "__main__":
    top, rates = int(sys.argv[1]) if sys.argv[1:] else 12, []
    with Pool() as pool:
        for rules in RULE_SETS:
            for level in range(2, top + 1):
                games = [(rules, level, number) for number in range(GAMES)]
                rates.append(statistics.fmean(pool.starmap(outcome, games, 4)))
                print(f"{rules}: {level} wins {rates[-1]:.1%} against {level - 1}", flush=True)
    sys.exit(not FAIR_STEP[0] <= min(rates) <= max(rates) <= FAIR_STEP[1])
