"""How often stand-in players win against `auto`: python -m tests.benchmarks.auto

With `shares`, it prints the two tables of `cli/people/auto_level.py` instead.
"""

import random
import statistics
import sys
from dataclasses import replace
from functools import partial
from itertools import chain
from multiprocessing import Pool

from cli.people.analysis import JudgedTurn, share_of
from cli.people.auto_level import even_level, performance
from cli.people.puzzles import obvious_turn
from engine import RULE_SETS, Move, Setup
from engine.bots import bot_for
from engine.bots.levels import number_of
from engine.search import best_turns
from tests.benchmarks.ladder import share_of_the_win
from tests.games import play_out

NEWCOMERS, SETTLING, COUNTED = 40, 4, 4
"""Each newcomer plays four games, and then four more that count: the fifth to the eighth."""
GAMES_FOR_A_SHARE = 60


def or_pass(turn, view):
    return turn.move if turn and turn.laid else Move(traded=view.hand[: view.pile])


def greedy(cards, view):
    return or_pass(obvious_turn(view.position, cards), view)


def first_cards(cards, view):
    """The best turn of the first few cards in the hand."""
    found = best_turns(replace(view.position, hand=view.hand[:cards])) or best_turns(view.position)
    return or_pass(found and found[0], view)


def moody(view):
    rng = random.Random(str(view.board))
    return first_cards(4, view) if rng.random() < 0.7 else greedy(2, view)


STAND_INS = {
    "the best two cards, one at a time": partial(greedy, 2),
    "the best turn of the first two cards": partial(first_cards, 2),
    "the best three cards, one at a time": partial(greedy, 3),
    "the best turn of the first three cards": partial(first_cards, 3),
    "the best turn, seven times in ten": moody,
}


def effort_in(states, seat):
    judged = []
    for number, (before, turn) in enumerate(zip(states, states[-1].turns, strict=False)):
        if turn.seat == seat:
            best = sum(each.score.points for each in best_turns(before.view(seat).position))
            judged.append(JudgedTurn(number, turn.points, best, None, None))
    return judged


def career(rules, stand_in, newcomer):
    """The level and the result of each game that counts."""
    ratings, results = [], []
    for number in range(SETTLING + COUNTED):
        level, seat = even_level(reversed(ratings)), number % 2
        bots = [bot_for(level)] * 2
        bots[seat] = STAND_INS[stand_in]
        states = list(play_out(Setup(seed=f"auto-{newcomer}-{number}", rules=rules), bots))
        scores = states[-1].scores
        ratings.append(performance(level, scores[seat], scores[1 - seat], rules))
        results.append((number_of(level), share_of_the_win(states[-1], seat)))
    return results[SETTLING:]


def self_play(rules, level, number):
    states = list(play_out(Setup(seed=f"share-{number}", rules=rules), [bot_for(str(level))] * 2))
    return effort_in(states, number % 2)


def lead(rules, level, number):
    bots = [bot_for(str(level - (seat != number % 2))) for seat in (0, 1)]
    scores = list(play_out(Setup(seed=f"share-{number}", rules=rules), bots))[-1].scores
    return (scores[number % 2] - scores[1 - number % 2]) / sum(scores)


def print_shares(pool, rules):
    games = [(rules, level, n) for level in range(2, 12) for n in range(GAMES_FOR_A_SHARE)]
    print(rules, "lead per level", round(statistics.fmean(pool.starmap(lead, games)), 3))
    rows = ([(rules, level, n) for n in range(GAMES_FOR_A_SHARE)] for level in range(1, 12))
    print(rules, tuple(round(share_of([*chain(*pool.starmap(self_play, r))]), 3) for r in rows))


def print_careers(pool, rules):
    for stand_in in STAND_INS:
        careers = pool.starmap(career, [(rules, stand_in, n) for n in range(NEWCOMERS)])
        games = [game for each in careers for game in each]
        level, wins = map(statistics.fmean, zip(*games, strict=True))
        print(f"{rules}, {stand_in}: level {level:.1f}, wins {wins:.0%}", flush=True)


if __name__ == "__main__":
    with Pool() as pool:
        for rules in RULE_SETS:
            (print_shares if sys.argv[1:] == ["shares"] else print_careers)(pool, rules)
