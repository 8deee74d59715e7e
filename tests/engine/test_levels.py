import pytest

from engine import RULE_SETS
from engine.bots import LEVELS, bot_for
from engine.bots.levels import LADDER, NUMBERS, canonical
from engine.search import best_turns
from tests.games import after, states

NUMBERED = [level for level in LADDER if level not in NUMBERS]


def test_the_four_names_are_four_of_twelve_numbers():
    assert tuple(LEVELS) == ("easy", "medium", "hard", "expert")
    assert [canonical(n) for n in (1, 2, 9, 11, 12)] == ["easy", "2", "medium", "hard", "expert"]
    assert [canonical(n) for n in (0, 13, "", "auto", "1.0")] == [None] * 5
    view = after(6, "a").view(0)
    for name, number in NUMBERS.items():
        assert bot_for(str(number))(view) == bot_for(name)(view)


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("level", NUMBERED)
def test_a_level_lays_a_card_whenever_it_can_and_always_the_same(level, rules):
    *games, last = states(level, rules, short=True, level=level)
    for game, turn in zip(games, last.turns, strict=True):
        view = game.view(game.to_move)
        assert bool(turn.laid) == bool(best_turns(view.position))
        assert bot_for(level)(view) == turn.move


def test_higher_levels_find_more_in_the_same_positions():
    views = [game.view(game.to_move) for seed in "ab" for game in [*states(seed)][:-1]]
    found = [
        sum(view.position.judge(bot_for(level)(view)).score.points for view in views)
        for level in ("2", "6", "10", "11")
    ]
    assert found == sorted(set(found))
