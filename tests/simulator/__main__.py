import sys
from collections import Counter
from multiprocessing import Pool

from tests.simulator.schedule import Schedule


def outcome(seed):
    try:
        return Schedule(seed).run()
    except Exception as error:
        print(f"seed {seed}: {error!r}", flush=True)
        return Counter(failures=1)


if __name__ == "__main__":
    schedules = int(sys.argv[1]) if sys.argv[1:] else 10_000
    with Pool() as pool:
        totals = sum(pool.imap_unordered(outcome, range(schedules), 10), Counter())
    failures = totals.pop("failures", 0)
    print(f"{schedules} schedules, {failures} failures")
    print(", ".join(f"{name} {count}" for name, count in sorted(totals.items())))
    sys.exit(bool(failures))
