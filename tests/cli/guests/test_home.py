"""A guest's own menu, beside the table: what is theirs, and what stays out of their reach."""

from cli.people.progress import Progress
from iota_net.storage.home import Home
from tests.cli.guests.conftest import quit_table
from tests.cli.guests.limited import with_limits
from tests.programs import run, run_json, wait_until
from tests.saved_games import VERA, begin, play, save

CODE = ("--code", "123456789")


def rows(page, heading):
    page.expect(f'"banner":{{"kind":"paragraph","text":"{heading}"')
    return [each for each in page.screen["blocks"] if each["kind"] == "formrow"]


def labels(page, heading):
    return [each["button"]["label"] for each in rows(page, heading)]


def go_home(page):
    page.from_menu("home")
    return labels(page, "Home")


def against_a_bot(page):
    page.choose("Play against bots", "Start")
    page.expect('"id":"pass"')
    return page.hand()


def leave_the_game(page):
    page.from_menu("quit", "yes")
    rows(page, "Home")


def test_the_first_to_sit_runs_a_watched_table_but_not_the_computer(table, phone):
    host = table("--watch")
    vera = phone(host.link).join("Vera")
    vera.expect("Vera (you, runs the table)")
    gleb = phone(host.link).join("Gleb")
    gleb.expect("Waiting for Vera or Anna to start")
    vera.from_menu("game")
    vera.expect("answer head-start")
    for control in ("web", "ssh", "next-address", "deputy"):
        assert f'"answer {control}' not in vera.stream.text
    assert not {"Host a table", "Join a table", "Known people"} & {*go_home(vera)}
    vera.choose("To the table")
    vera.tap("start")
    host.expect("The players")


def test_the_lobby_shows_who_is_in_the_tutorial_and_who_is_asleep(table, phone):
    host = table()
    vera, gleb = (phone(host.link).join(name) for name in ("Vera", "Gleb"))
    vera.tap("learn")
    gleb.expect("Vera (in the tutorial)")
    vera.sleep()
    gleb.expect("Vera (asleep)")
    vera.wake().tap("leave")
    gleb.expect('"name":"Vera"')


def test_a_player_is_called_back_and_finds_their_own_game_as_they_left_it(table, phone):
    host = table()
    vera = phone(host.link).join("Vera")
    go_home(vera)
    own_hand = against_a_bot(vera)
    host.send("start")
    vera.expect("You are needed at the table.")
    vera.expect("Anna to move")
    assert vera.hand() != own_hand
    vera.from_menu("home")
    vera.expect("Your turn")
    assert vera.hand() == own_hand
    host.send("pass")
    wait_until(lambda: vera.hand() != own_hand)
    vera.pass_turn()
    host.expect("Vera passes")
    assert len(run_json("games")) == 1


def test_a_guest_s_games_last_from_table_to_table_and_nobody_else_sees_them(table, phone, home):
    save(home, play(begin(VERA, "easy"), "hard", "easy"))
    host = table(*CODE)
    boris = phone(host.link).join("Boris")
    go_home(boris)
    hand = against_a_bot(boris)
    quit_table(host)
    host = table()
    boris, gleb = phone(host.link, token=boris.token).wake(), phone(host.link).join("Gleb")
    for page in (boris, gleb):
        go_home(page)
        page.choose("Resume or replay")
    gleb.expect("You have no saved games yet")
    (saved,) = rows(boris, "Resume or replay")
    boris.tap(saved["button"]["id"])
    assert boris.hand() == hand
    for page in (boris, gleb):
        assert b"Vera" not in page.received and home.name.encode() + b"/" not in page.received


def test_a_finished_game_of_the_table_stays_among_a_guest_s_own(table, phone):
    host = table("--seats", 2, *CODE)
    boris = phone(host.link).join("Boris")
    host.send("resign")
    boris.expect("Boris wins")
    quit_table(host)
    boris = phone(table().link, token=boris.token).wake()
    go_home(boris)
    boris.choose("Resume or replay")
    assert [row["value"] for row in rows(boris, "Resume or replay")] == ["replay: Anna, Boris"]


def test_someone_with_no_seat_can_go_home_and_come_back(game, phone):
    host, _boris, _hand = game()
    late = phone(host.link).join("Gleb")
    late.choose("Home")
    against_a_bot(late)
    leave_the_game(late)
    late.choose("To the table", "Only watch")
    host.expect("Gleb is watching")


def test_the_standings_have_this_link_s_people_in_their_places_on_the_laptop(table, phone, home):
    for _ in range(3):
        save(home, play(begin(VERA, "hard"), "hard", None))
    for name in ("Boris", "Gleb"):
        host = table("--seats", 2, *CODE)
        page = phone(host.link).join(name)
        host.send("resign" if name == "Boris" else "say the second table")
        page.expect("Boris wins" if name == "Boris" else "Anna to move")
        if name == "Boris":
            quit_table(host)
    on_the_laptop = [f"{each['place']}. {each['name']}" for each in run_json("stats")["standings"]]
    assert on_the_laptop == ["1. Vera", "2. Boris", "3. Anna"]
    page.from_menu("standings")
    assert labels(page, "Standings")[1:4] == ["2. Boris", "3. Anna", "Gleb"]
    page.choose("Period")
    page.tap("answer This week")
    page.choose("2. Boris")
    page.expect("1:0 Anna")
    assert b"Vera" not in page.received


def test_the_owner_s_phone_has_the_owner_s_puzzles_and_leaves_the_table_open(table, phone, home):
    host = table()
    anna = phone(host.link)
    anna.claim("Anna")
    host.expect("says they are Anna")
    host.send("yes")
    go_home(anna.once_let_in())
    against_a_bot(anna)
    leave_the_game(anna)
    anna.choose("Puzzles")
    for _ in range(4):
        anna.tap("hint")
    assert [result.shown for result in Progress(Home(home)).days().values()] == [True]
    phone(host.link).join("Boris")
    host.expect("Boris joins")


def test_a_guest_s_games_and_the_people_known_have_limits_that_lose_nothing(table, phone, home):
    host = table(**with_limits(people={"MAX_SAVES": 1, "MAX_PEOPLE": 1}))
    boris = phone(host.link).join("Boris")
    go_home(boris)
    against_a_bot(boris)
    leave_the_game(boris)
    boris.choose("Play against bots")
    boris.expect("You have 1 saved games on this computer, which is the most")
    boris.choose("To the table")
    boris.quit()
    refusal = phone(host.link).ask("join", {"name": "Gleb"}).json["error"]
    assert "knows 1 people, which is the most" in refusal
    assert len(list(home.glob("people/*/games/*"))) == 1


def known_people(*lines):
    return run("--plain", input="\n".join(["Known people", *lines, "back", "back"])).stdout


def test_the_owner_renames_merges_and_forgets_people(table, phone, home):
    tokens = {}
    for name in ("Boris", "Borya"):
        host = table("--seats", 2, *CODE)
        page = phone(host.link).join(name)
        tokens[name] = page.token
        host.send("resign")
        page.expect(f"{name} wins")
        go_home(page)
        page.choose("Puzzles")
        for _ in range(4 * (name == "Borya")):
            page.tap("hint")
        quit_table(host)

    assert "Someone else is called boris" in known_people("Borya", "Rename", "boris", "")
    said = known_people(
        "Borya", "Merge with someone else", "Boris", "yes", "Boris", "Rename", "Bob"
    )
    assert "Bob: " in said and "Devices: 2. Saved games: 2 of at most 500." in said
    assert [(e["name"], e["wins"]) for e in run_json("stats")["standings"]] == [
        ("Bob", 2),
        ("Anna", 0),
    ]
    host = table()
    page = phone(host.link, token=tokens["Borya"]).wake()
    page.expect("Bob (you)")
    go_home(page)
    page.expect("You have seen today's answer.")
    assert "playing through another Iota window" in known_people("Bob", "Forget", "")
    quit_table(host)

    assert "knows 0 of at most 100" in known_people("Bob", "Forget", "yes")
    assert (list(home.glob("people/*")), len(run_json("games"))) == ([], 2)
    assert phone(table().link, token=tokens["Boris"]).wake().ending()["why"] == "unknown"


def test_someone_with_a_game_to_finish_is_not_forgotten(game, home):
    host, _boris, _hand = game()
    quit_table(host)
    assert "has a seat in an unfinished game" in known_people("Boris", "Forget", "")
    assert len(list(home.glob("people/*"))) == 1
