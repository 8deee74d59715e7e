"""The exact search over best.jsonl, beside the plain search on the positions that it finishes."""

import statistics
import time
from dataclasses import replace

from engine import RULE_SETS
from engine.search import best_turns
from tests import cases
from tests.exhaustive import distinct_scores

PLAIN_SECONDS = 5
EVERY_NTH_FOR_PLAIN = 3


def timed(position):
    start = time.perf_counter()
    found = best_turns(position)
    return time.perf_counter() - start, sum(turn.score.points for turn in found)


def compare(label, positions):
    ratios = []
    for position in positions:
        (fast, points), start = timed(position), time.perf_counter()
        try:
            assert sum(distinct_scores(position, start + PLAIN_SECONDS)[:1]) == points
        except TimeoutError:
            continue
        ratios.append((time.perf_counter() - start) / fast)
    faster = f"median {statistics.median(ratios):.0f}x faster" if ratios else ""
    print(f"  {label}: plain finished {len(ratios)} of {len(positions)} in time; {faster}")


def main():
    for rules in RULE_SETS:
        positions = [cases.position_of(c) for c in cases.load("best") if c["rules"] == rules]
        times = [1000 * timed(position)[0] for position in positions]
        print(f"{rules}: median {statistics.median(times):.1f} ms, worst {max(times):.0f} ms")
        some = positions[::EVERY_NTH_FOR_PLAIN]
        compare("as they are", some)
        if rules == "yotta":
            compare("with two cards in hand", [replace(p, hand=p.hand[:2]) for p in some])


if __name__ == "__main__":
    main()
