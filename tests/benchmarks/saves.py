"""The commands that read saved games, with ten saves and with 2,000, and making a puzzle."""

import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace

from cli.people.puzzles import GRADES, from_seed
from engine import RULE_SETS
from iota_net.protocol.log import Log
from iota_net.storage import records
from tests.benchmarks.screen import until_output
from tests.programs import IOTA, OnTerminal, Piped, environment, run

RUNS = 5


def fill(home, count):
    """With one finished game under so many table names, and an unfinished one.

    Only the first turn of each counts as skill, or the first `stats` would take minutes.
    """
    run("play", "--autoplay", "easy", "--bots", "easy", "--pace", 0, "--seed", "a", home=home)
    (path,) = (home / "games").iterdir()
    owner, state = records.read(path.read_bytes())
    for number in range(count - 2):
        log = Log.begin(replace(state.log.charter, table=f"{number:08x}" * 4))
        for turn, entry in zip(state.log.game.turns, state.log.entries, strict=True):
            log = log.play(turn.move, own=entry.own, aided=bool(log.entries))
        frames = b"".join(map(records.frame, (owner, log.charter, *log.entries)))
        name = path.name.replace(state.log.charter.id, log.charter.id)
        path.with_name(name).write_bytes(records.PREAMBLE + frames)
    run("play", home=home)


def seconds(action):
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def measure(home):
    def command(*words):
        quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
        return lambda: subprocess.run([*IOTA, *words], env=environment(home), check=True, **quiet)

    def menu():
        terminal = OnTerminal(home=home)
        until_output(terminal, b"Settings")
        terminal.stop()

    def join():
        guest = Piped("join", *where, "--watch", home=home)
        guest.expect("At the table")
        guest.stop()

    host = Piped("host", "--port", 0, home=home.with_name("host"))
    where = host.join_words()
    actions = {"menu": menu, "join": join} | {w: command(w) for w in ("resume", "games", "stats")}
    try:
        for name, action in actions.items():
            first, later = seconds(action), statistics.median(seconds(action) for _ in range(RUNS))
            print(f"  {name}: first {first:.2f} s, later {later:.2f} s", flush=True)
    finally:
        host.stop()


def puzzles():
    kinds = [(str(n), rules, grade) for n in range(30) for rules in RULE_SETS for grade in GRADES]
    times = [seconds(lambda kind=kind: from_seed(*kind)) for kind in kinds]
    print(f"a puzzle: median {statistics.median(times):.2f} s, worst {max(times):.2f} s")


if __name__ == "__main__":
    os.environ["IOTA_BIND"] = "127.0.0.1"
    puzzles()
    for count in (10, 2000):
        with tempfile.TemporaryDirectory() as folder:
            fill(Path(folder) / "home", count)
            print(f"{count} saves")
            measure(Path(folder) / "home")
