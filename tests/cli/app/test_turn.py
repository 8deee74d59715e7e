"""The turn being built, in a game, a lesson and a review."""

from dataclasses import replace

from cli.app.practice.lessons import lessons
from cli.app.practice.tutorial import Tutorial
from cli.app.profile import Profile
from cli.app.review.replay import Replay
from cli.app.review.review import Review
from cli.app.turn import Pass, TurnBuilder
from engine import JOKER, Cell, Game, Move, Setup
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
        assert turn.fresh == turn.to_show == (Move.parse(move).steps[0].cell,)


def test_our_own_turn_or_a_take_back_begins_a_new_one():
    after = START.play(Move.parse("Ox4@1,0 Rt4@0,1"))
    turn = TurnBuilder(START.view(0), print)
    turn.follow(after.view(0))
    assert (turn.number, turn.fresh) == (1, ())
    turn.follow(START.view(0))
    assert turn.number == 2
    assert TurnBuilder(after.view(1), print).fresh == (Cell(1, 0), Cell(0, 1))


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


def test_the_review_says_why_the_best_was_better():
    def verdict(move):
        log = saved_games.begin(ANNA, BORIS, short=False).play(Move.parse(move), own=True)
        return Review(saved_games.play(log, None, None), ANNA.key).verdict(0)

    assert verdict("Bt1@1,0").endswith("It lays more cards.")


def test_no_more_cards_can_be_traded_than_the_pile_holds():
    turns = [TurnBuilder(replace(START.view(0), pile=pile), print) for pile in (0, 2, 9)]
    assert [Pass(turn).most_traded for turn in turns] == [0, 2, 4]
    assert "nothing to trade" in texts(Pass(turns[0]).confirmation.text)
