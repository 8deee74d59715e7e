"""Those who wait for a seat get one, and everyone can see who gives way."""

import pytest

from iota_net.protocol.messages import Cover, GiveHeadStart, Remove
from iota_net.status import Event, Link
from iota_net.table.events import WantNextGame, WantRematch, WantToResign, Withdraw
from tests.simulator.table import Table, seats


def wait(table, names):
    waiting = [table.newcomer(name, watching=True) for name in names]
    for each in reversed(waiting):
        each.act(WantNextGame())
        table.network.run(1)
    return waiting


def names(machine):
    return "".join(seat.name for seat in seats(machine))


def giving_way(machine):
    return "".join(sorted(seat.name for seat in seats(machine) if seat.gives_way))


def play_a_game(table):
    seated = [each for each in table.network.machines if each.key in table.host.log.keys]
    table.play(among=seated)
    table.agree(seated)
    table.network.run(1)


def test_those_who_waited_are_dealt_in_and_those_who_gave_way_are_next():
    table = Table(4)
    late = wait(table, "GFE")
    assert (late[0].peer.status.waiting, giving_way(table.guests[0])) == (tuple("EFG"), "ABC")
    play_a_game(table)
    assert (names(late[0]), set(late[0].peer.status.waiting)) == ("DEFG", set("ABC"))
    for machine in table.people[:3]:
        assert (machine.events.count(Event.GAVE_WAY), Event.LEFT_OUT in machine.events) == (
            1,
            False,
        )
    play_a_game(table)
    assert set(names(late[0])) == set("GABC")


def test_five_people_take_turns_to_sit_out_also_in_matches():
    table, sat_out = Table(4, match=True), []
    wait(table, "E")
    for _match in range(3):
        for _game in range(4):
            play_a_game(table)
        sat_out += table.host.peer.status.waiting
    assert sat_out == list("ABC")


def test_a_bot_gives_way_before_a_person_and_whoever_offers_before_the_rest():
    table = Table(3, bots=["easy"])
    wait(table, "FE")
    assert giving_way(table.host) == "Aeasy"
    table.play()
    table.people[2].act(WantRematch(offers_seat=True))
    table.network.run(1)
    assert (giving_way(table.host), table.host.events[-1]) == ("Ceasy", Event.OFFERS_SEAT)
    table.agree(table.people[:2])
    assert names(table.host) == "BAEF"


def test_someone_who_gave_way_while_cut_off_comes_back_to_the_queue():
    table = Table(4)
    wait(table, "E")
    table.play()
    offering = table.people[2]
    offering.act(WantRematch(offers_seat=True))
    table.network.run(1)
    offering.kill()
    table.agree([each for each in table.people if each is not offering])
    offering.resume()
    table.until(lambda: table.host.peer.status.waiting == ("C",))


def test_a_wish_for_a_seat_or_for_a_rematch_can_be_withdrawn():
    table = Table(2)
    (late,) = wait(table, "E")
    table.play()
    table.agree(table.guests)
    for machine in (late, *table.guests):
        machine.act(Withdraw())
    table.network.run(1)
    table.agree([table.host])
    assert (table.host.log.charter.game, table.host.peer.status.waiting) == (1, ())


def test_someone_who_resigned_a_match_and_stayed_is_waited_for_after_it():
    table = Table(3, match=True)
    *others, resigner = table.people
    resigner.act(WantToResign())
    for _game in range(3):
        table.play(among=others)
        table.agree(others)
    assert table.host.log.match.is_over
    table.agree([resigner])
    assert (table.host.log.charter.game, len(table.host.log.keys)) == (4, 3)


def test_a_removed_bot_takes_its_head_start_with_it():
    table = Table(2, bots=["easy"])
    table.play()
    table.host.act(GiveHeadStart("easy", 30), GiveHeadStart("B", 20))
    table.host.act(Remove("easy"))
    table.network.run(1)
    assert table.guests[0].peer.status.next_head_starts == {"B": 20}


@pytest.mark.parametrize("is_restarted", [False, True], ids=["failover", "resume"])
def test_the_queue_keeps_its_order_under_a_new_host(is_restarted):
    table = Table(2)
    late = wait(table, "EFG")
    for machine in (table.host, *(late if is_restarted else ())):
        machine.kill()
    table.until(lambda: table.guests[0].peer.status.link is Link.HOSTING)
    table.guests[0].act(Cover(0))
    table.play(2, among=table.guests)  # which they will have to catch up with
    for machine in late if is_restarted else ():
        machine.resume()
        table.network.run(3)
    table.until(lambda: len(table.guests[0].peer.status.waiting) == len(late))
    assert table.guests[0].peer.status.waiting == tuple("GFE")
