"""Three pages in Chromium while `expert` thinks: a tap, waking, the first visit, and memory.

Then a full room: sixteen phones under `ulimit -n 256`, of which four play `expert` on their own. It
needs root, for the namespaces. The guests pass, to keep the bots at work.
"""

import math
import re
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from cli.guests.limits import MAX_GUESTS
from tests.cli.page import phones
from tests.programs import wait_until

SAMPLES, RETURNS, STARTS = 60, 50, 15

_PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
_BARE = f"""async () => {{
  const start = performance.now();
  await fetch("/static/icon.svg", {{cache: "no-store"}});  // patience.js reads the body
  document.getElementById("pile").textContent = String(start);
  await {_PAINTED};
  return performance.now() - start;
}}"""
_TAP = f"""async () => {{
  const count = () => document.querySelectorAll(".tentative").length, before = count();
  for (const card of before ? [] : document.querySelectorAll("#hand button:not(:has(.joker))")) {{
    if (!document.querySelector(".fit")) card.click();
  }}
  await {_PAINTED};
  if (!document.querySelector(".fit, .tentative")) return null;
  const start = performance.now();
  const hasChanged = await new Promise((done) => {{
    const end = (answer) => (watch.disconnect(), done(answer));
    const watch = new MutationObserver(() => count() !== before && end(true));
    setTimeout(() => end(false), 5000);
    watch.observe(document.getElementById("plane"), {{childList: true, subtree: true}});
    document.querySelector(".fit, .tentative").click();
  }});
  await {_PAINTED};
  return hasChanged ? performance.now() - start : Infinity;
}}"""
"""Lays a card or returns it, which both take a request. Null if no card fits, and infinite if
nothing comes of it, as when a bot has just taken the cell."""
_WAKE = f"""async () => {{
  const start = performance.now(), pile = document.getElementById("pile");
  await new Promise((done) => {{
    pile.textContent = "asleep";
    new MutationObserver(done).observe(pile, {{childList: true}});
    Object.defineProperty(document, "hidden", {{value: false, configurable: true}});
    document.dispatchEvent(new Event("visibilitychange"));
  }});
  await {_PAINTED};
  return performance.now() - start;
}}"""
_RECEIVED = """() => ["navigation", "resource"]
  .flatMap((type) => performance.getEntriesByType(type))
  .reduce((sum, entry) => sum + entry.transferSize, 0)"""


def megabytes(program):
    status = Path(f"/proc/{program.process.pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) * 1024 / 1e6


def is_thinking(phone):
    return "Expert" in phone.page.locator("#banner").inner_text()


def wake_up(phone):
    phone.lock()
    return phone.page.evaluate(_WAKE)


def while_the_bot_thinks(guests):
    """Milliseconds: for bare requests, for taps, and for waking."""
    bare, taps, wakings, phone = [], [], [], guests[1]
    while len(taps) < SAMPLES and not phone.is_over():
        if called := next((each for each in guests if each.is_called()), None):
            if called.page.locator(".tentative").count():
                called.tap("Return all")
            called.tap("Pass", "Pass")
        elif is_thinking(phone):
            found = phone.page.evaluate(_BARE), phone.page.evaluate(_TAP), wake_up(guests[2])
            if is_thinking(phone) and None not in found:
                for times, each in zip((bare, taps, wakings), found, strict=True):
                    times.append(each)
    return bare, taps, wakings


def at_a_table(wifi):
    host = wifi.host_on_screen("--watch", "--seats", 4, "--bots", "expert", "--seed", "page")
    alone = megabytes(host)
    guests = [wifi.phone(host.link, name) for name in ("One", "Two", "Three")]
    print(f"first visit {guests[0].page.evaluate(_RECEIVED) / 1000:.0f} KB, with headers")
    wait_until(lambda: all(each.board for each in guests))
    print(f"{(megabytes(host) - alone) / len(guests):.1f} MB for each guest")

    wait_until(lambda: not is_thinking(guests[0]))
    before = megabytes(host)
    for _ in range(RETURNS):
        guests[0].page.reload()
        guests[0].page.locator("#board").wait_for()
        time.sleep(0.5)  # stays within the rate that one address is allowed
    print(f"{before:.1f} MB, and {megabytes(host):.1f} MB after {RETURNS} returns")

    bare, taps, wakings = while_the_bot_thinks(guests)
    tap, usual = statistics.median(taps), statistics.median(bare)
    print(f"tap to repaint {tap:.0f} ms, bare {usual:.0f} ms, {tap / usual:.2f}x, of {len(taps)}")
    print(f"{taps.count(math.inf)} of those taps did nothing")
    print(f"waking {statistics.median(wakings):.0f} ms, at worst {max(wakings):.0f} ms")


def keep_expert_busy(phone):
    """Three passes would end the game, so a turn is played by the hint."""
    if phone.is_over():
        phone.tap(re.compile("Next game|Rematch"))
    elif phone.is_called():
        phone.play_the_hint()


def in_a_full_room(wifi):
    limited = ["sh", "-c", 'ulimit -n 256; exec "$@"', "sh", sys.executable, "-m", "cli"]
    host = wifi.host("--watch", "--seats", 4, command=limited, pace=0, home="room")
    room = []
    for number in range(MAX_GUESTS):
        room.append(wifi.phone(host.link, f"Guest {number}"))
        if number >= 4:
            room[-1].tap("Only watch")
            room[-1].page.locator("#board").wait_for()
        time.sleep(0.5)
    files = len(list(Path(f"/proc/{host.process.pid}/fd").iterdir()))
    print(f"{sum(bool(each.board) for each in room)} phones at the table, with {files} open files")

    for phone in (alone := room[-4:]):
        phone.tap("Home", re.compile("^Play against"), re.compile("^Opponent"))
        phone.tap(re.compile("^Expert"), re.compile("^Bots"), "3", "Start")
        phone.page.locator("#hand").wait_for()
    bare, taps, busy = [], [], []
    while len(taps) < SAMPLES:
        for phone in alone:
            keep_expert_busy(phone)
        for _ in range(4):
            thinking = sum(map(is_thinking, alone))
            found = room[1].page.evaluate(_BARE), room[1].page.evaluate(_TAP), thinking
            for times, each in zip((bare, taps, busy), found, strict=True) if thinking else ():
                times.append(each)
    tap, usual = statistics.median(taps), statistics.median(bare)
    print(f"tap to repaint {tap:.0f} ms, bare {usual:.0f} ms, {tap / usual:.2f}x, of {len(taps)}")
    print(f"with {statistics.mean(busy):.1f} bots thinking, on average")
    for phone in alone:
        phone.tap("Menu", "Quit", "Quit")
    time.sleep(3)  # a bot that has begun to think goes on to the end
    quiet = statistics.median(room[1].page.evaluate(_BARE) for _ in range(SAMPLES))
    print(f"bare with no bot thinking {quiet:.0f} ms, against which it is {tap / quiet:.2f}x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        with phones.network(folder) as made:
            for scene in (at_a_table, in_a_full_room)[len(sys.argv) > 1 :]:
                with closing(phones.Wifi(*made, folder)) as wifi:
                    scene(wifi)
