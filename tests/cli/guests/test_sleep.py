"""A phone that is locked or cut off loses nothing by it."""

import signal
import sys

import pytest

from tests.cli.guests.conftest import quit_table
from tests.cli.guests.limited import with_limits
from tests.cli.guests.phone import Link
from tests.programs import wait_until


def lay_a_card(phone):
    wait_until(lambda: "turn" in phone.screen)
    slot = next(s for s in phone.screen["turn"]["hand"] if s["fits"] and "face" in s["card"])
    phone.tap(slot["id"], at=[slot["fits"][0]["x"], slot["fits"][0]["y"]])
    return laid(phone)


def laid(phone):
    wait_until(lambda: "board" in phone.screen)
    return [c["label"] for c in phone.screen["board"]["cards"] if c.get("mark") == "tentative"]


@pytest.mark.parametrize("break_", ["locked", "resume"])
def test_laid_cards_and_the_chat_are_still_there_with_what_was_said_since(game, piped, break_):
    host, boris, _hand = game(**with_limits(web={"SHORT_SLEEP": 0, "LOOK_EVERY": 0.01}))
    host.send("say before\npass")
    boris.expect("Your turn")
    cards = lay_a_card(boris)
    if break_ == "locked":
        boris.sleep()
        host.expect("Boris is away")
    else:
        quit_table(host)
        Link.shown_by(host := piped("resume"))
        host.send("board")  # which waits until the table is open again
        host.expect("Row 0")
        host.expect("Row 0")
    host.send("say meanwhile")
    host.expect("Anna: meanwhile")
    assert laid(boris.wake()) == cards != []
    boris.expect('"badge":1')
    boris.tap("chat")
    chat = [each.get("text", "") for each in boris.stream.view["dialog"]["blocks"]]
    assert [line for line in chat if "Anna:" in line] == ["Anna: before", "Anna: meanwhile"]
    assert "badge" not in boris.stream.text


def test_the_clock_stops_for_a_phone_that_is_cut_off_in_silence(game):
    quick = {"STREAM_LIFE_ON_THE_CLOCK": 0.1, "TIME_TO_RENEW": 0.5, "LOOK_EVERY": 0.05}
    host, boris, _hand = game("--turn-time", 4, **with_limits(web=quick))
    boris.sleep()
    unread = boris.connect()  # open at the host's end, as a stream is when the Wi-Fi has gone
    boris.send(unread, "events")
    host.send("pass")
    host.expect("Boris to move")

    def is_asleep():
        host.send("who")
        return "asleep" in host.expect("Boris")

    wait_until(is_asleep)
    cards = lay_a_card(boris.wake())
    unread.close()
    assert cards[0].partition(": ")[2] in host.expect("Boris lays")
    assert "Boris passes" not in host.output
    boris.expect("the cards that you had laid were played")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a signal that stops a process")
def test_a_guest_who_returns_just_as_the_host_is_lost_needs_no_tap(piped, phone, tmp_path):
    first = piped("host", "--port", 0, "--seats", 3, "--name", "Vera", home=tmp_path / "V")
    owner = piped("join", *first.join_words(), "--name", "Anna")
    owner.send("web")
    boris = phone(Link.shown_by(owner)).join("Boris")
    hand = boris.hand()
    boris.quit()
    owner.expect("Boris is away")
    first.process.send_signal(signal.SIGSTOP)  # its port takes calls, and answers none
    assert boris.wake().hand() == hand
    assert "Anna is now the host" in owner.output
