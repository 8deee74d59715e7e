"""The link with /screen after it, by a plain HTTP client."""

import shlex
import sys

import pytest

from cli.guests.web import limits
from tests.cli.guests.conftest import SEED, quit_table
from tests.programs import wait_until


@pytest.fixture
def big_screen(phone):
    def show(host, **options):
        return phone(host.link._replace(path=f"{host.link.path}/screen"), **options).wake()

    return show


def test_it_needs_only_the_link_takes_no_seat_and_never_has_a_hand(table, phone, big_screen):
    host = table("--seats", 2, "--code", "482913057")
    screen = big_screen(host, language="ru")
    assert b"<html" in screen.ask().body
    screen.expect('"kind":"code"')
    boris = phone(host.link).join("Boris")
    screen.expect("Колода: 57 карт")
    host.send("who")
    host.expect("Running the table")
    assert "atching" not in host.output
    boris.expect('"turn"')
    (shown,) = screen.screen["board"]["cards"]
    assert screen.received.count(b'"face"') == screen.received.count(shown["card"]["face"].encode())
    for secret in (SEED, "482-913-057", "482913057", '"turn"', '"buttons":[{'):
        assert secret.encode() not in screen.received
    assert screen.ask("tap", {"number": 1, "id": "menu"}).status == 400
    wrong = phone(host.link._replace(path="/abcdefgh/screen")).wake()
    assert "leads to no table" in wrong.ending()["text"]


def test_a_link_as_people_copy_it_leads_there_too(table, phone):
    link = table().link
    for typed in (f"{link.path}/Screen.", f"{link.path}/screen/".upper()):
        assert phone(link).ask(typed).headers["Location"] == f"{link.path}/screen"


def test_it_calls_a_player_whose_phone_is_locked_and_shows_their_reaction(game, big_screen):
    host, boris, _hand = game()
    screen = big_screen(host)
    screen.expect("Anna to move")
    boris.sleep()
    host.send("pass")
    screen.expect("Boris, it is your turn! Wake your phone.")
    boris.wake().tap("wow")
    screen.expect("Boris to move")
    screen.expect("😮 Boris: Wow!")


def test_it_follows_the_table_through_a_resume_a_result_and_a_rematch(game, big_screen, piped):
    host, boris, _hand = game()
    screen = big_screen(host)
    screen.expect("Anna to move")
    quit_table(host)
    assert screen.ending() == {
        "why": "closed",
        "text": "The table is closed. This screen waits for it.",
    }
    resumed = piped("resume")
    resumed.expect("http://")
    screen.wake().expect("Anna to move")
    boris.once_let_in().from_menu("resign", "yes")
    screen.expect("Anna wins!")
    resumed.send("rematch")
    boris.tap("rematch")
    screen.expect("Boris to move")


def test_one_too_many_waits_for_a_place(table, big_screen):
    host = table()
    screens = [big_screen(host) for _ in range(limits.MAX_BIG_SCREENS)]
    assert "Too many big screens" in big_screen(host).ending()["text"]
    screens[0].sleep()
    screens[0].once_let_in().expect("Anna")


@pytest.mark.skipif(sys.platform == "win32", reason="BROWSER is split as by a Unix shell")
def test_one_key_turns_the_page_on_and_opens_it_in_the_browser(terminal, tmp_path):
    opened = tmp_path / "opened"
    note = f"import pathlib, sys; pathlib.Path({str(opened)!r}).write_text(sys.argv[1])"
    browser = shlex.join([sys.executable, "-c", note, "%s"])
    screen = terminal("host", "--port", 0, "--name", "Anna", BROWSER=browser)
    screen.expect("Anna")
    screen.press("#")
    screen.expect("Opening the big screen")
    link = wait_until(lambda: opened.exists() and opened.read_text(encoding="utf-8"))
    assert link.endswith("/screen?lang=en")
    screen.expect(link.removesuffix("/screen?lang=en"))
