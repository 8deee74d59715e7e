import pytest

from engine import Game, IllegalMove, Move, Setup
from tests import cases


def verdict(case):
    try:
        return cases.position_of(case).judge(Move.parse(case["move"])).score.points
    except IllegalMove:
        return None


@pytest.mark.parametrize("rules", ["yotta", "classic"])
def test_every_move_is_judged_as_recorded(rules):
    chosen = [case for case in cases.load("moves") if case["rules"] == rules]
    assert len(chosen) > 300
    assert [case for case in chosen if verdict(case) != case["expect"].get("points")] == []


@pytest.mark.parametrize("record", cases.load("games"), ids=lambda r: f"{r['rules']}-{r['seed']}")
def test_a_whole_game_replays_from_its_seed(record):
    game = Game.start(
        Setup(
            seed=record["seed"],
            players=len(record["players"]),
            rules=record["rules"],
            short=record["short"],
        )
    )
    for turn in record["turns"]:
        assert game.to_move == turn["seat"]
        game = game.play(Move.parse(turn["move"]))
        assert game.turns[-1].points == turn["points"]
        assert str(game.turns[-1].move) == turn["move"]
    assert list(game.scores) == record["scores"]
    assert game.is_over == record["finished"]
