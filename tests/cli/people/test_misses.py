"""The kind of each miss, in the review and the statistics, and what a guide does to skill."""

import re

import pytest

from cli.app.profile import Profile
from cli.app.review.replay import Replay
from cli.app.review.review import Review
from cli.people.auto_level import auto_level
from cli.people.misses import chain_left_by, miss_of
from cli.words.head_start import tell_head_start
from cli.words.misses import tell_miss
from engine import Move, Position
from engine.bots.levels import number_of
from engine.search import best_turns
from iota_net.protocol.charter import Terms
from iota_net.protocol.guides import Guide
from iota_net.status import Seat
from iota_net.storage.home import Home
from tests.cli.app.front_end import Recorder, take
from tests.saved_games import ANNA, BORIS, begin, iota, iota_json, play, save


@pytest.mark.parametrize(
    ("board", "hand", "move", "kind", "lit", "words"),
    [
        ("Rc1@0,0 Gs2@1,0 Bt3@2,0", "Ox4", "Ox4@0,1", "chain", 4, "a chain"),
        ("Gc2@0,0 Gs3@1,0 Bc4@0,1", "Ox4", "Ox4@1,-1", "second-line", 3, "orange cross 4"),
        ("Bt1@0,0", "Bt2 Bt3 Bt4", "Bt2@1,0 Bt3@2,0 Bt4@3,0", "order", 3, "the order"),
        ("Oc1@0,0 J=Os2@1,0", "Os2", "Os2@0,1", "joker", 1, "orange square 2"),
        ("Bt1@0,0", "Rc4 Rs4", "Rc4@1,0", "card-left", 1, "room for: red square 4."),
        ("Bt1@0,0", "Rc4", "pass", "card-left", 1, "red circle 4"),
        ("Bt1@0,0 Bt4@1,0", "Rc4", "Rc4@0,1", "higher-numbers", 2, "higher numbers"),
    ],
)
def test_each_kind_is_named_and_lit(board, hand, move, kind, lit, words):
    position = Position.parse(board, hand)
    (best,) = best_turns(position)
    miss = miss_of(best, position.judge(Move.parse(move)))
    assert (miss.kind, len({cell for line in miss.lines for cell in line})) == (kind, lit)
    assert words in tell_miss(miss)
    assert miss_of(best, best) is None


def test_a_chain_is_left_only_to_a_player_who_can_complete_it():
    def left(board, move, next_hand):
        played = Position.parse(board, move.partition("@")[0]).judge(Move.parse(move))
        return len(chain_left_by(played, Position.parse(str(played.board), next_hand).draft()))

    assert left("Rc1@0,0 Gs2@1,0", "Bt3@2,0", "Ox4") == 4
    assert left("Rc1@0,0 Gs2@1,0", "Bt3@2,0", "Ox3") == 0
    assert left("Rc1@0,0 Gs2@1,0 Bt3@2,0", "Rc2@0,1", "Ox4") == 0  # it was there before


def test_the_review_opens_on_ones_own_best_turn_and_leads_to_the_biggest_miss(home):
    log = play(begin(ANNA, BORIS, short=False), "hard", "5")
    review = Review(log, BORIS.key)
    own = range(1, len(log.played), 2)
    best, worst = max(own, key=lambda n: log.game.turns[n].points), max(own, key=review.missed)
    replay = Replay(Recorder(Profile(Home(home))), review)
    assert replay.view.banner == f"Your best: turn {best + 1}"
    assert f"Biggest miss: turn {worst + 1}, where" in str(replay.view.comments)
    take(replay, "next-miss")
    assert replay.view.banner == f"Biggest miss: turn {worst + 1}"
    assert replay.view.missed == review.miss(worst).lines
    save(home, log, player=BORIS)
    told = iota("replay").stdout
    assert told.startswith(f"Best turn: turn {best + 1}, Boris")
    assert told.count("Missed: ") == sum(map(bool, map(review.missed, own)))
    assert "a chain to complete" in told


def anna(home):
    (player,) = (each for each in iota_json("stats")["players"] if each["name"] == "Anna")
    return player["by_rules"]["yotta"]


def save_game(home, level, guide, seed="a"):
    save(home, play(begin(ANNA, "5", seed=seed, short=False), level, "5", guide=guide))


def test_skill_names_its_guide_and_is_never_raised_by_turns_with_points(home):
    save_game(home, "hard", Guide.POINTS)
    assert (anna(home)["level"], anna(home)["share"]) == (None, None)
    assert "With points shown, which is not skill: 100%" in iota("stats").stdout
    save_game(home, "3", Guide.NONE)
    honest = anna(home)
    save_game(home, "hard", Guide.POINTS, "b")
    assert (anna(home)["level"], anna(home)["guide"]) == (honest["level"], "none")
    assert honest["level"] < 7
    assert f"like level {honest['level']}, with no guide." in iota("stats").stdout


def test_auto_follows_the_guide_in_use_and_counts_older_games_for_any(home):
    def levels():
        return [number_of(auto_level(Home(home), "Anna", "yotta", guide)) for guide in Guide]

    save_game(home, "hard", Guide.CELLS)
    points, cells, none = levels()
    assert (points, none) == (cells, 2) and cells > 8
    save_game(home, "easy", Guide.POINTS)
    assert levels()[0] < 5 and levels()[1] == cells
    save_game(home, "hard", None)
    assert levels()[2] > 8


def test_a_suggested_head_start_goes_by_games_with_the_guides_in_use(home):
    def suggested(guide):
        seats = [Seat("Anna", guide=Guide.CELLS), Seat("Boris", guide=guide)]
        return tell_head_start(Home(home), "Boris", seats, Terms(short=True)).points

    save(home, play(begin(ANNA, BORIS), "hard", "easy", guide=Guide.CELLS))
    assert suggested(Guide.CELLS) > 0 and suggested(Guide.POINTS) is None


def test_the_statistics_name_the_costliest_kind_and_lead_to_those_misses(home, terminal):
    save_game(home, "4", Guide.CELLS)
    review = Review(play(begin(ANNA, "5", short=False), "4", "5"), ANNA.key)
    by_kind = {}
    for turn in filter(review.missed, range(0, len(review.game.turns), 2)):
        by_kind.setdefault(review.miss(turn).kind, []).append(review.missed(turn))
    kind = max(by_kind, key=lambda each: sum(by_kind[each]))
    assert len(by_kind) > 1 and anna(home)["costliest_miss"] == kind
    advice = re.search(r"To practise that: .*(puzzle .*)", iota("stats").stdout)[1]
    heading = f"My misses: 1 of {len(by_kind[kind])}"
    assert heading in iota(*advice.split()).stdout
    screen = terminal()
    screen.click("Statistics")
    screen.click("Anna")
    screen.expect("What costs most: ")
    screen.click("try those misses again")
    screen.expect(heading)


def test_a_turn_that_was_passed_over_again_and_again_is_set_once(home):
    save(home, play(begin(ANNA, BORIS), None, None))
    assert "My misses: 1 of 1" in iota("puzzle", "--mine").stdout
