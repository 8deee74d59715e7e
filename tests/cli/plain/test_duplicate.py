"""A duplicate game from the command line."""

import pytest

from engine import Move, Position
from engine.search import best_turns
from tests.games import duplicate_states
from tests.programs import run, run_json

DEAL = ("--duplicate", "--short", "--seed", "a", "--name", "Anna", "--pace", 0)


def moves(level):
    *_, end = duplicate_states("a", [level], short=True)
    return [str(each.answers[0].move) for each in end.rounds]


@pytest.mark.parametrize("rules", ["yotta", "classic"])
def test_the_record_of_sixteen_has_every_answer_and_the_best_turn(rules):
    table = ("--bots", ",".join(["easy"] * 14 + ["9"]), "--head-start", "Anna=7")
    assert not run("play", *DEAL, *table, "--rules", rules, "--autoplay", 5).returncode
    record = run_json("replay")
    assert [*record] == ["rules", "short", "players", "scores", "finished", "rounds"]
    assert record["finished"] and len(set(record["players"])) == 16
    totals = [7] + [0] * 15
    for each in record["rounds"]:
        position = Position.parse(each["board"], each["hand"], pile=each["pile"], rules=rules)
        assert each["laid"]["points"] == best_turns(position)[0].score.points
        for turn in (each["laid"], *each["answers"]):
            assert position.judge(Move.parse(turn["move"])).score.points == turn["points"]
        totals = [n + turn["points"] for n, turn in zip(totals, each["answers"], strict=True)]
    assert record["scores"] == totals


def test_a_file_of_moves_plays_a_game_alone_across_a_quit():
    first, *rest = moves("hard")
    begun = run("play", *DEAL, input=f"pass\nhint\nundo\nresign\n{first}\n")
    assert "Nobody passes" in begun.stdout and begun.stdout.count("That is not done") == 3
    record = run_json("replay")
    assert (record["finished"], len(record["rounds"])) == (False, 1)
    assert ", 100%).\nAnna wins!" in run("resume", input="\n".join(rest)).stdout


def test_it_is_reviewed_and_ranked_apart_from_ordinary_games():
    run("play", *DEAL, "--bots", "hard", input="\n".join(moves("hard")[:1]))
    run("resume", "--autoplay", "easy", "--pace", 0)
    score, possible = run_json("replay")["scores"]
    review = run("replay", "--plain").stdout
    assert "That was the best possible." in review and "found by: Anna, Hard bot." in review
    assert review.startswith("Best turn: round 1, Anna") and "Biggest miss: round" in review
    stats = run_json("stats")
    assert stats["standings"] == stats["players"] == []
    assert stats["duplicate"] == [
        {"place": 1, "name": "Anna", "share": score / possible, "games": 1, "wins": 0}
    ]
    assert f"1. Anna. Share: {score / possible:.0%}." in run("stats", "--plain").stdout
    assert run_json("analyze", "--game", run_json("games")[0]["id"], "--turn", 2)["pile"] == 25


def test_people_at_one_keyboard_get_no_clock_and_each_has_a_review():
    lines = ["resign", "change duplicate", "rematch"]
    begun = run("play", "--players", "Anna,Boris", "--short", input="\n".join(lines)).stdout
    assert "Round 1." in begun and "seconds" not in begun
    run("resume", "--autoplay", 5, "--pace", 0)
    review = run("replay", "--plain").stdout
    assert "1. Anna lays" in review and "1. Boris lays" in review


def test_a_typed_move_is_the_answer_and_the_next_replaces_it(piped, tmp_path):
    host = piped("host", *DEAL, "--port", 0, "--seats", 2, "--turn-time", 0)
    guest = piped(
        "join", *host.join_words(), "--name", "Борис", "--lang", "ru", home=tmp_path / "B"
    )
    guest.expect("Раунд 1.")
    for move, points in (("Ox4@1,0", "5 очков"), ("Bt1@1,0", "2 очка")):
        guest.send(move)
        guest.expect(f"Ответ принят: {points}.")
    host.send("who")
    host.expect("Waiting for an answer from: Anna.")
    assert "at 1,0" not in host.output
    host.send("Rt4@0,1")
    guest.expect("Раунд 2.")
    (closed,) = run_json("replay", home=guest.home)["rounds"]
    assert [each["move"] for each in closed["answers"]] == ["Rt4@0,1", "Bt1@1,0"]


def test_the_form_says_how_long_it_takes_and_a_fifth_at_a_lobby_is_seated(pty, piped, tmp_path):
    form = run("--plain", input="Play against bots\nAnna\nMore choices\nWe play\n3\n")
    assert "Everyone at once" in form.stdout
    host = piped("host", "--port", 0, "--name", "Anna", "--bots", "easy,easy,easy")
    fifth = pty("join", *host.join_words(), "--name", "Dasha", home=tmp_path / "D")
    fifth.expect("That table is full.")
    host.expect("For that, type: duplicate")
    host.send("duplicate")
    host.expect("Dasha joins the table.")
    fifth.expect("About 17 rounds, within 23 minutes.")


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("host --seats 5", "With --duplicate it has 1 to 16"),
        ("host --seats 1", "two to four"),
        ("host --duplicate --seats 17", "1 to 16"),
        ("host --duplicate --seats 2 --bots easy,easy", "too few seats"),
        ("host --duplicate --cover-after 5", "--cover-after"),
        ("play --duplicate --match", "not allowed"),
        ("play --duplicate --players A,B --turn-time 5", "cannot share a clock"),
        (f"play --duplicate --bots {'1,' * 16}", "1 to 16"),
    ],
)
def test_what_cannot_be_is_refused(words, why):
    done = run(*words.split())
    assert done.returncode == 2 and why in done.stderr
