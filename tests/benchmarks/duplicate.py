"""Duplicate games: how long they are, and how often the better bot wins.

With `pages` after the command: sixteen pages in Chromium, from the last answer to every repaint.
That needs root, for the namespaces. With `memory`: the host's, over twenty games of sixteen guests.
They make the page's requests with no browser, which would take five times as long.
"""

import re
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from itertools import product
from multiprocessing import Pool
from pathlib import Path

from cli.guests.limits import MAX_GUESTS
from engine import RULE_SETS
from engine.bots.levels import LADDER
from tests.benchmarks.page import megabytes
from tests.cli.guests.phone import Link, Phone
from tests.cli.page import phones
from tests.games import duplicate_states
from tests.programs import Piped, wait_until

DEALS, TIMED_GAMES, GAMES = 200, 3, 20
TABLE = ("--duplicate", "--watch", "--short", "--seats", MAX_GUESTS, "--turn-time", 600)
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


def play(rules, short, number):
    *_, end = duplicate_states(f"duplicate-{number}", LEVELS, rules, short)
    return len(end.rounds), end.view(None).possible(0), end.scores


def chance(scores, one, other):
    """A tie counts as half a win."""
    return statistics.fmean((e[one] > e[other]) + (e[one] == e[other]) / 2 for e in scores)


def between_bots():
    with Pool() as pool:
        for rules, short in product(RULE_SETS, (False, True)):
            games = pool.starmap(play, [(rules, short, number) for number in range(DEALS)])
            rounds, possible, scores = zip(*games, strict=True)
            print(
                f"{rules}{', short' if short else ''}: {statistics.fmean(rounds):.1f} rounds "
                f"({min(rounds)} to {max(rounds)}), {statistics.fmean(possible):.0f} points"
            )
            for gap in (1, 2):
                wins = [chance(scores, n + gap, n) for n in range(len(LEVELS) - gap)]
                print(f"  against {gap} below: {min(wins):.0%} to {max(wins):.0%}")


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


def in_a_full_room(wifi):
    host = wifi.host(*TABLE)
    room = [wifi.phone(host.link, f"Guest {number}") for number in range(MAX_GUESTS)]
    samples = []
    while host.output.count("The game is over") < TIMED_GAMES:
        samples.append(timed_round(room))
    alone, together, usual, slowest = map(statistics.median, zip(*samples, strict=True))
    print(f"over {len(samples)} rounds, the last answer repaints the median page in {usual:.0f} ms")
    print(f"and the last page in {slowest:.0f} ms")
    print(f"a bare request and repaint by one page takes {alone:.0f} ms: {slowest / alone:.1f}x")
    print(f"and by all sixteen at once {together:.0f} ms: {slowest / together:.1f}x", flush=True)


def game_after_game(host):
    link = Link.shown_by(host)
    guests = [Phone(link, f"127.0.0.{n + 2}").join(f"Guest {n}") for n in range(MAX_GUESTS)]
    for game in range(1, GAMES + 1):
        going_on = "ready"
        while going_on == "ready":
            for guest in guests:
                guest.answer()
            wait_until(lambda: re.search('"id":"(ready|rematch)"', guests[0].stream.text))
            going_on = "rematch" if guests[0].screen.get("isOver") else "ready"
            for guest in guests:
                guest.tap(going_on)
                guest.received = b""
        print(f"after game {game}: {megabytes(host):.1f} MB", flush=True)


def main(part):
    with tempfile.TemporaryDirectory() as temporary, ExitStack() as stack:
        folder = Path(temporary)
        if part == "pages":
            made = stack.enter_context(phones.network(folder))
            in_a_full_room(stack.enter_context(closing(phones.Wifi(*made, folder))))
        elif part == "memory":
            ports = ("--port", 0, "--web-port", 0, "--seed", "memory")
            host = Piped("host", *TABLE, *ports, home=folder, IOTA_BIND="127.0.0.1")
            stack.callback(host.stop)
            game_after_game(host)
        else:
            between_bots()


if __name__ == "__main__":
    main("".join(sys.argv[1:]))
