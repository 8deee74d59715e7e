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
        faults |= {screen: found} if found else {}
    assert faults == {}
    assert screen == "unreachable"
