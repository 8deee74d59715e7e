"""Takes the README's picture from the real program. It needs the DejaVu Sans Mono font.

With a folder as its argument, it puts sheets of every screen there instead. More arguments choose
among them, as in `en-dark-80x24`.
"""

import itertools
import os
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from engine import Game, Setup
from engine.bots import bot_for
from tests.programs import ROOT, OnTerminal, run

WIDTH, HEIGHT = 10, 20
THEMES = {"dark": ("#d8d8d8", "#16181d"), "light": ("#202020", "#fbfbf8")}
BASIC = {
    "brown": "#c4a000",
    "brightblack": "#777777",
    "brightblue": "#5c8cff",
    "brightwhite": "white",
    "white": "#d0d0d0",
}
BLOCKS = {"█": "abcd", "▀": "ab", "▄": "cd", "▌": "ac", "▐": "bd"}
BLOCKS |= {"▛": "abc", "▜": "abd", "▙": "acd", "▟": "bcd"}
"""By their quarters, in reading order. Terminals draw these themselves, to fill the cell."""
VARIANTS = [
    f"{language}-{theme}-{size}"
    for size in ("80x24", "120x40", "44x30", "44x16")
    for language, theme in (("en", "dark"), ("ru", "light"))
]


def photograph(screen, theme):
    ink, paper = THEMES[theme]
    fonts = [ImageFont.truetype(f"DejaVuSansMono{face}.ttf", 17) for face in ("", "-Bold")]
    image = Image.new("RGB", ((screen.columns + 2) * WIDTH, (screen.lines + 1) * HEIGHT), paper)
    draw = ImageDraw.Draw(image)
    for y, x in itertools.product(range(screen.lines), range(screen.columns)):
        char, left, top = screen.buffer[y][x], (x + 1) * WIDTH, y * HEIGHT + HEIGHT // 2
        fore, back = (colour(char.fg, ink), colour(char.bg, paper))[:: -1 if char.reverse else 1]
        draw.rectangle((left, top, left + WIDTH - 1, top + HEIGHT - 1), back)
        if char.data in BLOCKS:
            for quarter in BLOCKS[char.data]:
                x0, y0 = (
                    left + (quarter in "bd") * WIDTH // 2,
                    top + (quarter in "cd") * HEIGHT // 2,
                )
                draw.rectangle((x0, y0, x0 + WIDTH // 2 - 1, y0 + HEIGHT // 2 - 1), fore)
        else:
            draw.text((left, top), char.data, fore, fonts[char.bold])
        if char.underscore:
            draw.line((left, top + HEIGHT - 2, left + WIDTH, top + HEIGHT - 2), fore)
    return image


def colour(name, default):
    is_hex = len(name) == 6 and all(digit in "0123456789abcdef" for digit in name)
    return default if name == "default" else f"#{name}" if is_hex else BASIC.get(name, name)


def settle(terminal):
    """Until the program has drawn something, and then nothing more for a moment."""
    size, quiet_since = len(terminal.raw), time.monotonic()

    def is_quiet():
        nonlocal size, quiet_since
        if len(terminal.raw) != size or not size:
            size, quiet_since = len(terminal.raw), time.monotonic()
        return time.monotonic() - quiet_since > 0.5

    terminal.until(is_quiet)


def shoot(terminal, theme, *keys):
    for key in keys:
        terminal.press(key)
        terminal.redraw()
        settle(terminal)
    settle(terminal)
    return photograph(terminal.screen, theme)


def begin_game(home, turns, bots):
    """Saves a game with a bot's moves for Anna, and stops at her turn."""
    game, moves = Game.start(Setup(seed="picture", players=1 + len(bots))), []
    while len(game.turns) < turns:
        game = game.play(bot_for(("medium", *bots)[game.to_move])(game.view(game.to_move)))
        moves += [str(game.turns[-1].move)] * (game.turns[-1].seat == 0)
    words = ("--seed", "picture", "--name", "Anna", "--bots", ",".join(bots), "--pace", 0)
    run("play", *words, home=home, input="\n".join(moves))


def gallery(home, language, theme, size):
    """The pictures of each sheet, by its name."""

    def visit(words, *steps):
        terminal = OnTerminal(*words, "--lang", language, home=home, size=size)
        try:
            settle(terminal)
            return [shoot(terminal, theme, *keys.split()) for keys in steps]
        finally:
            terminal.stop()

    begin_game(home, 20, ("9", "easy", "6"))
    yield "game", visit(["resume"], "", "1", "enter 2", "k", "escape ?", "escape escape escape up")
    finish = ["resume", "--autoplay", "medium", "--pace", 0]
    yield "result", visit(finish, "", "tab", "w", "n", "tab", "m")
    early = visit(["play", "--seed", "a", "--pace", 0], "1", "enter enter", "2 enter 3 enter")
    yield "early", early + visit(["learn"], "", "n n n n h") + visit(["puzzle"], "h")
    yield (
        "menu",
        visit([], "", "enter down", "escape down down down enter", "enter", "s", "escape b"),
    )
    match = ["play", "--match", "--bots", "easy,5,medium", "--short", "--pace", 0, "--seed", "a"]
    pictures = visit(match, "", "h h enter h h enter h h enter h h enter") + visit(
        [*match, *finish[1:]], ""
    )
    watched = ["host", "--watch", "--web", "--bots", "5,7,9", "--pace", 2]
    yield "match", pictures + visit(watched, "c", "escape enter", "s")


def sheet(pictures):
    width, height = (side + 8 for side in pictures[0].size)
    columns = 2 if width > 600 else 3
    image = Image.new("RGB", (columns * width, -(-len(pictures) // columns) * height), "gray")
    for place, picture in enumerate(pictures):
        image.paste(picture, (place % columns * width + 4, place // columns * height + 4))
    return image


def make_gallery(folder, variants):
    for variant in variants:
        language, theme, size = variant.split("-")
        with tempfile.TemporaryDirectory() as home:
            for name, pictures in gallery(home, language, theme, [*map(int, size.split("x"))]):
                sheet(pictures).save(folder / f"{name}-{variant}.png")


def make_readme_picture():
    with tempfile.TemporaryDirectory() as home:
        begin_game(home, 6, ("hard", "expert"))
        terminal = OnTerminal("resume", home=home, size=(110, 34))
        settle(terminal)
        picture = shoot(terminal, "dark", "1", "enter", "2", "enter", "3")
        picture.quantize(128).save(ROOT / "docs/game.png", optimize=True)
        terminal.stop()


if __name__ == "__main__":
    os.environ["IOTA_BIND"] = "127.0.0.1"
    if sys.argv[1:]:
        make_gallery(Path(sys.argv[1]), sys.argv[2:] or VARIANTS)
    else:
        make_readme_picture()
