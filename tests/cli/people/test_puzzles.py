import json
from base64 import b64encode
from dataclasses import replace
from datetime import date, timedelta

import pytest

from cli.app.practice.practice import Practice
from cli.games.game_json import position_json
from cli.people.progress import DayResult, Progress
from cli.people.puzzles import GRADES, from_seed, obvious_turn, of_the_day
from cli.words.puzzles import tell_today
from engine import RULE_SETS, Position
from engine.search import best_turns
from iota_net.storage.home import Home
from tests.compat.releases import copy_home
from tests.saved_games import iota, iota_json

DAY = ("puzzle", "--date", "2026-01-31")
_PUZZLE = of_the_day(date(2026, 1, 31), "yotta")
PUZZLE = position_json(_PUZZLE.position) | {"points": _PUZZLE.best.score.points}
AS_RELEASED = {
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
    assert iota_json("puzzle", "--date", "2027-01-31") == AS_RELEASED
    assert turns_of(AS_RELEASED)[0].score.points == AS_RELEASED["points"]
    assert iota_json("puzzle", "--date", "2027-02-01") != AS_RELEASED


def test_days_to_come_build_no_run_in_advance_and_are_still_to_be_solved(home):
    days = [date.today() + timedelta(n) for n in (1, 2)]
    for day in days:
        words = ("puzzle", "--date", day)
        said = iota(*words, input=str(turns_of(iota_json(*words))[0].move)).stdout
        assert "Its day has not come" in said and "Solved!" in said
    progress = Progress(Home(home))
    assert (progress.runs(days[1]), progress.days(), progress.streak.streak) == ((0, 0), {}, 2)


def test_the_cell_of_the_third_hint_is_marked_on_the_screen(terminal):
    screen = terminal(*DAY)
    screen.press("h", "h")
    screen.expect("Begin with")
    assert "‹" not in screen.text
    screen.press("h")
    screen.expect("It goes at", "‹")


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("grade", GRADES)
def test_the_obvious_turn_falls_short(rules, grade):
    for seed in "ab":
        puzzle = from_seed(seed, rules, grade)
        assert puzzle.theme
        assert len(puzzle.position.hand) == grade + 1
        assert obvious_turn(puzzle.position).score.points < puzzle.best.score.points


def test_only_a_top_score_solves_it_and_a_streak_is_kept():
    best, *_, worst = turns_of(PUZZLE)
    said = iota(*DAY, input=f"nonsense\n{worst.move}\n{best.move}\n").stdout
    assert said.index("Try again") < said.index("Solved!") < said.index("Streak: 1.")
    assert "Streak: 1." in iota(*DAY, input=str(best.move)).stdout  # the same one counts once
    other = ("puzzle", "--date", "2026-02-01")
    move = turns_of(iota_json(*other))[0].move
    assert "Серия: 2." in iota(*other, "--lang", "ru", input=str(move)).stdout


def test_hints_come_in_steps_and_the_last_ends_the_streak():
    other = ("puzzle", "--date", "2026-02-01")
    iota(*other, input=str(turns_of(iota_json(*other))[0].move))
    best = turns_of(PUZZLE)[0].move
    *_, top, card, cell, answer, verdict, _result, streak = iota(
        *DAY, input="hint\n" * 4 + str(best)
    ).stdout.splitlines()
    assert top.startswith(f"The best turn scores {PUZZLE['points']} points.")
    assert card.startswith("Begin with")
    assert cell.startswith("It goes at")
    assert answer.startswith("The answer: ")
    assert verdict.startswith("That is the answer that you were shown.")
    assert "Streak: 0. Best streak: 1." in streak


@pytest.mark.parametrize(("language", "word"), [("en", "next"), ("ru", "дальше")])
def test_more_puzzles_follow_in_plain_mode(language, word):
    said = iota(*DAY, "--lang", language, input=f"{word} 3\n").stdout
    assert {"en": "A puzzle of grade 3", "ru": "Задача сложности 3"}[language] in said


def test_a_puzzle_is_solved_on_the_screen(terminal):
    screen = terminal(*DAY)
    screen.expect("The puzzle of 2026-01-31", "Streak: 0")
    screen.press("/", str(turns_of(PUZZLE)[0].move), "enter")
    screen.expect("Enter end turn")
    screen.press("enter")
    screen.expect("Solved!", "Streak: 1")
    screen.press("+", "enter")
    screen.expect("A puzzle of grade 1")


@pytest.mark.parametrize("word", ["answer", "Сдаюсь!"])
def test_an_answer_that_was_seen_earns_no_streak_on_another_day(word):
    best = turns_of(PUZZLE)[0].move
    assert "The answer: " in iota(*DAY, input=word).stdout
    said = iota(*DAY, input=str(best)).stdout
    assert ("Streak: 0." in said, "Solved" in said, "share:" in said) == (True, False, False)


def test_a_date_is_read_as_the_russian_heading_writes_it():
    assert "31.01.2026" in iota(*DAY, "--lang", "ru").stdout
    assert iota_json("puzzle", "--date", "31.01.2026") == PUZZLE


def test_a_puzzles_board_can_be_read_line_by_line():
    said = iota(*DAY, input="row 4\ncolumn -4").stdout
    assert said.count("Row 4: ") == 2
    assert "Column -4: " in said


TODAY = date.today()
ON_TIME = DayResult(tries=1, solved=True, on_time=True)


def ago(days):
    return TODAY - timedelta(days)


def on_day(home, day):
    """With one position for every day, so that a test does not depend on when it is run."""
    puzzle = replace(of_the_day(date(2027, 1, 31), "yotta"), id=f"{day} yotta", day=day)
    return Practice(Home(home), puzzle)


def solve(practice):
    return practice.try_move(practice.puzzle.best.move)


def test_a_day_keeps_its_tries_and_hints_across_sittings_and_is_not_set_as_new(home):
    first = on_day(home, TODAY)
    first.try_move(turns_of(AS_RELEASED)[-1].move)
    first.hint()
    assert (first.lines_to_share, tell_today(Home(home))) == ([], "Today's puzzle is waiting.")
    second = on_day(home, TODAY)
    assert second.hints == first.hints != []
    second.hint()
    solve(second)
    third = on_day(home, TODAY)
    assert third.is_done
    third.give_away()
    solve(third)
    assert third.result == DayResult(tries=2, hints=2, solved=True, on_time=True)
    assert third.lines_to_share == [
        f"Iota {TODAY}. Yotta rules.",
        "Solved in 2 tries, 2 hints.",
        "Days in a row: 1.",
    ]
    assert tell_today(Home(home)) == "Today's puzzle is solved. Days in a row: 1."
    assert third.streak == ("Streak: 1.", "Best streak: 1.")


def test_the_run_counts_days_and_a_missed_one_does_not_mend_it(home):
    progress = Progress(Home(home))
    for days in (1, 2, 4, 5, 6, -1):
        progress.note(ago(days), "yotta", ON_TIME)
    progress.note(ago(1), "classic", DayResult(shown=True))
    assert progress.runs(TODAY) == (2, 3)
    solve(on_day(home, ago(3)))
    assert Progress(Home(home)).runs(TODAY) == (2, 3)
    assert Progress(Home(home)).runs(ago(-3)) == (0, 3)
    solve(on_day(home, TODAY))
    assert iota_json("stats")["puzzles"] == {
        "days_solved": 8,
        "days_solved_cleanly": 8,
        "run": 3,
        "longest_run": 3,
        "streak": 2,
        "best_streak": 2,
    }
    assert "Puzzles of the day solved: 4," in iota("stats", "--since", ago(2)).stdout


def test_days_that_were_solved_ahead_join_the_run_as_they_come(home):
    for days in (0, -1, -2):
        Progress(Home(home)).note(ago(days), "yotta", ON_TIME)
    assert [Progress(Home(home)).runs(ago(days)) for days in (0, -2)] == [(1, 1), (3, 3)]


def test_a_new_streak_keeps_the_best_and_gains_nothing_from_an_answer_that_was_shown(home):
    progress = Progress(Home(home))
    for puzzle in "ab":
        progress.solve(puzzle, in_streak=True)
    progress.give_up("c", is_shown=True)
    for puzzle in "cd":
        progress.solve(puzzle, in_streak=True)
    assert (progress.streak.streak, progress.streak.best_streak) == (1, 2)


def test_seeing_todays_answer_ends_the_run(home):
    Progress(Home(home)).note(ago(1), "yotta", ON_TIME)
    on_day(home, TODAY).give_away()
    assert Progress(Home(home)).runs(TODAY) == (0, 1)
    assert tell_today(Home(home)) == "You have seen today's answer."


def test_skipping_ends_the_streak_but_choosing_a_grade_or_a_day_does_not(home):
    solve(on_day(home, ago(1)))
    practice = on_day(home, TODAY)
    practice.go_to(date(2027, 1, 31))
    practice.go_on(1)
    assert practice.streak == ("Streak: 1.", "Best streak: 1.")
    practice.go_on()
    assert practice.streak == ("Streak: 0.", "Best streak: 1.")


def test_what_release_1_1_recorded_carries_over_and_its_file_keeps_its_shape(home):
    copy_home("1.1", "family", home)
    before = json.loads((home / "puzzles.json").read_bytes())
    solved = [date.fromisoformat(each.split()[0]) for each in before["solved"] if "-" in each[4:5]]
    assert solved
    assert all(Progress(Home(home)).days()[day].is_done for day in solved)
    solve(on_day(home, date(2001, 1, 1)))
    after = json.loads((home / "puzzles.json").read_bytes())
    assert after == before | {"streak": 2, "solved": [*before["solved"], "2001-01-01 yotta"]}


def test_plain_mode_has_the_calendar_and_the_lines_to_share(home):
    progress, missed = Progress(Home(home)), date(2024, 2, 4)
    progress.note(date(2024, 2, 1), "yotta", ON_TIME)
    progress.note(date(2024, 2, 2), "yotta", DayResult(tries=2, solved=True, on_time=True))
    progress.note(date(2024, 2, 3), "yotta", DayResult(shown=True))
    move = of_the_day(missed, "yotta").best.move
    typed = (
        f"share\nday 4.2.2024\n{move}\nCalendar 2024-02\nday {ago(-1)}\ncalendar 13\nday {missed}"
    )
    said = iota(*DAY, input=typed).stdout
    for words in (
        "once you have solved",
        "To copy and share:\nIota 2024-02-04. Yotta rules.\nSolved in 1 try, no hints.\nDays in",
        "February 2024.\nAt the first try, with no hint: 1.\nSolved on its day: 2.\n"
        "Solved later: 4.\nThe answer was shown: 3.\nNot solved: 5, 6,",
        "That day has not come yet.",
        '"13" is not a month',
        "You have played this one.\nSolved in 1 try",
    ):
        assert words in said


def test_the_screen_shares_a_solved_day_and_plays_a_missed_one_from_the_calendar(home, terminal):
    Progress(Home(home)).note(date(2024, 3, 1), "yotta", ON_TIME)
    screen = terminal("puzzle", "--date", "2024-03-01")
    screen.expect("You have played", "s share")
    screen.press("s")
    screen.expect("Iota 2024-03-01. Yotta rules.", "clipboard")
    assert b64encode(b"Iota 2024-03-01. Yotta rules.\nSolved in 1 try, no hints.") in screen.raw
    screen.press("q")
    screen.click("calendar")
    screen.expect("March 2024", "[ 1*]")
    screen.press("left")
    screen.expect("February 2024", "[29 ]", "A missed day")
    screen.press("enter")
    screen.expect("The puzzle of 2024-02-29", "Find the turn")
    screen.press("h", "h", "h")
    screen.expect("h answer")


def test_the_screen_says_that_a_damaged_streak_is_kept(home, terminal):
    home.mkdir()
    (home / "puzzles.json").write_text("{")
    terminal(*DAY).expect("damaged", "mend")


@pytest.mark.parametrize("size", [(44, 16), (80, 24)], ids=str)
def test_a_month_of_six_weeks_fits(terminal, size):
    screen = terminal("puzzle", "--date", "2024-12-31", "--lang", "ru", size=size)
    screen.expect("31.12.2024")
    screen.press("d")
    screen.expect("Декабрь 2024", "[31 ]", "Пропущенную")
