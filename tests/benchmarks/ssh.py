"""Three guests by ssh and the host, while `expert` thinks: key to repaint, and memory.

A table has four seats, so one of the guests watches. Everyone passes, to keep the bot at work.
"""

import os
import select
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.end_to_end.ssh_client import Invited
from tests.programs import OnTerminal

SIZE = (120, 40)
ROUNDS = 5


def megabytes(program):
    pages = int(Path(f"/proc/{program.process.pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def repaint(terminal, everyone):
    """Of a change of zoom, from a moment when no screen is changing."""
    while select.select([each.master for each in everyone], [], [], 0.02)[0]:
        for each in everyone:
            each.read()
    start = time.perf_counter()
    terminal.press("z")
    assert select.select([terminal.master], [], [], 10)[0]
    return 1000 * (time.perf_counter() - start)


def main(stack, folder):
    def start(*words, **options):
        terminal = OnTerminal(*words, size=SIZE, **options)
        stack.callback(terminal.stop)
        return terminal

    table = ("--port", 0, "--ssh-port", 0, "--bots", "expert", "--seats", 4, "--seed", "ssh")
    host = start("host", *table, "--pace", 0, "--name", "Host", home=folder / "home")
    host.expect("ssh -p")
    invited, alone = Invited(host.text, folder), megabytes(host)
    guests = []
    for name in ("One", "Two", "Three"):
        guests.append(start(**invited.options(name, "-tt")))
        guests[-1].expect("has started" if name == "Three" else name)
    guests[-1].press("down", "down", "enter")
    guests[-1].expect("Pile")
    everyone, times = [host, *guests], {host: [], guests[0]: []}
    for _ in range(ROUNDS):
        for player in (guests[0], guests[1], host)[0 if times[host] else 2 :]:
            player.expect("p pass  h hint")
            player.press("p", "enter")
        host.expect_gone("p pass  h hint")
        while not guests[0].read() and "p pass  h hint" not in guests[0].text:
            for terminal, found in times.items():
                found.append(repaint(terminal, everyone))
    local, remote = map(statistics.median, times.values())
    print(f"key to repaint: host {local:.1f} ms, by ssh {remote:.1f} ms, {remote / local:.2f}x")
    print(f"{len(times[host])} keys each; {(megabytes(host) - alone) / 3:.1f} MB for each guest")


if __name__ == "__main__":
    os.environ["IOTA_BIND"] = "127.0.0.1"
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        main(stack, Path(folder))
