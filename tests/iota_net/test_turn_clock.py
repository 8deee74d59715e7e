"""The turn clock."""

import pytest

from iota_net.status import Event
from tests.simulator.table import Table


def test_the_players_own_program_passes_when_the_clock_runs_out():
    table = Table(2, turn_time=5.0)
    table.play(1)
    guest = table.guests[0]
    assert 4 < table.until(lambda: len(table.host.log.entries) == 2) < 6
    assert (table.host.log.entries[1].move, guest.events[-1]) == ("pass", Event.TIME_UP)
    table.host.kill()
    table.network.run(30)
    assert len(guest.log.entries) == 2


@pytest.mark.parametrize("seat", [0, 1], ids=["host", "guest"])
def test_a_player_who_sleeps_through_their_time_is_not_passed_on_waking(seat):
    table = Table(2, turn_time=20.0)
    table.play(seat)
    sleeper = table.people[seat]
    sleeper.asleep = True
    table.network.run(60)
    sleeper.asleep = False
    table.network.run(15)
    assert len(sleeper.log.entries) == seat
    table.until(lambda: Event.TIME_UP in sleeper.events, 20)


def test_the_clock_stops_for_a_player_who_is_cut_off():
    table = Table(2, turn_time=20.0)
    table.network.cut = {table.host}
    table.network.run(60)
    assert (table.host.log.entries, table.host.peer.clock.deadline) == ((), None)
