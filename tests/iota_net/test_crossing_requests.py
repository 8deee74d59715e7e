"""Rules of the table that matter only when two things happen at once."""

import pytest

from engine import Move
from iota_net.errors import Junk
from iota_net.protocol.charter import Player
from iota_net.protocol.entries import HeadStart, Resignation, SeatChange, TakeBack
from iota_net.protocol.messages import Ask, Outcome, Resign, Vote
from iota_net.status import Event, Resigning
from iota_net.table.events import (
    AskForSeat,
    AskToTakeBack,
    WantNextGame,
    WantToResign,
)
from iota_net.table.hosting.authorship import mover_may_write, next_revision
from tests.simulator.table import Table, seats


def outcomes(table, machine, wish):
    machine.act(wish)
    table.network.run(1)
    return [notice.text for notice in machine.notices if notice.event is Event.NOT_GRANTED]


def test_the_asker_cannot_decline_for_the_table():
    table = Table(2)
    table.play(1)
    outcomes(table, table.host, AskToTakeBack())
    assert outcomes(table, table.host, Vote(table.host.peer.status.question.number, False)) == []


def test_a_take_back_needs_somebody_here_to_ask():
    table = Table(2)
    table.play(1)
    table.guests[0].quit()
    table.network.run(1)
    assert outcomes(table, table.host, AskToTakeBack()) == [Outcome.NOBODY_TO_ASK]


def test_there_is_one_question_at_a_time_and_it_lapses_when_its_asker_goes():
    table = Table(2, bots=["easy"])
    first, second = (table.newcomer(name, watching=True) for name in "KL")
    outcomes(table, first, AskForSeat(1, "K"))
    assert outcomes(table, second, AskForSeat(1, "L")) == [Outcome.BUSY]
    first.quit()
    table.until(lambda: table.host.peer.status.question is None, 1)


def test_a_late_request_does_not_take_back_a_later_turn():
    table = Table(2)
    table.play(2)
    after = table.host.log.digest
    table.play(2)
    table.answer_to(table.guests[0], Ask(1, after))
    assert table.host.peer.status.question is None


@pytest.mark.parametrize("name", ["B", "L"])
def test_a_seat_s_wins_go_only_to_someone_of_the_same_name(name):
    table = Table(2, head_starts={"B": 900})
    table.play()
    table.agree()
    table.guests[0].quit()
    table.newcomer("L", watching=True).act(AskForSeat(0, name))
    table.say_yes(table.host)
    assert (table.host.log.players[0].name, table.host.log.players[0].wins) == (name, name == "B")


def test_one_who_lost_their_seat_brings_their_wins_to_the_next_game():
    table = Table(2, head_starts={"B": 900})
    host, former = table.people
    table.play()
    table.agree()
    former.quit()
    late = table.give_seat(0, "L", host)
    table.play(among=[late, host])
    former.resume()
    table.until(lambda: former.peer.status.seated)
    outcomes(table, former, WantNextGame())
    table.agree([host, late])
    assert {each.name: each.wins for each in host.log.players}["B"] == 1


def test_a_resignation_of_an_earlier_game_does_not_count_in_the_next():
    table = Table(2)
    after = table.host.log.digest
    table.play()
    table.agree()
    table.answer_to(table.guests[0], Resign(after))
    assert not any(seat.resigned for seat in seats(table.host))


def cut_off_mover():
    table = Table(3)
    table.play(1)
    table.network.cut = {table.guests[0]}
    return table.guests[0]


def test_one_whose_move_is_on_its_way_writes_nothing_else_in_its_place():
    mover = cut_off_mover()
    mover.play(Move())
    mover.act(WantToResign())
    assert mover.peer.status.resigning is Resigning.NO
    assert not mover_may_write(mover.state.replica, mover.log, mover.key, TakeBack(0, 0))


def test_one_whose_resignation_is_on_its_way_cannot_move():
    mover = cut_off_mover()
    mover.act(WantToResign())
    assert not mover.play(Move())


def test_of_two_resignations_the_mover_s_is_written_first():
    mover = cut_off_mover()
    mover.state.replica.note_resigning(["key-A", "key-B"])
    assert next_revision(mover.state.replica, mover.log, None) == Resignation(1)


def test_a_lone_player_waits_for_their_turn_to_amend_if_another_may_be_playing_the_bots():
    table = Table(2, bots=["easy"])
    outcomes(table, table.guests[0], WantToResign())
    table.host.play(Move())
    table.host.act(AskToTakeBack())
    assert len(table.host.log.played) == 1
    table.until(lambda: table.host.move(None) or not table.host.log.played)


def test_a_resignation_that_the_end_overtook_still_gives_up_the_match():
    table = Table(3, match=True)
    table.play()
    *others, leaver = table.people
    leaver.kill()
    table.host.state.replica.note_resigning([leaver.key])
    table.agree(others)
    assert (table.host.log.match.game, table.host.log.resigned_keys) == (2, {leaver.key})


def test_a_resigned_seat_stays_so_after_a_take_back_and_is_never_free():
    log = Table(3).host.log.play(Move(), own=True).amend(Resignation(2)).amend(TakeBack(0, 0))
    assert (log.game.resigned, log.free_seats("late", present=())) == ({2}, [0, 1])


def test_at_the_cap_on_amendments_a_latecomer_is_offered_no_seat_and_told_why():
    table = Table(1, bots=["easy"])
    while table.host.log.has_room(0):
        table.host.play(Move())
        table.host.act(AskToTakeBack())
    assert table.newcomer("K").state.attempt.failure.seats == ()
    late = table.newcomer("L", watching=True)
    assert outcomes(table, late, AskForSeat(1, "L")) == [Outcome.TOO_MANY]


@pytest.mark.parametrize(
    "first",
    [
        lambda log: log.play(Move(), own=True),
        lambda log: log.amend(HeadStart(1, 5)),
        lambda log: log.amend(SeatChange(0, Player("L", "key-L"))),
    ],
)
def test_a_head_start_comes_once_and_only_with_the_deal(first):
    with pytest.raises(Junk):
        first(Table(2).host.log).amend(HeadStart(1, 10))
