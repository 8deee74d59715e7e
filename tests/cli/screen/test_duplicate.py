"""Sixteen at once in a terminal. Any text that is cut ends the program."""

import pytest

from engine.bots.levels import LADDER
from tests.games import duplicate_states
from tests.programs import run

BOTS = ",".join([*LADDER[:11], "1", "1", "1", "1"])
DEAL = ("--duplicate", "--short", "--seed", "a", "--name", "Щ" * 20, "--pace", 0)
WORDS = {
    "en": ("Find the best turn", "The round is over", "Game over"),
    "ru": ("Найдите лучший ход", "Раунд окончен", "Партия окончена"),
}


def answer(screen, move):
    screen.press("/", move, "enter")
    screen.redraw()
    screen.press("enter")


@pytest.mark.parametrize("language", WORDS)
@pytest.mark.parametrize("size", [(80, 24), (120, 40), (44, 30)], ids=str)
def test_a_whole_game_with_its_result_review_and_standings(terminal, language, size):
    find, pause, over = WORDS[language]
    screen = terminal("play", *DEAL, "--bots", BOTS, "--lang", language, size=size)
    *_, end = duplicate_states("a", ["hard"], short=True)
    for number, closed in enumerate(end.rounds, 1):
        screen.expect(find)
        screen.until(lambda: screen.text.count("✓") == 15)
        answer(screen, str(closed.laid.move))
        if number < len(end.rounds):
            screen.expect(pause, "Щ")
            screen.press("enter")
    screen.expect(over, "100%", "16.")
    for key in ("tab", "tab", "w", "right", "tab", "m", "escape", "p", "enter", "q", "?", "escape"):
        screen.press(key)
        screen.redraw()
    screen.press("q")
    assert screen.finish() == 0


def test_a_host_who_watches_sees_the_hand_the_clock_and_who_has_answered(terminal, piped, tmp_path):
    host = terminal("host", *DEAL, "--watch", "--port", 0, "--open", "--bots", BOTS)
    host.expect("1 free seat", "Everyone at once")
    address = host.lines[host.find("iota join")[1]].split()[-1]
    guest = piped("join", address, "--name", "Boris", home=tmp_path / "B")
    host.expect("Boris")
    host.press("enter")
    host.expect("Waiting for Boris  0:", "Round 1", "✘")
    host.until(lambda: host.text.count("✓") == 15)
    guest.send("Ox4@1,0")
    host.expect("Round 2")


def test_the_standings_have_both_kinds_of_game(terminal):
    run("play", "--short", "--autoplay", "easy", "--pace", 0, "--name", "Anna")
    run("play", "--duplicate", "--short", "--autoplay", "hard", "--pace", 0)
    screen = terminal()
    screen.click("Statistics")
    screen.expect("Standings: everyone at once", "100%")
    screen.press("=")
    screen.expect("Rating")
