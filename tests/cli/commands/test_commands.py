"""The commands that need no table, run as a script would run them."""

import json
from contextvars import copy_context

import pytest

from cli.main import main
from engine import Game, Move, Setup
from tests import cases
from tests.programs import run, run_json

POSITION = ("--board", "Bt1@0,0", "--hand", "Bt2 Bt3 Bt4")


@pytest.fixture
def iota(capsys, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")

    def call(*words):
        status = copy_context().run(main, list(words))
        return status, *capsys.readouterr()

    return call


def replayed(record):
    players = len(record["players"])
    game = Game.start(
        Setup(seed=record["seed"], players=players, rules=record["rules"], short=record["short"])
    )
    for turn in record["turns"]:
        game = game.play(Move.parse(turn["move"]))
    return game


def test_analyze_answers_every_case_line_by_line():
    requests = [*cases.load("moves"), *cases.load("best")]
    done = run("analyze", "--jsonl", input="\n".join(map(json.dumps, requests)))
    for request, line in zip(requests, done.stdout.splitlines(), strict=True):
        answer, expected = json.loads(line), request["expect"]
        assert (answer.get("legal"), answer.get("points")) == (
            expected.get("legal"),
            expected.get("points"),
        )


def test_analyze_survives_bad_lines_and_answers_at_once(piped):
    program = piped("analyze", "--jsonl")
    good = {"board": "Bt1@0,0", "hand": "Bs2", "move": "Bs2@1,0"}
    changes = ({"hand": 5}, {"rules": "go"}, {"board": "x"}, {"move": ""}, {"pile": -1})
    for bad in ("{", "[]", "[" * 100_000, *(json.dumps(good | change) for change in changes)):
        program.send(bad)
        assert list(json.loads(program.expect("error"))) == ["error"]
    program.send(json.dumps(good))
    assert json.loads(program.expect("legal")) == {"legal": True, "points": 3}


def test_piped_input_may_come_from_windows_and_is_told_if_it_is_not_utf_8():
    request = '\r\n{"board": "Bt1@0,0", "hand": "синий круг 2"}\r\n\r\n'
    answers = run("analyze", "--jsonl", input=request.encode("utf-16")).stdout.splitlines()
    assert answers and all(b"save or send it as UTF-8" in each for each in answers)
    done = run("analyze", "--jsonl", input=request.encode("utf-8-sig"))
    assert json.loads(done.stdout)["points"] == 3


def test_analyze_explains_to_people(iota):
    assert "= 33 points" in iota("analyze", *POSITION)[1]
    assert "Legal. 1+2 = 3 points" in iota("analyze", *POSITION, "--move", "Bt2@0,1")[1]
    assert "must touch" in iota("analyze", *POSITION, "--move", "Bt2@5,5")[1]
    verdict = iota("analyze", *POSITION, "--move", "Bt2@5,5", "--json")[1]
    assert json.loads(verdict) == {"legal": False, "reason": "not-touching"}


@pytest.mark.parametrize(
    ("words", "status", "sentence"),
    [
        (["dance"], 2, "dance"),
        (["play", "--bots", "genius"], 2, '"genius" is not one of easy'),
        (["play", "--players", "A,B,C", "--bots", "easy,easy"], 2, "two to four"),
        (["play", "--players", "Anna,anna"], 2, "different name"),
        (["play", "--pace", "nan"], 2, "not a number"),
        (["host", "--seats", "2", "--bots", "easy,easy"], 2, "too few seats"),
        (["host", "--code", "12"], 2, "nine digits"),
        (["host", "--open", "--code", "123456789"], 2, "not allowed"),
        (["join", "12345"], 2, '"12345" is not a code'),
        (["join", "--watch", "482913057", "--wach"], 2, "unrecognized arguments: --wach"),
        (["analyze"], 2, "--board"),
        (["analyze", "--board", "Bq1@0,0", "--hand", "J"], 1, '"Bq1" is not a card'),
        (["analyze", "--board", "Bt1@0,0", "--hand", "Bt1"], 1, "that many"),
        (["arena", "hard", "nowhere:bot"], 2, "is not a bot"),
        (["replay"], 1, "no saved games"),
        (["replay", "x" * 300], 1, "no saved game"),
        (["replay", __file__], 1, "not an Iota save"),
        (["resume"], 1, "no unfinished game"),
        (["--lang", "ru", "resume", "abc"], 1, "Нет ни партии"),
        (["play", "--lang", "ru", "--rules", "go"], 2, "недопустимое"),
        ([], 1, "needs a terminal"),
    ],
)
def test_a_failure_is_one_sentence_and_a_status(iota, words, status, sentence):
    actual, printed, complaint = iota(*words)
    assert (actual, printed, complaint.count("\n")) == (status, "", 1)
    assert sentence in complaint


def test_a_bad_environment_is_explained(iota, monkeypatch):
    monkeypatch.setenv("IOTA_BIND", "banana")
    assert "IOTA_BIND" in iota("host")[2]
    monkeypatch.setenv("IOTA_HOME", __file__)
    assert "IOTA_HOME" in iota("play")[2]
    monkeypatch.setenv("IOTA_HOME", "~no-such-user/iota")
    assert iota("games", "--json") == (0, "[]\n", "")


def test_the_language_and_the_symbols_follow_the_terminal():
    rules = run("rules", LANG="ru_RU.UTF-8").stdout
    assert "цепочка" in rules and "Все сразу" in rules
    words = ("analyze", *POSITION, "--move", "Bt2@1,0 Bt3@2,0 Bt4@3,0")
    assert ")x2 = 29 points" in run(*words, LANG="ru_RU", PYTHONIOENCODING="ascii").stdout


def test_the_arena_plays_each_deal_from_both_seats():
    result = run_json("arena", "hard", "easy", "--games", 4, "--short", "--seed", "s")
    games = result["games"]
    assert result["wins"] == [4, 0]
    assert [game["players"] for game in games] == [["hard", "easy"], ["easy", "hard"]] * 2
    assert games[0]["seed"] == games[1]["seed"] != games[2]["seed"]
    assert all(list(replayed(game).scores) == game["scores"] for game in games)


def test_the_arena_names_a_bot_that_cheats(tmp_path):
    (tmp_path / "cheat.py").write_text(
        "from engine import Move\nbot = lambda view: Move.parse('Rc1@9,9')"
    )
    done = run("arena", "cheat:bot", "easy", "--games", 1, cwd=tmp_path)
    assert done.returncode == 1
    assert done.stderr.startswith("The bot cheat:bot has failed")


def test_a_replay_reveals_nothing_until_the_game_is_over():
    hand = Game.start(Setup(seed="secret")).hands[0]
    run("play", "--seed", "secret", "--short", "--players", "A,B", input=f"pass {hand[0]}\n")
    record = run_json("replay")
    assert ("seed" in record, record["turns"]) == (
        False,
        [{"seat": 0, "move": "pass", "points": 0}],
    )
    assert "best" not in run("replay").stdout
    assert "Continuing game" in run("resume", "--autoplay", "medium", "--pace", 0).stdout
    (listed,) = run_json("games")
    record = run_json("replay", listed["path"])
    assert listed["finished"]
    assert record["turns"][0]["move"] == f"pass {hand[0]}"
    assert list(replayed(record).scores) == record["scores"]
    assert "Of the possible points" in run("replay", listed["id"]).stdout
