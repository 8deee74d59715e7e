"""A key or a tap does what the screen says, on either layout and on the smallest screen."""

import pytest

from cli.screen.scene import Shortcut
from tests.cli.screen.shown_keys import wrong_keys
from tests.programs import run_json

# Under this seed Anna holds Ox4 Rt4 Gc4 Bt1, and the starter is Oc4.
GAME = ("play", "--seed", "a", "--name", "Anna", "--pace", 0)
PHONE = (44, 16)


def test_the_check_of_every_bar_finds_letters_that_cannot_be_shown_together():
    more, resign, chat = (Shortcut((key,), key, print) for key in "krc")
    assert wrong_keys([more, chat]) == []
    assert wrong_keys([more, resign])


def test_a_letter_does_what_its_look_alike_says(terminal):
    screen = terminal(*GAME, "--lang", "ru")
    screen.expect("p пас", "f подсказка", "k ещё")
    for key, words in (("р", "Пасуете?"), ("к", "Что можно сделать")):
        screen.press(key)
        screen.expect(words)
        screen.press("escape")
        screen.expect_gone(words)
    screen.press("а", "а")
    screen.expect("Это лучший ход")


def test_a_letter_that_could_be_either_of_two_does_neither(terminal):
    screen = terminal(*GAME)
    screen.expect("p pass  h hint")
    screen.press("р")
    screen.expect("That letter could be p or h", "p pass  h hint")


def test_the_list_has_groups_with_resigning_last_and_its_letters_work(terminal):
    screen = terminal(*GAME, size=(44, 40))
    screen.expect("k more")
    screen.press("r", "k")
    places = [screen.find(f"│ {each}")[1] for each in ("Your turn", "Look at", "Leave")]
    assert places == sorted(places)
    assert screen.find("take back")[1] < places[1] < places[2] < screen.find("resign")[1]
    screen.press("u")
    screen.expect("Unseen cards")


@pytest.mark.parametrize("size", [PHONE, (80, 24)], ids=str)
def test_a_prompt_can_be_closed_and_sent_by_taps(terminal, size):
    screen = terminal("host", "--port", 0, "--name", "Anna", size=size)
    screen.click("your name")
    screen.click("Esc cancel")
    screen.click("your name")
    screen.press("Zoya")
    screen.click("Enter done")
    screen.expect("Zoya (you", "k more")


def has_mouse(screen):
    return screen.raw.rfind(b"?1000h") > screen.raw.rfind(b"?1000l")


def test_a_mouse_turned_off_by_a_tap_comes_back_by_itself(terminal, home):
    screen = terminal(*GAME)
    screen.click("k more")
    screen.click("mouse off")
    screen.expect("Clicks are off for 10 seconds", "o mouse on")
    screen.until(lambda: not has_mouse(screen))
    screen.until(lambda: has_mouse(screen))
    assert "mouse" not in (home / "settings.toml").read_text(encoding="utf-8")


def test_a_mouse_turned_off_by_its_key_can_be_turned_on_from_any_screen(terminal):
    screen = terminal(*GAME)
    screen.press("o")
    screen.expect("o turns them on")
    screen.press("ctrl-c")
    screen.finish()
    menu = terminal()
    menu.expect("Settings", "o mouse on")
    assert not has_mouse(menu)
    menu.press("o")
    menu.until(lambda: has_mouse(menu))


def test_old_style_and_broken_mouse_reports(terminal):
    screen = terminal(*GAME)
    x, y = screen.find("u unseen")
    screen.press("\x1b[M0!!", "\x1b[M~!!", "\x1b[M\x01\x01\x01", "\x1b[<0;1M", "\x1b[<;;M")
    screen.press(f"\x1b[M0{chr(33 + x)}{chr(33 + y)}")  # a click with Ctrl
    screen.expect("Unseen cards")


@pytest.mark.parametrize(
    ("language", "bar"),
    [("en", ("y agree", "n refuse", "end turn")), ("ru", ("д согл", "н отказ", "закончить ход"))],
)
def test_a_narrow_bar_can_end_the_turn_while_a_question_is_up(
    terminal, piped, tmp_path, language, bar
):
    host = piped("host", "--port", 0, "--seats", 2, "--seed", "a", home=tmp_path / "host")
    screen = terminal("join", *host.join_words(), "--lang", language, size=PHONE)
    host.send("Ox4@1,0")
    screen.expect("✘4")
    host.send("undo")
    screen.expect(bar[0])
    assert screen.screen.title.startswith(("A question for you", "Вопрос к вам"))
    screen.press("1", "enter")
    screen.expect(*bar)
    screen.click(bar[2])
    screen.until(lambda: len(run_json("replay")["turns"]) == 2)


def test_someone_who_waits_is_offered_the_bell_and_told_in_the_title(terminal, piped, tmp_path):
    host = piped("host", "--port", 0, "--seats", 2, "--seed", "a", "--name", "Anna")
    screen = terminal("join", *host.join_words(), home=tmp_path / "guest")
    screen.click("! bell on")
    screen.expect("Rings when it is your turn")
    assert screen.screen.title == "Anna to move - Iota"
    seen = len(screen.raw)
    host.send("pass")
    screen.until(lambda: screen.screen.title == "Your turn - Iota")
    assert screen.raw[seen:].count(b"\a") == screen.raw[seen:].count(b"\x1b]") + 1
