"""Whose result a seat's is, the standings, and the head start that is suggested."""

import time
from collections import Counter
from datetime import date, datetime

import pytest
from msgspec.structs import replace

from cli.people.progress import Progress
from cli.people.records import Statistics
from cli.people.standings import START, ratings
from cli.words.head_start import tell_head_start
from cli.words.results import tell_match_winners
from engine import Move
from iota_net.protocol.charter import MatchGame, Player, Terms
from iota_net.protocol.entries import HeadStart, Resignation, SeatChange
from iota_net.protocol.log import Log
from iota_net.protocol.messages import Chair, Roster
from iota_net.status import Seat
from iota_net.storage.home import Home
from iota_net.storage.people import People
from iota_net.storage.saves import each_save
from iota_net.table.next_game import NextGame
from tests.saved_games import ANNA, BORIS, GLEB, NOON, VERA, begin, iota, iota_json, play, save


def win(winner, loser):
    """One turn with cards, and then only passes."""
    return play(play(begin(winner, loser), "easy", None, turns=1), None, None)


def draw(*players):
    return play(begin(*players), *[None] * len(players))


def players(*words):
    return {player["name"]: player for player in iota_json("stats", *words)["players"]}


def results():
    return {
        name: (player["games"], player["wins"], player["by_rules"]["yotta"]["mean_score"])
        for name, player in players().items()
    }


def rated(home):
    return {each.name: rating for each, rating in ratings(Statistics.read(Home(home))).items()}


def taken_over(after, newcomer=VERA, first=BORIS):
    """The second seat wins, and changes hands after so many turns of the game's twelve or so."""
    log = play(begin(ANNA, first), "easy", "hard", turns=after)
    return play(log.amend(SeatChange(1, newcomer)), "easy", "hard")


@pytest.mark.parametrize(
    ("after", "winner", "other"), [(2, "Vera", "Boris"), (10, "Boris", "Vera")]
)
def test_a_seats_result_goes_to_whoever_played_most_of_it(home, after, winner, other):
    log = save(home, taken_over(after))
    assert results() == {
        "Anna": (1, 0, log.game.scores[0]),
        winner: (1, 1, None),
        other: (0, 0, None),
    }
    assert [each["name"] for each in players()["Anna"]["head_to_head"]] == [winner]
    assert players()[other]["by_rules"]["yotta"]["share"] == 1
    listed = iota("games").stdout
    assert f"{winner} ({log.game.scores[1]}, with {other}); finished, won by {winner}" in listed
    (game,) = iota_json("games")
    assert [game["players"][seat] for seat in game["winners"]] == [winner]
    assert iota_json("replay")["credited"] == ["Anna", winner]
    assert f"{winner} wins! {winner} shared the seat with {other}." in iota("replay").stdout
    assert {each.name: each.wins for each in log.games_won} == {"Anna": 0, winner: 1, other: 0}
    assert iota_json("replay")["played_by"][after - 1 : after + 2] == ["Boris", "Anna", "Vera"]


def test_of_two_who_played_as_many_turns_the_earlier_has_the_result(home):
    log = play(begin(ANNA, BORIS), None, "easy", turns=2).amend(SeatChange(1, VERA))
    save(home, play(log, None, "easy", turns=2).amend(Resignation(0)))
    assert (results()["Boris"][:2], results()["Vera"][:2]) == ((1, 1), (0, 0))


def test_a_bot_keeps_the_win_of_a_seat_that_it_played_most_of(home):
    save(home, taken_over(10, first="hard"))
    assert (results()["hard"], results()["Vera"]) == ((1, 1, None), (0, 0, None))


def test_a_covering_bot_never_takes_the_credit(home):
    log = begin(ANNA, BORIS)
    while not log.game.is_over:
        log = play(log, "easy", "medium", turns=1, own=log.game.to_move == 0)
    save(home, log)
    assert ("medium" in results(), results()["Boris"]) == (False, (1, 1, None))
    assert "won by Boris" in iota("games").stdout


def test_someone_who_moves_to_another_computer_has_held_the_seat_throughout(home):
    log = save(home, taken_over(4, newcomer=Player("boris", "laptop")))
    assert results()["Boris"] == (1, 1, log.game.scores[1])


@pytest.mark.parametrize(
    "spellings",
    [("Пётр", "Петр", "ПЕТР", "Пeтp"), ("O'Hara", "O’Hara", "oʼhara"), ("Lu ❤", "Lu ❤\ufe0f")],
)
def test_the_spellings_of_one_name_have_one_row(home, spellings):
    for name in spellings:
        save(home, win(Player(name, "key"), ANNA))
    rows = iota_json("stats")["standings"]
    assert [(row["name"], row["wins"]) for row in rows] == [
        (spellings[-1], len(spellings)),
        ("Anna", 0),
    ]


def test_a_guest_s_record_follows_a_change_of_name_but_a_namesake_s_does_not(home):
    save(home, win(BORIS, ANNA))
    save(home, win(Player("Boris", "elsewhere"), ANNA))
    boris = People(Home(home)).add("Boris", colour=0)
    boris.note_arrival(BORIS.key)
    boris.note_game()
    boris.rename("Borya")
    save(home, win(Player("Borya", BORIS.key), ANNA))
    assert {name: games for name, (games, *_) in results().items()} == {
        "Anna": 3,
        "Boris": 1,
        "Borya": 2,
    }
    assert len(players()["Borya"]["by_rules"]["yotta"]["history"]) == 2


def test_a_version_that_was_set_aside_keeps_its_hands_secret_until_the_other_is_over(home):
    begun = begin(ANNA, BORIS, seed="secret")
    lost = save(
        home,
        play(begun.play(Move(traded=begun.game.hands[0][:1]), own=True), "easy", "easy"),
        aside=True,
    )
    save(home, begun)
    record = iota_json("replay", lost.fork_id)
    assert ("seed" in record, record["turns"][0]["move"]) == (False, "pass")
    assert "The best was" not in iota("replay", lost.fork_id).stdout
    save(home, play(begun, None, None))
    assert iota_json("replay", lost.fork_id)["seed"] == "secret"
    assert "The best was" in iota("replay", lost.fork_id).stdout


def test_the_turns_after_resigning_do_not_take_the_seat_from_who_played_it(home):
    log = play(begin(ANNA, BORIS, GLEB), None, "easy", None, turns=3).amend(SeatChange(1, VERA))
    save(home, play(log.amend(Resignation(1)), "easy", "medium", "easy"))
    assert (results()["Boris"], results()["Vera"]) == ((1, 0, None), (0, 0, None))


def test_someone_who_resigns_has_the_loss_and_none_of_the_bots_points(home):
    log = save(home, play(begin(ANNA, BORIS, VERA).amend(Resignation(0)), "hard", "easy", "easy"))
    assert results()["Anna"] == (1, 0, None)
    assert "Games: 1. Wins: 0. Mean score: —." in iota("stats").stdout
    assert f"Anna ({log.game.scores[0]}, resigned)" in iota("games").stdout


def test_the_list_of_games_says_who_won_when_the_leader_resigned(home):
    log = save(home, play(begin(ANNA, BORIS), "hard", None, turns=1).amend(Resignation(0)))
    facts = f"Anna ({log.game.scores[0]}, resigned), Boris (0); finished, won by Boris;"
    assert facts in iota("games").stdout
    assert [(each["winners"], each["resigned"]) for each in iota_json("games")] == [([1], [0])]


def test_a_draw_is_in_both_records(home):
    save(home, draw(ANNA, BORIS))
    for one, other in (("Anna", "Boris"), ("Boris", "Anna")):
        met = {"name": other, "bot": False, "wins": 0, "losses": 0, "draws": 1}
        assert players()[one]["head_to_head"] == [met]
    assert "Anna 0:0 Boris (1 draw)" in iota("stats").stdout
    assert "finished, a draw: Anna, Boris" in iota("games").stdout
    assert [
        (each["place"], each["wins"], each["form"]) for each in iota_json("stats")["standings"]
    ] == [(1, 1, ["draw"])] * 2


def test_two_bots_of_one_level_have_not_met(home):
    save(home, draw(ANNA, "easy", Player("easy 2", bot="easy")))
    assert [each["name"] for each in players()["easy"]["head_to_head"]] == ["Anna"]


def test_no_number_of_wins_over_the_easy_bot_raises_a_rating(home):
    for pair in [(GLEB, "easy")] * 12 + [(ANNA, BORIS), (BORIS, ANNA), (ANNA, BORIS)]:
        save(home, win(*pair))
    anna, gleb, boris = iota_json("stats")["standings"]
    assert [(each["name"], each["place"]) for each in (anna, gleb, boris)] == [
        ("Anna", 1),
        ("Gleb", 2),
        ("Boris", 3),
    ]
    assert (gleb["rating"], gleb["games"], gleb["wins"], len(gleb["form"])) == (START, 12, 12, 5)


def test_playing_often_does_not_lead_by_itself(home):
    for pair in [(ANNA, BORIS), (BORIS, ANNA)] * 6 + [(VERA, ANNA), (VERA, BORIS)]:
        save(home, win(*pair))
    rating = rated(home)
    assert rating["Vera"] > START > rating["Anna"] == rating["Boris"]


def test_a_stronger_opponent_is_worth_more_and_one_win_less_than_three(home):
    for pair in [(ANNA, "5"), (BORIS, "4"), *[(VERA, "4")] * 3]:
        save(home, win(*pair))
    assert rated(home) == {"Anna": 1100, "Boris": 1075, "Vera": 1150}


def test_losing_to_the_best_bot_neither_costs_nor_earns(home):
    save(home, win("expert", ANNA), player=ANNA)
    assert rated(home) == {"Anna": START}


def test_a_game_weighs_the_same_however_many_play_it(home):
    log = begin(ANNA, "4", Player("level 4 2", bot="easy", level=4))
    save(home, play(play(log, "easy", turns=1), None, None, None))
    save(home, win(BORIS, "4"))
    assert rated(home) == {"Anna": 1075, "Boris": 1075}


def test_a_win_by_a_head_start_is_a_win_that_raises_no_rating(home):
    save(home, play(begin(ANNA, BORIS).amend(HeadStart(1, 500)), "hard", "easy"))
    anna, boris = iota_json("stats")["standings"]
    assert (anna["name"], anna["wins"], boris["wins"]) == ("Anna", 0, 1)
    assert players()["Boris"]["head_to_head"][0]["wins"] == 1


def test_a_row_has_the_latest_games_and_the_skill_under_the_rules_played_most(home):
    save(home, play(begin(ANNA, BORIS, rules="classic"), "hard", "easy"))
    for rival in (VERA, BORIS, BORIS, BORIS, BORIS):
        save(home, win(rival, ANNA))
    anna = iota_json("stats")["standings"][-1]
    assert (anna["name"], anna["form"], anna["level"]) == ("Anna", ["loss"] * 5, 1)
    save(home, win(GLEB, ANNA))
    assert "games: Anna 1:4 Boris; Anna 0:1 " in iota("stats").stdout


def test_a_period_begins_at_the_local_midnight_of_its_day(home):
    midnight = int(datetime(2027, 1, 31).timestamp())
    save(home, win(ANNA, BORIS), date=midnight - 1)
    save(home, win(BORIS, ANNA), date=midnight)
    assert iota_json("stats")["standings"][0]["form"] == ["win", "loss"]
    since = players("--since", "2027-01-31")
    assert [(since[name]["games"], since[name]["wins"]) for name in ("Anna", "Boris")] == [
        (1, 0),
        (1, 1),
    ]
    assert "Standings since 2027-01-31:" in iota("stats", "--since", "31.01.2027").stdout
    assert "No game has been finished since" in iota("stats", "--since", "2027-02-01").stdout


def test_the_standings_come_first_as_a_table_or_in_words(home):
    score = save(home, play(begin(ANNA, BORIS), "hard", "easy")).game.scores[0]
    _title, headings, first, *_rest = iota("stats").stdout.splitlines()
    assert headings.split()[:4] == ["Name", "Rating", "Games", "Wins"]
    assert first.split()[:5] == ["1", "Anna", "1060", "1", "1"]
    assert first.split()[-3:] == [str(score), "11", "W"]
    assert "1. Anna. Rating: 1060. Games: 1. Wins: 1." in iota("stats", "--plain").stdout


def test_a_table_sees_its_own_people_with_their_places_among_all(home):
    for pair in [(VERA, ANNA), (VERA, ANNA), (ANNA, BORIS)]:
        save(home, win(*pair))
    said = iota("play", "--players", "Gleb,boris,Anna", input="standings").stdout.splitlines()
    everyone = iota("stats", "--plain").stdout.splitlines()[1:4]
    assert everyone[0].startswith("1. Vera")
    assert [line for line in said if "Games: " in line] == [
        *everyone[1:],
        "Gleb. Games: 0. Wins: 0.",
    ]


def test_the_screen_has_periods_and_a_page_for_each_person(home, terminal):
    save(home, win(BORIS, ANNA), date=int(time.time()) - 40 * 86400)
    save(home, win(BORIS, GLEB), date=int(time.time()) - 40 * 86400)
    save(home, play(begin(ANNA, BORIS), "hard", "easy"), date=int(time.time()))
    screen = terminal()
    screen.click("Statistics")
    screen.expect("Standings", "› 1  Boris", "Gleb")
    for _period in ("week", "month"):
        screen.press("right")
        screen.redraw()
        assert "› 1  Anna" in screen.text
        assert "Gleb" not in screen.text
    screen.press("down", "enter")
    screen.expect("0:1 Anna", "game by game", "100%")
    screen.press("q")
    screen.click("All")
    screen.expect("Gleb")
    screen.press("?")
    screen.expect("Everyone starts with a rating of 1000")


def advice(home, name="Boris", table=(ANNA, BORIS), rules="yotta", short=True):
    return tell_head_start(Home(home), name, table, Terms(rules, short))


def test_a_head_start_is_the_usual_margin_between_these_players(home):
    margins = []
    for seed, ahead in (("a", 0), ("b", 300)):
        log = begin(ANNA, BORIS, seed=seed)
        log = save(home, play(log.amend(HeadStart(1, ahead)) if ahead else log, "hard", "easy"))
        margins.append(log.game.scores[0] - log.game.scores[1] + ahead)
    save(home, draw(ANNA, VERA))
    save(home, begin(ANNA, BORIS).amend(Resignation(0)))
    points, sentence = advice(home, table=[Seat("anna"), Seat("Boris")])
    assert abs(points - sum(margins) / 2) <= 2.5
    assert f"{points} points" in sentence
    assert advice(home, "Anna").points == 0
    assert abs(advice(home, table=(ANNA, BORIS, VERA, GLEB)).points - points / 2) <= 5


def test_a_head_start_is_against_the_strongest_and_by_games_of_any_size(home):
    scores = save(home, play(begin(ANNA, BORIS, VERA), "hard", "easy", "5")).game.scores
    assert scores[0] > scores[2] + 10
    assert abs(advice(home, table=(ANNA, BORIS, VERA)).points - (scores[0] - scores[1])) <= 2.5


def test_a_head_start_follows_someone_who_has_got_better(home):
    save(home, play(begin(ANNA, BORIS), "hard", None))
    for _ in range(8):
        save(home, draw(ANNA, BORIS))
    assert advice(home).points == 0


def test_two_who_have_not_met_go_by_their_other_games(home):
    strong = save(home, play(begin(ANNA, "easy"), "hard", "easy")).game.scores[0]
    weak = save(home, play(begin(BORIS, "easy"), "easy", "easy")).game.scores[0]
    assert abs(advice(home).points - (strong - weak)) <= 2.5


@pytest.mark.parametrize(
    ("other", "scale"),
    [({"short": False}, "40 for"), ({"rules": "classic"}, "10 for"), ({"name": "Vera"}, "20 for")],
)
def test_without_results_for_these_rules_this_length_and_this_person_there_is_a_scale(
    home, other, scale
):
    save(home, win(ANNA, BORIS))
    points, sentence = advice(home, **other)
    assert (points, scale in sentence) == (None, True)


def match_of(*people):
    """Its first game."""
    charter, place = begin(*people).charter, MatchGame(1, (0,) * len(people))
    return Log.begin(replace(charter, terms=replace(charter.terms, match=True), match=place))


def next_of(log):
    roster = Roster(log.charter.table, 1, log.charter.terms, "", tuple(map(Chair, log.players)))
    return NextGame(log, None, None).deal(log, roster, staying=(), waiting=())


def test_a_match_is_listed_together_and_counts_once_it_is_over(home):
    first = save(home, play(match_of(ANNA, BORIS), "hard", "easy"), player=ANNA)
    assert next(each_save(Home(home))).summary.is_open
    assert iota_json("stats")["standings"][0]["matches"] == 0
    assert iota("games").stdout.splitlines()[0].endswith("; game 1 of 2")
    single = save(home, draw(VERA, GLEB))
    last = save(home, play(next_of(first), "easy", "hard"), date=NOON + 86400, player=ANNA)
    assert not next(each_save(Home(home))).summary.is_open
    boris, anna = map(sum, zip(last.game.scores, first.game.scores[::-1], strict=True))
    assert iota_json("replay")["match"] == {"game": 2, "games": 2, "totals": [boris, anna]}
    assert "match" not in iota_json("replay", single.charter.id)
    heading, *games = iota("games").stdout.splitlines()
    assert heading == f"A match: Boris ({boris}), Anna ({anna}); finished, won by Anna"
    assert [line.split()[0] for line in games] == [
        each.charter.id for each in (last, first, single)
    ]
    standings = iota_json("stats", "--since", date.fromtimestamp(NOON + 86400))["standings"]
    assert [(each["match_wins"], each["matches"]) for each in standings] == [(1, 1), (0, 1)]
    save(home, win(ANNA, BORIS), date=NOON + 2 * 86400)
    standings = iota_json("stats", "--since", date.fromtimestamp(NOON + 2 * 86400))["standings"]
    assert [each["matches"] for each in standings] == [0, 0]


def test_a_match_that_is_really_played_has_its_totals_and_its_winner():
    words = ("--bots", "easy,2", "--autoplay", 7, "--short", "--pace", 0, "--name", "Anna")
    assert iota("play", "--match", "--seed", "a", *words).returncode == 0
    games = [iota_json("replay", each["id"]) for each in iota_json("games")]
    totals = Counter()
    for number, game in enumerate(reversed(games), 1):
        totals.update(dict(zip(game["players"], game["scores"], strict=True)))
        so_far = [totals[name] for name in game["players"]]
        assert game["match"] == {"game": number, "games": 3, "totals": so_far}
    (anna,) = iota_json("stats")["standings"]
    has_won = totals["Anna"] == max(totals.values())
    assert (anna["games"], anna["matches"], anna["match_wins"]) == (3, 1, has_won)


def test_a_match_goes_to_whoever_played_most_of_a_seats_turns_in_all_of_it(home):
    first = play(match_of(ANNA, GLEB), None, "hard", turns=8).amend(SeatChange(1, VERA))
    first = save(home, play(first, None, None))
    assert [share.turns for share in first.result.placings[1].shares] == [4, 3]
    save(home, play(next_of(first), None, None))
    assert iota("games").stdout.splitlines()[0].endswith("won by Vera")


def test_a_match_is_not_won_by_taking_the_leaders_seat_for_its_last_game(home):
    log = save(home, play(play(match_of(ANNA, BORIS, GLEB), "easy", turns=1), None, None, None))
    log = save(home, play(next_of(log), None, None, None))
    last = save(home, play(next_of(log).amend(SeatChange(1, VERA)), None, None, None))
    assert tell_match_winners(last.match.result) == (
        "Anna wins the match! Anna shared the seat with Vera."
    )
    standings = iota_json("stats")["standings"]
    assert {each["name"]: (each["match_wins"], each["matches"]) for each in standings} == {
        "Anna": (1, 1),
        "Boris": (0, 1),
        "Gleb": (0, 1),
        "Vera": (0, 0),
    }


@pytest.mark.parametrize("size", [(44, 16), (80, 24)], ids=str)
def test_the_standings_fit_with_many_long_names(home, terminal, size):
    people = [Player(f"Александра Петрова {n}", "key") for n in range(10)]
    for one, other in zip(people, people[::-1], strict=True):
        save(home, win(one, other))
    Progress(Home(home)).solve("2027-01-31 yotta", in_streak=True)
    screen = terminal("--lang", "ru", size=size)
    screen.expect("Обучение")
    screen.press("up", "up")  # round to the end of a menu that may scroll
    screen.click("Статистика")
    screen.expect("Рейтинг", "Победы")
    screen.press("up", "enter")
    screen.expect("Партий: 2. Побед: 1.")
