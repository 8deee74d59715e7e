"""Takes the manual's pictures of the page from the real program. It needs root and Chromium.

With a folder as its argument, it puts a sheet of every screen there for each kind of glass.
"""

import io
import sys
import tempfile
from contextlib import closing
from math import ceil
from pathlib import Path

from PIL import Image, ImageDraw

from tests.cli.page import phones
from tests.cli.page.tour import big_screen_tour, tour
from tests.programs import ROOT

GLASSES = {
    "small": {"size": (320, 568), "locale": "ru", "color_scheme": "light"},
    "zoomed": {"size": (180, 320), "locale": "en", "color_scheme": "light"},
    "phone": {"size": (390, 844), "locale": "en", "color_scheme": "light"},
    "sideways": {"size": (568, 320), "locale": "ru", "color_scheme": "dark"},
    "tablet": {"size": (1180, 820), "locale": "en", "color_scheme": "light"},
    "upright-tablet": {"size": (820, 1180), "locale": "ru", "color_scheme": "dark"},
    "big-screen": {"size": (1280, 720), "locale": "en", "color_scheme": "light"},
    "big-screen-1080": {"size": (1920, 1080), "locale": "ru", "color_scheme": "dark"},
}
SHEET = (2600, 2400)
GAP, BEZEL = 12, 36


def photograph(phone):
    return Image.open(io.BytesIO(phone.page.screenshot(animations="disabled")))


def gallery(wifi, folder, name):
    walk = big_screen_tour if name.startswith("big-screen") else tour
    pictures = [photograph(phone) for _screen, phone in walk(wifi, **GLASSES[name])]
    width, height = (side + GAP for side in pictures[0].size)
    columns, rows = max(2, SHEET[0] // width), max(1, SHEET[1] // height)
    for number, first in enumerate(range(0, len(pictures), columns * rows), 1):
        part = pictures[first : first + columns * rows]
        sheet = Image.new("RGB", (columns * width, ceil(len(part) / columns) * height), "grey")
        for place, picture in enumerate(part):
            sheet.paste(picture, (place % columns * width, place // columns * height))
        sheet.save(folder / f"{name}-{number}.png")


def in_a_case(screen):
    width, height = screen.width + 2 * BEZEL, screen.height + 2 * BEZEL
    case, glass = Image.new("RGBA", (width, height)), Image.new("L", screen.size)
    ImageDraw.Draw(case).rounded_rectangle((0, 0, width - 1, height - 1), 3 * BEZEL, "#22262b")
    ImageDraw.Draw(glass).rounded_rectangle((0, 0, *screen.size), 2 * BEZEL, 255)
    case.paste(screen, (BEZEL, BEZEL), glass)
    return case


def for_the_readme(wifi):
    host = wifi.host("--seats", 3, "--bots", "easy", "--autoplay", "medium", seed="picture")
    phone = wifi.phone(host.link, "Vera", size=(360, 720), device_scale_factor=3)
    while phone.wait_for_turn() and len(phone.board) < 14:
        phone.play_the_hint()
    phone.page.reload()  # puts the news away
    phone.wait_for_turn()
    phone.pick_a_card_that_fits()
    in_a_case(photograph(phone)).reduce(2).save(ROOT / "docs/phone.png", optimize=True)


def of_the_big_screen(wifi):
    """In the fifth round of a duplicate game, for which two people have yet to answer."""
    names, levels = ("Boris", "Dasha", "Gleb", "Lena", "Max"), (9, 7, 8, 5, 6)
    host = wifi.host("--duplicate", "--watch", "--seats", 7, seed="picture", home="room")
    big_screen = wifi.big_screen(host.link)
    for name, level in zip(names, levels, strict=True):
        wifi.start("laptop", "join", *host.line, "--name", name, "--autoplay", level, home=name)
    slow = [wifi.phone(host.link, name) for name in ("Olga", "Vera")]
    for _ in range(4):
        for phone in slow:
            phone.answer()
        for phone in slow:
            phone.tap("Next round")
    big_screen.sees("Round 5")
    big_screen.page.locator("#players [data-done=true]").nth(len(names) - 1).wait_for()
    big_screen.page.locator("#callout").wait_for(state="hidden")
    photograph(big_screen).save(ROOT / "docs/big-screen.png", optimize=True)


def main(words):
    with tempfile.TemporaryDirectory() as temporary, phones.network(Path(temporary)) as made:
        for name in words[1:] or GLASSES if words else ["readme"]:
            with closing(phones.Wifi(*made, Path(temporary) / name)) as wifi:
                if words:
                    gallery(wifi, Path(words[0]), name)
                else:
                    for_the_readme(wifi)
                    of_the_big_screen(wifi)


if __name__ == "__main__":
    main(sys.argv[1:])
