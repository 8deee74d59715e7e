"""Ordinary mishaps, through the real commands, words and keys."""

import re
import shutil

import pytest

from tests.programs import run, run_json

GAME = ("play", "--seed", "a", "--name", "Anna", "--pace", 0)
HOST = ("host", "--port", 0, "--seed", "a", "--name", "Anna", "--short", "--pace", 0)
BOT = ("--autoplay", "easy", "--pace", 0)


def test_replay_keeps_the_turns_that_stand_and_tells_the_rest():
    told = run(
        *GAME, "--head-start", "anna=100", input="Ox4@1,0\nhand\nundo\nRt4@1,0\nresign"
    ).stdout
    assert all(
        words in told for words in ("Head start for Anna: 100", "takes back", "Medium bot wins")
    )
    record = run_json("replay")
    assert (record["turns"][0]["move"], record["scores"][0], record["winners"]) == (
        "Rt4@1,0",
        108,
        [1],
    )
    assert [event["type"] for event in record["events"]] == [
        "head-start",
        "take-back",
        "resignation",
    ]
    assert record["events"][1]["turns"][0]["move"] == "Ox4@1,0"
    assert "Anna resigns" in run("replay").stdout


def test_a_resigned_game_is_not_offered_again_and_undo_can_be_forbidden():
    told = run(*GAME, "--bots", "easy,easy", "--no-undo", input="pass\nundo\nresign").stdout
    assert told.count("cannot be taken back") == 2 and "The game is over" in told
    assert run_json("games")[0]["finished"]
    assert "no unfinished game" in run("resume").stderr


def test_a_take_back_at_a_shared_keyboard_shows_no_hand(terminal):
    screen = terminal(*GAME, "--players", "Anna,Boris")
    screen.expect("Anna, press Enter")
    screen.press("enter", "1", "enter", "enter")
    screen.click("t take back")
    screen.expect("Anna asks to take back a turn, and has seen new", "The hand is hidden.")
    since = len(screen.raw)
    screen.click("y agree")
    screen.expect("Anna, press Enter", "The hand is hidden.")
    assert "▲".encode() not in screen.raw[since:]
    assert run_json("replay")["turns"] == []


@pytest.mark.parametrize("size", [(80, 24), (44, 30)], ids=str)
def test_a_question_takes_no_key_from_someone_who_is_typing(terminal, piped, tmp_path, size):
    host = piped(*HOST, "--seats", 2, home=tmp_path / "A")
    screen = terminal("join", *host.join_words(), "--name", "Борис", "--lang", "ru", size=size)
    screen.expect("Колода")
    screen.press("c", "ну ")
    screen.expect("ну")
    host.send("pass\nundo")
    screen.expect("просит отменить")
    screen.press("да", "enter")
    host.expect("Борис: ну да")
    screen.expect("д согласиться")
    screen.press("н")
    host.expect("Борис says no.")
    screen.expect_gone("согласиться")
    host.send("undo")
    screen.click("д согласиться")
    host.expect("Anna takes back a turn.")


def test_a_latecomer_is_refused_from_a_pipe_and_offered_the_choices_on_a_screen(
    terminal, piped, tmp_path
):
    host = piped(*HOST, "--seats", 3, "--bots", "easy", home=tmp_path / "A")
    where = host.join_words()
    guest = piped("join", *where, "--name", "Boris", home=tmp_path / "B")
    guest.expect("The players")
    guest.send("quit")
    host.expect("Boris is away")
    refusal = run("join", *where, "--name", "Vera", home=tmp_path / "V").stderr
    assert all(flag in refusal for flag in ("--watch", "--next", "--take"))
    host.expect("Vera has knocked")
    screen = terminal("join", *where, "--name", "Boris")
    screen.expect("› Take the seat of Boris", "Take the seat of Easy bot", "play the next game")
    screen.press("enter")
    host.expect("Boris asks to take their own seat, from another computer. Type yes or no.")
    screen.expect("Boris asks to take", "n play next")
    host.send("yes")
    screen.expect("1-4 card")
    piped("resume", home=tmp_path / "B").expect("To ask, type: take Boris")


def test_a_no_ends_a_piped_request_for_a_seat(piped, tmp_path):
    host = piped(*HOST, "--seats", 2, "--bots", "easy", home=tmp_path / "A")
    where = host.join_words()
    assert "Name one of these: Easy bot." in run("join", *where, "--take", "Anna").stderr
    late = piped("join", *where, "--take", "Easy bot", "--name", "Vera")
    host.expect("Vera asks")
    host.send("no")
    assert (late.finish(), "Your hand" in late.output, "Anna says no." in late.output) == (
        1,
        False,
        True,
    )


def test_a_copied_save_leads_to_taking_the_seat(piped, tmp_path):
    host = piped(*HOST, "--seats", 2, *BOT, home=tmp_path / "A")
    guest = piped("join", *host.join_words(), "--name", "Boris", home=tmp_path / "B")
    guest.expect("Your turn")
    guest.process.kill()
    host.expect("Boris is away")
    copy = shutil.copyfile(next((tmp_path / "B/games").iterdir()), tmp_path / "copy.iota")
    advice = run("resume", copy).stderr
    assert "key of that seat is elsewhere" in advice
    assert piped("join", *advice.partition(" join ")[2].split(), *BOT).finish() == 0
    assert (run_json("replay")["players"], host.finish()) == (["Anna", "Boris"], 0)


def test_a_latecomer_plays_the_next_game_under_a_new_name_with_a_head_start_carried(
    piped, tmp_path
):
    host = piped(*HOST, home=tmp_path / "A")
    where = host.join_words()
    guest = piped("join", *where, "--name", "root", home=tmp_path / "B")
    guest.send("name Zoya")
    host.expect("root is now called Zoya.")
    host.send("ahead zoya 100\nstart")
    guest.expect("Head start for Zoya: 100.")
    host.expect("The players")
    late = piped("join", *where, "--next", "--name", "Vera", *BOT)
    for program in (host, guest):
        program.expect("Vera waits for a seat in the next game")
        program.send("pass\n" * 3 + "rematch\npass")
    host.expect("Vera lays")
    late.expect("The players, in order: Zoya, Anna, Vera.")
    assert run_json("replay")["scores"][0] == 100


def test_the_menu_asks_for_a_name_once_and_the_lobby_changes_it(terminal):
    screen = terminal(LOGNAME="root", USERNAME="root")
    screen.click("Host a table")
    screen.expect("What is your name?", "Enter alone keeps root.")
    screen.press("Zoya", "enter")
    screen.click("Open the table")
    screen.expect("Zoya (you")
    screen.press("e", "Зоя", "enter")
    screen.expect("Зоя (you")
    screen.press("a", "enter", "100", "enter")
    screen.expect("head start 100")
    screen.press("b", "enter")
    screen.expect("Level 2 bot")
    screen.press("enter")
    screen.expect("Pile")
    screen.press("q", "r", "enter")
    screen.expect("Resign, Зоя?")
    screen.press("y")
    screen.expect("Level 2 bot wins the match!", "resigned")


def test_giving_up_against_a_bot_leads_to_a_rematch():
    told = run(*GAME, input="resign\nrematch\nhand").stdout
    assert "in order: Medium bot, Anna" in told
    assert "plays the seat out" not in told


def test_a_take_back_at_a_shared_keyboard_renames_nobody():
    told = run(*GAME, "--players", "Anna,Boris", input="pass\nundo\nyes").stdout
    assert ("takes back" in told, "now called" in told) == (True, False)


@pytest.mark.parametrize(("language", "bot"), [("en", "Level 5 bot 2"), ("ru", "Бот уровня 5 2")])
def test_a_head_start_is_given_by_the_name_that_is_shown(language, bot):
    told = run(*GAME, "--bots", "5,5", "--lang", language, "--head-start", f"{bot}=30").stdout
    assert re.search(f"{bot}( получает фору)?: 30", told)


def test_too_many_head_starts_are_refused():
    done = run(*HOST, *(f"--head-start=Guest {n}=10" for n in range(17)))
    assert done.returncode == 2 and "at most 16 head starts" in done.stderr


def test_the_lobby_tells_of_each_head_start_and_of_the_right_bot(piped):
    host = piped(*HOST, "--bots", "5,5", "--head-start", "Boris=50", "--head-start", "Anna=7")
    host.expect("whoever joins under the name Boris")
    host.expect("Head start for Anna: 7")
    host.send("ahead Level 5 bot 2 30\nwho\nremove Level 5 bot 2\nbot Easy bot\nstart")
    for words in ("Level 5 bot 2 (head start 30)", "Level 5 bot 2 leaves", "Easy bot joins"):
        host.expect(words)
    host.expect("Nobody here is called Boris")
    assert host.output.count("Nobody here") == 1


def test_someone_in_the_review_hears_that_a_rematch_is_wanted(terminal, tmp_path):
    host = terminal(*HOST, "--seats", 2, "--code", "482913057", home=tmp_path / "host")
    host.expect("To join")
    address = re.search(r"127.0.0.1:\d+", host.text)[0]
    other = terminal("join", "482913057", address, "--name", "Boris")
    other.expect("Pile")
    other.press("q", "r", "y")
    host.click("w review")
    host.expect("Turn 0 of 0")
    other.click("n rematch")
    host.expect("Turn 0 of 0", "Boris wants a rematch")
