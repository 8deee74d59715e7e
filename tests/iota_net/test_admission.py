"""Who gets to a table, and who is turned away."""

from iota_net import limits
from iota_net.errors import Problem
from iota_net.protocol.messages import Address, Remove, Start
from iota_net.status import Event, Link
from iota_net.table.finding.destination import Destination
from tests.simulator.network import PORT
from tests.simulator.table import Table, seats


def test_a_code_finds_its_table_when_the_typed_address_is_stale():
    table = Table()
    table.host.quit()
    spectator = table.newcomer("S", watching=True)
    assert spectator.state.roster.host == table.guests[0].key


def test_a_typed_address_comes_before_an_old_game_elsewhere():
    table = Table(2)
    guest, new_host = table.guests[0], table.network.add("N")
    guest.kill()
    new_host.host()
    old = {"tables": {table.host.log.charter.table}, "elsewhere": {Address(table.host.ip, PORT)}}
    guest.boot(Destination(Address(new_host.ip, PORT), **old))
    table.until(lambda: guest.state.roster)
    assert guest.state.roster.host == new_host.key


def test_people_are_turned_away_with_a_reason():
    table = Table(3, seats=None)
    twin = table.network.add("b")
    twin.join(table.host)
    table.until(lambda: twin.problem)
    assert (twin.problem, twin.state.attempt.failure.detail) == (Problem.NAME_TAKEN, "b 2")
    table.newcomer("D")
    assert table.newcomer("E").problem is Problem.FULL
    table.host.act(Start())
    assert table.newcomer("F").problem is Problem.STARTED


def test_spectators_are_limited():
    table = Table(2)
    for number in range(limits.MAX_SPECTATORS):
        table.network.add(f"S{number}", watching=True).join(table.host)
    table.network.encodes = False
    table.until(lambda: len(table.host.state.roster.spectators) == limits.MAX_SPECTATORS)
    assert table.newcomer("Late", watching=True).problem is Problem.CROWDED


def test_the_host_removes_a_spectator_at_any_time_but_a_player_only_in_the_lobby():
    table = Table(3, seats=None)
    host, (kept, removed) = table.host, table.guests
    spectator = table.newcomer("S", watching=True)
    host.act(Remove("C"))
    host.act(Start())
    for name in ("B", "S"):
        host.act(Remove(name))
    table.network.run(1)
    assert (removed.events[-1], spectator.events[-1]) == (Event.REMOVED, Event.REMOVED)
    assert kept.link is Link.CONNECTED
    spectator.join(host)
    table.until(lambda: spectator.problem)
    assert spectator.problem is Problem.REMOVED


def test_guests_are_told_when_the_lobby_closes():
    table = Table(2, seats=None)
    table.host.quit()
    table.until(lambda: Event.TABLE_CLOSED in table.guests[0].events, 1)


def test_a_second_program_with_a_seats_key_replaces_the_first():
    table = Table(2)
    twin = table.network.add("B")
    twin.join(table.host)
    table.until(lambda: Event.REPLACED in table.guests[0].events)
    assert twin.link is Link.CONNECTED


def test_the_hosts_own_key_cannot_come_in_as_a_guest():
    assert Table(2).newcomer("A").problem is Problem.SEAT_IN_USE


def test_a_player_of_one_game_is_not_seated_at_a_new_table_on_the_same_address():
    table = Table(2)
    table.host.kill()
    table.host.disk.games.clear()
    table.host.host()
    table.network.run(15)
    assert [seat.name for seat in seats(table.host)] == ["A"]


def test_an_old_game_that_calls_does_not_catch_someone_on_their_way_to_a_slow_new_table():
    old = Table(2)
    vera, boris = old.people
    boris.kill()
    anna = old.network.add("Anna")
    anna.host()
    old.network.run(6)
    anna.asleep = True
    boris.join(anna)
    old.network.run(2)
    anna.asleep = False
    old.until(lambda: boris.state.roster)
    assert boris.state.roster.host == anna.key != vera.key
