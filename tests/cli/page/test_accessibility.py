"""Every screen in Chromium: axe finds no fault, all is in reach, and nothing is cut off."""

import pytest

from tests.cli.page.phones import AXE
from tests.cli.page.tour import tour

pytestmark = pytest.mark.browser

_TOO_SMALL_OR_CUT_OFF = """() => [...document.querySelectorAll("button:not(.cell), input")]
  .filter((control) => control.checkVisibility())
  .filter((control) => {
    const {left, right, bottom, width, height} = control.getBoundingClientRect();
    const isOff = left < 0 || right > innerWidth + 1;
    const isBelow = bottom > innerHeight + 1 && !control.closest(".blocks");
    const overflows = control.matches("#buttons *") && control.scrollWidth > width + 1;
    return Math.min(width, height) < 43.9 || isOff || isBelow || overflows;
  })
  .map((control) => control.outerHTML.slice(0, 120))"""

_BROKEN_OR_HIDDEN_WORDS = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const found = [];
  while (walker.nextNode()) {
    const [node, parent] = [walker.currentNode, walker.currentNode.parentElement];
    const isForReaders = parent.getBoundingClientRect().width <= 1;
    const mayBeCut = parent.closest("svg, .key, #players");
    if (!parent.checkVisibility() || isForReaders || mayBeCut) continue;
    for (const word of node.data.matchAll(/\\p{L}+/gu)) {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const [box, room] = [range.getBoundingClientRect(), parent.closest("button, #head, body")];
      const {left, right} = room.getBoundingClientRect();
      const spills = box.left < left - 1 || box.right > right + 1;
      if (range.getClientRects().length > 1 || spills) found.push(word[0]);
    }
  }
  return found;
}"""
_NAMESAKES = """() => {
  const within = document.querySelector("dialog[open]") ?? document.body;
  const names = [...within.querySelectorAll("button:not(.cell, .bare)")]
    .filter((button) => button.checkVisibility() && !button.closest(".form-row"))
    .map((button) => button.ariaLabel ?? button.textContent);
  return names.filter((name, place) => names.indexOf(name) < place);
}"""


@pytest.mark.skipif(not AXE.exists(), reason="needs axe: run npm install in tests/")
@pytest.mark.parametrize(
    "glass",
    [
        {"size": (320, 568), "locale": "ru", "color_scheme": "light"},
        {"size": (640, 360), "locale": "en", "color_scheme": "dark"},
    ],
    ids=["small-ru-light", "sideways-en-dark"],
)
def test_every_screen(wifi, glass):
    faults = {}
    for screen, phone in tour(wifi, **glass):
        found = phone.violations() + phone.page.evaluate(_TOO_SMALL_OR_CUT_OFF) + phone.errors
        found += phone.page.evaluate(_BROKEN_OR_HIDDEN_WORDS) + phone.page.evaluate(_NAMESAKES)
        faults |= {screen: found} if found else {}
    assert faults == {}
    assert screen == "unreachable"


def test_no_word_is_broken_or_cut_off_at_twice_the_size(wifi):
    screens = tour(wifi, size=(180, 320), locale="en")
    broken = {screen: phone.page.evaluate(_BROKEN_OR_HIDDEN_WORDS) for screen, phone in screens}
    assert {screen: words for screen, words in broken.items() if words} == {}


def test_the_page_follows_the_browser_s_font_size(wifi):
    phone = wifi.phone(wifi.host().link)
    browser = phone.page.context.new_cdp_session(phone.page)
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    phone.page.reload()
    assert phone.page.evaluate("getComputedStyle(document.body).fontSize") == "24px"


def test_at_twice_the_size_both_answers_to_a_question_are_in_sight(wifi):
    host = wifi.host("--seats", 2)
    phone = wifi.phone(host.link, "Vera", size=(180, 320))
    host.send("Rc2@1,0\nundo")
    for name in ("Agree", "Refuse"):
        phone.button(name).wait_for()
        box = phone.button(name).bounding_box()
        assert 0 <= box["y"] <= 320 - box["height"]


@pytest.mark.parametrize("size", [(320, 568), (568, 320)], ids=str)
def test_a_review_with_misses_has_room_for_all_its_buttons(wifi, size):
    _host, phone = wifi.game_for_two("--short")
    phone.page.set_viewport_size({"width": size[0], "height": size[1]})
    phone.tap("Menu", "Русский")
    phone.tap("Пас", "Пас")
    while phone.play_a_turn():
        pass
    for id in ("review", "next-miss", "best"):
        phone.tap(phone.page.locator(f"[data-tap={id}]"))
        assert phone.page.evaluate(_TOO_SMALL_OR_CUT_OFF) == []
        assert phone.page.evaluate(_BROKEN_OR_HIDDEN_WORDS) == []
    assert phone.page.locator("#lines .missed").count()
