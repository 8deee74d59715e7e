"""In Chromium: a tap does what the finger meant, and nothing that was typed or tapped is lost."""

import re

import pytest

from tests.cli.page.phones import middle
from tests.programs import wait_until

pytestmark = pytest.mark.browser

_DELAY = """() => {
  const send = window.fetch;
  window.fetch = (...words) => new Promise((go) => setTimeout(go, 250)).then(() => send(...words));
}"""

_FAIL_ONCE = """(hasArrived) => {
  const send = window.fetch;
  window.fetch = async (...words) => {
    window.fetch = send;
    if (hasArrived) await send(...words);
    throw new TypeError("Load failed");
  };
}"""


@pytest.fixture
def game(wifi):
    """Anna is to move, and Vera waits."""
    host = wifi.host("--seats", 2)
    phone = wifi.phone(host.link, "Vera")
    assert phone.cards
    return host, phone


def is_on_top(locator):
    x, y = middle(locator)
    return locator.evaluate("(it, [x, y]) => it.contains(document.elementFromPoint(x, y))", [x, y])


def overlap(one, other):
    a, b = one.bounding_box(), other.bounding_box()
    return all(
        a[at] < b[at] + b[side] - 1 and b[at] < a[at] + a[side] - 1
        for at, side in (("x", "width"), ("y", "height"))
    )


def test_a_second_tap_on_return_all_lands_on_nothing(game):
    host, phone = game
    host.send("Rc2@1,0")
    phone.play_a_card()
    phone.button("Take back turn").wait_for()
    phone.pick_a_card_that_fits()
    phone.tap(phone.fits.first)
    spot = middle(phone.button("Return all"))
    phone.tap("Return all")
    under = phone.page.evaluate(
        "([x, y]) => document.elementFromPoint(x, y).closest('button').disabled", spot
    )
    assert under is True
    phone.tap("Take back turn")
    phone.sees("Waiting for an answer from: Anna.")  # which moves the button that follows
    phone.tap("Withdraw")
    host.expect("Vera withdraws the question.")


def test_a_final_button_ignores_a_finger_that_was_already_there(wifi):
    host = wifi.host()
    phone = wifi.phone(host.link, "Vera")
    phone.tap("Home", re.compile("^Puzzles"), "Hint", "Hint")
    spot = middle(phone.button("Hint"))
    phone.page.touchscreen.tap(*spot)
    phone.page.evaluate("new Promise((done) => setTimeout(done, 400))")  # as a child's second tap
    phone.page.touchscreen.tap(*spot)
    phone.page.evaluate("untilAnswered()")
    assert phone.button("Answer").count() == 1 and "This is the answer" not in phone.text
    cell = re.search(r"It goes at (\S+)\.", phone.text)[1]
    phone.tap(phone.hand.first)
    assert phone.page.locator(f'.spoken-of[data-cell="{cell}"]').is_visible()


def test_news_covers_no_question_or_lesson_lets_no_tap_through_and_shows_over_a_dialog(game):
    host, phone = game
    news = phone.page.locator("#news p")
    host.send(f"Rc2@1,0\nundo\nsay {'a long story, ' * 20}")
    phone.sees("a long story", within="#news")
    phone.button("Agree").wait_for()
    assert not overlap(news, phone.page.locator("#question div"))
    phone.tap(news)
    assert news.count() == 0
    phone.tap("Refuse", "Menu")
    host.send("say over the menu")
    phone.sees("over the menu", within="#news")
    assert is_on_top(news)
    phone.tap("Look at…", "Learn")
    host.send("say in a lesson")
    phone.sees("in a lesson", within="#news")
    assert not overlap(news, phone.page.locator("#text"))


def test_typing_survives_a_closed_chat_and_a_slow_host(game):
    host, phone = game
    field, keys = phone.page.get_by_role("textbox"), phone.page.keyboard
    phone.tap("Chat")
    keys.type("hel")
    assert field.bounding_box()["y"] < 640 / 2  # above an iPhone's keyboard
    phone.tap("Close", "Chat")
    assert field.input_value() == "hel"
    phone.page.evaluate(_DELAY)
    keys.press("End")
    keys.type("lo\nagain\nnot ready yet", delay=30)
    for line in ("hello", "again"):
        assert host.expect("Vera: ") == f"Vera: {line}"
    phone.sees("Vera: again", within="dialog")
    keys.press("Enter")
    assert host.expect("Vera: ") == "Vera: not ready yet"


@pytest.mark.parametrize("has_arrived", [False, True])
def test_a_tap_whose_request_fails_counts_once(game, has_arrived):
    host, phone = game
    phone.tap("Chat")
    phone.page.evaluate(_FAIL_ONCE, has_arrived)
    phone.page.keyboard.type("once\n")
    host.expect("Vera: once")
    phone.page.keyboard.type("after\n")
    assert host.expect("Vera: ") == "Vera: after"


@pytest.mark.parametrize("lost", ["**/hand.js", "**/hello*"])
def test_a_page_that_cannot_start_says_so(wifi, lost):
    phone = wifi.phone(wifi.host().link)
    phone.page.route(lost, lambda route: route.abort())
    phone.page.reload()
    phone.sees("If the game does not appear")
    phone.page.unroute(lost)
    phone.page.get_by_role("link", name="load this page again").tap()
    assert "does not appear" not in phone.join("Vera").text


def test_a_browser_that_is_too_old_is_told_so(wifi):
    phone = wifi.phone(wifi.host().link)
    phone.page.add_init_script("delete window.HTMLDialogElement")
    phone.page.reload()
    phone.sees("a browser from 2022 or later")


def test_a_laid_card_is_dragged_to_another_cell_and_the_board_stays(wifi):
    _host, phone = wifi.game_for_two()
    phone.tap("red circle 2", "1,0: fits")
    before = phone.place_of("0,0")
    x, y = middle(phone.page.locator('[data-cell="1,0"]').first)
    phone.touch(((x, y), (x - before["width"], y + before["height"])))
    wait_until(lambda: "0,1: red circle 2" in phone.board, what=lambda: phone.board)
    assert (len(phone.board), phone.place_of("0,0")) == (2, before)


def test_the_middle_of_a_small_cell_that_does_not_fit_is_not_taken_for_its_neighbour(wifi):
    _host, phone = wifi.game_for_two()
    phone.page.set_viewport_size({"width": 360, "height": 325})  # as small as on a late board
    phone.tap("red circle 2")
    wait_until(lambda: phone.place_of("0,0")["width"] < 21)
    x, y = middle(phone.page.locator('[data-cell="0,0"]').first)
    side = middle(phone.button("1,0: fits"))[0] - x
    phone.page.touchscreen.tap(x + side, y + side)
    phone.sees("must touch")
    assert len(phone.board) == 1


def test_back_steps_out_of_each_screen_and_a_new_result_is_read_from_the_top(wifi):
    _host, phone = wifi.game_for_two("--short", "--match")
    page, text = phone.page, phone.page.locator("#text")
    page.set_viewport_size({"width": 360, "height": 400})
    while phone.play_a_turn():
        pass
    page.locator(".chart").wait_for()
    phone.tap("Review", "Try it")
    for there in (".reviews", ".chart"):
        page.go_back()
        page.locator(there).wait_for()
    assert text.evaluate("it => (it.scrollTop = 999, it.scrollTop)") > 0
    phone.tap("Next game")
    page.locator(".chart").wait_for(state="detached")
    while phone.play_a_turn():
        pass
    page.locator(".chart").wait_for()
    assert text.evaluate("it => it.scrollTop") == 0


def test_someone_in_a_game_of_their_own_is_reminded_of_the_table(game):
    host, phone = game
    phone.tap("Menu", "Home", re.compile("^Play against bots"), "Start")
    phone.sees("Pile")
    host.send("Rc2@1,0")
    phone.sees("You are needed at the table.", within="#news")
    phone.tap("Menu", "Home")
    phone.sees("You are needed at the table.", within="#question")
    phone.tap("To the table")
    phone.play_a_card()
    host.expect("Vera lays")
