"""Every scene, with its longest text, in both languages. Any that is cut ends the program."""

import re
from contextvars import copy_context

import pytest

from cli.app.practice.lessons import lessons
from cli.i18n import Language
from cli.screen.widgets.canvas import wrapped
from cli.words.problems import tell_problem
from cli.words.text import Text
from engine import Game, Setup
from iota_net.errors import Problem, TableError
from tests.games import states
from tests.programs import run

NAMES = [letter * 20 for letter in "ЩWЖM"]

pytestmark = [
    pytest.mark.parametrize("language", ["en", "ru"]),
    pytest.mark.parametrize("size", [(80, 24), (44, 30), (44, 16)], ids=str),
]


def walk(screen, *keys):
    """Has a frame drawn after each key, which typing ahead would skip."""
    for key in keys:
        screen.press(key)
        screen.redraw()


def test_the_menu_and_its_forms(terminal, language, size):
    run("play", "--players", ",".join(NAMES), "--name", NAMES[0])
    run("host", "--port", 0, "--name", NAMES[0], input="quit")
    screen = terminal("--lang", language, size=size)
    screen.redraw()
    rows = ["down"] * 12
    for keys in (
        [
            "down",
            "enter",
            "up",
            "enter",
            "escape",
            "down",
            "down",
            "enter",
            *rows,
            "escape",
            "escape",
        ],
        ["q", "down"],  # Learn, which leads back to the first row
        [*rows[:4], "enter", *rows, "escape", "escape"],
        [*rows[:4], "enter", *rows, "escape", "down", "enter", *rows, "escape", *rows, "escape"],
        ["q", "enter"],  # The same table again
        [*rows, "escape"],  # Join a table
        ["q"],  # Puzzles
        [],  # My misses
        [],  # Statistics
        [*rows, "d", "escape", "escape"],
        [*rows, "escape"],
    ):
        walk(screen, "enter", *keys, "down")
    screen.press("enter")  # which is Quit only if every form was left as expected
    assert screen.finish() == 0


def test_a_puzzle_with_every_hint_and_the_statistics(terminal, language, size):
    screen = terminal("puzzle", "--date", "2027-01-31", "--lang", language, size=size)
    screen.redraw()
    walk(screen, "1", "tab", "escape", *"hhhh", "enter", "+", "escape", "?", "escape")
    *_, game = states("late", players=4, short=True, level="easy")
    typed = "\n".join(str(turn.move) for turn in game.turns)
    run("play", "--players", ",".join(NAMES), "--seed", "late", "--short", input=typed)
    screen = terminal("--lang", language, size=size)
    screen.press("up")
    screen.click({"en": "Statistics", "ru": "Статистика"}[language])
    screen.expect("Щ…")
    walk(screen, "right", "?", "escape", "enter", *["right"] * 3)


def test_every_problem_under_the_list_of_tables(language, size):
    def rows(problem):
        Language().use(language)
        sentence = tell_problem(TableError(problem, "192.168.100.100:24464"), in_menu=True)
        return len(wrapped([Text(sentence)], size[0] - 2))

    assert max(copy_context().run(rows, problem) for problem in Problem) <= size[1] - 8


@pytest.mark.parametrize("rules", ["yotta", "classic"])
def test_each_lesson_with_every_card_tried_beside_the_line(terminal, language, size, rules):
    screen = terminal("learn", "--rules", rules, "--lang", language, size=size)
    for lesson in lessons(rules):
        for card in range(1, min(3, len(lesson.hand.split())) + 1):
            walk(
                screen,
                "escape",
                "escape",
                str(card),
                "up",
                "down",
                "right",
                "right",
                "right",
                "enter",
            )
        walk(screen, "escape", "escape", "escape", "?", "escape")
        screen.press("n")
    assert screen.finish() == 0


def test_a_full_lobby_with_every_term(terminal, piped, tmp_path, language, size):
    terms = ("--short", "--seed", "a", "--no-hints", "--turn-time", 300, "--cover-after", 300)
    host = piped(
        "host",
        "--port",
        0,
        "--name",
        NAMES[0],
        "--bots",
        "expert,expert",
        *terms,
        home=tmp_path / "A",
    )
    screen = terminal("join", *host.join_words(), "--name", NAMES[1], "--lang", language, size=size)
    screen.expect(NAMES[0])
    host.send("say " + "слово " * 50)
    host.expect("слово")
    walk(screen, "i", "escape", "k", "up", "escape", "s", "escape", "?", "escape", "q", "escape")
    host.send("start")
    screen.expect({"en": "Pile", "ru": "Колода"}[language])
    host.process.kill()
    screen.expect({"en": "away", "ru": "не на связи"}[language])
    walk(screen, "b", "escape", "q")


def test_a_joker_that_can_stand_for_any_card_and_all_the_unseen(terminal, language, size):
    seed = next(str(n) for n in range(99) if str(Game.start(Setup(seed=str(n))).hands[0][0]) == "J")
    screen = terminal("play", "--seed", seed, "--short", "--lang", language, size=size)
    screen.expect("1-4")
    walk(screen, "u", "escape", "1", "enter")
    assert len(re.findall(r"[●■▲✘]\d", screen.text)) >= 63


def test_a_hosts_lobby_and_the_results_of_a_match(terminal, language, size):
    words = ("--port", 0, "--web-port", 0, "--name", NAMES[0], "--lang", language, "--short")
    terms = ("--match", "--bots", "2,2,10", "--turn-time", 300, "--no-undo", "--pace", 0)
    screen = terminal("host", *words, *terms, "--autoplay", "easy", size=size)
    screen.expect("http://")
    walk(screen, "s", "down", "escape", "a", "enter", "999", "enter", "=", "escape", "enter")
    screen.expect({"en": "Match over", "ru": "Матч окончен"}[language])
    walk(screen, "=", "enter", "c", "слово " * 40, "enter", "k", "escape", "tab")


@pytest.mark.parametrize("rules", ["yotta", "classic"])
def test_a_late_game_its_result_and_its_review(terminal, language, size, rules):
    *_, game = states("late", rules, players=4, level="hard")
    *earlier, last = (str(turn.move) for turn in game.turns)
    run(
        "play",
        "--players",
        ",".join(NAMES),
        "--seed",
        "late",
        "--rules",
        rules,
        input="\n".join(earlier),
    )
    screen = terminal("resume", "--lang", language, size=size)
    screen.expect("Enter")
    walk(
        screen,
        "enter",
        "u",
        "escape",
        "m",
        "escape",
        "p",
        "escape",
        "1",
        "tab",
        "left",
        "enter",
        "escape",
    )
    walk(screen, "escape", "/", last, "enter", "enter", "tab", "tab", "w")
    screen.expect("←")
    walk(screen, *["right"] * len(earlier), "tab", "m")
