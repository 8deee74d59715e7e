"""Separate processes at one table, on the loopback interface."""

import pytest

from engine import RULE_SETS
from iota_net.codes import new_code
from tests.programs import run, run_json, wait_until

BOT = ("--autoplay", "medium", "--pace", 0)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_host_and_two_guests_finish_a_game_and_their_saves_agree(piped, tmp_path, rules):
    table = ("--port", 0, "--seats", 3, "--rules", rules)
    host = piped("host", *table, "--name", "A", *BOT, home=tmp_path / "A")
    code, address = host.join_words()
    guests = [
        piped("join", address, "--name", "B", code, *BOT, home=tmp_path / "B"),
        piped("join", code, "--name", "C", *BOT, home=tmp_path / "C"),
    ]
    assert [program.finish() for program in (host, *guests)] == [0, 0, 0]
    first, *others = (run_json("replay", home=tmp_path / name) for name in "ABC")
    assert others == [first, first]
    assert (first["finished"], first["rules"], sorted(first["players"])) == (True, rules, [*"ABC"])


def test_one_home_and_no_name_makes_two_players_and_the_join_line_names_no_path(piped):
    host = piped("host", "--port", 0, "--seats", 2, "--short", *BOT)
    program, *words = host.expect(" join ").split()
    guest = piped(*words, *BOT)
    assert program == "iota"
    assert (host.finish(), guest.finish()) == (0, 0)
    first, second = sorted(run_json("replay")["players"])
    assert second == f"{first} 2"


def test_files_of_moves_play_a_game_and_its_rematch(piped, tmp_path):
    host = piped("host", "--port", 0, "--seats", 2, "--name", "A", home=tmp_path / "A")
    guest = piped("join", *host.join_words(), "--name", "B", home=tmp_path / "B")
    for program in (host, guest):
        program.send("pass\n" * 3 + "rematch\n" + "pass\n" * 3)
    assert (host.finish(), guest.finish()) == (0, 0)
    games = run_json("games", home=tmp_path / "B")
    assert [game["finished"] for game in games] == [True, True]
    again = piped("resume", games[0]["id"], home=tmp_path / "B")
    again.send("moves")
    assert again.expect("6. ").endswith("passes.")


def test_a_pipe_does_not_wait_for_a_rematch_with_someone_who_has_left(piped, tmp_path):
    host = piped("host", "--port", 0, "--seats", 2, "--name", "A", home=tmp_path / "A")
    guest = piped("join", *host.join_words(), "--name", "B", home=tmp_path / "B")
    host.send("pass\n" * 3 + "rematch\npass")
    guest.send("pass\n" * 3)
    assert (guest.finish(), host.finish()) == (0, 0)


def test_each_refusal_to_join_has_its_sentence(piped, tmp_path):
    host = piped("host", "--port", 0, "--bots", "easy,easy", "--name", "Anna", home=tmp_path / "A")
    code, address = host.join_words()

    def complaint(*words):
        done = run("join", *words)
        assert done.returncode == 1
        return done.stderr

    assert "code is wrong" in complaint("000-000-000", address)
    assert 'try --name "Anna 2"' in complaint(code, address, "--name", "Anna")
    piped("join", code, address).expect("You are Anna 2.")
    assert "full" in complaint(code, address, "--name", "Vera")
    port = int(address.partition(":")[2])
    (table,) = wait_until(lambda: run_json("tables"))
    assert table.items() >= {"host": "Anna", "address": "127.0.0.1", "port": port}.items()


def test_a_killed_host_is_replaced_and_rejoins_and_a_spectator_sees_no_hand(piped, tmp_path):
    host = piped("host", "--port", 0, "--seed", "a", "--name", "Anna", home=tmp_path / "A")
    code, address = host.join_words()
    guest = piped("join", code, address, "--name", "Boris", home=tmp_path / "B")
    host.expect("Boris joins")
    host.send("start\nOx4@1,0")
    guest.expect("Your turn, Boris")
    spectator = piped("join", code, "--watch", "--name", "Sam", home=tmp_path / "S")
    spectator.expect("Boris to move")
    host.process.kill()
    guest.send("pass")
    guest.expect("Boris is now the host")
    spectator.expect("Boris passes")
    spectator.send("hand")
    spectator.expect("You hold no cards.")
    guest.send("remove Sam\ncover Anna")
    guest.expect("Anna lays")
    back = piped("join", code, "--name", "Anna", home=tmp_path / "A")
    back.expect("Boris to move")
    guest.send("pass")
    back.expect("Your turn, Anna")
    assert spectator.finish() == 1
    assert "Your hand" not in spectator.output


def test_two_screens_from_the_lobby_to_a_game(terminal, tmp_path):
    code = new_code()
    words = ("--port", 0, "--code", code, "--seed", "a", "--turn-time", 600)
    host = terminal("host", *words, "--name", "Анна", home=tmp_path / "A")
    host.expect("To join, the others type:", "The host chose the deal.")
    guest = terminal("join", "--name", "李雷 🐉", home=tmp_path / "B")
    guest.expect("Анна")  # the list has grown, and will not move under the click
    guest.click("Type a code or an address")
    guest.expect("Code or address:")
    guest.press(code, "enter")
    guest.expect("Анна (host)", "Waiting for Анна to start the game.")
    host.expect("李雷 🐉")
    host.press("b", "enter")
    guest.expect("Level 2 bot")
    host.press("x", "down", "enter")
    guest.expect("Level 2 bot leaves")
    host.press("enter")
    host.expect("Your turn, Анна  9:5")

    guest.expect("Анна to move")
    guest.press("2", "enter", "c", "I <3 世界")
    guest.expect("points", "Say: I <3")
    host.press("1", "enter", "enter")
    guest.expect("so your cards are back", "Say: I <3 世界")
    guest.press("enter")
    host.expect("I <3 世界")
    assert {host.screen.buffer[y][54].data for y in range(1, 18)} == {"│"}

    guest.press("ctrl-c")
    host.expect("Waiting for 李雷 🐉, who is away")
    host.press("b", "enter")
    host.expect("Your turn, Анна", "bot plays")


def test_a_rematch_keeps_the_chat_and_drops_the_last_games_news(terminal, piped, tmp_path):
    code = new_code()
    words = ("--port", 0, "--code", code, "--seed", "a", "--short", "--bots", "hard")
    host = terminal("host", *words, "--pace", 0, "--name", "Anna", home=tmp_path / "A")
    host.expect("To join, the others type:")
    piped("join", code, "--watch", "--name", "Sam", home=tmp_path / "S")
    host.expect("Sam is watching")
    host.press("c", "good luck", "enter")
    host.expect("Anna: good luck")
    host.press("enter")
    host.play_by_hints()
    host.press("n")
    host.expect("Your turn, Anna")
    host.press("i")
    host.expect("The table", "Anna: good luck")
    assert "Sam is watching" not in host.text
