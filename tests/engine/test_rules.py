"""The rulebook, example by example."""

from collections import Counter
from dataclasses import replace

import pytest

from engine import (
    JOKER,
    Board,
    Cell,
    Doubling,
    Ending,
    Game,
    IllegalMove,
    ImpossiblePosition,
    Move,
    Position,
    Property,
    Setup,
)
from engine.deal import shuffled_deck
from engine.notation import parse_hand


def judge(rules, board, hand, move, pile=40):
    return Position.parse(board, hand, pile=pile, rules=rules).judge(Move.parse(move))


def points_in_turn(rules, board, moves):
    for text in moves:
        move = Move.parse(text)
        hand = [str(step.card.held) for step in move.steps]
        if move.steps[0].cell in Board.parse(board):
            hand.remove("J")  # it is won by the swap
        done = judge(rules, board, " ".join(hand), text)
        board = str(done.board)
        yield done.score.points


def test_the_classic_rulebooks_four_turns():
    moves = [
        "Bx2@1,0 Gc2@2,0",
        "Rc3@2,1 Oc1@2,-1",
        "Os2@3,0 Gt3@3,-1",
        "Gt2@0,-2 Os3@1,-2 Bc4@2,-2 Rx1@3,-2",
    ]
    assert list(points_in_turn("classic", "Rt2@0,0", moves)) == [6, 6, 34, 208]


def test_yotta_scores_each_card_as_it_lands():
    moves = ["Bs2@1,0 Bc4@2,0", "J=Bx3@3,0 Rc1@0,1", "Bx3@3,0 J=Gs4@1,1"]
    assert list(points_in_turn("yotta", "Bt1@0,0", moves)) == [10, 22, 11]


@pytest.mark.parametrize(
    ("move", "points"), [("Bt2@1,0 Bt3@2,0 Bt4@3,0", 29), ("Bt4@1,0 Bt3@2,0 Bt2@3,0", 33)]
)
def test_order_matters_in_yotta(move, points):
    assert judge("yotta", "Bt1@0,0", "Bt2 Bt3 Bt4", move).score.points == points


def test_a_score_comes_with_its_lines_and_doublings():
    move = "Rc4@0,1 Gs4@1,1 Ot4@2,1 Bx4@3,1"
    score = judge("classic", "Bt1@0,0", "Rc4 Gs4 Ot4 Bx4", move, pile=0).score
    assert sorted(line.numbers for line in score.lines) == [(1, 4), (4, 4, 4, 4)]
    assert score.doublings == (Doubling.CHAIN, Doubling.FOUR_CARDS, Doubling.LAST_CARD)
    assert score.points == 21 * 8


@pytest.mark.parametrize(
    ("rules", "board", "hand", "move", "reason"),
    [
        ("yotta", "Bt1@0,0", "Rc1", "Rc2@1,0", "not-in-hand"),
        ("yotta", "Bt1@0,0", "Rc1", "pass Rc1 Rc1", "not-in-hand"),
        ("yotta", "Bt1@0,0", "Rc1", "Rc1@0,0", "occupied"),
        ("yotta", "Bt1@0,0", "Rc1", "Rc1@1,1", "not-touching"),
        ("classic", "Bt1@0,0", "Rc1 Rc2", "Rc1@2,2 Rc2@2,3", "not-touching"),
        ("yotta", "Bt1@0,0 Bt2@1,0 Bt3@2,0 Bt4@3,0", "Rc1", "Rc1@4,0", "too-long"),
        ("classic", "Bt1@0,0", "Rc1 Rc2", "Rc1@1,0 Rc2@0,1", "not-one-line"),
        ("classic", "Bt1@0,0", "Rc1 Rc2", "Rc1@1,0 Rc2@3,0", "gap"),
        ("yotta", "Bt1@0,0", "J", "J@1,0", "joker-undeclared"),
        ("classic", "Bt1@0,0", "J", "J=Rc1@1,0", "joker-declared"),
        ("classic", "Rc1@0,0 Rc2@1,0 J@2,0 Bc3@2,1", "Bc4", "Bc4@2,2", "joker-conflict"),
        ("yotta", "Bt1@0,0 J=Bt2@1,0", "Bt3", "Bt3@1,0", "wrong-swap"),
        ("classic", "Bt1@0,0 J@1,0", "Bt3 Rc1", "Rc1@0,1 Bt3@1,0", "late-swap"),
        ("yotta", "Bt1@0,0", "Rc1 Rc2", "Rc1@1,0 pass Rc2", "pass-after-laying"),
    ],
)
def test_a_refusal_has_a_stable_code(rules, board, hand, move, reason):
    with pytest.raises(IllegalMove) as refusal:
        judge(rules, board, hand, move)
    assert refusal.value.reason == reason


def test_a_trade_cannot_exceed_the_pile():
    assert judge("yotta", "Bt1@0,0", "Rc1 Rc2", "pass Rc1", pile=1).hand == parse_hand("Rc2")
    with pytest.raises(IllegalMove, match="pile-too-small"):
        judge("yotta", "Bt1@0,0", "Rc1 Rc2", "pass Rc1 Rc2", pile=1)


def test_a_mismatch_names_its_cells_and_property():
    with pytest.raises(IllegalMove) as refusal:
        judge("yotta", "Rc1@0,0 Rs2@1,0", "Bt3", "Bt3@2,0")
    assert refusal.value.cells == (Cell(0, 0), Cell(1, 0), Cell(2, 0))
    assert refusal.value.property is Property.COLOUR


@pytest.mark.parametrize(
    ("board", "hand", "options", "flaw"),
    [
        ("Bt1@0,0", "Bt1", {}, "too-many"),
        ("Bt1@0,0", "J J J", {}, "too-many"),
        ("Bt1@0,0", "", {}, "hand-size"),
        ("Bt1@0,0", "Rc1", {"pile": -1}, "negative-pile"),
        ("Bt1@0,0", "Rc1", {"rules": "chess"}, "unknown-rules"),
        ("Rc1@0,0 Rs2@1,0 Bt3@2,0", "Ox4", {}, "bad-board"),
        ("J@0,0", "Ox4", {}, "bad-board"),
    ],
)
def test_a_position_that_no_game_could_reach_is_refused(board, hand, options, flaw):
    with pytest.raises(ImpossiblePosition, match=flaw):
        Position.parse(board, hand, **options)


@pytest.mark.parametrize("options", [{"players": 1}, {"players": 5}, {"rules": "chess"}])
def test_a_setup_is_checked(options):
    with pytest.raises(ValueError, match=r"players|rules"):
        Setup(seed="a", **options)


def test_a_trade_draws_first_and_puts_the_old_cards_under_in_order():
    game = Game.start(Setup(seed="a"))
    first, second, *kept = game.hands[0]
    traded = game.play(Move(traded=(second, first)))
    assert traded.hands[0] == (*kept, *game.pile[:2])
    assert traded.pile == (*game.pile[2:], second, first)


def test_a_joker_turned_up_as_the_starter_goes_under_the_pile():
    seed = next(str(n) for n in range(999) if shuffled_deck(str(n))[8] == JOKER)
    game = Game.start(Setup(seed=seed))
    assert game.board[Cell(0, 0)] == shuffled_deck(seed)[9]
    assert game.pile[-1] == JOKER


def test_three_rounds_of_passes_end_the_game_and_equal_totals_share_it():
    game = Game.start(Setup(seed="a", players=3))
    for _ in range(9):
        assert not game.is_over
        game = game.play(Move())
    assert (game.ending, game.winners) == (Ending.STALLED, (0, 1, 2))
    with pytest.raises(IllegalMove, match="game-over"):
        game.play(Move())


def test_one_round_of_passes_ends_the_game_once_the_pile_is_empty():
    game = replace(Game.start(Setup(seed="a")), pile=()).play(Move())
    assert not game.is_over
    assert game.play(Move()).ending is Ending.STALLED


def test_a_view_hides_what_others_trade():
    game = Game.start(Setup(seed="a"))
    game = game.play(Move(traded=game.hands[0][:2]))
    assert len(game.view(0).turns[0].move.traded) == 2
    for seat in (1, None):
        (turn,) = game.view(seat).turns
        assert (str(turn.move), turn.traded) == ("pass", 2)
    assert game.view(None).hand == ()


def test_the_unseen_cards_are_the_pile_and_the_other_hands():
    game = Game.start(Setup(seed="a", players=3))
    assert Counter(game.view(0).unseen) == Counter((*game.pile, *game.hands[1], *game.hands[2]))
