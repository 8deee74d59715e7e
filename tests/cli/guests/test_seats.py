"""A guest by the page never loses their seat."""

import socket

import pytest

from tests.cli.guests.conftest import ELSEWHERE, HOST, SEED, needs_two_addresses, quit_table
from tests.cli.guests.limited import with_limits
from tests.cli.guests.phone import Link
from tests.programs import lasting_port, run_json, wait_until

BOT = ("--autoplay", "easy", "--pace", 0)


def test_sleeping_reloading_and_scanning_again_are_not_announced(game, phone):
    host, boris, hand = game()
    boris.sleep()
    host.send("pass")
    assert boris.ask().status == 200
    boris.wake().expect("Your turn")
    assert boris.hand() == hand
    boris.pass_turn()
    host.expect("Boris passes")
    assert "away" not in host.output


def test_a_second_tab_takes_over_and_the_first_is_told(game, phone):
    host, first, hand = game()
    second = phone(host.link, token=first.token).wake()
    assert first.ending() == {"why": "replaced", "text": "The game is now open in another tab."}
    assert second.hand() == hand


def test_a_stream_beats_and_is_renewed_unnoticed(game):
    host, boris, _hand = game(**with_limits(web={"BEAT_EVERY": 0.05, "STREAM_LIFE": 0.3}))
    wait_until(lambda: boris.received.count(b'"renew"') >= 2 and boris.stream.beats >= 4)
    host.send("pass")
    boris.pass_turn()
    host.expect("Boris passes")
    assert "away" not in host.output


def test_a_sleeper_is_away_only_once_the_table_waits_for_them(game):
    host, boris, hand = game(**with_limits(web={"SHORT_SLEEP": 0, "LOOK_EVERY": 0.01}))
    boris.sleep()
    for n in range(3):
        host.send(f"say {n}")
        host.expect(f"Anna: {n}")
    assert boris.ask("tap", {"number": 0, "id": "none"}).status == 200
    host.send("pass")
    host.expect("Boris is away")
    assert boris.wake().hand() == hand
    host.expect("Boris is here")


@needs_two_addresses
def test_a_token_works_from_a_new_address(game, phone):
    host, boris, hand = game()
    boris.sleep()
    moved = phone(host.link, address=ELSEWHERE, token=boris.token).wake()
    assert moved.hand() == hand


@pytest.mark.parametrize("is_killed", [False, True])
def test_after_a_resume_the_same_link_and_token_bring_the_seat_back(game, piped, is_killed):
    host, boris, hand = game()
    if is_killed:
        host.process.kill()
    else:
        host.send("quit")
        assert boris.ending()["why"] == "closed"
        assert "this page brings you back" in boris.ending()["text"]
    host.finish()
    again = piped("resume")
    assert Link.shown_by(again) == host.link
    assert boris.wake().hand() == hand
    again.send("pass")
    boris.pass_turn()
    again.expect("Boris passes")


def test_after_a_resume_those_who_waited_are_in_the_queue_in_their_order(game, phone, piped):
    host, _boris, _hand = game()
    late = [phone(host.link).join(name) for name in ("Vera", "Gleb")]
    for each, name in zip(late, ("Vera", "Gleb"), strict=True):
        each.expect("Only watch")
        each.choose("Watch, and play the next game")
        host.expect(f"{name} waits for a seat")
    quit_table(host)
    again = piped("resume")
    Link.shown_by(again)
    late[1].wake().expect("Waiting for a seat: Gleb.")
    late[0].wake().expect("Waiting for a seat: Vera, Gleb.")
    assert "knocked" not in again.output
    late[0].tap("leave-queue")
    late[1].expect("Waiting for a seat: Gleb.")


def test_a_guest_who_quits_can_come_back(game):
    host, boris, hand = game()
    boris.quit()
    assert boris.ending()["why"] == "left"
    host.expect("Boris is away")
    assert boris.ask("tap", {"number": 0, "id": "menu"}).status == 409
    assert boris.wake().hand() == hand


def test_a_sleeper_who_is_asked_a_question_is_away_and_holds_it_up_no_longer(table, phone):
    host = table("--seats", 3, **with_limits(web={"SHORT_SLEEP": 0, "LOOK_EVERY": 0.01}))
    boris = phone(host.link).join("Boris")
    host.expect("Boris joins")
    vera = phone(host.link).join("Vera")
    vera.hand()
    vera.sleep()
    host.send("pass\nundo")
    boris.tap("yes")
    host.expect("Vera is away")
    host.expect("Anna takes back a turn")


def test_a_removed_guest_s_page_keeps_asking_until_they_are_let_back_in(table, phone):
    host = table()
    eve = phone(host.link).join("Eve")
    host.expect("Eve joins")
    host.send("remove Eve")
    host.expect("Eve has been removed")
    for _ in range(2):
        assert (eve.ending()["why"], "removed" in eve.ending()["text"]) == ("waiting", True)
        eve.wake()
    host.send("readmit Eve")
    eve.once_let_in()
    host.expect("Eve joins")


def test_guests_play_on_under_another_host(table, phone, piped, tmp_path):
    host = table("--seats", 3, "--short", "--code", "123456789")
    heir = piped("join", "123456789", "--name", "Vera", *BOT, home=tmp_path / "V")
    host.expect("Vera joins")
    boris = phone(host.link).join("Boris")
    hand = boris.hand()
    heir.expect("The players")
    host.process.kill()
    heir.expect("Vera is now the host")
    Link.shown_by(piped("resume", *BOT))
    assert boris.wake().hand() == hand
    boris.pass_turn()
    heir.expect("Boris passes")


def test_a_page_that_comes_to_run_the_table_cannot_remove_its_owner_or_see_the_code(
    piped, phone, tmp_path
):
    code = ("--code", "123456789")
    first = piped("host", "--port", 0, "--seats", 2, *code, "--name", "Vera", home=tmp_path / "V")
    line = first.join_words()
    owner = piped("join", *line, "--watch", "--name", "Anna")
    owner.send("web")
    boris = phone(Link.shown_by(owner)).join("Boris")
    boris.hand()
    watcher = piped("join", *line, "--watch", "--name", "Gleb", home=tmp_path / "G")
    first.expect("Gleb")
    first.send("deputy Boris")
    watcher.expect("Boris can now run the table")
    first.process.kill()
    watcher.expect("is now the host")
    boris.expect("Anna can now run the table")
    for control in ("menu", "answer look", "answer table", "menu", "answer game", "answer remove"):
        boris.tap(control)
    boris.expect("answer Gleb")
    assert "answer Anna" not in boris.stream.text
    boris.tap("answer Gleb")
    watcher.expect("You have been removed")
    assert b"123456789" not in boris.received.replace(b"-", b"").replace(b" ", b"")


def test_quitting_the_laptop_deals_no_rematch_without_the_guest_who_has_yet_to_ask(game):
    host, boris, _hand = game()
    for _ in range(3):
        host.send("pass")
        boris.pass_turn()
    host.expect("The game is over")
    host.send("change 3\nbot easy")
    host.expect("Easy bot")
    host.send("rematch")
    boris.expect("Anna wants a rematch")
    quit_table(host)
    assert [each["finished"] for each in run_json("games")] == [True]


def test_someone_who_found_no_seat_is_dealt_into_a_duplicate_rematch(game, phone):
    host, boris, _hand = game()
    late = phone(host.link).join("Vera")
    late.expect("That game has started")
    host.send("bot easy")
    host.expect("No seat is added during a game")
    for _ in range(3):
        host.send("pass")
        boris.pass_turn()
    host.expect("The game is over")
    host.send("duplicate")
    host.expect("Vera waits for a seat")
    host.send("start")
    for guest in (late, boris):
        guest.expect("Round 1")
    assert late.hand() == boris.hand()


def test_no_page_is_sent_the_code_the_seed_or_a_path(table, phone, tmp_path):
    host = table("--seats", 2, "--code", "123456789", "--ssh-port", 0, "--short")
    boris = phone(host.link).join("Boris")
    watcher = phone(host.link).join("Eve")
    watcher.expect("Only watch")
    watcher.tap("row 1")
    for page in (boris, watcher):
        for path in (["look", "table"], ["invite"], ["rules"], ["look", "moves"]):
            page.from_menu(*path)
    host.send("quit")
    for page in (boris, watcher):
        page.ending()
        everything = page.received.decode()
        assert host.link.path in everything
        for secret in ("123456789", "123-456-789", SEED, tmp_path.name, "iota join", "ssh -p"):
            assert secret not in everything
    assert b'"hand":[' in boris.received and b'"hand":[' not in watcher.received


def test_no_page_is_sent_another_s_hand(table, phone):
    host = table("--watch", "--seats", 2)
    pages = [phone(host.link).join(name) for name in ("Boris", "Vera")]
    hands = [{name for name in page.hand() if "joker" not in name} for page in pages]
    for page, own, other in zip(pages, hands, hands[::-1], strict=True):
        everything = page.received.decode()
        assert all(name in everything for name in own)
        assert not any(name in everything for name in other)


@pytest.mark.parametrize("code", [("--code", "123456789"), ("--open",)], ids=["code", "open"])
def test_only_a_table_with_the_same_code_has_the_same_link(piped, phone, code):
    def open_table(*words):
        host = piped("host", "--port", 0, "--name", "Anna", *words)
        return host, Link.shown_by(host)

    host, link = open_table("--web-port", lasting_port(), *code)
    boris = phone(link).join("Boris")
    host.expect("Boris joins")
    quit_table(host)
    host, again = open_table(
        *code, *(("--web",) if "--code" in code else ("--web-port", link.port))
    )
    if "--code" in code:
        assert again == link
        boris.wake()
        host.expect("Boris joins")
    else:
        assert again.path != link.path
        assert boris.wake().ending()["why"] == "left"


def test_a_bookmark_sits_down_tomorrow_under_the_name_that_was_chosen(table, phone):
    words = ("--code", "123456789", "--web-port")
    host = table(*words, lasting_port())
    boris = phone(host.link).join("Boris")
    boris.tap("rename")
    boris.tap("line", words="Borya")
    host.expect("Borya")
    host.send("bot easy\nstart")
    boris.hand()
    quit_table(host)
    other = table("--code", "987654321")
    assert other.link.path != host.link.path
    quit_table(other)
    host = table(*words, host.link.port, "--seats", 2)
    boris.wake()
    host.expect("Borya joins")
    boris.hand()
    assert len(run_json("games")) == 2


def test_the_menu_s_same_table_seats_a_bookmark_even_if_it_has_no_code(terminal, phone, home):
    home.mkdir()
    (home / "settings.toml").write_text('name = "Anna"\n', encoding="utf-8")
    screen = terminal()
    for row in ("Host a table", "Ways in", "Entry", "Done", "Open the table"):
        screen.click(row)
    boris = phone(Link.shown_by(screen)).join("Boris")
    screen.expect("Boris", "No code")
    screen.press("ctrl-c")
    screen.finish()
    screen = terminal()
    screen.click("The same table again")
    link = Link.shown_by(screen)
    assert link == boris.link
    boris.wake()
    screen.expect("Boris")


def test_a_port_that_is_taken_is_no_dead_end(piped, phone):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        link = Link.shown_by(piped(*HOST, "--web-port", port))
        assert (link.port != port, phone(link).ask().status) == (True, 200)


@pytest.mark.parametrize("seat", ["resigned", "none"])
def test_a_host_without_a_seat_serves_on_and_resumes(table, phone, piped, seat):
    host = table(*(("--seats", 3) if seat == "resigned" else ("--seats", 2, "--watch")))
    boris = phone(host.link).join("Boris")
    host.expect("Boris joins")
    vera = phone(host.link).join("Vera")
    if seat == "resigned":
        host.send("resign")
    boris.pass_turn()
    hand = vera.hand()
    quit_table(host)
    host = piped("resume", "--pace", 0)
    Link.shown_by(host)
    assert vera.wake().hand() == hand
    vera.pass_turn()
    host.expect("Vera passes")


def test_an_owner_who_is_removed_serves_on(piped, phone, tmp_path):
    first = piped("host", "--port", 0, "--seats", 2, "--name", "Vera", home=tmp_path / "V")
    owner = piped("join", *first.join_words(), "--watch", "--name", "Anna")
    owner.send("web")
    link = Link.shown_by(owner)
    boris = phone(link).join("Boris")
    hand = boris.hand()
    first.send("remove Anna")
    owner.expect("removed")
    boris.quit()
    first.expect("Boris is away")
    assert boris.wake().hand() == hand
    first.send("pass")
    boris.pass_turn()
    owner.expect("Boris passes")
