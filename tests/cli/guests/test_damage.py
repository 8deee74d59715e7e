"""A damaged file or a full disk is reported, and costs the guests as little as it can."""

import sys

import pytest

from tests.cli.guests.conftest import quit_table
from tests.cli.guests.phone import Link
from tests.programs import run, run_json


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


def test_a_damaged_note_of_the_link_is_kept_and_the_page_opens_with_a_new_one(game, piped, home):
    host, boris, hand = game()
    quit_table(host)
    (note,) = home.glob("ways-in/*.json")
    note.write_bytes(cut := note.read_bytes()[:30])
    host = piped("resume")
    boris.link = Link.shown_by(host)
    assert boris.wake().hand() == hand
    host.send("who")
    host.expect("Running the table")
    assert "guests must scan the new one" in host.output
    assert [each.read_bytes() for each in home.glob("ways-in/*.damaged")] == [cut]


@pytest.mark.parametrize(
    "damage",
    [
        lambda d: flipped(d, 3),
        lambda d: flipped(d, 40),
        lambda d: flipped(d, 700),
        lambda d: d[:99],
    ],
    ids=["signature", "owner", "later", "cut"],
)
def test_the_laptop_s_damaged_save_is_restored_from_a_guest_s_copy(game, piped, home, damage):
    host, boris, hand = game()
    host.send("pass")
    boris.expect("Your turn")
    quit_table(host)
    (save,) = home.glob("games/*.iota")
    save.write_bytes(damaged := damage(save.read_bytes()))
    host = piped("resume")
    host.expect("restored from a guest's copy")
    host.expect("as Anna")
    assert (Link.shown_by(host), boris.wake().hand()) == (boris.link, hand)
    boris.pass_turn()
    host.expect("Your turn, Anna")
    assert [each.read_bytes() for each in home.glob("games/*.damaged")] == [damaged]


def test_a_finished_save_that_is_cut_short_is_restored_or_else_announced(game, home):
    host, boris, _hand = game()
    for _ in range(3):
        host.send("pass")
        boris.pass_turn()
    boris.expect("Game over")
    quit_table(host)
    run("play", "--players", "Anna,Vera", input="pass\n" * 6)
    for save in home.glob("games/*.iota"):
        save.write_bytes(save.read_bytes()[: save.stat().st_size * 2 // 3 - 1])
    told = run("stats").stderr
    assert (told.count("restored from a guest's copy"), told.count("is cut short")) == (1, 1)
    assert {each["name"] for each in run_json("stats")["standings"]} == {"Anna", "Boris"}


def test_a_guest_who_cannot_be_given_a_folder_is_told_why_and_so_is_the_owner(table, phone, home):
    host = table()
    (home / "people").write_text("no folder can be made here", encoding="utf-8")
    ending = phone(host.link, language="ru").join("Boris").ending()
    assert "диск" in ending["text"]
    assert "make room" in host.expect("Boris cannot sit down. Cannot write to")


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_guest_keeps_their_seat_though_the_disk_was_full_at_the_deal(table, phone):
    import resource

    host = table()
    boris = phone(host.link).join("Boris")
    host.expect("Boris joins")
    resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    host.send("start")
    host.expect("cannot be saved here")
    hand = boris.hand()
    boris.quit()
    host.expect("Boris is away")
    host.send("noweb\nweb")
    boris.link = Link.shown_by(host)
    assert boris.wake().hand() == hand
