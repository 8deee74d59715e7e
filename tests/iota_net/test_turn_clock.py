"""The turn clock."""

import pytest

from engine import Move
from engine.search import best_turns
from iota_net.protocol.messages import Whereabouts
from iota_net.status import Event
from iota_net.table.events import NoteWhereabouts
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


@pytest.mark.parametrize("seat", [0, 1], ids=["host", "guest"])
def test_the_clock_stops_for_everyone_while_the_mover_s_phone_is_asleep(seat):
    table = Table(2, turn_time=20.0)
    table.play(seat)
    table.people[seat].act(NoteWhereabouts(Whereabouts.ASLEEP))
    table.network.run(95)
    assert [each.peer.clock.deadline for each in table.people] == [None, None]
    table.people[seat].act(NoteWhereabouts(Whereabouts.TABLE))
    assert 19 < table.until(lambda: len(table.host.log.entries) > seat, 30) < 22


@pytest.mark.parametrize("is_legal", [True, False])
def test_the_clock_plays_the_cards_that_are_laid_out_if_they_are_a_turn(is_legal):
    table = Table(2, turn_time=5.0)
    best = best_turns(table.host.peer.status.view.position)[0].move
    table.host.state.replica.lay_out(best if is_legal else Move.parse(f"{best.steps[0].card}@9,9"))
    table.until(lambda: table.host.log.entries)
    expected = (str(best), Event.TIME_UP_WITH_CARDS) if is_legal else ("pass", Event.TIME_UP)
    assert (table.host.log.entries[0].move, table.host.events[-1]) == expected
