"""A room full of phones, all playing at once."""

import pytest

from tests.cli.page.phones import CODE
from tests.programs import run_json, wait_until

pytestmark = pytest.mark.browser

TABLE = ("--duplicate", "--watch", "--short", "--turn-time", 300)
_ALL_IN_SIGHT = """names => names.every((name) => {
  const { top, left, right, bottom, width } = name.getBoundingClientRect();
  return top >= 0 && left >= 0 && right <= innerWidth && bottom <= innerHeight && width > 20;
})"""


def go_on(phones):
    """Whether there is another round."""
    for phone in phones:
        ready = phone.page.locator("[data-tap=ready], [data-tap=review], .calls")
        ready.evaluate("found => found.dataset.tap === 'ready' && found.click()")
    return not phones[0].is_over()


def test_twelve_pages_and_a_big_screen_play_through_a_killed_host_and_a_locked_phone(wifi):
    host = wifi.host(*TABLE, "--seats", 12, "--code", CODE)
    room = wifi.big_screen(host.link)
    phones = [wifi.phone(host.link, f"Guest {letter}") for letter in "ABCDEFGHIJKL"]
    *awake, locked = phones
    for phone in phones[5:]:
        phone.answer()
        phone.sees("Your answer is in")
    wait_until(lambda: room.page.locator("#players [data-done=true]").count() == 7)
    assert (
        room.page.locator("#comments .card").count() == 4
        and not room.page.locator(".tentative").count()
    )
    assert room.page.get_by_role("timer").is_visible()

    locked.lock()
    host.process.kill()
    host.finish()
    phones[0].sees("cannot be reached")
    host = wifi.start("host", "resume")
    for phone in phones[:5]:
        phone.page.locator("#table:not(.is-cut-off)").wait_for()
        phone.answer()
    host.expect("This round:")
    room.sees("the best turn")
    go_on(awake)
    for phone in awake:
        phone.answer()
    host.expect("This round:")

    locked.lock(False)
    locked.sees("You gave no answer.")
    while go_on(phones):
        for phone in phones:
            phone.answer()
        host.expect("This round:")
    verdict = room.page.locator(".verdict").inner_text()
    for phone in phones:
        phone.sees(verdict)
    record = run_json("replay", home=host.home)
    missing = [
        (number, name)
        for number, each in enumerate(record["rounds"], 1)
        for name, answer in zip(record["players"], each["answers"], strict=True)
        if answer is None
    ]
    assert record["finished"] and missing == [(2, "Guest L")]
    folders = [each for each in (host.home / "people").iterdir() if (each / "games").exists()]
    assert [run_json("replay", home=folder) for folder in folders] == [record] * 12


@pytest.mark.parametrize("size", [(320, 568), (568, 320)], ids=str)
def test_sixteen_names_fit_on_a_small_phone_while_an_answer_is_changed_and_shown(wifi, size):
    host = wifi.host(*TABLE, "--seats", 16, "--bots", ",".join(["easy"] * 14))
    phone, other = wifi.phone(host.link, "Vera", size=size), wifi.phone(host.link, "Boris")

    def check():
        names = phone.page.locator("#players bdi")
        assert names.count() == 16 and names.evaluate_all(_ALL_IN_SIGHT)
        assert phone.page.locator("#board").bounding_box()["height"] > 150
        assert not phone.violations()

    phone.play_a_card()
    phone.sees("Your answer is in")
    assert not phone.button("Pass").count() and phone.button("Send answer").is_disabled()
    check()
    phone.tap("Return all")
    phone.pick_a_card_that_fits()
    cell = phone.fits.last.get_attribute("data-cell")
    phone.tap(phone.fits.last, "Send answer")
    other.answer()
    phone.sees("The round is over")
    phone.sees("Your answer", within="#comments")
    check()
    record = run_json("replay", home=host.home)
    assert record["rounds"][0]["answers"][record["players"].index("Vera")]["move"].endswith(cell)
    phone.tap("Next round")
    phone.sees("Waiting for Boris")
