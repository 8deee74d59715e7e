"""The turn being built, in a game, a lesson and a review."""

from dataclasses import replace

from cli.app.practice.lessons import lessons
from cli.app.practice.tutorial import Tutorial
from cli.app.profile import Profile
from cli.app.review.replay import Replay
from cli.app.review.review import Review
from cli.app.turn import Pass, TurnBuilder
from engine import JOKER, Cell, Game, Move, Position, Setup
from iota_net.protocol.entries import SeatChange
from iota_net.storage.home import Home
from tests import saved_games
from tests.cli.app.front_end import Recorder, take
from tests.cli.app.seats import texts
from tests.saved_games import ANNA, BORIS, VERA

# Anna holds Ox4 Rt4 Gc4 Bt1, and the starter is Oc4.
START = Game.start(Setup(seed="a"))


def lay(turn, slot, x, y):
    turn.pick_up(slot)
    return turn.lay(Cell(x, y))


def test_a_card_is_refused_with_the_reason_and_stays_in_the_hand():
    played = []
    turn = TurnBuilder(START.view(0), played.append)
    lay(turn, 0, 1, 0)
    lay(turn, 1, 2, 0)
    assert (turn.held, turn.remark.style, len(turn.faults)) == (1, "fault", 3)
    turn.lay(Cell(0, 1))
    turn.return_card(Cell(1, 0))
    assert [card is None for card in turn.slots] == [False, True, False, False]
    turn.end()
    assert played == [Move.parse("Rt4@0,1")]


def test_a_turn_laid_out_while_waiting_stays_only_while_it_fits():
    for move, steps in (("Ox4@0,1", 1), ("Ox4@1,0", 0)):
        turn = TurnBuilder(START.view(1), print)
        lay(turn, next(n for n, card in enumerate(turn.slots) if card != JOKER), 1, 0)
        turn.follow(START.play(Move.parse(move)).view(1))
        assert (len(turn.draft.steps), turn.number) == (steps, 0)
        assert ("back in your hand" in texts(turn.comments)) == (not steps)
        assert (*turn.fresh,) == turn.to_show == (Move.parse(move).steps[0].cell,)


def position(board, hand, rules="yotta"):
    at = Position.parse(board, hand, rules=rules)
    return replace(START.view(1), rules=rules, board=at.board, hand=at.hand)


def after_another_lays(turn, move):
    """Anna plays it, and Boris, whose turn this is, follows."""
    played = replace(START.play(Move.parse("Ox4@1,0")).turns[0], move=Move.parse(move))
    board = turn.game.board
    for card, cell in played.move.steps:
        board = board.with_card(cell, card)
    turn.follow(replace(turn.game, board=board, turns=(*turn.game.turns, played)))


def test_what_was_said_of_a_cell_goes_when_the_board_changes():
    turn = TurnBuilder(position("Oc4@0,0", "Rc1"), print)
    turn.describe(Cell(1, 0))
    assert "Any card fits" in texts(turn.comments)
    after_another_lays(turn, "Bt1@1,0")
    assert (turn.comments, list(turn.named_cells)) == ([], [])


def test_a_card_that_was_laid_out_never_turns_into_a_swap():
    turn = TurnBuilder(position("Oc4@0,0", "Rc1"), print)
    lay(turn, 0, 1, 0)
    after_another_lays(turn, "J=Rc1@1,0")
    assert turn.draft.steps == () and "already a card at 1,0" in texts(turn.comments)


def test_the_reason_for_a_spoilt_turn_marks_its_line_and_keeps_up():
    turn = TurnBuilder(position("Oc4@0,0", "Rc1"), print)
    lay(turn, 0, 1, 0)
    after_another_lays(turn, "Ot4@-1,0")
    assert set(turn.faults) == {Cell(x, 0) for x in (-1, 0, 1)}
    after_another_lays(turn, "Os4@-2,0")
    assert len(turn.faults) == 4 and "three cards are orange" in texts(turn.comments)


def test_a_joker_is_offered_only_the_faces_that_fit_now():
    turn = TurnBuilder(position("Oc4@0,0", "J"), print)
    choice = lay(turn, 0, 1, 0)
    assert len(choice.faces) > 60
    after_another_lays(turn, "Ot4@-1,0")
    assert ({*map(str, choice.faces)}, choice.stands()) == ({"Os4", "Ox4"}, True)
    after_another_lays(turn, "Os4@1,0")
    assert not choice.stands()


def test_returning_a_card_returns_only_those_that_leaned_on_it():
    turn = TurnBuilder(position("Oc4@0,0", "Ot4 Os4 Rc1"), print)
    for slot, cell in enumerate([(1, 0), (2, 0), (0, 1)]):
        lay(turn, slot, *cell)
    turn.return_card(Cell(1, 0))
    assert str(turn.draft.move) == "Rc1@0,1"


def test_under_classic_the_far_card_may_go_down_first():
    lesson, played = next(each for each in lessons("classic") if each.rules), []
    at = position(lesson.board, lesson.hand, "classic")
    turn = TurnBuilder(at, lambda move: played.append(at.position.judge(move)))
    lay(turn, 0, 5, 5)
    assert "must touch" in texts(turn.comments)
    turn.pick_up(None)
    for slot, x in enumerate((3, 1, 2, 0)):
        assert ("Now fill the line" in texts(turn.comments)) == bool(slot)
        lay(turn, slot, x, 1)
    turn.end()
    assert lesson.is_done(*played)


def test_the_tutorial_goes_on_from_the_lesson_that_was_reached(home):
    def open_it():
        return Tutorial(Recorder(Profile(Home(home))), "yotta")

    for _ in range(2):
        take(open_it(), "skip")
    assert open_it().view.banner.startswith("Lesson 3 ")
    take(open_it(), "first")
    assert open_it().view.banner.startswith("Lesson 1 ")


def test_our_own_turn_or_a_take_back_begins_a_new_one():
    after = START.play(Move.parse("Ox4@1,0 Rt4@0,1"))
    turn = TurnBuilder(START.view(0), print)
    turn.follow(after.view(0))
    assert (turn.number, turn.fresh) == (1, {})
    turn.follow(START.view(0))
    assert turn.number == 2
    assert TurnBuilder(after.view(1), print).fresh == {Cell(1, 0): 1, Cell(0, 1): 2}


def test_every_lesson_is_done_by_its_answer_and_the_trade_draws_a_card(home):
    tutorial = Tutorial(Recorder(Profile(Home(home))), "yotta")
    for lesson in lessons("yotta"):
        answer, held = Move.parse(lesson.answer), len(tutorial.turn.slots)
        assert not tutorial.is_finished
        take(tutorial, "hint")
        tutorial.turn.end(answer.traded)
        assert "Well done!" in texts(tutorial.view.text)
        if answer.traded:
            assert len(tutorial.turn.slots) == held and answer.traded[0] not in tutorial.turn.slots
        take(tutorial, "next")
    assert tutorial.is_finished


def test_the_review_names_who_played_each_turn_and_praises_no_hint(home):
    log = saved_games.play(saved_games.begin(ANNA, BORIS), "hard", "easy", turns=2)
    log = saved_games.play(log, "hard", "easy", turns=1, aided=True).amend(SeatChange(1, VERA))
    review = Review(saved_games.play(log, "hard", "easy"), ANNA.key)
    assert [review.name_at(turn) for turn in range(4)] == ["Anna", "Boris", "Anna", "Vera"]
    assert review.verdict(0) == "That was the best possible."
    assert review.verdict(2).startswith("Played with a hint")
    replay = Replay(Recorder(Profile(Home(home))), review)
    take(replay, "turns")
    listing = [*replay.front_end.popup.options.items()]
    assert "missed" not in listing[0][0] and f"(missed {review.missed(1)})" in listing[1][0]
    for go, name in ((listing[1][1], "Boris"), (listing[3][1], "Vera")):
        go()
        assert replay.view.players[1].name == replay.view.played_by[-1] == name


def test_no_more_cards_can_be_traded_than_the_pile_holds():
    turns = [TurnBuilder(replace(START.view(0), pile=pile), print) for pile in (0, 2, 9)]
    assert [Pass(turn).most_traded for turn in turns] == [0, 2, 4]
    assert "nothing to trade" in texts(Pass(turns[0]).confirmation.text)
