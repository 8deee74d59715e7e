"""Each way of losing a seat, in Chromium. Every one ends with the same cards, and a turn played."""

import pytest

from tests.cli.page.phones import Phone, vouch

pytestmark = pytest.mark.browser


@pytest.fixture
def game(wifi):
    """Anna is to move, and Vera waits."""
    host = wifi.host("--seats", 2)
    phone = wifi.phone(host.link, "Vera")
    phone.dealt = phone.cards
    return host, phone


def plays_on(host, phone, dealt):
    phone.wait_for_turn()
    assert phone.cards == dealt
    phone.play_a_card()
    host.expect("Vera lays")


def test_locking_reloading_and_going_back_are_not_announced(game):
    host, phone = game
    phone.lock()
    host.send("Rc2@1,0")
    host.expect("Anna lays")
    assert len(phone.board) == 1
    phone.lock(False)
    phone.sees("Your turn")
    phone.page.reload()
    phone.sees("Your turn")
    phone.page.goto("about:blank")
    phone.page.go_back()
    plays_on(host, phone, phone.dealt)
    assert "away" not in host.output and "leaves" not in host.output


def test_going_back_closes_a_dialog_first(game):
    _host, phone = game
    phone.tap("Menu", "Close", "Menu", "Rules")
    phone.page.go_back()
    phone.page.get_by_role("dialog").wait_for(state="hidden")
    assert phone.cards == phone.dealt
    phone.page.go_back()
    assert phone.page.url == "about:blank"


def test_scanning_again_opens_tabs_of_which_the_newest_has_the_seat(game):
    host, first = game
    for _ in range(7):  # a browser allows six streams
        newest = Phone(first.page.context.new_page(), host.link)
        assert newest.cards == first.dealt
    first.sees("The game is now open in another tab.")
    first.tap("Back to the table")
    newest.sees("The game is now open in another tab.")
    host.send("Rc2@1,0")
    plays_on(host, first, first.dealt)


def test_wifi_that_is_lost_in_silence_is_noticed_and_got_over(wifi, game):
    host, phone = game
    phone.tap("Chat")
    phone.page.keyboard.type("half a sen")
    wifi.lan.ip("switch", "link set to-phones nomaster")
    host.send("Rc2@1,0")
    phone.sees("The host cannot be reached.")
    wifi.lan.ip("switch", "link set to-phones master bridge0")
    phone.page.get_by_role("dialog").wait_for()
    assert phone.page.get_by_role("textbox").input_value() == "half a sen"
    phone.tap("Close")
    plays_on(host, phone, phone.dealt)
    assert "cannot be reached" not in phone.text


@pytest.mark.parametrize("ending", ["quit", "crash"])
def test_the_host_s_resume_brings_the_page_back_untouched(wifi, game, ending):
    host, phone = game
    host.send("Rc2@1,0")
    phone.wait_for_turn()
    if ending == "quit":
        host.send("quit")
        phone.sees("When they resume it, this page brings you back.")
    else:
        host.process.kill()
        phone.sees("The host cannot be reached.")
    host.finish()
    resumed = wifi.start("host", "resume")
    phone.page.locator("#trouble:empty").wait_for(state="attached")
    plays_on(resumed, phone, phone.dealt)


def test_lost_storage_gets_the_seat_by_the_owner_s_yes(game):
    host, phone = game
    phone.page.evaluate("localStorage.clear()")
    phone.page.reload()
    phone.claim("vera", "Vera")
    vouch(host, "Vera")
    host.expect("Vera now plays on another device.")
    host.send("Rc2@1,0")
    plays_on(host, phone, phone.dealt)


def test_a_new_address_keeps_the_seat_of_a_token(wifi, game):
    host, phone = game
    wifi.move_phones("192.168.7.9")
    host.send("Rc2@1,0")
    phone.wait_for_turn()  # by now the browser has dropped the connections of the old address
    phone.page.reload()
    plays_on(host, phone, phone.dealt)


def test_a_browser_that_forbids_storage_can_still_play(wifi):
    host = wifi.host("--seats", 2)
    phone = wifi.phone(host.link)
    forbid = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('no') }})"
    phone.page.add_init_script(forbid)
    phone.page.reload()
    dealt = phone.join("Vera").cards
    host.send("Rc2@1,0")
    plays_on(host, phone, dealt)


def test_a_guest_who_quits_comes_back_with_one_tap(game):
    host, phone = game
    phone.tap("Menu", "Quit", "Quit")
    host.expect("Vera")
    phone.tap("Back to the table")
    host.send("Rc2@1,0")
    plays_on(host, phone, phone.dealt)
