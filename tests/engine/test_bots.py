from dataclasses import replace
from functools import partial

import pytest

from engine import JOKER, RULE_SETS, Board, Ending, Game, Move, Setup
from engine.bots import LEVELS, bot_for
from engine.bots.board_risk import BoardRisk
from engine.bots.expert import expert
from engine.bots.weights import WEIGHTS
from engine.notation import parse_hand
from engine.search import best_turns
from tests.games import after, states

quick_expert = partial(expert, budget=10_000)


def table(board, hand, rival, rules="yotta", pile=None, scores=(0, 0)):
    game = Game.start(Setup(seed="a", rules=rules))
    hands = (parse_hand(hand), parse_hand(rival))
    pile = game.pile if pile is None else pile
    return replace(game, board=Board.parse(board), hands=hands, pile=pile, scores=scores)


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_level_lays_cards_when_it_can_and_plays_the_deck_out(rules, players):
    bots = [quick_expert, *map(bot_for, LEVELS[:3])]
    game = Game.start(Setup(seed="b", rules=rules, players=players, short=True))
    while not game.is_over:
        view = game.view(game.to_move)
        game = game.play(bots[view.seat](view))
        could_lay = bool(best_turns(view.position))
        assert view.seat == 0 or bool(game.turns[-1].laid) == could_lay  # expert may hold back
    assert (game.ending, game.pile) == (Ending.WENT_OUT, ())


@pytest.mark.parametrize("rules", RULE_SETS)
def test_hidden_cards_never_change_what_a_bot_is_given(rules):
    game = after(6, 3, rules=rules)
    (mine, theirs), pile = game.hands, game.pile
    other = replace(game, hands=(mine, pile[-4:]), pile=(*theirs, *pile[:-4])[::-1])
    other = replace(other, setup=replace(game.setup, seed="another"))
    assert other.view(0) == game.view(0)
    assert other.view(1) != game.view(1)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_hard_always_takes_the_most_points(rules):
    games = list(states(1, rules, short=True, level="hard"))
    for before, played in zip(games, games[-1].turns, strict=False):
        best = best_turns(before.view(before.to_move).position)
        assert played.points == sum(turn.score.points for turn in best)


def test_easy_lays_a_card_or_two():
    *_, game = states(2, level="easy", short=True)
    assert {len(turn.laid) for turn in game.turns} == {1, 2}


def test_expert_saves_a_joker_that_hard_would_spend():
    view = table("Bt1@0,0", "J Bt2 Rc4 Gs4", "Ox1", "classic").view(0)
    assert JOKER not in view.position.judge(bot_for("hard")(view)).hand
    assert JOKER in view.position.judge(quick_expert(view)).hand


def test_expert_declares_a_joker_as_a_card_that_no_rival_can_hold():
    game = table("Bt4@0,0", "J Rc1 Gs2 Ox3", "Ox1", pile=parse_hand("Rx1"))
    spendthrift = WEIGHTS["yotta"]._replace(joker=-9000)
    done = game.play(quick_expert(game.view(0), spendthrift))
    (declared,) = (done.board[cell].face for cell in done.board.jokers)
    assert declared in (*done.board.values(), *done.hands[0])


def test_a_square_of_four_is_a_blockade_above_all_for_one_who_keeps_a_card_that_fits():
    view = table("Rc1@0,0 Rc2@1,0 Rs1@0,1 Rs2@1,1", "Rc3 Gx4", "Ox1").view(0)
    square, (key, misfit) = BoardRisk(view.board), view.hand
    assert square.blockade(view.unseen, (key,)) > square.blockade(view.unseen, (misfit,)) > 0.25
    assert BoardRisk(Board.parse("Rc1@0,0 Rc2@1,0")).blockade(view.unseen, (key,)) == 0


def test_expert_passes_when_that_wins_and_plays_on_when_it_would_lose():
    def last_word(scores):
        game = table("Bt1@0,0", "Rc1", "Rc4 Gs1", pile=(), scores=scores).play(Move())
        return quick_expert(game.view(1))

    assert last_word((0, 5)) == Move()
    assert last_word((5, 0)).steps


def test_an_unknown_level_is_refused():
    with pytest.raises(ValueError, match="level"):
        bot_for("grandmaster")
