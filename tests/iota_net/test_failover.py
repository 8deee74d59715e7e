"""A game outlives sleep, crashes, splits and full disks."""

import pytest

from engine import Move
from iota_net.protocol.charter import Terms
from iota_net.protocol.messages import Cover, Propose, Start, Turns
from iota_net.status import Event, Link
from iota_net.table.events import HostSent, Play, Quit
from tests.simulator.network import Machine
from tests.simulator.table import Table, seats


@pytest.mark.parametrize("people", [2, 3, 4])
@pytest.mark.parametrize(("leave", "seconds"), [(Machine.kill, 10), (Machine.quit, 1.5)])
def test_another_player_hosts_when_the_host_goes(people, leave, seconds):
    table = Table(people)
    spectator = table.newcomer("S", watching=True)
    table.play(2)
    leave(table.host)
    heir, *others = table.guests

    def have_moved():
        hosts = {machine.state.roster.host for machine in (*others, spectator)}
        return heir.link is Link.HOSTING and hosts == {heir.key}

    table.until(have_moved, seconds)
    assert Event.AWAY in heir.events
    table.host.resume()
    table.play()
    assert table.host.link is Link.CONNECTED
    assert {machine.log.digest for machine in table.people} == {heir.log.digest}


def test_a_guest_who_sleeps_and_wakes_elsewhere_gets_the_seat_back():
    table = Table()
    guest = table.guests[0]
    hand = guest.log.game.hands[1]
    guest.asleep = True
    table.until(lambda: not seats(table.guests[1])[1].present)
    guest.asleep, guest.ip = False, table.network.new_ip()
    table.until(lambda: seats(table.guests[1])[1].present)
    assert guest.peer.status.view.hand == hand


def test_an_absent_seat_waits_until_it_is_covered_and_its_owner_takes_it_back():
    table = Table()
    first, absent, third = table.people
    absent.kill()
    table.play(1, [first, third])
    table.network.run(60)
    assert first.peer.bot_turn() is None
    assert table.answer_to(third, Cover(1)) == []
    table.play(3, [first, third])
    assert [entry.own for entry in first.log.entries] == [True, False, True, True]
    absent.resume()
    table.until(lambda: absent.link is Link.CONNECTED)
    assert first.peer.bot_turn() is None


@pytest.mark.parametrize(("cut", "covering"), [("CD", "A"), ("A", "B"), ("AD", "A")])
def test_only_the_larger_part_of_a_split_table_covers_unasked(cut, covering):
    table = Table(4, cover_after=2.0)
    table.network.cut = {machine for machine in table.people if machine.name in cut}
    table.network.run(20)
    hosts = [machine for machine in table.people if machine.link is Link.HOSTING]
    assert len(hosts) == 2
    assert [host.name for host in hosts if any(seat.covered for seat in seats(host))] == [covering]


def test_the_side_with_more_turns_of_its_own_wins_a_fork_and_the_other_keeps_its_version():
    table = Table()
    alone, *others = table.people
    table.network.cut = {alone}
    table.network.run(12)
    table.play(1, [alone])
    lost = alone.log
    others[0].act(Cover(0))
    table.play(3, others)
    won = others[0].log
    table.network.cut = set()
    table.until(lambda: alone.log.extends(won.mark))
    assert Event.FORKED in alone.events
    assert alone.disk.aside == [lost]
    assert not any(Event.FORKED in machine.events for machine in others)


def test_a_move_survives_a_crash_and_cannot_be_changed():
    table = Table(2)
    table.play(1)
    guest = table.guests[0]
    table.network.cut = {guest}
    trade = Move(traded=guest.log.game.hands[1][:1])
    guest.play(trade)
    guest.kill()
    guest.resume()
    assert not guest.play(Move())
    table.network.cut = set()
    table.until(lambda: len(table.host.log.entries) == 2)
    assert table.host.log.entries[1].move == str(trade)


def test_a_resumed_player_cannot_move_before_reaching_the_table():
    table = Table(2)
    table.host.kill()
    table.host.resume()
    assert not table.host.play(Move())
    table.until(lambda: table.host.play(Move()))


def test_a_player_is_told_when_a_bot_got_to_their_turn_first():
    table = Table(2)
    table.play(1)
    guest = table.guests[0]
    log, replica = guest.log, guest.state.replica
    replica.set_pending(Propose(log.digest, "pass"))
    covered = Turns(log.charter, log.play(Move(), own=False).entries)
    guest.act(HostSent(guest.peer.role.call, covered))
    assert (guest.events[-1], replica.pending) == (Event.OVERTAKEN, None)


@pytest.mark.parametrize(
    "then",
    [lambda t: t.play(1), lambda t: t.network.run(3), lambda t: t.host.act(Quit())],
    ids=["play", "wait", "quit"],
)
def test_a_full_disk_is_told_once_stops_nothing_and_is_caught_up_when_there_is_room(then):
    table = Table(2)
    table.host.disk.is_full = True
    table.play(4)
    table.network.run(5)
    assert table.host.events.count(Event.SAVE_FAILED) == 1
    assert not table.host.disk.holds(table.host.log)
    table.host.disk.is_full = False
    then(table)
    assert table.host.disk.holds(table.host.log)


def test_turns_played_by_people_outrank_more_turns_played_by_bots():
    start = Table(2).host.log
    by_bots = start.play(Move(), own=False).play(Move(), own=False)
    assert start.play(Move(), own=True).mark.rank > by_bots.mark.rank > start.mark.rank


def test_a_fork_on_a_full_disk_neither_stops_the_game_nor_overwrites_the_losing_side():
    table = Table(2)
    guest = table.guests[0]
    start, replica = guest.log, guest.state.replica
    replica.adopt(ours := start.play(Move(), own=False))
    guest.disk.is_full = True
    won = start.play(Move(), own=True)
    replica.absorb(Turns(start.charter, won.entries), start.charter.table)
    assert (guest.log, guest.disk.holds(ours)) == (won, True)
    guest.disk.is_full = False
    table.play(2)
    assert (guest.disk.aside, guest.disk.holds(guest.log)) == ([ours], True)
    assert guest.events[-2:] == [Event.FORKED, Event.SAVE_FAILED]


def test_a_bots_move_is_dropped_if_the_owner_returns_while_it_thinks():
    table = Table(2)
    table.play(1)
    host, guest = table.people
    guest.quit()
    table.network.run(1)
    host.act(Cover(1))
    task = host.peer.bot_turn()
    guest.resume()
    table.until(lambda: guest.link is Link.CONNECTED)
    host.act(Play(task.after, Move(), own=False))
    assert len(host.log.entries) == 1


def test_a_player_who_missed_the_start_behind_a_firewall_is_sent_the_game():
    table = Table(3, seats=None)
    first, late, heir = table.people
    table.network.firewalls = {(late, heir)}
    table.network.cut = {late}
    first.act(Start())
    table.until(lambda: heir.log)
    first.kill()
    table.network.cut = set()
    table.until(lambda: late.log and all(seat.present for seat in seats(heir)[1:]), 30)


def test_a_host_learns_from_another_player_where_one_who_missed_the_start_is():
    table = Table(3, seats=None)
    heir, late, witness = table.people
    table.network.firewalls = {(late, heir), (witness, late)}
    table.network.cut = {late}
    heir.act(Start())
    table.until(lambda: witness.log)
    heir.state.replica.addresses = {}
    witness.kill()
    witness.resume()
    table.network.run(6)
    table.network.cut = set()
    table.until(lambda: late.log and all(seat.present for seat in seats(late)), 30)


def test_a_guest_on_the_hosts_machine_is_remembered_by_the_hosts_address():
    table = Table(2, seats=None)
    neighbour = table.network.add("N")
    neighbour.ip = "127.0.0.1"
    neighbour.join(table.host)
    table.until(lambda: neighbour.key in table.guests[0].state.replica.addresses)
    assert table.guests[0].state.replica.addresses[neighbour.key].ip == table.host.ip


def test_a_spectator_whose_lobby_was_lost_finds_the_game_that_began_at_its_next_table():
    table = Table(2, seats=3)
    spectator = table.newcomer("S", watching=True)
    spectator.asleep = True
    table.host.kill()
    table.host.ip = table.network.new_ip()
    table.host.host(Terms(seats=2), ["easy"])
    spectator.asleep = False
    table.until(lambda: spectator.log)
    assert spectator.log.charter == table.host.log.charter
