"""Statistics, `auto`, and positions from saved games."""

import os
import shutil
from pathlib import Path

import pytest

from cli.app.practice.practice import own_practice
from cli.people.analysis import JudgedTurn, is_big_miss, unaided_turns
from cli.people.auto_level import SHARES, auto_level, even_level, skill_of, strength
from cli.people.progress import Progress
from engine import Move, Setup
from engine.bots import bot_for
from engine.bots.levels import number_of
from iota_net.protocol.charter import LOCAL_KEY, Player
from iota_net.protocol.entries import HeadStart, Resignation
from iota_net.protocol.guides import Guide
from iota_net.storage.home import Home
from iota_net.storage.saves import load_game
from tests.compat.releases import copy_home
from tests.games import play_out, states
from tests.programs import ROOT
from tests.saved_games import (
    ANNA,
    BORIS,
    VERA,
    begin,
    iota,
    iota_json,
    play,
    save,
    with_a_flipped_bit,
)


@pytest.fixture
def play_pair(home):
    """Saves and returns a game at one keyboard. Anna plays as `hard` would, and Boris as `easy`."""
    pair = Player("Anna", LOCAL_KEY), Player("Boris", LOCAL_KEY)
    return lambda seed="a": save(home, play(begin(*pair, seed=seed), "hard", "easy")).game


def players():
    return {player["name"]: player for player in iota_json("stats")["players"]}


def test_records_span_tables_and_skill_is_the_share_of_the_best(play_pair):
    games = [play_pair("a"), play_pair("b")]
    anna, boris = (players()[name] for name in ("Anna", "Boris"))
    assert (anna["games"], anna["wins"], boris["games"], boris["wins"]) == (2, 2, 2, 0)
    assert anna["head_to_head"] == [
        {"name": "Boris", "bot": False, "wins": 2, "losses": 0, "draws": 0}
    ]
    record = anna["by_rules"]["yotta"]
    assert record["mean_score"] == sum(game.scores[0] for game in games) / 2
    assert record["best_turn"] == max(t.points for g in games for t in g.turns if t.seat == 0)
    assert (record["share"], record["level"], len(record["history"])) == (1, 11, 2)
    assert boris["by_rules"]["yotta"]["level"] <= 3
    assert "Anna 2:0 Boris" in iota("stats").stdout
    assert "Партий: 2. Побед: 2." in iota("stats", "--lang", "ru").stdout


def test_someone_who_resigns_in_the_lead_has_beaten_nobody(home):
    log = play(begin(ANNA, BORIS, VERA), "hard", None, None, turns=3).amend(Resignation(0))
    scores = save(home, play(log, "hard", "easy", "easy")).game.scores
    assert scores[0] == max(scores)
    anna = players()["Anna"]
    assert anna["wins"] == 0
    assert [(each["wins"], each["losses"]) for each in anna["head_to_head"]] == [(0, 1), (0, 1)]


def test_a_head_start_wins_a_game_but_is_no_part_of_a_mean_score(home):
    log = save(home, play(begin(ANNA, BORIS).amend(HeadStart(1, 500)), "hard", "easy"))
    boris = players()["Boris"]
    assert (boris["wins"], boris["by_rules"]["yotta"]["mean_score"]) == (
        1,
        log.game.scores[1] - 500,
    )


@pytest.mark.parametrize(
    ("points", "best", "is_big"), [(4, 8, False), (3, 8, True), (31, 40, False), (30, 40, True)]
)
def test_a_big_miss_is_of_five_points_and_of_a_quarter_of_the_best(points, best, is_big):
    assert is_big_miss(points, best) == is_big


def test_a_game_counts_once_and_a_damaged_save_is_named_and_skipped(play_pair, home):
    play_pair()
    (file,) = (home / "games").iterdir()
    shutil.copy(file, file.with_name("copy.iota"))
    file.with_name("bad.iota").write_bytes(with_a_flipped_bit(file))
    assert players()["Anna"]["games"] == 1
    assert "bad.iota" in iota("stats").stderr


def test_saves_of_the_first_release_count(home):
    (home / "games").mkdir(parents=True)
    for folder in (ROOT / "tests" / "compat" / "release_1_0" / "homes").iterdir():
        for file in (folder / "games").glob("*.iota"):
            shutil.copy(file, home / "games")
    finished = {game["id"] for game in iota_json("games") if game["finished"]}
    assert finished
    assert sum(player["wins"] for player in players().values()) >= len(finished)
    assert any(r["share"] for player in players().values() for r in player["by_rules"].values())


def test_hinted_and_autoplayed_turns_are_not_skill():
    solo = ("play", "--short", "--pace", 0, "--bots", "easy", "--seed", "a")
    iota(*solo, "--name", "Auto", "--autoplay", "hard")
    own = [turn["move"] for turn in iota_json("replay")["turns"] if turn["seat"] == 0]
    iota(*solo, "--name", "Hinted", input="".join(f"hint\n{move}\n" for move in own))
    assert "Hinted (no unaided turn)" in iota("replay", "--plain")[1]
    iota(*solo, "--name", "Honest", input="\n".join(own))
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
    iota(*solo, 5, input="pass\n" * 40)
    assert "level 1 of" in iota(*solo, "auto").stdout


def auto_number(home):
    return number_of(auto_level(Home(home), "Anna", "yotta", Guide.CELLS))


def test_auto_goes_by_a_persons_own_turns_when_the_score_is_not_all_theirs(home, tmp_path):
    for folder, marks in ((home, {"aided": True}), (tmp_path / "covered", {"own": False})):
        log = play(begin(ANNA, "medium", short=False), None, "medium", turns=8)
        while not log.game.is_over:
            log = play(log, "hard", "medium", turns=1, **marks if log.game.to_move == 0 else {})
        save(folder, log)
        assert auto_number(folder) == 1


def test_auto_passes_over_a_game_of_too_few_turns(home):
    save(home, play(begin(ANNA, BORIS), "hard", "easy", turns=6).amend(Resignation(1)))
    assert auto_number(home) == 2


def test_old_games_are_forgotten_since_people_get_better():
    assert even_level([11] * 6 + [1] * 20) == "hard"
    perfect, poor = ([JudgedTurn(0, points, 10, None, None)] * 10 for points in (10, 1))
    assert skill_of([perfect] * 4 + [poor] * 20, "yotta").level == 11


def test_only_a_finished_game_that_stands_is_counted(home):
    save(home, play(begin(ANNA, BORIS), "hard", "easy"), aside=True)
    save(home, play(begin(ANNA, BORIS), "hard", "easy", turns=2))
    assert players() == {}


def test_a_bots_turns_are_not_the_skill_of_the_person_it_covers():
    log = play(play(begin(ANNA, BORIS), "easy", turns=1, own=False), "easy", "easy", turns=2)
    assert list(unaided_turns(log)) == [1, 2]


def test_auto_starts_low_and_follows_each_persons_turns(play_pair, home):
    assert auto_level(Home(home), "Anna", "yotta", Guide.CELLS) == "2"
    play_pair()
    assert auto_level(Home(home), "anna", "yotta", Guide.CELLS) == "hard"
    assert auto_level(Home(home), "Anna", "classic", Guide.CELLS) == "2"
    said = iota("play", "--bots", "auto", "--name", "Vera").stdout
    assert said.startswith("For an even game, auto chose level 2 of 12.")


def test_numbered_levels_are_accepted_wherever_a_level_is(piped):
    game = iota(
        "play", "--bots", "5,12", "--short", "--head-start", "level 5=9", "--seed", "a"
    ).stdout
    assert "Level 5 bot" in game
    assert "Expert bot" in game
    assert "The game is over" in iota("play", "--autoplay", 3, "--short", "--pace", 0).stdout
    assert sum(iota_json("arena", 4, "easy", "--games", 2, "--short")["wins"]) == 2
    host = piped("host", "--port", 0)
    host.send("bot 7")
    host.expect("Level 7 bot")


def test_games_are_listed_with_their_facts_and_deleted_after_a_question(play_pair):
    game = play_pair()
    (listed,) = iota_json("games")
    assert (listed["players"], listed["scores"]) == (["Anna", "Boris"], list(game.scores))
    assert listed["date"] == "2027-01-31T12:00:00Z"
    for answer in ("", "no", "н"):
        assert iota("games", "--delete", listed["id"], input=answer).returncode == 1
    assert iota_json("games") == [listed]
    assert iota("games", "--delete", listed["id"], input="yes").returncode == 0
    assert (iota_json("games"), players()) == ([], {})


def test_a_position_from_a_finished_game_can_be_shared(play_pair):
    game = play_pair()
    source = ("analyze", "--game", iota_json("games")[0]["id"], "--turn", 3)
    answer = iota_json(*source)
    assert answer["points"] == game.turns[2].points
    shared = iota_json("analyze", "--board", answer["board"], "--hand", answer["hand"])
    assert shared["points"] == answer["points"]
    assert answer["board"] in iota(*source).stdout


def test_bad_requests_get_one_sentence(play_pair, home):
    turns = len(play_pair().turns)
    save(home, begin(ANNA, BORIS))
    unfinished, finished = (game["id"] for game in iota_json("games"))
    for words, cause in {
        ("analyze", "--game", unfinished, "--turn", 1): "not finished",
        ("analyze", "--game", finished, "--turn", 999): f"has turns 1 to {turns}.",
        ("analyze", "--game", finished, "--turn", 0): f"has turns 1 to {turns}.",
        ("analyze", "--game", finished, "--turn", 5000): f"has turns 1 to {turns}.",
        ("analyze", "--game", finished): "--turn",
        ("analyze", "--game", "nothing", "--turn", 1): "nothing",
        ("games", "--delete", "nothing"): "nothing",
        ("play", "--bots", 13): "13",
        ("puzzle", "--date", "2027-02-30"): "2027-02-30",
        ("puzzle", "--grade", 4): "4",
    }.items():
        done = iota(*words)
        assert (bool(done.returncode), done.stdout, done.stderr.count("\n")) == (True, "", 1)
        assert cause in done.stderr


def test_the_menu_deletes_a_game(play_pair, terminal):
    play_pair()
    screen = terminal()
    screen.click("Resume or replay")
    screen.expect("d delete")
    screen.press("d")
    screen.expect("Delete this game for good?")
    screen.press("y")
    screen.expect("Statistics")
    assert iota_json("games") == []


def test_a_review_jumps_to_a_miss_and_sets_it_again(play_pair, terminal):
    play_pair()
    screen = terminal("replay")
    screen.expect("The best: turn", "Biggest miss: turn", "n biggest miss")
    screen.press("n")
    screen.expect("Missed: ", "Try it again")
    assert "best: " not in screen.text
    screen.press("enter")
    screen.expect("From a game", "Find the turn")
    screen.press("h", "h", "h", "h", "enter")
    screen.expect("That is the answer")
    screen.press("enter")
    screen.expect("n next miss")


def test_own_misses_come_worst_first_and_those_since_solved_last(play_pair, home):
    assert "no big miss" in iota("puzzle", "--mine").stderr
    play_pair()

    def every_miss():
        practice = own_practice(Home(home), print)
        return [practice.puzzle, *(practice.puzzle for _ in iter(practice.go_on, False))]

    worst, *others = misses = every_miss()
    missed = [each.best.score.points - each.scored for each in misses]
    assert missed == sorted(missed, reverse=True)
    said = iota("puzzle", "--mine", input=f"{worst.best.move}\nnext").stdout
    assert said.index(f"1 of {len(misses)}.") < said.index("Solved!") < said.index("2 of ")
    assert [each.id for each in every_miss()] == [each.id for each in (*others, worst)]


def test_own_misses_neither_end_the_streak_nor_add_to_it(play_pair, home):
    play_pair()
    Progress(Home(home)).solve("another", in_streak=True)
    practice = own_practice(Home(home), print)
    practice.give_away()
    practice.go_on()
    practice.go_on()
    assert practice.try_move(practice.puzzle.best.move).startswith("Solved!")
    assert Progress(Home(home)).streak.streak == 1


def test_only_the_misses_of_whoever_played_here_are_set(home):
    save(home, play(begin(ANNA, BORIS), "hard", "easy"), player=ANNA)
    assert "no big miss" in iota("puzzle", "--mine").stderr


def test_a_turn_played_again_after_a_take_back_is_not_skill(home):
    *_, game = states("a", short=True, level="hard")
    first, *rest = (str(turn.move) for turn in game.turns if turn.seat == 0)
    solo = ("play", "--short", "--pace", 0, "--bots", "hard", "--seed", "a", "--name", "Anna")
    iota(*solo, input="\n".join(["pass", "undo", first, *rest]))
    log = load_game(Home(home), None, print).load().log
    assert list(unaided_turns(log)) == list(range(2, len(game.turns), 2))


def test_a_hint_is_remembered_after_quitting_and_one_turn_shows_no_level(home):
    solo = ("play", "--short", "--pace", 0, "--bots", "hard", "--seed", "a", "--name", "Anna")
    *_, game = states("a", short=True, level="hard")
    iota(*solo, input="hint\nquit")
    iota("resume", "--pace", 0, input=f"{game.turns[0].move}\n{game.turns[2].move}\nresign")
    assert list(unaided_turns(load_game(Home(home), None, print).load().log)) == [2]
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
        iota("play", "--name", name, "--bots", 3, "--short", "--pace", 0, "--autoplay", 1)
    assert {name: each["games"] for name, each in players().items()} == {"Anna": 2, "level 3": 2}
    assert sorted(iota_json("games")[0]["players"]) == ["Anna", "level 3"]


@pytest.fixture
def damaged(play_pair, home):
    play_pair()
    (file,) = (home / "games").iterdir()
    file.write_bytes(with_a_flipped_bit(file))
    return file


@pytest.mark.parametrize("called", [str, lambda path: path.name.partition(".")[0]])
def test_a_damaged_save_is_deleted_by_its_path_or_its_id(damaged, called):
    assert iota("games", "--delete", called(damaged), input="no").returncode == 1
    assert damaged.exists()
    assert damaged.name in iota("games", "--delete", called(damaged), input="yes").stdout
    assert not damaged.exists()


def test_a_file_outside_the_saved_games_is_not_deleted(damaged, tmp_path):
    copy = Path(shutil.copy(damaged, tmp_path))
    assert "not in the folder" in iota("games", "--delete", copy, input="yes").stderr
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
        for file in folder.glob("*.iota"):
            os.utime(shutil.copy(file, home / "games"), (1e9 + age,) * 2)
    assert iota_json("puzzle", "--mine")["points"] > 0


def test_deleting_a_game_deletes_the_copies_of_its_guests(home):
    copy_home("1.1", "ssh", home)
    assert len([*home.rglob("*.iota")]) == 3
    iota("games", "--delete", iota_json("games")[0]["id"], input="yes")
    assert [*home.rglob("*.iota")] == []
