"""A person lasts from table to table, and only a device that is theirs gets their seat."""

import re

import pytest

from tests.cli.guests.conftest import quit_table
from tests.cli.guests.limited import with_limits
from tests.cli.guests.phone import Link
from tests.programs import run_json, wait_until

QUICK_SLEEP = {"TIME_TO_RENEW": 0.3, "LOOK_EVERY": 0.1}


def has_seen_a_hand(page):
    return b'"hand":[' in page.received


def colours(page):
    screen = page.screen
    names = [each["name"] for each in screen["players"]]
    return dict(zip(names, screen["colours"], strict=True))


def test_a_name_and_an_address_give_no_seat_and_suggest_no_name(game, phone):
    host, boris, _hand = game()
    boris.sleep()
    dima = phone(host.link)
    assert "Boris" not in dima.ask("hello").body.decode()
    asked = dima.ask("join", {"name": " bОris "}).json
    assert [each["label"] for each in asked["answers"]] == [
        "I am Boris",
        "I am someone else",
        "Back",
    ]
    number = re.search(r"\d\d", dima.claim("Boris"))[0]
    assert f"they are Boris. It shows {number}." in host.expect("Someone on a new device")
    assert dima.ask("tap", {"number": 0, "id": "menu"}).status == 401
    host.send("no")
    assert "The answer was no" in wait_until(
        lambda: (end := dima.wake().ending())["why"] == "unknown" and end["text"]
    )
    assert not has_seen_a_hand(dima)


def test_only_the_whole_of_a_token_counts(game, phone):
    host, boris, _hand = game()
    other = "1" if boris.token[-1] == "0" else "0"
    for token in (boris.token[:2], boris.token[:-1], boris.token[:-1] + other, boris.token + "0"):
        guesser = phone(host.link, token=token)
        assert guesser.wake().ending()["why"] == "unknown"
        assert "token" not in guesser.ask("join", {"name": "Boris", "tokens": [token]}).json


def test_a_token_gives_only_its_own_person(game, phone):
    host, _boris, _hand = game()
    eve = phone(host.link).join("Eve")
    assert eve.ask("join", {"name": "EVE", "tokens": [eve.token]}).json == {"token": eve.token}
    assert "token" not in eve.ask("join", {"name": "Boris", "tokens": [eve.token]}).json


@pytest.mark.parametrize("who", ["the owner", "the old device"])
def test_a_yes_gives_the_seat_while_the_old_page_is_still_on(game, phone, who):
    host, old, hand = game()
    new = phone(host.link, language="ru")
    new.claim("Boris")
    host.expect("Someone on a new device")
    old.expect("Someone on a new device")
    host.send("yes") if who == "the owner" else old.tap("yes")
    new.once_let_in().expect("Ваш")
    host.expect("Boris now plays on another device.")
    assert old.ending() == {"why": "left", "text": "You are now playing on another device."}
    assert old.ask("tap", {"number": 0, "id": "menu"}).status == 409
    assert old.wake().hand() == hand
    host.expect("Boris now plays on another device.")


def test_another_guest_is_not_asked_and_cannot_answer(table, phone):
    host = table("--watch", "--seats", 2)
    vera, gleb = (phone(host.link).join(name) for name in ("Vera", "Gleb"))
    vera.hand()
    vera.sleep()
    tab = phone(host.link)
    tab.claim("Vera")
    host.expect("Someone on a new device")
    host.send("say asked")
    gleb.expect("asked")
    assert "new device" not in gleb.stream.text
    gleb.ask("tap", {"number": gleb.stream.view["number"], "id": "yes"})
    assert tab.wake().ending()["why"] == "closed"


def test_a_host_who_plays_by_itself_vouches_for_nobody(table, phone):
    host = table("--seats", 3, "--autoplay", "easy")
    vera, gleb = (phone(host.link).join(name) for name in ("Vera", "Gleb"))
    vera.hand()
    vera.quit()
    tab = phone(host.link)
    tab.claim("Vera")
    host.expect("Someone on a new device")
    zed = phone(host.link).join("Zed")
    zed.tap("row 0")
    zed.expect("Anna says no")
    assert tab.wake().ending()["why"] == "closed"
    assert not has_seen_a_hand(zed) and gleb.hand()


def test_a_request_that_nobody_answers_lapses_and_few_may_wait_at_once(game, phone):
    host, _boris, _hand = game(
        **with_limits(any={"REQUEST_LIFE": 3, "MAX_REQUESTS_PER_ADDRESS": 1})
    )
    first = phone(host.link)
    first.claim("Boris")
    refused = phone(host.link).ask("join", {"name": "Boris", "is": "that person"})
    assert "Too many are waiting" in refused.json["error"]
    wait_until(lambda: "Nobody has answered" in first.wake().ending()["text"])


def test_of_two_annas_each_gets_her_own_seat_back(table, phone):
    host = table("--watch", "--seats", 2, "--name", "Olga")
    first = phone(host.link).join("Anna")
    host.expect("Anna joins")
    second = phone(host.link).join("Anna", "another")
    host.expect("Anna 2 joins")
    hands = first.hand(), second.hand()
    new = phone(host.link)
    labels = [each["label"] for each in new.ask("join", {"name": "Anna"}).json["answers"]]
    assert labels[:2] == ["I am Anna", "I am Anna 2"]
    new.claim("Anna 2")
    second.tap("yes")
    assert (first.hand(), new.once_let_in().hand()) == hands


def test_a_change_of_phone_in_the_lobby_leaves_no_ghost(table, phone):
    host = table()
    old = phone(host.link).join("Boris")
    host.expect("Boris joins")
    old.sleep()
    new = phone(host.link)
    new.claim("Boris")
    host.send("yes")
    new.once_let_in()
    host.send("start")
    new.hand()
    assert sorted(colours(new)) == ["Anna", "Boris"]


@pytest.mark.parametrize("words", [(), ("--match",)], ids=["rematch", "match"])
def test_a_new_phone_gets_its_seat_between_games(game, phone, words):
    host, old, _hand = game(*words)
    host.send("pass\n" * 3 + "rematch")
    for _ in range(3):
        old.pass_turn()
    host.expect("The game is over")
    old.sleep()
    new = phone(host.link)
    new.claim("Boris")
    host.expect("Someone on a new device")
    host.send("yes")
    new.once_let_in().tap("next-game" if words else "rematch")
    host.expect("The players, in order: Boris, Anna.")


def test_after_a_resume_the_watching_owner_lets_the_only_player_back_in(table, phone, piped):
    host = table("--watch", "--bots", "easy", "--seats", 2)
    hand = phone(host.link).join("Boris").hand()
    quit_table(host)
    host = piped("resume", "--pace", 0)
    new = phone(Link.shown_by(host))
    new.claim("Boris")
    host.send("yes")
    assert new.once_let_in().hand() == hand


def test_a_watching_owner_plays_on_a_phone_and_the_laptop_shows_no_hand(table, phone, piped):
    host = table("--watch")
    anna = phone(host.link)
    anna.claim("Anna")
    host.send("yes")
    anna.once_let_in()
    phone(host.link).join("Boris")
    anna.expect("Boris")
    anna.tap("start")
    hand = anna.hand()
    assert list(colours(anna)) == ["Anna", "Boris"]
    host.expect("Anna, press Enter to see your hand.")
    quit_table(host)
    again = piped("resume")
    Link.shown_by(again)
    assert anna.wake().hand() == hand
    anna.pass_turn()
    again.expect("Anna passes")
    assert "Your hand" not in host.output + again.output


def test_the_owner_plays_a_duplicate_game_on_a_phone_through_a_lock_and_a_resume(
    game, phone, piped
):
    host, boris, _hand = game("--duplicate", "--turn-time", 0)
    anna = phone(host.link)
    anna.claim("Anna")
    host.expect("Someone on a new device")
    host.send("yes")
    anna.once_let_in().answer()
    anna.expect("Your answer is in")
    quit_table(host)
    host = piped("resume")
    Link.shown_by(host)
    anna.wake().expect("Your answer is in")
    boris.wake().answer()
    anna.expect("The round is over")
    boris.tap("ready")
    boris.expect("Waiting for Anna")
    anna.sleep()
    boris.answer()
    boris.expect("The round is over")
    anna.wake().expect("You gave no answer.")
    answers = [each["answers"] for each in run_json("replay")["rounds"]]
    assert [[*map(bool, each)] for each in answers] == [[True, True], [False, True]]


def away_from(guest):
    return [each["name"] for each in guest.screen.get("players", ()) if each["rank"]["isAway"]]


def test_a_round_waits_for_an_owner_who_goes_back_from_a_locked_phone_to_the_laptop(game, phone):
    host, boris, _hand = game("--duplicate", "--turn-time", 0, **with_limits(web=QUICK_SLEEP))
    anna = phone(host.link)
    anna.claim("Anna")
    host.expect("Someone on a new device")
    host.send("yes")
    anna.once_let_in().sleep()
    wait_until(lambda: away_from(boris) == ["Anna"])
    host.send("")
    wait_until(lambda: not away_from(boris))
    boris.answer()
    boris.expect("Waiting for Anna")


def test_a_round_waits_for_someone_who_has_handed_a_shared_tablet_on(table, phone):
    host = table("--duplicate", "--watch", "--turn-time", 0, **with_limits(web=QUICK_SLEEP))
    host.expect("At the table: nobody yet.")
    boris, gleb = (phone(host.link).join(name) for name in ("Boris", "Gleb"))
    boris.from_menu("hand-over")
    vera = phone(host.link).join("Vera")
    host.send("start")
    host.expect("The hand:")
    gleb.expect("Round 1")
    gleb.sleep()
    wait_until(lambda: away_from(vera) == ["Gleb"])
    vera.answer()
    vera.expect("Waiting for Boris")
    vera.from_menu("hand-over")
    boris.wake().answer()
    host.expect("This round:")
    assert [*map(bool, run_json("replay")["rounds"][0]["answers"])] == [True, False, True]


def test_a_seated_owner_s_phone_leaves_without_taking_the_seat_along(game, phone):
    host, boris, _hand = game()
    anna = phone(host.link)
    anna.claim("Anna")
    host.expect("Someone on a new device")
    assert "new device" not in boris.stream.text
    host.send("yes")
    assert all(card in host.output for card in anna.once_let_in().hand())
    anna.quit()
    host.send("pass")
    boris.pass_turn()
    host.expect("Boris passes")


def test_a_guest_does_not_become_the_owner_by_having_had_the_name_first(table, phone):
    host = table("--name", "Olga", "--code", "123456789")
    squatter = phone(host.link).join("Anna")
    host.expect("Anna joins")
    quit_table(host)
    host = table("--code", "123456789", "--bots", "easy", "--seats", 2)
    assert phone(host.link, token=squatter.token).wake().ending()["why"] == "unknown"
    anna = phone(host.link)
    anna.claim("Anna")
    host.send("yes")
    anna.once_let_in().hand()
    assert phone(host.link, token=squatter.token).wake().ending()["why"] == "unknown"


def test_name_colour_and_language_last_to_a_table_with_another_link(table, phone):
    host = table("--seats", 4)
    pages = [phone(host.link).join(name) for name in ("Boris", "Vera", "Gleb")]
    for page in pages:
        page.hand()
    first = colours(pages[0])
    assert (len(set(first.values())), [colours(page) for page in pages]) == (4, [first] * 3)
    for control in ("menu", "answer ru"):
        pages[2].tap(control)
    quit_table(host)
    other = table("--seats", 2)
    assert phone(host.link._replace(port=other.link.port), token=pages[2].token).ask().status == 404
    gleb = phone(other.link, token=pages[2].token).wake()
    gleb.hand()
    assert colours(gleb) == {name: first[name] for name in ("Anna", "Gleb")}
    assert gleb.stream.view["language"] == "ru"


def test_a_name_that_is_someone_else_s_here_cannot_be_taken_by_renaming(table, phone):
    host = table()
    vera = phone(host.link).join("Vera")
    host.expect("Vera joins")
    vera.quit()
    gleb = phone(host.link).join("Gleb")
    gleb.tap("rename")
    for name in ("Vеra", "anna"):
        gleb.tap("line", words=name)
        gleb.expect(f"Someone else is called {name}")


def test_after_a_removal_newcomers_wait_for_a_yes_until_it_is_undone(table, phone):
    host = table()
    eve = phone(host.link).join("Eve")
    host.expect("Eve joins")
    host.send("remove Eve")
    eve.ending()
    again = phone(host.link).join("Evita")
    assert "Waiting for a yes on Anna's computer." in again.ending()["text"]
    host.expect("Evita is new here")
    host.send("yes")
    again.once_let_in()
    host.expect("Evita joins")
    host.send("readmit eve")
    host.expect("Eve may come back")
    eve.wake()
    host.expect("Eve joins")
    phone(host.link).join("Boris")
    host.expect("Boris joins")


def test_someone_whose_computer_has_died_asks_for_that_seat_by_phone(table, phone, piped, tmp_path):
    host = table("--seats", 2)
    laptop = piped(
        "join",
        *re.search(" join (.*)", host.output)[1].split(),
        "--name",
        "Boris",
        home=tmp_path / "B",
    )
    host.expect("The players")
    refused = phone(host.link).ask("join", {"name": "Boris", "is": "that person"})
    assert "quit Iota there first" in refused.json["error"]
    quit_table(laptop)
    host.expect("Boris is away")
    boris = phone(host.link)
    boris.claim("Boris")
    host.send("yes")
    boris.once_let_in()
    host.expect("Boris asks to take their own seat")
    host.send("yes")
    assert boris.hand() and "Boris 2" not in host.output


def test_a_damaged_person_is_reported_and_kept_and_gets_their_seat_by_a_yes(
    game, phone, piped, home
):
    host, _boris, hand = game()
    quit_table(host)
    (file,) = home.glob("people/*/person.json")
    file.write_text("{", encoding="utf-8")
    host = piped("resume")
    boris = phone(Link.shown_by(host))
    boris.claim("Boris")
    host.send("yes")
    assert boris.once_let_in().hand() == hand
    assert "is kept as person.json.damaged. That guest needs a yes" in host.output
    assert file.with_name("person.json.damaged").read_text(encoding="utf-8") == "{"


def test_a_locked_phone_is_told_that_its_version_was_set_aside(table, phone, piped, tmp_path):
    """Boris and his guest finish a version with fewer turns of their own than Anna's has."""
    anna = piped(
        "host",
        "--port",
        0,
        "--seats",
        3,
        "--seed",
        "a",
        "--short",
        "--name",
        "Anna",
        "--pace",
        0,
        home=tmp_path / "A",
    )
    boris = piped("join", *anna.join_words(), "--name", "Boris", "--pace", 0)
    boris.send("web")
    vera = phone(Link.shown_by(boris)).join("Vera")
    vera.hand()
    quit_table(boris)
    anna.expect("Boris is away")
    anna.send("cover\n" + "pass\n" * 2)
    for _ in range(2):
        anna.expect("Your turn")
    quit_table(anna)
    sleepy = with_limits(web={"LONG_SLEEP": 6, "LOOK_EVERY": 0.05})
    boris = piped("resume", "--pace", 0, **sleepy)
    Link.shown_by(boris)
    vera.wake().hand()
    boris.expect("Vera is here")
    boris.send("cover Anna\npass")
    vera.expect("Your turn")
    piped("resume", home=tmp_path / "A").expect("Continuing game")
    vera.sleep()
    boris.expect("The game went on differently")
    boris.expect("Vera is away")
    vera.wake().expect("The game went on differently")
    assert vera.stream.view["dialog"]["heading"] == "Two versions of the game"
    assert len([game for game in run_json("games") if "fork" in game["id"]]) == 1


def test_a_guest_who_had_the_owner_s_name_first_cannot_vouch_for_the_owner(table, phone):
    host = table("--name", "Olga")
    guest = phone(host.link).join("Anna")
    guest.expect("Anna (you)")
    quit_table(host)
    host = table()
    old = phone(host.link, token=guest.token)
    assert "old device" not in phone(host.link).claim("Anna")
    assert old.wake().ending()["why"] == "unknown"
