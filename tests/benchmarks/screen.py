"""The first frame against a bare import, and from a key to the repaint, on a pseudo-terminal."""

import os
import select
import statistics
import subprocess
import sys
import tempfile
import time

from tests.games import states
from tests.programs import OnTerminal, environment, run

RUNS = 11


def until_output(terminal, wanted=b""):
    data = b""
    while not data or wanted not in data:
        assert select.select([terminal.master], [], [], 10)[0]
        data += os.read(terminal.master, 1 << 16)
    return time.perf_counter()


def first_frame(home):
    imports, frames = [], []
    for _ in range(RUNS):
        start = time.perf_counter()
        script = "import prompt_toolkit, zmq, os; os._exit(0)"
        subprocess.run([sys.executable, "-c", script], env=environment(), check=True)
        imports.append(time.perf_counter() - start)
        start, terminal = time.perf_counter(), OnTerminal(home=home)
        frames.append(until_output(terminal, b"Settings") - start)
        terminal.stop()
    frame, bare = statistics.median(frames), statistics.median(imports)
    print(f"first frame {1000 * frame:.0f} ms, imports {1000 * bare:.0f} ms, {frame / bare:.2f}x")


def repaint(home):
    *_, game, _, _ = states("full", level="hard")
    moves = "\n".join(str(turn.move) for turn in game.turns)
    run("play", "--players", "A,B", "--seed", "full", home=home, input=moves)
    terminal, times = OnTerminal("resume", home=home, size=(120, 40)), []
    terminal.expect("press Enter")
    terminal.press("enter")
    terminal.expect("Choose a card")
    for key in ("1", "tab", "tab", "left", "right", "1", "up", "down") * 25:
        while select.select([terminal.master], [], [], 0.03)[0]:
            terminal.read()
        start = time.perf_counter()
        terminal.press(key)
        times.append(1000 * (until_output(terminal) - start))  # a frame is one write
    terminal.stop()
    print(f"key to repaint, {len(game.board)} cards, 120x40: {statistics.median(times):.1f} ms")


if __name__ == "__main__":
    os.environ["IOTA_BIND"] = "127.0.0.1"
    with tempfile.TemporaryDirectory() as folder:
        first_frame(folder)
        repaint(folder)
