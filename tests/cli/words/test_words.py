import pytest

from cli.words.cells import describe_cell, swap_offers
from cli.words.refusals import explain
from cli.words.turns import score_sum
from engine import Board, Cell, IllegalMove, Move, Position
from engine.notation import parse_hand


@pytest.mark.parametrize(
    ("board", "move", "sentence"),
    [
        (
            "Rc1@0,0 Rs2@1,0",
            "Bt3@2,0",
            "In this row two cards are red and one is blue: "
            "colours must be all the same or all different.",
        ),
        (
            "Rc1@0,0 Rs2@0,1 Rt3@0,2",
            "Rx3@0,3",
            "In this column two cards are 3s, one is a 1 and one is a 2: "
            "numbers must be all the same or all different.",
        ),
        (
            "Rc1@0,0 J=Gs2@1,0",
            "Bt3@1,0",
            "Only the card that this joker stands for can win it: green square 2.",
        ),
    ],
)
def test_a_refusal_teaches(board, move, sentence):
    with pytest.raises(IllegalMove) as refusal:
        Position.parse(board, move[:3]).judge(Move.parse(move))
    assert explain(refusal.value) == sentence


@pytest.mark.parametrize(
    ("board", "cell", "words"),
    [
        ("Bc1@0,0 Bs2@1,0 Bt4@2,0", (3, 0), "3,0 needs: blue, a cross, a 3."),
        ("Bc1@0,0 Rc2@1,0", (2, 0), "2,0 needs: green or orange, a circle, a 3 or a 4."),
        ("Bc1@0,0 Bs2@1,0 Bt4@2,0 Bx3@3,0", (4, 0), "4,0 can never be filled."),
        ("Bc1@0,0", (1, 0), "Any card fits at 1,0."),
        (
            "Bc1@0,0 Bs2@1,0 Bt4@2,0 Bx3@0,1",
            (3, 0),
            "3,0 needs: blue, a cross, a 3. No such card is left, so it takes a joker.",
        ),
        ("Bc1@0,0 J=Gs2@1,0", (1, 0), "1,0: joker as green square 2. It can be won back."),
        ("Bc1@0,0 J=Bc1@1,0", (1, 0), "1,0: joker as blue circle 1. It is there for good."),
        (
            "Bc1@0,0 J@1,0 Bs1@2,0",
            (1, 0),
            "1,0: joker, standing for: blue, a triangle or a cross, a 1. It can be won back.",
        ),
    ],
)
def test_a_cell_tells_what_it_needs(board, cell, words):
    assert describe_cell(Board.parse(board), Cell(*cell)) == words


def test_a_swap_is_offered():
    board = Board.parse("Bc1@0,0 J=Gs2@1,0")
    assert [*swap_offers(board, parse_hand("Gs2")).values()] == [
        "You can swap your green square 2 for the joker at 1,0."
    ]
    assert swap_offers(board, parse_hand("Gs3")) == {}


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("yotta", "(1+4) + (1+4+3) + (1+4+3+2)×2 = 33 points"),
        ("classic", "(1+4+3+2) ×2 for a chain = 20 points"),
    ],
)
def test_a_score_shows_its_sum(rules, words):
    position = Position.parse("Bt1@0,0", "Bt2 Bt3 Bt4", rules=rules)
    assert score_sum(position.judge(Move.parse("Bt4@1,0 Bt3@2,0 Bt2@3,0")).score) == words
