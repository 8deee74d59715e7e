import pytest

from iota_net.table.history import History
from iota_net.table.hosting import questions
from iota_net.table.hosting.rounds import Rounds
from iota_net.table.replica import Replica
from iota_net.table.roles import game_host
from tests.simulator.duplicate_schedule import DuplicateSchedule
from tests.simulator.schedule import Schedule

AWKWARD_SEEDS = """
    310 382 391 462 562 594 837 918 973 1278 1326 1353 1578 1703 1766 1906 2083 2508 4749 4779 5097
    6453 6807 6883 7323 7663 8920 10475
"""


@pytest.mark.parametrize("first", range(0, 200, 25))
def test_the_promises_hold_through_troubles(first):
    troubles = [Schedule(seed).run().total() for seed in range(first, first + 25)]
    assert sum(troubles) > 100


@pytest.mark.parametrize("seed", [int(seed) for seed in AWKWARD_SEEDS.split()])
def test_a_table_settles_despite_firewalls_and_lost_lobbies(seed):
    schedule = Schedule(seed)
    schedule.run()
    last = max(
        (machine.log for machine in schedule.people if machine.log), key=lambda log: log.mark.rank
    )
    assert last.game.is_over
    assert {machine.log.digest for machine in schedule.people if machine.key in last.keys} == {
        last.digest
    }


def test_those_who_missed_the_start_and_lost_their_seats_get_the_end_by_watching():
    schedule = Schedule(9526)
    schedule.run()
    assert [each.name for each in schedule.people if each.watching] == ["A", "C"]
    assert len({each.log.digest for each in schedule.people}) == 1


@pytest.mark.parametrize("first", range(0, 40, 10))
def test_the_promises_of_a_duplicate_game_hold_through_troubles(first):
    troubles = [DuplicateSchedule(seed).run().total() for seed in range(first, first + 10)]
    assert sum(troubles) > 40


@pytest.mark.parametrize("seed", [16, 9284, 9488])
def test_a_duplicate_table_settles_despite_firewalls_and_a_rematch_on_one_side(seed):
    schedule = DuplicateSchedule(seed)
    schedule.run()
    assert len({machine.log.digest for machine in schedule.people[:2]}) == 1


def test_it_notices_an_answer_that_is_acknowledged_before_it_is_saved(monkeypatch):
    monkeypatch.setattr(Replica, "note_answers", lambda self, new: setattr(self, "answers", new))
    with pytest.raises(AssertionError, match="before it was saved"):
        DuplicateSchedule(0).run()


def test_it_notices_a_host_that_loses_an_answer(monkeypatch):
    monkeypatch.setattr(Rounds, "_what_counts", lambda self, player: None)
    monkeypatch.setattr(Rounds, "recover", lambda self, submission: None)
    with pytest.raises(AssertionError, match="lost an answer"):
        for seed in range(20):
            DuplicateSchedule(seed).run()


def test_it_notices_a_move_that_is_sent_before_it_is_saved(monkeypatch):
    monkeypatch.setattr(Replica, "set_pending", lambda self, move: setattr(self, "pending", move))
    with pytest.raises(AssertionError, match="two versions"):
        for seed in range(2000):
            Schedule(seed).run()


def test_it_notices_a_computer_that_keeps_its_own_version_of_an_earlier_game(monkeypatch):
    monkeypatch.setattr(History, "_look_back_from", lambda self, log, versions: None)
    with pytest.raises(AssertionError, match="another result"):
        for seed in range(4, 2000, 9):
            Schedule(seed).run()


def test_it_notices_guests_who_give_a_seat_away(monkeypatch):
    monkeypatch.setattr(questions, "owners_to_ask", lambda *_: [])
    with pytest.raises(AssertionError, match="gave a seat away"):
        for seed in (each for each in range(6, 4000, 7) if each % 11 in (2, 5, 8)):
            Schedule(seed).run()


def test_it_notices_a_table_that_nobody_present_can_run(monkeypatch):
    monkeypatch.setattr(game_host, "in_charge", lambda opener, *_: (opener,))
    with pytest.raises(AssertionError, match="nobody who is here"):
        for seed in range(200):
            Schedule(seed).run()
