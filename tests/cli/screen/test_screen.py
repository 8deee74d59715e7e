"""The real program in a process of its own: keys and clicks in, the rendered screen out."""

import re
import signal
import sys

import pytest

from engine import Game, Setup
from tests.programs import run, run_json

# Under this seed Anna holds Ox4 Rt4 Gc4 Bt1, and the starter is Oc4.
GAME = ("play", "--seed", "a", "--name", "Anna", "--pace", 0)
BOARD, HAND, BAR = slice(1, 18), slice(19, 23), slice(23, 24)
A_ROUND_LATER = ("t take back", "Your turn")


def moves():
    return [turn["move"] for turn in run_json("replay")["turns"]]


def start(terminal, *words, **options):
    screen = terminal(*GAME, *words, **options)
    screen.expect("Anna")
    return screen


def test_a_whole_game_by_keys_then_its_result_review_and_rematch(terminal):
    screen = start(terminal, "--short")
    screen.expect("Your turn, Anna")
    screen.play_by_hints()
    record = run_json("replay")
    screen.expect("Anna wins!", "best move", f"{max(record['scores'])}│", "The best moment: Anna")
    assert "Games won" not in screen.text and "Head to head" not in screen.text
    screen.press("w")
    screen.expect("Your best: turn")
    screen.press("\x1b[H", "right")  # Home
    screen.expect("Turn 1 of", "Medium bot", "Played with a hint")
    assert "% Anna" not in screen.text  # hints are not skill
    screen.press("right")
    screen.expect("Turn 2 of", "The best was 44 points")
    assert "*■4" not in "".join(screen.lines[BOARD])
    screen.press("tab")
    screen.find("*■4", BOARD)
    screen.press("q")
    screen.expect("rematch")
    screen.press("n")
    screen.expect("Your turn, Anna", "› Anna")
    assert "Medium bot" in screen.lines[1]


def test_a_turn_by_keys_with_the_score_shown_and_cards_taken_back(terminal):
    screen = start(terminal, "--guide", "points")
    screen.press("1")
    screen.until(lambda: screen.text.count("=8") == 4)
    screen.press("tab", "tab", "enter")
    screen.expect("4+4 = 8 points", "▌✘4▐", "Lay another card")
    screen.press("2", "down", "right", "enter")
    screen.expect("In this row two cards are orange and one is red", "!")
    screen.press("escape", "backspace")
    screen.expect_gone("8 points")
    screen.press("4", "enter", "enter")
    screen.expect(*A_ROUND_LATER)
    assert moves()[0] == "Bt1@1,0"
    assert screen.screen.title == "Your turn - Iota"


def test_a_turn_and_a_pass_by_mouse_alone(terminal):
    screen = start(terminal, "--guide", "points")
    screen.click("▲ 1", HAND)
    screen.click("=5", BOARD)
    screen.expect("1+4 = 5 points")
    screen.click("▲1", BOARD)
    screen.expect_gone("5 points")
    screen.click("✘ 4", HAND)
    screen.click("=8", BOARD)
    screen.click("end turn", BAR)
    screen.expect(*A_ROUND_LATER)
    screen.click("pass", BAR)
    screen.expect("Pass?")
    screen.click("▲ 1", slice(9, 14))
    screen.click("pass and trade 1 card", BAR)
    screen.expect("pass, trade 1")
    assert moves()[::2] == ["Ox4@0,-1", "pass"]


def test_a_turn_by_typing_with_completion(terminal):
    screen = start(terminal, "--guide", "points")
    screen.press("/", "blu squar", "enter")
    screen.expect('"blu" is not a card', "Move: blu squar")
    screen.press("\x15", "g")
    screen.expect("Gc4@", "green circle 4")
    screen.press("c4@1")
    screen.expect("Gc4@1,0", "8 points")
    screen.press("tab")
    screen.expect("Move: Gc4@1,0")
    screen.press("enter")
    screen.expect("end turn")
    screen.press("enter")
    screen.expect(*A_ROUND_LATER)
    assert moves()[0] == "Gc4@1,0"


def test_a_pass_that_would_end_the_game_says_so(terminal):
    run(*GAME, "--players", "Anna,Boris", input="pass\n" * 5)
    screen = terminal("resume")
    screen.expect("Boris, press Enter")
    screen.press("enter", "p")
    screen.expect("This pass will end the game.")
    screen.press("enter")
    screen.expect("Anna, Boris share the win!")


def test_a_nudge_marks_the_card_that_it_names(terminal):
    screen = start(terminal)
    screen.press("h")
    screen.expect("Begin with this card: orange cross 4.", "1*")


def test_a_pass_can_be_chosen_with_a_card_in_hand_and_a_small_screen_shows_the_last_turn(terminal):
    screen = start(terminal, "--players", "Anna,Boris", size=(60, 20))
    screen.expect("Anna, press Enter")
    screen.press("enter", "2", "p", "1", "enter")
    screen.expect("Boris, press Enter")
    screen.press("enter")
    screen.expect("Anna passes, trading 1 card")


def test_a_question_about_a_turn_goes_when_the_turn_does(terminal):
    words = ("--port", 0, "--seats", 2, "--bots", "easy", "--seed", "a", "--turn-time", 8)
    screen = terminal("host", *words)
    screen.expect("Your turn")
    screen.press("/", "pass", "enter")
    screen.expect("Pass?")
    screen.expect_gone("Pass?")
    screen.expect("Your time ran out")


def test_a_curtain_hides_each_hand_at_a_shared_keyboard(terminal):
    screen = start(terminal, "--players", "Anna,Boris")
    screen.expect("Anna, press Enter")
    screen.press("u", "enter", "1", "enter", "enter")
    screen.expect("Boris, press Enter", "The hand is hidden.", "show my hand")
    assert not re.search("[●■▲✘] [1-4]", "".join(screen.lines[HAND]))


def test_a_joker_is_offered_only_the_faces_that_fit(terminal):
    seed = next(str(n) for n in range(99) if str(Game.start(Setup(seed=str(n))).hands[0][0]) == "J")
    screen = start(terminal, "--seed", seed)
    screen.press("2", "enter", "1", "up", "enter")
    screen.expect("The joker stands for", "Enter choose")
    box = "".join(line for line in screen.lines if re.search(r"│  [▐\[][●■▲✘]\d[\]▌].*  │", line))
    assert 2 <= len(re.findall(r"[●■▲✘]\d", box)) <= 12
    screen.press("enter")
    screen.until(lambda: re.search(r"\*[●■▲✘]\d▐", "".join(screen.lines[BOARD])))


def test_dialogs_and_hotkeys_on_the_russian_layout(terminal):
    screen = start(terminal, "--lang", "ru")
    screen.expect("Ётта", "Ваш ход, Anna", "Колода: 57 карт")
    for key, words in (
        ("г", "61 карта"),
        ("ь", "Ходов ещё не было"),
        (",", "Клавиши и правила"),
        ("й", "Выйти из игры?"),
    ):
        screen.press(key)
        screen.expect(words)
        screen.press("escape")
        screen.expect_gone(words)


def test_it_can_be_resized_and_zoomed_at_any_moment(pty):
    run(*GAME, "--bots", "hard,hard,hard", input="pass\n" * 4)
    screen = pty("resume", size=(200, 60))
    screen.expect("Your turn", "▄" * 9)
    screen.press("1", "?")
    for size in ((3, 2), (20, 6), (40, 12), (60, 20), (80, 24)):
        drawn = len(screen.raw)
        screen.resize(*size)
        screen.until(lambda drawn=drawn: len(screen.raw) > drawn)
    screen.press("escape")
    screen.expect("Your turn", "lay it")
    screen.press("z", "z", "z")
    screen.until(lambda: sum(arrow in "".join(screen.lines[BOARD]) for arrow in "←→↑↓") >= 2)


def test_without_colour_cards_carry_their_letter(terminal):
    screen = start(terminal, NO_COLOR="1")
    screen.expect("O✘4", "R▲4", "G●4", "B▲1")
    assert {
        (char.fg, char.bg) for row in screen.screen.buffer.values() for char in row.values()
    } == {("default", "default")}


@pytest.mark.parametrize("term", ["xterm", "xterm-256color", "xterm-kitty", "xterm-ghostty"])
def test_the_four_colours_differ(terminal, term):
    screen = start(terminal, TERM=term)
    places = [screen.find(card, HAND) for card in ("✘ 4", "▲ 4", "● 4", "▲ 1")]
    assert len({screen.screen.buffer[y][x].bg for x, y in places} - {"default"}) == 4
    assert (b"48;5;" in screen.raw) == (term != "xterm")


def test_ascii_when_the_encoding_needs_it(terminal):
    screen = start(terminal, PYTHONIOENCODING="ascii")
    screen.press("1", "enter", "2")
    screen.expect("|Rt4|", "|Gc4|", "8 points")
    assert "?" not in "".join(screen.lines[:-1])


CRASH = [
    sys.executable,
    "-c",
    "from cli.screen.table import viewport; from cli.main import main; "
    "viewport.Viewport.zoom = lambda self: 1 / 0; raise SystemExit(main())",
]


@pytest.mark.parametrize("ending", ["q", "ctrl-c", "SIGTERM", "SIGHUP", "SIGQUIT", "crash"])
def test_the_terminal_is_restored_and_the_game_saved(pty, ending):
    screen = start(pty, command=CRASH)
    screen.press("1", "enter", "enter")
    screen.expect(*A_ROUND_LATER)
    if ending.startswith("SIG"):
        screen.process.send_signal(getattr(signal, ending))
    else:
        screen.press(*{"q": ["q", "enter"], "crash": ["z"]}.get(ending, [ending]))
    assert screen.finish() == (ending == "crash")
    for mode in (b"?1049", b"?1000"):  # the alternate screen, the mouse
        assert screen.raw.rfind(mode + b"l") > screen.raw.rfind(mode + b"h") > 0
    assert screen.is_echoing
    assert b"Traceback" not in screen.raw
    assert b"The game is saved" in screen.raw
    assert len(moves()) == 2


def test_a_newcomer_is_playing_after_two_keys_and_settings_are_remembered(terminal, home):
    screen = terminal()
    screen.click("Settings")
    screen.expect("Bell")
    screen.click("Your name")
    screen.press("Зоя", "enter")
    screen.click("Colour letters")
    screen.click("Bell")
    screen.click("Language")
    screen.press("right")
    screen.expect("Настройки")
    screen.press("ctrl-c")
    screen.finish()
    screen = terminal()
    screen.expect("Играть с ботами", "R●1")
    screen.press("enter")
    screen.expect("Соперник")
    screen.press("enter")
    screen.expect("Ваш ход, Зоя")
    screen.until(lambda: re.search(rb"\x07", re.sub(rb"\x1b\].*?\x07", b"", screen.raw)))
    screen.press("q", "enter")
    screen.click("Сохранённые партии")
    screen.click("продолжить: ")
    screen.expect("Ваш ход, Зоя")


SOLUTIONS = {
    "yotta": [
        "Rc3@1,0",
        "Rt4@2,0",
        "Ox4@1,1",
        "Ox4@3,0",
        "Bt4@1,0 Bt3@2,0 Bt2@3,0",
        "J=Gx4@3,0",
        "Os2@1,0 Bx1@0,1",
    ],
    "classic": [
        "Rc3@1,0",
        "Rt4@2,0",
        "Ox4@1,1",
        "Ox4@3,0",
        "Rc4@0,1 Gs4@1,1 Ot4@2,1 Bx4@3,1",
        "J@3,0",
        "Os2@1,0 J@0,1",
    ],
}


@pytest.mark.parametrize("rules", SOLUTIONS)
def test_the_tutorial_can_be_finished(terminal, rules):
    screen = terminal("learn", "--rules", rules)
    for number, solution in enumerate(SOLUTIONS[rules], 1):
        screen.expect(f"Lesson {number} of 10")
        if number == 2:
            screen.press("1", "enter", "enter")
            screen.expect("That is legal")
        screen.press("/", solution, "enter", "enter")
        screen.expect("Well done!")
        screen.press("enter")
    for number, keys in {8: "h", 9: "p1", 10: "h"}.items():
        screen.expect(f"Lesson {number} of 10")
        screen.press(keys, "enter")
        screen.expect("Well done!")
        screen.press("enter")
    assert screen.finish() == 0
