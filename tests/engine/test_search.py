import random
from dataclasses import replace

import pytest

from engine import JOKER, RULE_SETS, Position
from engine.search import best_turns
from tests import cases
from tests.exhaustive import distinct_scores
from tests.games import after


@pytest.mark.parametrize("rules", RULE_SETS)
def test_it_finds_the_known_best_score(rules):
    chosen = [case for case in cases.load("best") if case["rules"] == rules]
    found = [best_turns(cases.position_of(case))[0].score.points for case in chosen]
    assert len(found) >= 60
    assert found == [case["expect"]["points"] for case in chosen]


def small_position(rules, seed):
    """As large as the plain search can finish quickly."""
    rng = random.Random(seed)
    cards = rng.choice((2, 3, 4) if rules == "classic" else (2, 2, 3))
    game = after(rng.randint(1, 14 if cards == 2 else 2), seed, rules=rules)
    position = game.view(game.to_move).position
    hand = position.hand[:cards]
    if rules == "yotta":
        declared = {position.board[cell].face for cell in position.board.jokers}
        hand = tuple(card for card in hand if card != JOKER and card not in declared)
    return replace(position, hand=hand, pile=rng.choice((0, 9)))


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("seed", range(12))
def test_the_best_few_turns_agree_with_the_plain_search(rules, seed):
    position = small_position(rules, seed)
    found = [turn.score.points for turn in best_turns(position, 6)]
    assert found == distinct_scores(position)[:6]


@pytest.mark.parametrize(
    ("rules", "board", "hand"),
    [
        ("yotta", "Rc1@0,0 Rc2@1,0", "J Rc4"),
        ("yotta", "Rc1@0,0 J=Gs2@1,0", "Gs2 Bt3"),
        ("classic", "Rc1@0,0 J@1,0 J@1,1 Bt3@2,1", "Gs2 Ox4"),
        ("classic", "Rc1@0,0 Gs2@1,0", "J J Bt3"),
    ],
)
def test_jokers_and_swaps_agree_with_the_plain_search(rules, board, hand):
    position = Position.parse(board, hand, rules=rules)
    assert best_turns(position)[0].score.points == distinct_scores(position)[0]


def test_a_card_may_join_two_lines_started_in_the_same_turn():
    position = Position.parse("Rc4@0,0 Gs4@3,0", "Bt4 Ox4")
    assert best_turns(position)[0].score.points == distinct_scores(position)[0] == 8 + 32


def test_no_turn_is_found_when_no_card_fits():
    square = [f"{colour}c{number}" for colour in "RGBO" for number in "1234"]
    board = " ".join(f"{card}@{n % 4},{n // 4}" for n, card in enumerate(square))
    for rules in RULE_SETS:
        assert best_turns(Position.parse(board, "Rs1 J", rules=rules)) == []


def test_a_count_below_one_is_refused():
    with pytest.raises(ValueError, match="count"):
        best_turns(Position.parse("Bt1@0,0", "Rc1"), 0)
