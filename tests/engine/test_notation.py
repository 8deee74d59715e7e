import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Board, Move, NotationError


@pytest.mark.parametrize(
    "typed",
    [
        "Os3@2,-1",
        "oS3 @ 2 , -1",
        "Os3@(2,-1)\0",
        "Os3 @ [2, -1]",
        "Ys3@2,-1",
        "3sO@2,-1",
        "Os3@2,\u22121",
        "\u041es3@2,\u20131",
        "\ufeffOs3@+2,-1\r\n",
        "Os3\u00a0@2,-1;",
    ],
)
def test_a_step_is_read_as_people_type_it(typed):
    assert str(Move.parse(typed)) == "Os3@2,-1"


@pytest.mark.parametrize(
    ("typed", "reason", "word"),
    [
        ("  ", "empty", ""),
        ("Bs3@1,0 Bz3@2,0", "not-a-card", "Bz3"),
        ("Bs5@1,0", "not-a-card", "Bs5"),
        ("Bs3@one", "not-a-cell", "one"),
        ("Bs3", "no-cell", "Bs3"),
        ("pass J=Bs3", "not-a-card", "J=Bs3"),
    ],
)
def test_what_cannot_be_read_is_named(typed, reason, word):
    with pytest.raises(NotationError) as error:
        Move.parse(typed)
    assert (error.value.reason, error.value.word) == (reason, word)


def test_a_board_cannot_have_two_cards_on_a_cell():
    with pytest.raises(NotationError, match="cell-twice"):
        Board.parse("Bt1@0,0 Bt2@0,0")


PIECES = ["Bs3", "J", "=", "@", "1", ",", "-", " ", "pass", "(", ")", "Rc1@0,1", "9" * 5000]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_is_refused_or_read_as_a_move_that_round_trips(text):
    try:
        move = Move.parse(text)
    except NotationError:
        return
    assert Move.parse(str(move)) == move
