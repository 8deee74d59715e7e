"""With nobody at the laptop, in Chromium: phones run the table, and each has a home."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from cli.people.puzzles import of_the_day
from cli.words.cards import card_name
from engine import Joker
from tests.cli.page.phones import CODE
from tests.programs import run_json, wait_until

pytestmark = pytest.mark.browser


def row(label):
    return re.compile(f"^{label}")


def lay_out(phone, move):
    for card, cell in move.steps:
        held = phone.hand.and_(phone.page.get_by_label(card_name(card.held), exact=True))
        phone.tap(held.first, phone.page.locator(f'.fit[data-cell="{cell}"]'))
        if isinstance(card, Joker) and phone.page.get_by_role("dialog").count():
            phone.tap(card_name(card.face))


def test_four_phones_set_up_and_play_a_match(wifi):
    host = wifi.host("--watch")
    phones = {name: wifi.phone(host.link, name) for name in ("Vera", "Gleb", "Dima", "Zoya")}
    vera, gleb, *_others = phones.values()
    gleb.sees("Vera (runs the table)")
    assert not gleb.button("Start").count()
    for change in ("A match", "Short game", "Classic rules"):
        vera.tap("Set up", "Change the game", change)
    vera.tap("Set up", "Head start", "Zoya")
    vera.page.get_by_role("textbox").fill("50")
    vera.tap("OK")
    gleb.sees("Zoya (head start 50)")
    vera.tap("Start")

    for game in range(1, 5):
        vera.sees(f"Game {game} of 4")
        while not vera.is_over():
            mover = wait_until(
                lambda: next((p for p in phones.values() if p.is_called() or p.is_over()), None)
            )
            if game == 1 and mover.is_called():
                mover.play_the_hint()
            elif mover.is_called():
                mover.tap("Pass", "Pass")
        for name, phone in phones.items() if game < 4 else ():
            if (game, name) == (2, "Zoya"):
                vera.tap("Start without waiting")
            else:
                phone.tap("Next game")
    for phone in phones.values():
        phone.sees("the match!")
    last = run_json("replay", home=wifi.folder / "host")
    assert (last["rules"], last["short"], last["match"]["game"]) == ("classic", True, 4)


def test_a_tablet_solves_the_puzzle_on_two_days_across_a_restart_and_copies_its_lines(wifi):
    """The two zones are a whole day apart. Near midnight in them, they are moved on by an hour."""
    tablet, shift = None, datetime.now(UTC).hour == 11
    for run, hours in enumerate((shift - 12, shift + 12), 1):
        host = wifi.host("--watch", "--code", CODE, TZ=f"ZONE{-hours:+}")
        tablet = tablet or wifi.phone(host.link, "Vera")
        tablet.sees("Vera (you")
        today = (datetime.now(UTC) + timedelta(hours=hours)).date()
        tablet.tap("Home", row("Puzzles"))
        tablet.sees(f"The puzzle of {today}")
        lay_out(tablet, of_the_day(today, "yotta").best.move)
        tablet.tap("End turn")
        tablet.sees(f"Days in a row: {run}.")
        if run == 1:
            host.send("quit")
            assert host.finish() == 0
            tablet.page.locator("#trouble:not(:empty)").wait_for()
    tablet.tap("Share", "Copy")
    tablet.sees("Copied")
    assert (tablet.violations(), tablet.page.evaluate("isSecureContext")) == ([], False)
    tablet.tap("Close", "Back")
    tablet.sees("Today's puzzle is solved. Days in a row: 2.")
    tablet.tap(row("To the table"), "Chat")
    tablet.page.get_by_role("textbox").press("Control+V")
    pasted = tablet.page.get_by_role("textbox").input_value()
    assert f"Iota {today}" in pasted and pasted.endswith("Days in a row: 2.")


def test_two_children_play_on_one_tablet_and_neither_sees_the_other_s_hand(wifi):
    tablet = wifi.phone(wifi.host("--watch").link, "Vera")
    tablet.tap("Home", row("Share this device"), row("Player 2"))
    tablet.page.get_by_role("textbox").fill("Gleb")
    tablet.tap("OK", row("More choices"), row("Short game"), "Done", "Start")
    movers = []
    while True:
        tablet.page.locator("[data-tap=show-hand], [data-tap=review]").wait_for()
        if tablet.is_over():
            break
        assert not tablet.hand.count()
        movers.append(tablet.page.locator("#banner").inner_text())
        tablet.tap("Show my hand")
        tablet.play_the_hint()
    assert {*movers[:2]} == {"Your turn, Vera", "Your turn, Gleb"}
    tablet.sees(re.compile("wins!|draw"))
    tablet.tap("Menu", "Quit", row("Statistics"), row("All my games"))
    tablet.sees("Games: 1.")
