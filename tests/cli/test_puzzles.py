import pytest

from cli.skill.puzzles import GRADES, from_seed, obvious_turn
from engine import RULE_SETS, Position
from engine.search import best_turns
from tests.saved_games import iota, iota_json

DAY = ("puzzle", "--date", "2027-01-31")
PUZZLE = {
    "rules": "yotta",
    "board": "Os2@-4,-4 Gc4@-4,-3 Bc4@-3,-3 Gs2@-3,-2 Gc1@-2,-2 Oc1@0,-2 Gs1@-2,-1 Rs3@-1,-1 "
    "Os4@0,-1 Bs3@-4,0 Rt1@-3,0 Rt3@-1,0 Ox3@0,0 Bt4@-4,1 Gc2@-3,1 Os1@-2,1 "
    "J=Rx3@-1,1 Bx3@-3,2 Bx1@-2,2 Gt1@-2,3 Bx4@-1,3 Oc3@0,3 Rx2@-1,4 Gs4@0,4",
    "hand": "Rt2 Rx3 Bs2",
    "pile": 34,
    "points": 49,
}


def turns_of(puzzle):
    position = Position.parse(puzzle["board"], puzzle["hand"], rules=puzzle["rules"])
    return best_turns(position, count=200)


def test_the_days_puzzle_is_the_same_on_every_computer_and_in_every_release():
    assert iota_json(*DAY) == PUZZLE
    assert turns_of(PUZZLE)[0].score.points == PUZZLE["points"]
    assert iota_json("puzzle", "--date", "2027-02-01") != PUZZLE


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("grade", GRADES)
def test_the_obvious_turn_falls_short(rules, grade):
    for seed in "abc":
        puzzle = from_seed(seed, rules, grade)
        assert puzzle.theme
        assert len(puzzle.position.hand) == grade + 1
        assert obvious_turn(puzzle.position).score.points < puzzle.best.score.points


def test_only_a_top_score_solves_it_and_a_streak_is_kept():
    best, *_, worst = turns_of(PUZZLE)
    said = iota(*DAY, input=f"nonsense\n{worst.move}\n{best.move}\n").stdout
    assert said.index("Try again") < said.index("Solved!") < said.index("Streak: 1.")
    assert "Streak: 1." in iota(*DAY, input=str(best.move)).stdout  # the same one counts once
    other = ("puzzle", "--date", "2027-02-01")
    move = turns_of(iota_json(*other))[0].move
    assert "Серия: 2." in iota(*other, "--lang", "ru", input=str(move)).stdout


def test_hints_come_in_steps_and_the_last_ends_the_streak():
    other = ("puzzle", "--date", "2027-02-01")
    iota(*other, input=str(turns_of(iota_json(*other))[0].move))
    best = turns_of(PUZZLE)[0].move
    *_, top, card, cell, answer, _, streak = iota(
        *DAY, input="hint\n" * 4 + str(best)
    ).stdout.splitlines()
    assert top.startswith(f"The best turn scores {PUZZLE['points']} points.")
    assert card.startswith("Begin with")
    assert cell.startswith("It goes at")
    assert answer.startswith("The answer: ")
    assert streak.startswith("Streak: 0. Best streak: 1.")


@pytest.mark.parametrize(("language", "word"), [("en", "next"), ("ru", "дальше")])
def test_more_puzzles_follow_in_plain_mode(language, word):
    said = iota(*DAY, "--lang", language, input=f"{word} 3\n").stdout
    assert {"en": "A puzzle of grade 3", "ru": "Задача сложности 3"}[language] in said


def test_a_puzzle_is_solved_on_the_screen(terminal):
    screen = terminal(*DAY)
    screen.expect("The puzzle of 2027-01-31", "Streak: 0")
    screen.press("/", str(turns_of(PUZZLE)[0].move), "enter")
    screen.expect("Enter end turn")
    screen.press("enter")
    screen.expect("Solved!", "Streak: 1")
    screen.press("g", "enter")
    screen.expect("A puzzle of grade 1")


@pytest.mark.parametrize("word", ["answer", "Сдаюсь!"])
def test_an_answer_that_was_seen_earns_no_streak_on_another_day(word):
    best = turns_of(PUZZLE)[0].move
    assert "The answer: " in iota(*DAY, input=word).stdout
    assert "Streak: 0." in iota(*DAY, input=str(best)).stdout


def test_a_date_is_read_as_the_russian_heading_writes_it():
    assert "31.01.2027" in iota(*DAY, "--lang", "ru").stdout
    assert iota_json("puzzle", "--date", "31.01.2027") == PUZZLE


def test_a_puzzles_board_can_be_read_line_by_line():
    said = iota(*DAY, input="row 4\ncolumn -4").stdout
    assert said.count("Row 4: ") == 2
    assert "Column -4: " in said
