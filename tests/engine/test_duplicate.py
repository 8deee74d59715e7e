"""Duplicate play, as the rules give it."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from engine import RULE_SETS, Board, Ending, IllegalMove, Move, Position, Reason
from engine.bots.duplicate import answer_of
from engine.deal import shuffled_deck
from engine.duplicate import DuplicateGame
from engine.notation import parse_hand
from engine.search import best_turns
from tests.games import duplicate_states

BEST, WORSE = Move.parse("Bt4@1,0 Bt3@2,0 Bt2@3,0"), Move.parse("Bt2@1,0")
AS_GOOD = Move.parse("Bt4@0,1 Bt3@0,2 Bt2@0,3")


def game_at(board, hand, pile="", players=3):
    game = DuplicateGame.begin(players, seed="a", rules="yotta")
    return replace(game, board=Board.parse(board), hands=(parse_hand(hand),), pile=parse_hand(pile))


@pytest.fixture
def game():
    game = game_at("Bt1@0,0", "Bt2 Bt3 Bt4")
    assert game.best.score.points == 33
    return game


def test_each_scores_their_own_answer_and_a_players_best_turn_is_laid(game):
    answers = [WORSE, None, AS_GOOD]
    after = game.close_round(answers, game.to_lay(answers))
    assert after.scores == (3, 0, 33)
    assert (after.rounds[0].laid.move, after.rounds[0].finders) == (AS_GOOD, (2,))
    assert [after.view(None).share(seat) for seat in range(3)] == [3 / 33, 0, 1]
    assert (after.ending, after.winners) == (Ending.WENT_OUT, (2,))


@pytest.mark.parametrize("laid", [BEST, AS_GOOD])
def test_when_nobody_finds_a_best_turn_any_may_be_laid(game, laid):
    assert game.close_round([WORSE, None, None], laid).rounds[0].finders == ()


@pytest.mark.parametrize(("answer", "laid"), [(WORSE, WORSE), (AS_GOOD, BEST)])
def test_a_lesser_turn_is_never_laid_nor_another_than_a_players(game, answer, laid):
    with pytest.raises(ValueError, match="best one"):
        game.close_round([answer, None, None], laid)


def test_a_pass_is_no_answer(game):
    with pytest.raises(IllegalMove) as refused:
        game.judge(Move())
    assert refused.value.reason is Reason.NO_PASSING


def test_a_latecomers_share_is_of_the_rounds_since_they_came():
    first, second, *_ = duplicate_states("late", ["hard"])
    joined = second.with_latecomer()
    view = joined.close_round([None, joined.best.move], joined.best.move).view(None)
    missed, found = first.best.score.points, second.best.score.points
    assert (view.scores, view.share(0), view.share(1)) == (
        (missed, found),
        missed / (missed + found),
        1,
    )


@pytest.mark.parametrize("players", [0, 17])
def test_it_has_one_to_sixteen_players(players):
    with pytest.raises(ValueError, match="16"):
        DuplicateGame.begin(players, seed="a", rules="yotta")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_hand_goes_under_the_pile_only_if_it_fits_nowhere_and_no_card_is_lost(rules):
    def fits(game, cards):
        return bool(best_turns(Position(rules, game.board, tuple(cards), 0)))

    seen = Counter()
    for seed in map(str, range(25)):
        states = list(duplicate_states(seed, ["hard"], rules=rules, short=True))
        for before, after in pairwise(states):
            left = [*before.judge(after.turns[-1].move).hand, *before.pile]
            now = [*after.hands[0], *after.pile]
            if after.is_over:
                assert not any(fits(after, [card]) for card in left)
                seen[after.ending] += 1
                continue
            while not fits(after, left[:4]):
                left, seen["under"] = left[4:] + left[:4], seen["under"] + 1
            assert now == left
        cards = (*states[-1].board.values(), *states[-1].hands[0], *states[-1].pile)
        assert Counter(card.held for card in cards) == Counter(shuffled_deck(seed, short=True))
    assert seen[Ending.WENT_OUT] and seen["under"] + seen[Ending.STALLED]


def test_it_ends_when_no_card_that_is_left_fits():
    block = "Rc1@0,0 Rc2@1,0 Gc1@0,1 Gc2@1,1"
    assert game_at(block, "Rs1").ending is Ending.STALLED
    assert game_at(block, "Rs1 Rc3").ending is None


def test_bots_of_one_level_answer_differently_and_hard_ones_find_the_best():
    *_, end = duplicate_states("bots", ["easy", "easy", "hard", "expert"], short=True)
    view = end.view(None)
    assert end.scores[0] != end.scores[1]
    assert (view.share(2), view.share(3)) == (1, 1)
    assert answer_of("easy", DuplicateGame.begin(1, seed="a", rules="yotta").view(0)).steps
