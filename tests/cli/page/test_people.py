"""Who a phone is, in Chromium: namesakes, impostors, shared tablets and other networks."""

import re

import pytest

from tests.cli.page.phones import CODE, link_in, vouch
from tests.programs import run_json, wait_until

pytestmark = pytest.mark.browser


def two_phones(wifi, *words):
    host = wifi.host("--watch", "--seats", 2, *words)
    vera = wifi.phone(host.link, "Vera")
    host.expect("Vera joins")
    return host, vera, wifi.phone(host.link, "Gleb")


def colours(phone):
    phone.page.locator("#players li").first.wait_for()
    return dict(
        phone.page.locator("#players li").evaluate_all(
            """all => all.map(each => [
              each.querySelector("bdi").textContent,
              getComputedStyle(each).getPropertyValue("--seat"),
            ])"""
        )
    )


def test_a_locked_phone_s_address_and_name_show_nobody_her_hand(wifi):
    host, vera, gleb = two_phones(wifi)
    dealt = vera.cards
    vera.lock()
    dima = wifi.phone(host.link)
    assert dima.page.get_by_role("textbox").input_value() == ""
    dima.claim("Vera")
    host.expect("says they are Vera.")
    assert gleb.button("Agree").count() == 0
    host.send("no")
    dima.sees("The answer was no.")
    assert dima.hand.count() == 0
    vera.lock(False)
    assert vera.cards == dealt


def test_a_second_tab_and_its_owner_s_yes_do_not_get_another_s_seat(wifi):
    host, vera, gleb = two_phones(wifi)
    vera.tap("Menu", "Quit", "Quit")
    host.expect("Vera is away")
    tab = wifi.phone(host.link).type_name("Vera")
    tab.tap("I am someone else", "Take the seat of Vera")
    gleb.tap("Agree")
    tab.sees("Waiting for an answer from: Anna.")
    host.expect("asks to take the seat of Vera")
    host.send("no")
    tab.sees("Anna says no.")
    assert tab.hand.count() == 0


def test_two_annas_stay_two_and_an_old_phone_hands_her_own_seat_to_the_new(wifi):
    host = wifi.host("--watch", "--seats", 2, name="Olga")
    first, second = wifi.phone(host.link, "Anna"), wifi.phone(host.link).type_name("Anna")
    second.tap("I am someone else")
    hands = first.cards, second.cards
    assert hands[0] != hands[1]
    new = wifi.phone(host.link).claim("Anna", "Anna 2")
    second.tap("Agree")
    assert (first.cards, new.cards) == hands
    second.sees("You are now playing on another device.")
    assert colours(first) == colours(new) and len({*colours(new).values()}) == 2


def test_a_tablet_is_handed_to_someone_else_and_back(wifi):
    host = wifi.host("--watch", "--seats", 2)
    tablet = wifi.phone(host.link, "Vera")
    tablet.tap("Menu", "Switch player")
    assert tablet.page.get_by_role("textbox").input_value() == ""
    his = tablet.join("Gleb").cards
    tablet.tap("Menu", "Switch player")
    assert not tablet.hand.first.is_visible()
    tablet.tap("Play as Vera")
    tablet.play_a_card()
    host.expect("Vera lays")
    tablet.tap("Menu", "Switch player")
    tablet.page.reload()
    assert tablet.join("gleb").cards == his
    assert "new device" not in host.output


def test_the_watching_owner_sits_down_by_phone_and_deals(wifi):
    host = wifi.host_on_screen("--watch")
    anna = wifi.phone(host.link).claim("Anna")
    host.expect("Someone on a new device")
    host.press("y")
    anna.sees("Anna (you")
    wifi.phone(host.link, "Vera")
    anna.tap("Start")
    assert (len(anna.cards), sorted(colours(anna))) == (4, ["Anna", "Vera"])
    host.expect("The hand is hidden.")


def test_a_browser_is_known_at_the_next_table_by_one_tap(wifi):
    host = wifi.host()
    phone = wifi.phone(host.link, "Vera")
    host.send("quit")
    host.finish()
    other = wifi.host()
    assert other.link != host.link
    phone.page.goto(other.link)
    phone.tap("Join")
    other.expect("Vera joins")


def test_a_change_of_phone_in_the_lobby_and_again_before_a_rematch_leaves_one_boris(wifi):
    host = wifi.host()
    wifi.phone(host.link, "Boris").lock()
    second = wifi.phone(host.link).claim("Boris")
    vouch(host, "Boris")
    second.sees("Boris (you)")
    host.send("start\n" + "pass\n" * 3 + "rematch")
    while second.wait_for_turn():
        second.tap("Pass", second.page.locator("#answers .primary"))
    second.lock()
    third = wifi.phone(host.link).claim("Boris")
    vouch(host, "Boris")
    third.tap("Rematch")
    host.expect("The players, in order: Boris, Anna.")
    assert "Boris 2" not in host.output


@pytest.mark.parametrize("names", [("Vera", "Gleb"), ("Vera",)], ids=["two", "against a bot"])
def test_a_watching_host_resumes_on_another_wi_fi_and_every_seat_comes_back(wifi, names):
    host = wifi.host("--watch", "--seats", 2, *(() if names[1:] else ("--bots", "easy")))
    phones = {name: wifi.phone(host.link, name) for name in names}
    hands = {name: phone.cards for name, phone in phones.items()}
    host.send("quit")
    host.finish()
    wifi.renumber("10.4.4")
    host = wifi.start("host", "resume")
    link = link_in(host.expect("http://"))
    for name in names:
        phone = wifi.phone(link).claim(name)
        vouch(host, name)
        assert phone.cards == hands[name]


def test_a_removed_guest_waits_for_a_yes_under_another_name_and_can_be_let_back(wifi):
    host = wifi.host()
    eve = wifi.phone(host.link, "Eve")
    host.send("remove Eve")
    eve.sees("removed", within="#parting")
    assert eve.button("Back to the table").count() == 0
    wifi.phone(host.link).type_name("Evita").sees("Waiting for a yes")
    host.expect("Evita is new here")
    host.send("no\nreadmit Eve")
    host.expect("Eve may come back")
    host.expect("Eve joins")


def test_a_locked_phone_is_told_that_its_version_of_the_game_was_set_aside(wifi):
    host = wifi.host("--seats", 3, "--short", "--code", CODE, seed="a")
    boris = wifi.start("laptop", "join", CODE, "--name", "Boris", "--pace", 0)
    host.expect("Boris joins")
    vera = wifi.phone(host.link, "Vera")
    boris.expect("The players")
    wifi.lan.ip("switch", "link set to-laptop nomaster")
    try:
        host.expect("Boris is away")
        host.send("cover\npass")
        boris.expect("is now the host")
        boris.send("cover\npass\npass")
        boris.expect("Boris passes")
        boris.expect("Boris passes")
        vera.wait_for_turn()
        vera.lock()
    finally:
        wifi.lan.ip("switch", "link set to-laptop master bridge0")
    host.expect("The game went on differently")
    vera.lock(False)
    vera.sees("The game went on differently", within="dialog")
    assert "differently" not in boris.output


def test_a_match_of_two_computers_and_two_phones_outlives_its_host_and_every_address(wifi):
    anna = wifi.host("--match", "--short", "--seats", 4, "--code", CODE)
    boris = wifi.start("laptop", "join", CODE, "--name", "Boris", "--autoplay", "easy", "--pace", 0)
    anna.expect("Boris joins")
    phones = {name: wifi.phone(anna.link, name) for name in ("Vera", "Gleb")}
    first_colours = colours(phones["Vera"])

    def play_until(is_done):
        """Anna passes, and the phones take the hint."""
        answered = {"Your turn, Anna": 0, "Type rematch": 0}

        def step():
            for prompt, line in (("Your turn, Anna", "pass"), ("Type rematch", "rematch")):
                if anna.output.count(prompt) > answered[prompt]:
                    answered[prompt] += 1
                    anna.send(line)
            for phone in phones.values():
                is_called = phone.is_called()
                if is_done():  # asked last, or a phone could play the very turn that is awaited
                    return True
                if is_called:
                    phone.play_the_hint()
                elif (ready := phone.page.locator("[data-tap=next-game]")).count():
                    phone.tap(ready)
            return False

        wait_until(step, 150, lambda: anna.output)

    play_until(lambda: "Game 2 of 4" in anna.output and phones["Vera"].is_called())
    hands = {name: phone.cards for name, phone in phones.items()}
    anna.process.kill()
    boris.expect("Boris is now the host")
    wifi.renumber("10.4.4")
    anna = wifi.start("host", "resume", "--pace", 0)
    link = link_in(anna.expect("http://"))
    for name, old in phones.items():
        old.page.close()
        phones[name] = wifi.phone(link).claim(name)
        vouch(anna, name)
        assert phones[name].cards == hands[name]
    assert colours(phones["Gleb"]) == first_colours
    anna.send("who")
    anna.expect("Running the table: Anna")
    play_until(lambda: re.search("wins the match|share the match", anna.output))
    verdict = re.search(".*the match!", anna.output)[0]
    boris.expect(verdict)
    for phone in phones.values():
        phone.sees(verdict)
    ours, theirs = (
        [
            (game["id"], game["players"], game["scores"])
            for game in run_json("games", home=each.home)
        ]
        for each in (anna, boris)
    )
    assert (ours, len(ours)) == (theirs, 4)
