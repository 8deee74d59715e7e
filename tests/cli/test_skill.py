"""Statistics, `auto`, and positions from saved games."""

import os
import shutil
from datetime import datetime
from pathlib import Path

import pytest

from cli.skill.analysis import skilled_turns
from cli.skill.auto_level import SHARES, even_level, strength
from engine import Move, Setup
from engine.bots import bot_for
from iota_net.storage.home import Home
from iota_net.storage.saves import load_game
from tests.games import play_out, states
from tests.programs import ROOT, run, run_json

PAIR = ("play", "--players", "Anna,Boris", "--short")


def play_pair(seed="a", anna="hard", boris="easy"):
    """Anna and Boris type what those bots would play. Returns the finished game."""
    *_, game = play_out(Setup(seed=seed, short=True), [bot_for(anna), bot_for(boris)])
    typed = "\n".join(str(turn.move) for turn in game.turns)
    assert "The game is over" in run(*PAIR, "--seed", seed, input=typed).stdout
    return game


def players():
    return {player["name"]: player for player in run_json("stats")["players"]}


def test_records_span_tables_and_skill_is_the_share_of_the_best():
    games = [play_pair("a"), play_pair("b")]
    anna, boris = (players()[name] for name in ("Anna", "Boris"))
    assert (anna["games"], anna["wins"], boris["games"], boris["wins"]) == (2, 2, 2, 0)
    assert anna["head_to_head"] == [{"name": "Boris", "bot": False, "wins": 2, "losses": 0}]
    record = anna["by_rules"]["yotta"]
    assert record["mean_score"] == sum(game.scores[0] for game in games) / 2
    assert record["best_turn"] == max(t.points for g in games for t in g.turns if t.seat == 0)
    assert (record["share"], record["level"], len(record["history"])) == (1, 11, 2)
    assert boris["by_rules"]["yotta"]["level"] <= 3
    assert "Anna 2:0 Boris" in run("stats").stdout
    assert "Партий: 2. Побед: 2." in run("stats", "--lang", "ru").stdout


def test_a_game_counts_once_and_a_damaged_save_is_named_and_skipped(home):
    play_pair()
    (save,) = (home / "games").iterdir()
    shutil.copy(save, save.with_name("copy.iota"))
    save.with_name("bad.iota").write_bytes(save.read_bytes().replace(b"Boris", b"Borix"))
    assert players()["Anna"]["games"] == 1
    assert "bad.iota" in run("stats").stderr


@pytest.mark.parametrize("junk", [None, b"", b"\xc1junk"])
def test_what_is_cached_can_be_lost(home, junk):
    play_pair()
    before = players()
    cached = [*(home / "cache").iterdir()]
    assert cached
    for path in cached:
        path.unlink() if junk is None else path.write_bytes(junk)
    assert players() == before


def test_saves_of_the_first_release_count(home):
    (home / "games").mkdir(parents=True)
    for folder in (ROOT / "tests" / "compat" / "release_1_0" / "homes").iterdir():
        for save in (folder / "games").glob("*.iota"):
            shutil.copy(save, home / "games")
    finished = {game["id"] for game in run_json("games") if game["finished"]}
    assert finished
    assert sum(player["wins"] for player in players().values()) >= len(finished)
    assert any(r["share"] for player in players().values() for r in player["by_rules"].values())


def test_hinted_and_autoplayed_turns_are_not_skill():
    solo = ("play", "--short", "--pace", 0, "--bots", "easy", "--seed", "a")
    run(*solo, "--name", "Auto", "--autoplay", "hard")
    own = [turn["move"] for turn in run_json("replay")["turns"] if turn["seat"] == 0]
    run(*solo, "--name", "Hinted", input="".join(f"hint\n{move}\n" for move in own))
    run(*solo, "--name", "Honest", input="\n".join(own))
    shares = {name: p["by_rules"]["yotta"]["share"] for name, p in players().items()}
    assert shares == {"Auto": None, "Hinted": None, "Honest": 1, "easy": None}


@pytest.mark.parametrize("rules", SHARES)
def test_a_share_matches_the_level_that_finds_as_much(rules):
    assert [round(strength(share, rules)) for share in SHARES[rules]] == [*range(1, 12)]
    assert (strength(0, rules), strength(1, rules)) == (1, 11)


def test_someone_between_two_levels_meets_both_and_the_nearer_more_often():
    met = [even_level([4.25 + n / 100, 4.25 - n / 200]) for n in range(-20, 20)]
    assert set(met) == {"4", "5"}
    assert met.count("4") > 2 * met.count("5")
    assert [even_level(ratings) for ratings in ([], [-3], [30])] == ["2", "easy", "expert"]


def test_against_a_bot_auto_goes_by_the_scores():
    solo = ("play", "--short", "--pace", 0, "--seed", "a", "--name", "Anna", "--bots")
    run(*solo, 5, input="pass\n" * 40)
    assert "level 1 of" in run(*solo, "auto").stdout


def test_auto_starts_low_and_follows_each_persons_turns():
    def chosen(name):
        return run("play", "--bots", "auto", "--name", name).stdout.splitlines()[0]

    assert chosen("Anna") == "For an even game, auto chose level 2 of 12."
    play_pair()
    assert chosen("Anna") == "For an even game, auto chose level 11 of 12."
    assert chosen("Vera") == "For an even game, auto chose level 2 of 12."


def test_numbered_levels_are_accepted_wherever_a_level_is(piped):
    game = run("play", "--bots", "5,12", "--short", "--head-start", "level 5=9").stdout
    assert "Level 5 bot" in game
    assert "Expert bot" in game
    assert "The game is over" in run("play", "--autoplay", 3, "--short", "--pace", 0).stdout
    assert sum(run_json("arena", 4, "easy", "--games", 2, "--short")["wins"]) == 2
    host = piped("host", "--port", 0)
    host.send("bot 7")
    host.expect("Level 7 bot")


def test_games_are_listed_with_their_facts_and_deleted_after_a_question():
    game = play_pair()
    (listed,) = run_json("games")
    assert (listed["players"], listed["scores"]) == (["Anna", "Boris"], list(game.scores))
    assert (
        abs(datetime.fromisoformat(listed["date"]).timestamp() - datetime.now().timestamp()) < 999
    )
    for answer in ("", "no", "н"):
        assert run("games", "--delete", listed["id"], input=answer).returncode == 1
    assert run_json("games") == [listed]
    assert run("games", "--delete", listed["id"], input="yes").returncode == 0
    assert (run_json("games"), players()) == ([], {})


def test_a_position_from_a_finished_game_can_be_shared():
    game = play_pair()
    source = ("analyze", "--game", run_json("games")[0]["id"], "--turn", 3)
    answer = run_json(*source)
    assert answer["points"] == game.turns[2].points
    shared = run_json("analyze", "--board", answer["board"], "--hand", answer["hand"])
    assert shared["points"] == answer["points"]
    assert answer["board"] in run(*source).stdout


def test_bad_requests_get_one_sentence():
    play_pair()
    run(*PAIR, input="pass")
    unfinished, finished = (game["id"] for game in run_json("games"))
    for words, cause in {
        ("analyze", "--game", unfinished, "--turn", 1): "not finished",
        ("analyze", "--game", finished, "--turn", 999): "has turns 1 to",
        ("analyze", "--game", finished): "--turn",
        ("analyze", "--game", "nothing", "--turn", 1): "nothing",
        ("games", "--delete", "nothing"): "nothing",
        ("play", "--bots", 13): "13",
        ("puzzle", "--date", "2027-02-30"): "2027-02-30",
        ("puzzle", "--grade", 4): "4",
    }.items():
        done = run(*words)
        assert (bool(done.returncode), done.stdout, done.stderr.count("\n")) == (True, "", 1)
        assert cause in done.stderr


def test_the_menu_shows_statistics_and_deletes_a_game(terminal):
    play_pair()
    screen = terminal()
    screen.click("Statistics")
    screen.expect("Anna 1:0 Boris", "game by game", "100%", "1/2")
    screen.press("right")
    screen.expect("Boris 0:1 Anna", "2/2")
    screen.press("q")
    screen.click("Resume or replay")
    screen.expect("d delete")
    screen.press("d")
    screen.expect("Delete this game for good?")
    screen.press("y")
    screen.expect("Statistics")
    assert run_json("games") == []


def test_a_review_jumps_to_a_miss_and_sets_it_again(terminal):
    play_pair()
    screen = terminal("replay")
    screen.expect("n next miss")
    screen.press("n")
    screen.expect("There was much more to be had")
    assert "best +" not in screen.text
    screen.press("t")
    screen.expect("From a game", "Find the turn")
    screen.press("h", "h", "h", "h", "enter")
    screen.expect("Solved!")
    screen.press("enter")
    screen.expect("n next miss")


def test_own_misses_come_back_as_puzzles_until_solved():
    assert "no big miss" in run("puzzle", "--mine").stderr
    play_pair()
    worst = run_json("puzzle", "--mine")
    best = run_json("analyze", "--board", worst["board"], "--hand", worst["hand"])
    assert "Solved!" in run("puzzle", "--mine", input=best["move"]).stdout
    assert run_json("puzzle", "--mine") != worst


def test_a_turn_played_again_after_a_take_back_is_not_skill(home):
    *_, game = states("a", short=True, level="hard")
    first, *rest = (str(turn.move) for turn in game.turns if turn.seat == 0)
    solo = ("play", "--short", "--pace", 0, "--bots", "hard", "--seed", "a", "--name", "Anna")
    run(*solo, input="\n".join(["pass", "undo", first, *rest]))
    log = load_game(Home(home), None, print).load().log
    assert list(skilled_turns(log)) == list(range(2, len(game.turns), 2))


def test_a_hint_is_remembered_after_quitting_and_one_turn_shows_no_level(home):
    solo = ("play", "--short", "--pace", 0, "--bots", "hard", "--seed", "a", "--name", "Anna")
    *_, game = states("a", short=True, level="hard")
    run(*solo, input="hint\nquit")
    run("resume", "--pace", 0, input=f"{game.turns[0].move}\n{game.turns[2].move}\nresign")
    assert list(skilled_turns(load_game(Home(home), None, print).load().log)) == [2]
    record = players()["Anna"]["by_rules"]["yotta"]
    assert (record["share"], record["level"]) == (1, None)


def test_auto_chooses_anew_for_a_rematch_and_the_bot_still_gets_to_move_first(piped):
    game = piped("play", "--bots", "auto", "--short", "--pace", 0, "--seed", "a", "--name", "Anna")
    game.expect("auto chose level 2")
    game.expect("in order: Anna, Level 2 bot")
    *_, lost = play_out(Setup(seed="a", short=True), [lambda view: Move(), bot_for("2")])
    game.send("pass\n" * len(lost.turns[::2]) + "rematch")
    game.expect("auto chose level 1")
    game.expect("in order: Easy bot, Anna")


def test_a_person_is_the_same_in_either_case_and_a_bot_has_one_name_everywhere():
    for name in ("anna", "Anna"):
        run("play", "--name", name, "--bots", 3, "--short", "--pace", 0, "--autoplay", 1)
    assert {name: each["games"] for name, each in players().items()} == {"Anna": 2, "level 3": 2}
    assert sorted(run_json("games")[0]["players"]) == ["Anna", "level 3"]


@pytest.fixture
def damaged(home):
    play_pair()
    (save,) = (home / "games").iterdir()
    save.write_bytes(save.read_bytes().replace(b"Boris", b"Borix"))
    return save


@pytest.mark.parametrize("called", [str, lambda path: path.name.partition(".")[0]])
def test_a_damaged_save_is_deleted_by_its_path_or_its_id(damaged, called):
    assert run("games", "--delete", called(damaged), input="no").returncode == 1
    assert damaged.exists()
    assert damaged.name in run("games", "--delete", called(damaged), input="yes").stdout
    assert not damaged.exists()


def test_a_file_outside_the_saved_games_is_not_deleted(damaged, tmp_path):
    copy = Path(shutil.copy(damaged, tmp_path))
    assert "not in the folder" in run("games", "--delete", copy, input="yes").stderr
    assert copy.exists()


def test_the_menu_names_a_damaged_save_and_deletes_it(damaged, terminal):
    screen = terminal()
    for choice, words in (("Statistics", "nothing to count"), ("My misses", "no big miss")):
        screen.click(choice)
        screen.expect(words, damaged.name)
    screen.click("Resume or replay")
    screen.expect("d delete")
    screen.press("d", "y")
    screen.expect("Statistics")
    assert not damaged.exists()


def test_a_spectators_copy_does_not_hide_the_misses_of_a_player(home):
    (home / "games").mkdir(parents=True)
    for age, role in enumerate(("host", "spectator")):
        folder = ROOT / "tests" / "compat" / "release_1_0" / "homes" / role / "games"
        for save in folder.glob("*.iota"):
            os.utime(shutil.copy(save, home / "games"), (1e9 + age,) * 2)
    assert run_json("puzzle", "--mine")["points"] > 0
