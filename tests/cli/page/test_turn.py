"""A turn in Chromium, by touch and by keys."""

import re

import pytest

from tests.cli.page.phones import middle
from tests.programs import wait_until

pytestmark = pytest.mark.browser


def test_a_turn_by_the_names_of_things(wifi):
    host, phone = wifi.game_for_two()
    assert not phone.page.evaluate("isSecureContext")
    phone.sees(re.compile("^Your turn$"))
    assert phone.cards == ["red circle 2", "blue cross 3", "blue square 2", "red circle 1"]
    assert phone.button("End turn").is_disabled()

    phone.tap("red circle 2")
    names = [fit.get_attribute("aria-label") for fit in phone.fits.all()]
    assert names == [f"{cell}: fits" for cell in ("0,-1", "-1,0", "1,0", "0,1")]
    before = phone.place_of("0,0")
    phone.tap("1,0: fits", "red circle 1")
    x, y = middle(phone.page.locator('[data-cell="1,0"]'))
    phone.page.touchscreen.tap(x + before["width"], y)
    phone.sees(re.compile("shape", re.IGNORECASE), within="#comments")
    faults = phone.page.locator("#board .fault")
    tints = faults.evaluate_all("all => all.map(e => getComputedStyle(e).backgroundColor)")
    assert tints == ["rgba(0, 0, 0, 0)"] * 3  # or a blue card would look purple

    phone.tap("1,1: fits")
    phone.sees("(4+2) + (2+1) = 9 points")
    phone.tap("blue square 2", "1,1: red circle 1")
    phone.sees("4+2 = 6 points")
    assert phone.place_of("0,0") == before
    phone.tap("End turn")
    host.expect("Vera lays red circle 2 at 1,0. 4+2 = 6 points.")


def test_a_card_is_dragged_and_the_board_is_pinched_but_shows_each_new_move(wifi):
    host, phone = wifi.game_for_two("--rules", "classic")
    x, y = middle(phone.page.locator('[data-cell="0,0"]'))
    side = phone.place_of("0,0")["width"]
    phone.touch((middle(phone.button("blue cross 3")), (x - side, y)))
    phone.button("-1,0: blue cross 3").wait_for()

    phone.touch(((x - 20, y), (x - 120, y)), ((x + 20, y), (x + 120, y)))
    assert phone.place_of("0,0")["width"] > 1.5 * side
    phone.touch(((x, y), (x + 100, y)))
    assert middle(phone.page.locator('[data-cell="0,0"]'))[0] > x + 90
    phone.tap("End turn")
    host.expect("Easy bot lays")
    phone.page.locator(".fresh").first.wait_for()
    felt = phone.page.locator("#board").bounding_box()
    for card in phone.page.locator(".fresh").all():
        x, y = middle(card)
        assert 0 < x - felt["x"] < felt["width"] and 0 < y - felt["y"] < felt["height"]


def test_a_nudge_marks_the_card_that_it_names(wifi):
    _host, phone = wifi.game_for_two()
    phone.tap("Hint")
    marked = phone.page.locator("#hand [data-nudged]").get_attribute("aria-label")
    phone.sees(f"Begin with this card: {marked}.")


def test_a_joker_is_declared_and_then_won_back(wifi):
    host, phone = wifi.game_for_two(seed="28")
    phone.tap("joker", phone.fits.first, "blue", "triangle", "Blue triangle 4")
    phone.button("0,-1: joker as blue triangle 4").wait_for()
    phone.tap("End turn")
    host.expect("Easy bot lays")
    phone.page.locator(".fresh").first.wait_for()
    phone.tap("blue triangle 4", "0,-1: win the joker")
    assert "joker" in phone.cards
    phone.tap("Pass", "red circle 2", "Pass and trade 1 card")
    host.expect("Vera wins a joker with blue triangle 4 at 0,-1, passes, trading 1 card")


def test_a_small_cell_is_hit_from_beside_it_and_a_doubtful_tap_zooms_in(wifi):
    _host, phone = wifi.game_for_two()
    phone.page.set_viewport_size({"width": 360, "height": 335})  # as small as on a late board
    phone.tap("red circle 2")
    wait_until(lambda: phone.place_of("0,0")["width"] < 24)
    x, y = middle(phone.button("1,0: fits"))
    phone.page.touchscreen.tap(x + 0.7 * phone.place_of("0,0")["width"], y)
    phone.tap("1,0: red circle 2", "red circle 2")

    below = middle(phone.button("0,1: fits"))
    phone.page.touchscreen.tap((x + below[0]) / 2, (y + below[1]) / 2)
    wait_until(lambda: phone.place_of("0,0")["width"] > 40)
    assert phone.board == ["0,0: red cross 4"]


def test_a_double_tap_neither_returns_the_card_nor_confirms_a_pass(wifi):
    _host, phone = wifi.game_for_two()

    def tap_twice(target):
        """The page's clock is ours, so the second tap is soon enough on any machine."""
        x, y = middle(target)
        device = phone.page.context.new_cdp_session(phone.page)
        start = phone.page.evaluate("Date.now()") / 1000
        for delay in (0, 0.15):
            for kind in ("mousePressed", "mouseReleased"):
                click = {"x": x, "y": y, "button": "left", "clickCount": 1}
                when = {"type": kind, "timestamp": start + delay}
                device.send("Input.dispatchMouseEvent", click | when)
            phone.page.evaluate("untilAnswered()")

    tap_twice(phone.button("Pass"))
    phone.sees("Pass?", within="dialog")
    phone.tap("Back", "red circle 2")
    tap_twice(phone.button("1,0: fits"))
    assert phone.board == ["0,0: red cross 4", "1,0: red circle 2"]


def test_a_turn_by_keys(wifi):
    host, phone = wifi.game_for_two()
    keys = phone.page.keyboard
    keys.press("2")
    keys.press("ArrowRight")
    keys.press("Enter")
    phone.page.locator("#hand :focus").wait_for()
    for key in ("Tab",) * 5:
        keys.press(key)
    assert phone.page.locator(":focus").inner_text() == "End turn"
    keys.press("Enter")
    host.expect("Vera lays blue cross 3 at 1,0.")


def test_a_turn_is_laid_out_while_waiting_and_nothing_moves_with_reduced_motion(wifi):
    host = wifi.host("--seats", 2)
    phone = wifi.phone(host.link, "Vera")
    phone.sees("Anna to move")
    assert "your turn" not in phone.text.lower()
    phone.tap(phone.hand.first, phone.fits.first)
    assert phone.button("End turn").is_disabled()
    host.send("Rc2@1,0")
    phone.wait_for_turn()
    assert phone.page.evaluate("document.getAnimations().length") == 0
    phone.tap("End turn")
    assert " at 0,-1." in host.expect("Vera lays")
