"""Homes that release 1.2 wrote open whole, and their games go on."""

import pytest

from tests.cli.guests.conftest import quit_table
from tests.cli.guests.phone import Link, Phone
from tests.compat.releases import recorded
from tests.compat.test_recorded import BOT, without_news
from tests.end_to_end import ssh_client
from tests.programs import run, run_json

SAVES, GUESTS = recorded("1.2", "saves"), recorded("1.2", "guests")


@pytest.fixture
def old_home(released_home):
    return lambda name: released_home("1.2", name)


def without_path(game):
    return {name: value for name, value in game.items() if name != "path"}


@pytest.mark.parametrize("kind", SAVES)
def test_the_earlier_games_and_the_standings_are_as_they_were(old_home, kind):
    home, old = old_home(kind), SAVES[kind]
    earlier = [*map(without_path, old["earlier"])]
    assert without_news(run_json("games", home=home)[1:], earlier) == earlier
    standings = run_json("stats", home=home)["standings"]
    if kind == "behind-host":  # where 1.2 gave the win of Борис to the bot that covered for him
        assert [(row["name"], row["wins"]) for row in standings] == [("Борис", 1), ("Anna", 0)]
    else:
        assert standings == old["standings"]


def test_an_unfinished_game_goes_on_with_the_same_hands(old_home, piped):
    hands = recorded("1.2", "hands")
    programs = {name: piped("resume", home=old_home(name)) for name in hands}
    for name, program in programs.items():
        program.send("hand")
        assert program.expect("Your hand") == hands[name]
    for program in programs.values():
        program.send("pass\n" * 3)
    assert [program.finish() for program in programs.values()] == [0, 0]
    first, second = (run_json("replay", home=program.home) for program in programs.values())
    assert (first, first["finished"]) == (second, True)


@pytest.mark.parametrize("kind", ["between", "behind"])
def test_a_match_goes_on_from_between_its_games_or_with_one_computer_a_game_behind(
    old_home, piped, kind
):
    homes = [old_home(f"{kind}-{role}") for role in ("host", "guest")]
    programs = [piped("resume", *BOT, home=home) for home in homes]
    assert [program.finish() for program in programs] == [0, 0]
    assert not any("differently" in program.output for program in programs)
    first, second = (
        [(game["id"], game["scores"], game["match"]) for game in run_json("games", home=home)]
        for home in homes
    )
    assert first == second
    assert [match["game"] for *_, match in first] == [2, 1]


def test_resuming_hides_the_stock_in_the_match_s_earlier_games_too(old_home, piped):
    home = old_home("behind-host")
    before = [*map(without_path, run_json("games", home=home))]
    assert all(b"stock" in path.read_bytes() for path in home.glob("games/*"))
    host = piped("resume", home=home)
    host.expect("The players")
    quit_table(host)
    assert not any(b"stock" in path.read_bytes() for path in home.glob("games/*"))
    assert without_path(run_json("games", home=home)[1]) == before[1]


def test_pages_get_their_seats_by_their_tokens_and_ssh_by_its_line(old_home, piped, tmp_path):
    host = piped("resume", home=old_home("guests"))
    link = Link.shown_by(host)
    assert link.path == GUESTS["link"]
    for page in GUESTS["pages"]:
        phone = Phone(link, token=page["token"]).wake()
        assert phone.hand() == page["hand"]
        phone.sleep()
    if not ssh_client.WHY_NOT:
        ssh = ssh_client.Invited(host, tmp_path)
        assert (ssh.port, GUESTS["fingerprint"] in host.output) == (GUESTS["ssh port"], True)
        gleb = piped(**ssh.options("Gleb", "-T", password=GUESTS["code"]))
        gleb.send("hand")
        assert gleb.expect("Your hand") == GUESTS["ssh"]["hand"]


def test_the_bookmark_of_a_finished_table_sits_down_again(old_home, piped):
    old = GUESTS["earlier"]
    host = piped(
        "host", "--port", 0, "--web-port", 0, "--code", old["code"], home=old_home("guests")
    )
    link = Link.shown_by(host)
    assert link.path == old["link"]
    phone = Phone(link, token=old["token"]).wake()
    host.expect(f"{old['name']} joins")
    phone.sleep()


def test_the_days_of_the_puzzle_are_kept(old_home):
    home, old = old_home("family"), recorded("1.2", "family")
    counts = run_json("stats", home=home)["puzzles"]
    for name in ("days_solved", "days_solved_cleanly", "streak", "best_streak"):
        assert counts[name] == old["puzzles"][name]
    calendar = run("puzzle", "--date", "2026-12-31", input="calendar 2026-12", home=home).stdout
    assert all(line in calendar for line in old["calendar"][1:5])


def test_the_form_and_the_last_table_are_kept(old_home, terminal):
    screen = terminal(home=old_home("family"))
    screen.click("Host a table")
    screen.click("The game…")
    screen.expect("Take-backs")
    assert "on" in screen.lines[screen.find("Short game")[1]].partition("Short game")[2]
    screen.press("q", "q")
    screen.click("The same table again")
    screen.expect("196-465-452", recorded("1.2", "family")["link"], "Level 5 bot", "A short game")
