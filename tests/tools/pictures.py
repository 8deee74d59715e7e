"""Takes the README's picture from the real program. It needs the DejaVu Sans Mono font.

With a folder as its argument, it puts a gallery of every screen there instead.
"""

import itertools
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.programs import ROOT, OnTerminal, run

WIDTH, HEIGHT = 10, 20
THEMES = {"dark": ("#d8d8d8", "#16181d"), "light": ("#202020", "#fbfbf8")}
BASIC = {
    "brown": "#c4a000",
    "brightblack": "#777777",
    "brightblue": "#5c8cff",
    "brightwhite": "white",
}
HALVES = {"▀": (0, HEIGHT // 2), "▄": (HEIGHT // 2, HEIGHT)}


def photograph(screen, theme):
    ink, paper = THEMES[theme]
    fonts = [ImageFont.truetype(f"DejaVuSansMono{face}.ttf", 17) for face in ("", "-Bold")]
    image = Image.new("RGB", ((screen.columns + 2) * WIDTH, (screen.lines + 1) * HEIGHT), paper)
    draw = ImageDraw.Draw(image)
    for y, x in itertools.product(range(screen.lines), range(screen.columns)):
        char, left, top = screen.buffer[y][x], (x + 1) * WIDTH, y * HEIGHT + HEIGHT // 2
        fore, back = (colour(char.fg, ink), colour(char.bg, paper))[:: -1 if char.reverse else 1]
        draw.rectangle((left, top, left + WIDTH - 1, top + HEIGHT - 1), back)
        if char.data in HALVES:
            start, end = HALVES[char.data]
            draw.rectangle((left, top + start, left + WIDTH - 1, top + end - 1), fore)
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
        return time.monotonic() - quiet_since > 0.6

    terminal.until(is_quiet)


def shoot(path, theme, terminal, *keys):
    for key in ("", *keys):
        terminal.press(key)
        settle(terminal)
    photograph(terminal.screen, theme).quantize(128).save(path, optimize=True)


def begin_game(home, turns):
    """Saves a game with a bot's moves for Anna, and stops at her turn."""
    from engine import Game, Setup
    from engine.bots import bot_for

    game, moves = Game.start(Setup(seed="picture", players=3)), []
    while len(game.turns) < turns:
        level = ("hard", "medium", "easy")[game.to_move]
        game = game.play(bot_for(level)(game.view(game.to_move)))
        moves += [str(game.turns[-1].move)] * (game.turns[-1].seat == 0)
    words = ("--seed", "picture", "--name", "Anna", "--bots", "medium,easy", "--pace", 0)
    run("play", *words, home=home, input="\n".join(moves))


def gallery(folder, language, theme, size):
    def scene(name, words, *keys):
        terminal = OnTerminal(
            *words, "--lang", language, home=home, size=size, IOTA_BIND="127.0.0.1"
        )
        shoot(folder / f"{name}-{language}-{theme}-{size[0]}.png", theme, terminal, *keys)
        terminal.stop()

    with tempfile.TemporaryDirectory() as home:
        begin_game(home, 12)
        scene("menu", [])
        scene("lobby", ["host", "--bots", "hard"])
        scene("game", ["resume"], "1", "enter", "2")
        scene("result", ["resume", "--autoplay", "medium", "--pace", 0])
        scene("replay", ["replay"], "right", "right", "right", "right", "right", "right")
        scene("learn", ["learn"], "n", "1")


def main(words):
    if words:
        for variant in (
            ("en", "dark", (80, 24)),
            ("ru", "light", (80, 24)),
            ("en", "light", (200, 60)),
            ("ru", "dark", (120, 40)),
        ):
            gallery(Path(words[0]), *variant)
        return
    with tempfile.TemporaryDirectory() as home:
        begin_game(home, 6)
        terminal = OnTerminal("resume", home=home, size=(104, 34))
        shoot(ROOT / "docs/game.png", "dark", terminal, "1", "enter", "2")
        terminal.stop()


if __name__ == "__main__":
    main(sys.argv[1:])
