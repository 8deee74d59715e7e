import sys
import time
from collections import Counter
from multiprocessing import Pool

from tests.simulator.duplicate_schedule import schedule_for
from tests.simulator.schedule import EXEMPTIONS


def outcome(seed):
    schedule, began = schedule_for(seed), time.process_time()
    try:
        counts = schedule.run() + Counter(schedule.exemptions)
    except Exception as error:
        print(f"seed {seed}: {error!r}", flush=True)
        counts = Counter(failures=1)
    return counts + Counter(seconds=time.process_time() - began)


if __name__ == "__main__":
    schedules = int(sys.argv[1]) if sys.argv[1:] else 10_000
    with Pool() as pool:
        totals = sum(pool.imap_unordered(outcome, range(schedules), 10), Counter())
    failures, seconds = totals.pop("failures", 0), totals.pop("seconds")
    print(f"{schedules} schedules, {failures} failures, {seconds:.0f} s of processor time")
    for name, meaning in EXEMPTIONS.items():
        print(f"{totals.pop(name, 0) / schedules:7.2%}  {meaning}")
    print(", ".join(f"{name} {count}" for name, count in sorted(totals.items())))
    sys.exit(bool(failures))
