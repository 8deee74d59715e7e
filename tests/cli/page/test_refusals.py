"""Each refusal, as a guest sees it in Chromium."""

import re

import pytest

from tests.cli.guests.limited import with_limits
from tests.cli.page.phones import HOST

pytestmark = pytest.mark.browser


def test_wrong_links_are_refused_and_then_limited(wifi):
    host = wifi.host(**with_limits(web={"WRONG_SECRET_BURST": 2}))
    wrong = host.link.rpartition("/")[0] + "/aaaaaaaa"
    phone = wifi.phone(wrong)
    phone.sees("This link leads to no table.")
    for _ in range(2):
        phone.page.reload()
    phone.sees("Too many wrong links")


def test_a_name_in_place_of_the_address_and_another_site_are_refused(wifi):
    host = wifi.host()
    phone = wifi.phone(host.link.replace(HOST, "iota.test"))
    phone.sees("with the computer's address in numbers")
    form = f'<form method="post" action="{host.link}/join"><button>Go</button></form>'
    phone.page.goto(f"data:text/html,{form}")
    phone.page.get_by_role("button").tap()
    phone.sees("Another site may not act at this table.")


def test_bad_names_and_lines_are_refused_and_stay_there_to_be_mended(wifi):
    host = wifi.host()
    phone = wifi.phone(host.link)
    field = phone.page.get_by_role("textbox")
    for name, why in (("", "name"), ("x" * 30, "20")):
        field.fill(name)
        phone.tap("Join")
        phone.sees(why, within="#parting")
    phone.join("Vera").tap("Chat")
    for line, why in (
        ("x" * 1000, re.compile(r"\d+ characters")),
        ("x" * 5000, "too long to send"),
    ):
        field.fill(line)
        phone.tap("Send")
        phone.sees(why, within="#fault")
        assert field.input_value() == line


def test_a_guest_too_many_and_a_guest_who_is_removed_are_told(wifi):
    host = wifi.host(**with_limits(any={"MAX_GUESTS": 1}))
    first, second = wifi.phone(host.link, "Vera"), wifi.phone(host.link, locale="ru")
    second.page.get_by_role("textbox").fill("Глеб")
    second.tap("Войти")
    second.sees(re.compile("гостей"), within="#parting")
    host.expect("Vera joins")
    host.send("remove Vera")
    first.sees(re.compile("removed"), within="#parting")


def test_too_many_taps_and_too_many_connections_are_refused(wifi):
    host = wifi.host(**with_limits(web={"GUEST_RATE": 0.01, "GUEST_BURST": 3}))
    phone = wifi.phone(host.link, "Vera")
    phone.tap("Menu", "Close", "Menu")
    phone.sees("That was too much at once.")

    full = wifi.host("--web-port", 8000, home="full", **with_limits(web={"MAX_CONNECTIONS": 0}))
    wifi.phone(full.link).sees("Too many connections are open")


def test_a_token_that_the_table_has_forgotten_leads_to_the_door(wifi):
    host = wifi.host()
    phone = wifi.phone(host.link, "Vera")
    phone.page.evaluate("localStorage.setItem('token ' + location.pathname, 'forgotten')")
    phone.page.reload()
    phone.button("Join").wait_for()
    assert phone.page.get_by_role("textbox").input_value() == "Vera"
