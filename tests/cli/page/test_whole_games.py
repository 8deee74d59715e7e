"""Whole games in Chromium, and what else is done at a table."""

import re

import pytest

from tests.cli.page.phones import CODE, HOST
from tests.end_to_end import ssh_client
from tests.programs import run_json, wait_until

pytestmark = pytest.mark.browser


def whoever_is_called(phones):
    """None once the game is over."""
    wait_until(lambda: any(phone.is_called() or phone.is_over() for phone in phones))
    return next((phone for phone in phones if phone.is_called()), None)


def test_a_game_of_a_console_an_ssh_guest_another_computer_and_a_page(wifi, tmp_path):
    if ssh_client.WHY_NOT:
        pytest.skip(ssh_client.WHY_NOT)
    table = ("--seats", 4, "--short", "--seed", "page", "--ssh-port", 2222)
    host = wifi.host_on_screen(*table)
    ssh = ssh_client.Invited(f"ssh -p 2222 NAME@{HOST}", tmp_path)
    by_ssh = wifi.start("laptop", **ssh.options("Boris", "-T", password=CODE))
    by_ssh.expect("Boris")
    bot = ("--name", "Gleb", "--autoplay", "easy", "--pace", 0)
    installed = wifi.start("laptop", "join", CODE, HOST, *bot)
    installed.expect("Gleb")
    phone = wifi.phone(host.link, "Vera")

    while not phone.is_over():
        host.until(lambda: "Your turn" in host.text or phone.is_over())
        if not phone.is_over():
            host.press("h", "h")
            host.expect("This is the best move")
            host.press("enter")
            phone.page.locator("#banner", has_text=re.compile("Boris|over")).wait_for()
            by_ssh.send("pass")
            phone.play_a_turn()

    verdict = phone.page.locator(".verdict").inner_text()
    for program in (host, by_ssh, installed):
        program.expect(verdict)
    ours, theirs = (run_json("replay", home=program.home) for program in (host, installed))
    assert ours["finished"] and ours["turns"] == theirs["turns"]
    assert int(phone.page.locator("#text .row", has_text="Vera").locator("b").inner_text()) > 0


def test_four_pages_play_a_game_and_begin_another_while_the_host_watches(wifi):
    host = wifi.host_on_screen("--watch", "--seats", 4, "--short", "--seed", "page")
    phones = [wifi.phone(host.link, name) for name in ("Vera", "Boris", "Gleb")]
    phones.append(wifi.phone(host.link, "Даша", locale="ru-RU"))
    while phone := whoever_is_called(phones):
        phone.play_the_hint()

    verdict = phones[0].page.locator(".verdict").inner_text()
    host.expect(verdict)
    phones[3].sees("Партия окончена")
    scores = set()
    for phone in phones:
        phone.page.locator(".chart").wait_for()
        scores.add(tuple(phone.page.locator("#text .row b").all_inner_texts()))
    assert [len(each) for each in scores] == [4]
    for phone in phones:
        phone.tap(phone.page.locator("[data-tap=rematch]"))
    phones[0].hand.first.wait_for()
    assert len(phones[0].board) == 1


def test_names_and_chat_stay_text_and_typing_survives_news(wifi):
    host = wifi.host()
    phone = wifi.phone(host.link, "<img src=x>")
    phone.sees("<img src=x> (you)")
    phone.tap("Chat")
    phone.page.keyboard.type("<b>hel")
    host.send("say <script>alert(1)</script>")
    phone.sees("Anna: <script>alert(1)</script>", within="dialog")
    phone.page.keyboard.type("lo</b>\n")
    host.expect("<img src=x>: <b>hello</b>")
    phone.sees("<b>hello</b>", within="dialog")
    assert phone.page.get_by_role("textbox").input_value() == ""
    assert phone.page.locator("body :is(img, script), #reading b").count() == 0


def test_a_take_back_each_way_and_resigning(wifi):
    host = wifi.host("--seats", 2)
    phone = wifi.phone(host.link, "Vera")
    host.send("Rc2@1,0")
    phone.wait_for_turn()
    host.send("undo")
    phone.tap("Agree")
    phone.sees("Anna to move")
    assert len(phone.board) == 1

    host.send("Rc2@1,0")
    phone.play_a_card()
    phone.tap("Take back turn")
    host.expect("Vera asks")
    host.send("no")
    phone.sees("Anna says no.", within="#news")
    phone.tap("Menu", "Resign", "Resign")
    phone.sees("Anna wins!")


def test_the_tutorial_gives_way_to_the_game_and_a_language_is_kept(wifi):
    host = wifi.host()
    phone = wifi.phone(host.link, "Vera")
    phone.tap("Learn", "red circle 3", "1,0: fits", "End turn", "Next lesson")
    phone.sees("Lesson 2 of")
    phone.tap("Pass")
    host.send("start")
    phone.sees("Anna to move")
    assert not phone.page.get_by_role("dialog").count()
    phone.tap("Menu", "Русский")
    phone.sees("Ходит Anna")
    phone.page.reload()
    phone.sees("Ходит Anna")
    assert phone.page.locator("html").get_attribute("lang") == "ru"


def test_a_match_shows_its_stage_and_standings(wifi):
    host = wifi.host_on_screen("--watch", "--match", "--short", "--seats", 2, "--bots", "hard")
    phone = wifi.phone(host.link, "Vera")
    colours = set()
    for game in (1, 2):
        phone.sees(f"Game {game} of 2")
        own = phone.page.locator("#players .mine")
        assert re.search(r"total \d+", own.inner_text())
        colours.add(own.locator("bdi").evaluate("name => getComputedStyle(name).color"))
        while phone.play_a_turn():
            pass
        phone.page.locator(".chart").wait_for()
        assert phone.page.locator("#text .row").count() == 4
        if game == 1:
            phone.tap(phone.page.locator("[data-tap=next-game]"))
    phone.sees("Match over")
    assert len(colours) == 1
    host.expect(phone.page.locator(".verdict").inner_text())
