from pathlib import Path

import pytest

from cli.app.practice.lessons import lessons
from tests import cases
from tests.programs import run, run_json

# Under this seed the first player holds Ox4 Rt4 Gc4 Bt1, and the starter is Oc4.
GAME = ("play", "--seed", "a", "--name", "Anna", "--pace", 0)


def test_a_file_of_moves_plays_a_whole_game():
    record = cases.load("games")[0]
    moves = "\ufeff" + "".join(f"{turn['move']}\r\n\r\n" for turn in record["turns"])
    done = run("play", "--players", "A,B", "--seed", record["seed"], input=moves)
    assert done.returncode == 0
    assert run_json("replay") == record


def test_the_table_is_read_out_in_words():
    asked = "orange cross 4 at 1,0|board|row 0|column 9|fits 0,9|hand|scores|unseen|hint"
    done = run(*GAME, "--players", "Anna,Boris", input=asked.replace("|", "\n"))
    for words in (
        "Anna lays orange cross 4 at 1,0. 4+4 = 8 points.",
        "Row 0: orange circle 4 at 0,0; orange cross 4 at 1,0.",
        "Column 9: no cards.",
        "0,9 is empty",
        "Scores: Anna (8), Boris (0). Pile: 56 cards.",
        "red circle 2, red circle 3",
        "To play it, type: ",
        "The game is saved.",
    ):
        assert words in done.stdout


def test_a_mistake_is_explained_and_costs_nothing():
    done = run(*GAME, "--lang", "ru", "--no-hints", input="чепуха\nOx4@5,5\nподсказка\nпас\n")
    assert "«чепуха» — не карта" in done.stdout
    assert "должна стороной касаться" in done.stdout
    assert "подсказки отключены" in done.stdout
    assert [turn["seat"] for turn in run_json("replay")["turns"]] == [0, 1]


def test_the_name_is_remembered():
    run(*GAME)
    assert "Your turn, Anna" in run("play", "--pace", 0).stdout


def test_at_a_terminal_it_hides_hands_and_asks_before_passing(pty):
    screen = pty(*GAME, "--players", "Anna,Boris", "--plain")
    screen.expect("Anna, press Enter")
    assert "Ox4" not in screen.text
    screen.press("enter", "pass", "enter")
    screen.expect("Ox4", "Pass? Type yes or no.")
    screen.press("yes", "enter")
    screen.expect("Boris, press Enter")
    assert "Ox4" not in screen.text
    screen.press("quit", "enter", "y", "enter")
    assert screen.finish() == 0


def test_a_local_game_opens_no_network_socket(piped):
    program = piped(*GAME)
    program.expect("Your turn")
    process = Path(f"/proc/{program.process.pid}")
    if not process.exists():
        pytest.skip("needs /proc")
    held = {str(link.readlink()) for link in (process / "fd").iterdir()}
    rows = (
        row for kind in ("tcp", "udp") for row in (process / "net" / kind).read_text().splitlines()
    )
    assert held.isdisjoint(f"socket:[{row.split()[9]}]" for row in rows)


def test_at_a_shared_keyboard_no_hand_is_read_out_while_a_bot_moves(pty):
    screen = pty(*GAME, "--players", "Anna,Boris", "--bots", "easy", "--pace", 600, "--plain")
    for name in ("Anna", "Boris"):
        screen.expect(f"{name}, press Enter")
        screen.press("enter", "pass", "enter", "yes", "enter")
    screen.expect("Easy bot to move")
    screen.press("hand", "enter", "unseen", "enter")
    screen.until(lambda: screen.text.count("It is not your turn.") == 2)


def test_a_yes_that_comes_too_late_does_not_pass_the_next_turn(pty):
    words = ("--port", 0, "--seats", 2, "--bots", "easy", "--seed", "a", "--turn-time", 8)
    screen = pty("host", *words, "--plain", "--pace", 0)
    screen.expect("Your turn")
    screen.press("pass", "enter")
    screen.expect("Pass?", "Your time ran out", "Easy bot lays")
    screen.press("yes", "enter")
    screen.expect("That has gone by")


@pytest.mark.parametrize(("language", "word"), [("en", "next"), ("ru", "дальше")])
@pytest.mark.parametrize("rules", ["yotta", "classic"])
def test_every_lesson_can_be_done_in_plain_mode(rules, language, word):
    typed = "".join(f"{lesson.answer}\n{word}\n" for lesson in lessons(rules))
    done = run("learn", "--plain", "--rules", rules, "--lang", language, input=typed)
    praise = {"en": "Well done!", "ru": "Отлично!"}[language]
    assert (done.returncode, done.stdout.count(praise)) == (0, len(lessons(rules)))


def test_the_menu_leads_to_a_game_and_back_and_explains_a_wrong_number():
    typed = "99\n1\nAnna\nOpponent\n2\nstart\nlearn\nquit\nresign\nquit\nResume or replay\n"
    said = run("--plain", input=typed + "delete 1\nno\nback\nquit\n").stdout
    for words in ("a number from 1 to 11", "Lesson 1", "Easy bot wins", "Delete this game"):
        assert words in said
    assert len(run_json("games")) == 1
