"""Guests' unfinished copies of games, and the notes of tables, stay only while they are needed."""

import os

import pytest

from cli.app import guest_folders
from cli.guests.limits import TABLES_REMEMBERED
from cli.guests.notes import clear_notes, note_of
from iota_net.storage.home import Home
from iota_net.storage.people import folders_of_people
from tests.cli.guests.conftest import quit_table
from tests.cli.guests.phone import Link
from tests.compat.releases import copy_home
from tests.programs import run, run_json


def guests_of(home):
    """Those who have a copy of a game."""
    return [each for each in folders_of_people(Home(home)) if any(each.games.glob("*"))]


def test_a_copy_goes_with_the_end_of_the_game_even_if_its_guest_missed_it(table, phone, home):
    host = table("--seats", 2, "--short")
    boris = phone(host.link).join("Boris")
    boris.hand()
    boris.quit()
    host.expect("Boris is away")
    assert len(guest_folders.tables_with_guests(Home(home))) == 1
    host.send("cover\n" + "pass\n" * 40)
    host.expect("The game is over")
    host.process.kill()
    host.finish()
    guest_folders.clear(Home(home))
    assert (guests_of(home), guest_folders.tables_with_guests(Home(home))) == ([], set())


def test_a_seat_is_kept_between_the_games_of_a_match(table, phone, piped):
    host = table("--seats", 2, "--match")
    boris = phone(host.link).join("Boris")
    host.send("pass\n" * 3 + "rematch")
    for _ in range(3):
        boris.pass_turn()
    host.expect("The game is over")
    quit_table(host)
    assert "The game is saved" in boris.ending()["text"]
    host = piped("resume")
    host.send("rematch")
    Link.shown_by(host)
    boris.wake().tap("next-game")
    boris.expect("Your turn")


def test_deleting_a_game_deletes_the_guests_copies_and_no_other(table, phone, home):
    for name in ("Boris", "Vera"):
        host = table("--seats", 2)
        phone(host.link).join(name).hand()
        quit_table(host)
    kept, deleted = (game["id"] for game in run_json("games"))
    assert len(guests_of(home)) == 2
    assert run("games", "--delete", deleted, input="yes\n").returncode == 0
    assert (len(guests_of(home)), list(home.rglob(f"{deleted}*"))) == (1, [])
    assert len(list(home.rglob(f"{kept}.*"))) == 2


def test_one_window_does_not_clear_the_guests_of_another(game, table, home):
    game()
    for save in home.glob("games/*"):
        save.unlink()
    quit_table(table())
    assert len(guests_of(home)) == 1


@pytest.mark.parametrize("kind", ["ssh", "stranded"])
def test_the_seats_that_release_1_1_kept_are_not_cleared(home, kind):
    copy_home("1.1", kind, home)
    guest_folders.clear(Home(home))
    clear_notes(Home(home))
    assert (len(guests_of(home)), len(list(home.glob("ssh/ports/*")))) == (2, 1)
    for save in home.glob("games/*"):
        save.write_bytes(b"damaged, and perhaps to be put back from a copy")
    guest_folders.clear(Home(home))
    assert len(guests_of(home)) == 2
    for save in home.glob("games/*"):
        save.unlink()
    guest_folders.clear(Home(home))
    clear_notes(Home(home))
    assert (guests_of(home), list(home.glob("ssh/ports/*"))) == ([], [])


def noted(home, table, code, secret="", *, is_repeat=False):
    """The secret that a new table has, or is given."""
    note = note_of(Home(home), f"{table:032x}", code, is_repeat=is_repeat)
    note.value.secret = note.value.secret or secret
    note.save()
    os.utime(note.path, (table, table))
    return note.value.secret


def test_an_open_table_has_the_last_link_only_if_it_is_a_repeat(home):
    assert noted(home, 1, "", "first") == "first"
    assert noted(home, 2, "", "second") == "second"
    assert noted(home, 3, "123456789", "third", is_repeat=True) == "third"
    assert noted(home, 4, "", "fourth", is_repeat=True) == "second"


def test_only_the_latest_finished_tables_are_remembered(home):
    for table in range(1, 10):
        noted(home, table, f"{table:09}", f"secret {table}")
    clear_notes(Home(home))
    assert len(list(home.glob("ways-in/*"))) == TABLES_REMEMBERED
    assert [noted(home, 10 + n, f"{n:09}", "new") for n in (1, 9)] == ["new", "secret 9"]
