"""Duplicate games: how long they are, and how often the better bot wins.

With `pages` after the command: sixteen pages in Chromium, from the last answer to every repaint,
and then memory over twenty games. That needs root, for the namespaces.
"""

import statistics
import sys
import tempfile
import time
from contextlib import closing
from itertools import pairwise, product
from multiprocessing import Pool
from pathlib import Path

from cli.guests.limits import MAX_GUESTS
from engine import RULE_SETS
from engine.bots.levels import LADDER
from tests.benchmarks.page import megabytes
from tests.cli.page import phones
from tests.games import duplicate_states
from tests.programs import wait_until

DEALS, TIMED_GAMES, GAMES = 200, 3, 20
LEVELS = LADDER[:-1]
"""`expert` answers as `hard` does."""

_NOW = "(performance.timeOrigin + performance.now())"
_PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
_BARE = f"""(at) => {{ window.timed = (async () => {{
  await new Promise((go) => setTimeout(go, at - {_NOW}));
  const start = Math.min(at, {_NOW});
  await fetch("/static/icon.svg", {{cache: "no-store"}});
  document.getElementById("pile").textContent = String(start);
  await {_PAINTED};
  return {_NOW} - start;
}})(); }}"""
_AWAIT_THE_CLOSE = f"""() => {{ window.timed = new Promise((done) => {{
  const watch = new MutationObserver(async () => {{
    if (!document.querySelector("#table.reads")) return;
    watch.disconnect();
    await {_PAINTED};
    done({_NOW});
  }});
  watch.observe(document.getElementById("table"), {{attributes: true}});
}}); }}"""
_SEND = f"""async (at) => {{
  await new Promise((go) => setTimeout(go, at - {_NOW}));
  const start = {_NOW};
  document.querySelector("[data-tap=end]").click();
  return start;
}}"""
_PLAY_ON = f"""async () => {{
  window.layACard = {phones.LAY_A_CARD};
  for (;;) {{
    if (document.querySelector(".calls #hand button")) {{
      if (!document.querySelector("[data-tap=end]:enabled")) await layACard().catch(() => {{}});
    }}
    const wanted = ".calls [data-tap=end]:enabled, [data-tap=ready], [data-tap=rematch]";
    document.querySelector(wanted)?.click();
    await new Promise((go) => setTimeout(go, 100));
  }}
}}"""


def play(rules, short, number):
    *_, end = duplicate_states(f"duplicate-{number}", LEVELS, rules, short)
    return len(end.rounds), end.view(None).possible(0), end.scores


def between_bots():
    with Pool() as pool:
        for rules, short in product(RULE_SETS, (False, True)):
            games = pool.starmap(play, [(rules, short, number) for number in range(DEALS)])
            rounds, possible, scores = zip(*games, strict=True)
            wins = [
                statistics.fmean((each[b] > each[a]) + (each[b] == each[a]) / 2 for each in scores)
                for a, b in pairwise(range(len(LEVELS)))
            ]
            print(
                f"{rules}{', short' if short else ''}: {statistics.fmean(rounds):.1f} rounds "
                f"({min(rounds)} to {max(rounds)}), {statistics.fmean(possible):.0f} points; "
                f"a level beats the one below {min(wins):.0%} to {max(wins):.0%}"
            )


def _soon():
    """In milliseconds, with time for the driver to fall quiet."""
    return 1000 * time.time() + 400


def bare(pages):
    """Milliseconds until all of these, which begin at the same instant, have repainted."""
    at = _soon()
    for page in pages:
        page.evaluate(_BARE, at)
    return max(page.evaluate("timed") for page in pages)


def timed_round(room):
    """Milliseconds: a bare request by one page, one by every page, and the last answer."""
    *others, last = room
    pages = [each.page for each in room]
    for phone in others:
        phone.answer()
    last.page.locator(".calls").wait_for()
    last.page.evaluate(f"() => (window.layACard = {phones.LAY_A_CARD})()")
    wait_until(lambda: last.page.locator("#players [data-done=true]").count() == len(others))
    alone, together = bare(pages[-1:]), bare(pages)
    for page in pages:
        page.evaluate(_AWAIT_THE_CLOSE)
    start = last.page.evaluate(_SEND, _soon())
    time.sleep(0.5)
    times = [page.evaluate("timed") - start for page in pages]
    for page in pages:
        page.locator("[data-tap=ready], [data-tap=rematch]").evaluate("button => button.click()")
    return alone, together, statistics.median(times), max(times)


def in_a_full_room(wifi, games):
    table = ("--duplicate", "--watch", "--short", "--seats", MAX_GUESTS, "--turn-time", 600)
    host = wifi.host(*table)
    room = [wifi.phone(host.link, f"Guest {number}") for number in range(MAX_GUESTS)]

    def finished():
        return host.output.count("The game is over")

    samples = []
    while finished() < min(games, TIMED_GAMES):
        samples.append(timed_round(room))
    alone, together, usual, slowest = map(statistics.median, zip(*samples, strict=True))
    print(f"over {len(samples)} rounds, the last answer repaints the median page in {usual:.0f} ms")
    print(f"and the last page in {slowest:.0f} ms")
    print(f"a bare request and repaint by one page takes {alone:.0f} ms: {slowest / alone:.1f}x")
    print(f"and by all sixteen at once {together:.0f} ms: {slowest / together:.1f}x", flush=True)

    for phone in room:
        phone.page.evaluate(f"() => {{ ({_PLAY_ON})(); }}")
    for game in range(TIMED_GAMES + 1, games + 1):
        wait_until(lambda game=game: finished() >= game, 300, lambda: host.output[-2000:])
        print(f"after game {game}: {megabytes(host):.1f} MB", flush=True)


if __name__ == "__main__":
    if sys.argv[1:2] != ["pages"]:
        between_bots()
        sys.exit()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        with phones.network(folder) as made, closing(phones.Wifi(*made, folder)) as wifi:
            in_a_full_room(wifi, int(sys.argv[2]) if sys.argv[2:] else GAMES)
