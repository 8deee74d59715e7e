"""First joins between two network namespaces that each lose a fifth of their packets."""

import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.end_to_end.namespaces import Lan, why_not
from tests.programs import Piped, wait_until

JOINS = 100


def join(lan, home, where):
    """Whether it got in, and the seconds until it knew."""
    began = time.perf_counter()
    guest = Piped("join", *where, "--watch", home=home, prefix=lan.inside("B"), IOTA_BIND=None)
    wait_until(lambda: "At the table" in guest.output or guest.process.poll() is not None)
    guest.stop()
    return "At the table" in guest.output, time.perf_counter() - began


if __name__ == "__main__":
    if reason := why_not():
        sys.exit(reason)
    with tempfile.TemporaryDirectory() as folder, closing(Lan()) as lan:
        for number, name in enumerate("AB", 1):
            lan.add(name, f"192.168.7.{number}")
            lan.drop(name, "numgen random mod 100 lt 20")
        host = Piped("host", home=Path(folder) / "A", prefix=lan.inside("A"), IOTA_BIND=None)
        try:
            where = host.join_words()
            results = [join(lan, Path(folder) / str(n), where[: 1 + n % 2]) for n in range(JOINS)]
        finally:
            host.stop()
        _, wrong = join(lan, Path(folder) / "lost", (where[0], "192.168.7.9"))
    joined, times = zip(*results, strict=True)
    print(f"{sum(joined)} of {JOINS} joined, half of them by the code alone")
    print(f"median {statistics.median(times):.1f} s, worst {max(times):.1f} s")
    print(f"a wrong address is reported after {wrong:.1f} s")
