"""The guide, the moments, the sounds and the big screen, in Chromium."""

import re

import pytest

from tests.cli.page.phones import AXE
from tests.cli.page.tour import big_screen_tour
from tests.games import states

pytestmark = pytest.mark.browser

_RECORDER = """() => {
  window.seen = [];
  window.notes = [];
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (when) {
    notes.push(this.frequency.value);
    start.call(this, when);
  };
  new MutationObserver(() => {
    const callout = document.querySelector("#callout:not([hidden])");
    seen.push({
      hidden: document.querySelectorAll(".to-come").length,
      toCome: [...document.querySelectorAll(".to-come")].map((each) => each.dataset.cell),
      lit: document.querySelectorAll(".scoring").length,
      score: Number(document.querySelector("#players b").textContent),
      text: callout?.textContent ?? "",
    });
  }).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""

_OUT_OF_SIGHT_OR_SMALL = """() => [...document.querySelectorAll("h1, p, bdi, b, svg")]
  .filter((each) => each.checkVisibility() && !each.closest("#confetti"))
  .filter((each) => {
    const {left, top, right, bottom} = each.getBoundingClientRect();
    const room = (each.closest("#text") ?? each.closest("#table")).getBoundingClientRect();
    const isOut = left < 0 || right > room.right || top < room.top - 1 || bottom > room.bottom + 1;
    const size = parseFloat(getComputedStyle(each).fontSize) * (each.getScreenCTM?.().a ?? 1);
    return isOut || (each.textContent !== "" && size < innerHeight / 40);
  })
  .map((each) => each.outerHTML.slice(0, 100))"""


def before_a_chain(wifi, **glass):
    """Anna's next turn, which is given, lays three cards or more and ends in a chain."""
    *_, game = states("f", level="hard", short=True)
    number, turn = next(
        (n, t)
        for n, t in enumerate(game.turns)
        if t.seat == 0 and len(t.laid) > 2 and t.score.lines[-1].is_chain
    )
    host = wifi.host("--seats", 2, "--short", seed="f")
    phone = wifi.phone(host.link, "Vera", **glass)
    for earlier in game.turns[:number:2]:
        host.send(str(earlier.move))
        phone.play_a_turn()
    phone.sees("Anna to move")
    phone.page.locator("#callout").wait_for(state="hidden")
    phone.page.evaluate(_RECORDER)
    return host, phone, turn


def test_a_turn_comes_card_by_card_counts_up_and_its_chain_is_called_out(wifi):
    host, phone, turn = before_a_chain(wifi, reduced_motion="no-preference")
    before = int(phone.page.locator("#players b").first.inner_text())
    host.send(str(turn.move))
    phone.wait_for_turn()
    phone.page.locator("#callout").wait_for(state="hidden")
    seen = [each for each in phone.page.evaluate("seen") if each["text"]]
    assert [*dict.fromkeys(each["hidden"] for each in seen)] == [*reversed(range(len(turn.laid)))]
    cells = [f"{step.cell.x},{step.cell.y}" for step in turn.laid]
    to_come = [*dict.fromkeys(frozenset(each["toCome"]) for each in seen)]
    assert to_come == [set(cells[place + 1 :]) for place in range(len(cells))]
    scores = [*dict.fromkeys(each["score"] for each in seen)]
    assert (scores, len(scores), scores[-1]) == (
        sorted(scores),
        len(turn.laid),
        before + turn.points,
    )
    assert all(each["lit"] for each in seen)
    assert re.match(rf"(Chain|\d chains)!Anna\+{turn.points}", seen[-1]["text"])
    assert 1047 in phone.page.evaluate("notes") and 880 in phone.page.evaluate("notes")
    numbers = phone.page.locator(".fresh").evaluate_all("all => all.map(e => e.dataset.number)")
    assert sorted(numbers) == [str(n + 1) for n in range(len(turn.move.steps))]


def test_a_touch_of_the_hand_ends_the_show_at_once(wifi):
    host, phone, turn = before_a_chain(wifi, reduced_motion="no-preference")
    host.send(str(turn.move))
    before, after = phone.page.evaluate("""async () => {
      const count = () => document.querySelectorAll(".to-come, #callout:not([hidden])").length;
      while (!count()) await new Promise(requestAnimationFrame);
      const before = count();
      document.querySelector("#hand button").dispatchEvent(new Event("pointerdown"));
      return [before, count()];
    }""")
    assert before > 1 and after == 0


def test_reduced_motion_gets_the_same_facts_and_a_mute_is_remembered(wifi):
    host, phone, turn = before_a_chain(wifi)
    phone.tap("Menu", "Sound off")
    phone.page.reload()
    phone.tap("Menu")
    phone.button("Sound on").wait_for()
    phone.tap("Close")
    phone.page.evaluate(_RECORDER)
    host.send(str(turn.move))
    phone.sees(re.compile(rf"(Chain|chains)! Anna \+{turn.points}"), within="#comments")
    seen = phone.page.evaluate("seen")
    assert not any(each["hidden"] for each in seen)
    assert any(f"Anna+{turn.points}" in each["text"] and each["lit"] > 1 for each in seen)
    assert phone.page.locator("#lines .chain").count() and not phone.page.evaluate("notes")


def test_the_three_guides_and_everyone_sees_which(wifi):
    host, phone = wifi.game_for_two()
    screen = wifi.big_screen(host.link)

    def cells():
        phone.tap(phone.hand.first)
        found = {
            (e.get_attribute("aria-label"), e.inner_text())
            for e in phone.page.locator(".fit").all()
        }
        phone.tap(phone.hand.first)
        return found

    assert ("1,0: fits", "") in cells()
    phone.tap("Menu", "Guide", re.compile("^Points"))
    assert all(re.fullmatch(rf"\S+: {text} points?", label) for label, text in cells())
    screen.page.get_by_role("img", name="with points shown").wait_for()
    phone.tap("Menu", "Guide", re.compile("^None"))
    assert cells() == {(cell, "") for cell in ("0,-1", "-1,0", "1,0", "0,1")}
    phone.tap(phone.hand.first, phone.button("1,0"), phone.hand.first)
    phone.sees(re.compile(r"= \d+ points"), within="#comments")
    phone.tap(phone.page.locator("#board [role=img]").first)
    phone.sees("There is already a card")
    phone.sees(re.compile(r"= \d+ points"), within="#comments")


@pytest.mark.skipif(not AXE.exists(), reason="needs axe: run npm install in tests/")
@pytest.mark.parametrize(
    "glass",
    [
        {"size": (1280, 720), "locale": "ru", "color_scheme": "light"},
        {"size": (1920, 1080), "locale": "en", "color_scheme": "dark"},
    ],
    ids=["720-ru-light", "1080-en-dark"],
)
def test_all_of_the_big_screen_is_in_sight_and_large(wifi, glass):
    faults = {}
    for name, screen in big_screen_tour(wifi, **glass):
        found = screen.violations() + screen.page.evaluate(_OUT_OF_SIGHT_OR_SMALL) + screen.errors
        faults |= {name: found} if found else {}
        assert screen.hand.count() == 0
    assert (faults, name) == ({}, "result")
