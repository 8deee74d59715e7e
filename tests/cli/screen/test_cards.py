"""Every card can be read at a glance, whatever the terminal."""

import re
from itertools import groupby

import pytest

from cli.terminal import symbols
from tests.games import states
from tests.programs import ROOT, run

PC_PICTURES = "•○←→↑↓▲"
"""The font has these in the places of control codes."""


@pytest.fixture
def late(terminal):
    """A four-player game with both jokers on the board."""
    *_, game, _, _ = states("late", players=4, level="hard")
    run(
        "play",
        "--players",
        "A,B,C,D",
        "--seed",
        "late",
        input="\n".join(str(t.move) for t in game.turns),
    )

    def show(*words, **options):
        screen = terminal("resume", *words, **options)
        screen.expect("press Enter", "quit")
        return screen, game.board

    return show


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (200, 60)], ids=str)
def test_without_colour_each_card_and_star_stands_apart(late, size):
    screen, board = late("--ascii", size=size, NO_COLOR="1")
    rows = ([row[x] for x in range(size[0])] for row in screen.screen.buffer.values())
    runs = (run for row in rows for _look, run in groupby(row, lambda char: char.reverse))
    cards = " ".join("".join(char.data for char in run) for run in runs)
    shown = set(re.findall(r"(?<![\w*])[RGBO][cstx][1-4](?!\w)", cards))
    assert shown >= {str(card.face) for card in board.values()}
    assert board.jokers
    assert not re.search(r"\*[RGBO]", screen.text)


def test_the_board_gets_the_room_before_it_shrinks_or_scrolls(late):
    small, _ = late(size=(80, 24))
    assert not set("←→↑↓") & set("".join(small.lines[:18]))
    small.press("ctrl-c")
    small.finish()
    assert "▄▄▄▄" in late(size=(120, 40))[0].text


def test_compact_cards_have_one_shade_of_each_colour_and_are_parted_by_a_line_and_a_notch(late):
    screen, _ = late()
    cells = {(x, y): screen.screen.buffer[y][x] for y in range(1, 18) for x in range(80)}
    shapes = [place for place, char in cells.items() if char.data in "●■▲✘"]
    assert len(shapes) > 40
    for x, y in shapes:
        alike = [by for by in (-1, 1) if (x, y + by) in shapes]
        alike = [by for by in alike if cells[x, y].bg == cells[x, y + by].bg]
        has_notch = bool(alike) and cells[x + 2, y].data == " "
        assert cells[x - 1, y].data in "▐▌*" and (cells[x + 2, y].data in "▌▐¹²³⁴" or has_notch)
        is_alike = 1 in alike
        assert cells[x, y].underscore == is_alike
        if is_alike:
            assert {cells[x + 2, y].data, cells[x + 2, y + 1].data} != {"▌"}
    assert any(cells[place].underscore for place in shapes)
    assert len({cells[place].bg for place in shapes}) == 4
    assert "×" not in screen.text


def test_the_bare_linux_console_gets_only_what_its_font_has():
    drawn = symbols.IN_PC_FONT.shown(symbols.ALL)
    assert [
        each for each in drawn if each not in PC_PICTURES and not each.encode("cp437", "ignore")
    ] == []
    assert len(set(symbols.IN_PC_FONT.shown("●■▲✘"))) == 4


def test_every_symbol_in_the_source_has_its_stand_ins():
    sources = (path.read_text(encoding="utf-8") for path in (ROOT / "cli/screen").rglob("*.py"))
    assert {c for c in "".join(sources) if not (c.isascii() or c.isalpha())} <= set(symbols.ALL)
