"""How long people wait: to join, to be told why not, and for a new host. Real processes."""

import os
import signal
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from iota_net.codes import new_code
from tests.programs import Piped

RUNS = 5
LOSSES = {"quits": signal.SIGTERM, "is killed": signal.SIGKILL, "falls silent": signal.SIGSTOP}


def waits(loss):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))

        def start(name, *words):
            program = Piped(*words, "--name", name, home=folder / name)
            stack.callback(program.stop)
            return program

        def timed(action, words):
            began = time.perf_counter()
            action().expect(words)
            return time.perf_counter() - began

        host = start("A", "host", "--port", 0, "--seats", 3)
        code, address = host.join_words()
        yield "wrong code", timed(lambda: start("X", "join", new_code(), address), "is wrong")
        yield "nobody there", timed(lambda: start("X", "join", code, "127.0.0.1:1"), "Nobody")
        yield "join by code alone", timed(lambda: start("B", "join", code), "You are B")
        guest = start("C", "join", code, address)
        guest.expect("The players")

        def lose_host():
            host.process.send_signal(LOSSES[loss])
            return guest

        yield f"new host when the old one {loss}", timed(lose_host, "is now the host")


if __name__ == "__main__":
    os.environ["IOTA_BIND"] = "127.0.0.1"
    found = {}
    for loss in [*LOSSES] * RUNS:
        for name, seconds in waits(loss):
            found.setdefault(name, []).append(seconds)
    for name, times in found.items():
        print(f"{name}: median {statistics.median(times):.2f} s, worst {max(times):.2f} s")
