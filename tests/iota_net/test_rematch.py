"""A second game at the same table."""

from msgspec.structs import replace

from engine import Move
from iota_net.protocol.charter import Previous
from iota_net.protocol.messages import Start, Turns
from iota_net.status import Event, Link
from iota_net.table.events import HostSent, WantRematch
from tests.simulator.table import Table


def test_two_halves_that_each_start_a_rematch_leave_each_other_alone():
    table = Table(4)
    table.play()
    table.network.cut = set(table.people[2:])
    table.network.run(12)
    for machine in table.people:
        machine.act(WantRematch())
    table.network.run(2)
    for host in table.people[::2]:
        host.act(Start())
    table.network.run(2)
    table.network.cut = set()
    for machine in table.people[2:]:
        machine.kill()
        machine.resume()
    table.network.run(10)
    table.play(2, table.people[2:])
    assert [len(machine.log.entries) for machine in table.people] == [0, 0, 2, 2]


def test_hosts_either_side_of_a_rematch_agree_on_who_stays():
    table = Table(2)
    table.play()
    ahead, behind = table.people
    behind.act(WantRematch())
    table.network.run(1)
    table.network.cut = {behind}
    ahead.act(WantRematch())
    table.until(lambda: behind.link is Link.HOSTING)
    assert (ahead.log.charter.game, behind.log.charter.game) == (2, 1)
    table.network.cut = set()
    table.until(lambda: behind.link is Link.CONNECTED and behind.log.charter.game == 2, 2)
    assert ahead.link is Link.HOSTING


def test_a_rematch_waits_for_everyone_then_rotates_deals_anew_and_counts_wins():
    table = Table()
    table.play()
    first = table.host.log
    for machine in table.people:
        table.network.run(2)
        assert table.host.log is first
        machine.act(WantRematch())
    table.until(lambda: all(machine.log.charter.game == 2 for machine in table.people))
    charter = table.guests[0].log.charter
    assert [player.name for player in charter.players] == ["B", "C", "A"]
    assert charter.seed != first.charter.seed
    winners = {first.charter.players[seat].name for seat in first.game.winners}
    assert {player.name for player in charter.players if player.wins == 1} == winners


def test_a_rematch_goes_on_without_an_opener_who_has_left_and_who_comes_back_to_watch():
    table = Table()
    table.play()
    table.network.run(1)
    table.host.quit()
    for machine in table.guests:
        machine.act(WantRematch())
    table.until(lambda: all(machine.log.charter.game == 2 for machine in table.guests))
    table.host.resume()
    table.until(lambda: table.host.peer.status.in_charge and table.host.log.charter.game == 2)
    assert table.host.peer.status.is_watching


def test_one_who_rejoins_is_not_shown_a_game_that_the_table_has_left_behind():
    table = Table(2)
    guest = table.guests[0]
    table.play()
    guest.act(WantRematch())
    table.network.run(1)
    guest.kill()
    table.host.act(WantRematch())
    shown = []
    table.network.on_step = lambda m: shown.extend(
        [m.log.charter.game] if m is guest and m.state.roster else []
    )
    guest.join(table.host)
    table.until(lambda: shown)
    assert set(shown) == {2}


def test_a_player_does_not_take_up_a_game_without_their_seat():
    table = Table(3)
    guest, log = table.guests[-1], table.host.log
    previous = Previous(log.digest, own_turns=0)
    others = replace(log.charter, game=2, players=log.charter.players[:2], previous=previous)
    guest.act(HostSent(guest.peer.role.call, Turns(others, ())))
    assert (guest.events[-1], guest.log.charter.game) == (Event.LEFT_OUT, 1)


def test_a_player_whom_a_rematch_left_behind_still_gets_the_end_of_their_game():
    table = Table(3)
    for _ in range(8):
        mover = table.people[table.host.log.game.to_move]
        table.until(lambda mover=mover: mover.play(Move()))
        table.network.run(1)
    late = table.guests[0]
    late.kill()
    table.people[2].play(Move())
    table.network.run(1)
    table.people[2].act(WantRematch())
    table.network.run(1)
    table.host.act(Start())
    late.resume()
    table.until(lambda: Event.LEFT_OUT in late.events)
    assert (table.host.log.charter.game, late.log.game.is_over) == (2, True)
