"""Who runs the table, who may give a seat away, and that a seat always comes back."""

import pytest

from iota_net.errors import Problem
from iota_net.protocol.messages import (
    AddBot,
    ChangeTerms,
    Cover,
    Readmit,
    Refusal,
    Remove,
    Start,
    Vote,
)
from iota_net.status import Event, Link
from iota_net.table.events import AppointDeputy, AskForSeat, WantNextGame, WantRematch
from tests.simulator.table import Table, seats


def in_charge(machine):
    return machine.peer.status.rights.in_charge


def lobby():
    return Table(3, seats=None)


def with_phones(*names, **terms):
    """W only watches, and these play through W's computer."""
    table = Table(0, watch=True, **{"seats": len(names)} | terms)
    table.people = [table.newcomer(name, through=table.host) for name in names]
    table.network.run(1)
    return table


def test_a_deputy_runs_the_table_until_the_right_is_taken_back():
    table = lobby()
    anna, boris, vera = table.people
    assert table.answer_to(boris, AddBot("easy")) == [Refusal.NOT_IN_CHARGE]
    anna.act(AppointDeputy("B"))
    assert (table.answer_to(boris, AddBot("easy")), in_charge(vera)) == ([], ("A", "B"))
    assert (len(seats(vera)), Event.IN_CHARGE in vera.events) == (4, True)
    boris.act(AppointDeputy("C"))
    anna.act(AppointDeputy("B", is_deputy=False))
    assert table.answer_to(boris, Start()) == [Refusal.NOT_IN_CHARGE]
    assert (in_charge(vera), vera.events[-1], vera.log) == (("A",), Event.OUT_OF_CHARGE, None)


def test_the_right_passes_on_while_the_opener_is_away_and_returns_though_another_hosts():
    table = Table(3)
    anna, boris, vera = table.people
    table.play()
    anna.kill()
    table.until(lambda: boris.link is Link.HOSTING and in_charge(vera) == ("B",), 20)
    anna.resume()
    table.network.firewalls.add((boris, anna))
    table.until(lambda: anna.peer.status.in_charge and in_charge(vera) == ("A",), 20)
    assert anna.link is Link.CONNECTED
    assert not boris.peer.status.in_charge
    anna.act(ChangeTerms("classic"))
    table.agree([vera])
    table.agree([vera])
    anna.act(Start())
    table.until(lambda: vera.log.charter.game == 2)
    assert vera.log.charter.terms.rules == "classic"


def test_a_new_host_keeps_the_right_for_the_opener_but_only_for_a_moment():
    table = Table(3)
    anna, boris, vera = table.people
    anna.kill()
    table.until(lambda: boris.link is Link.HOSTING, 20)
    table.network.firewalls.add((boris, anna))
    anna.resume()
    table.until(lambda: anna.peer.status.in_charge and in_charge(vera) == ("A",), 20)
    table.network.cut = {anna}
    boris.quit()
    table.until(lambda: vera.link is Link.HOSTING)
    assert in_charge(vera) == ("A",)
    table.until(lambda: in_charge(vera) == ("C",), 4)


def test_deputies_outlast_everyone_s_quitting_but_the_opener_s_word_on_them_is_the_last():
    table = Table(3)
    anna, boris, vera = table.people
    anna.act(AppointDeputy("C"))
    table.network.run(1)
    for each in table.people:
        each.kill()
    for each in (boris, vera):
        each.resume()
    table.until(lambda: in_charge(boris) == ("C",), 20)
    table.network.cut = {anna}
    anna.resume()
    table.until(lambda: anna.link is Link.HOSTING)
    anna.act(AppointDeputy("C", is_deputy=False))
    table.network.cut, table.network.firewalls = set(), {(boris, anna), (vera, anna)}
    table.until(lambda: anna.link is Link.CONNECTED and in_charge(vera) == ("A",), 30)


def test_a_computer_stands_in_before_a_phone():
    table = Table(1, seats=3)
    owner = table.newcomer("Zoe")
    phone = table.newcomer("Bob", through=owner)
    table.network.run(1)
    table.host.quit()
    table.until(lambda: in_charge(phone) == ("Zoe",), 20)


def test_the_right_follows_the_opener_to_another_computer():
    table = Table(2)
    anna, boris = table.people
    anna.quit()
    table.until(lambda: boris.link is Link.HOSTING)
    laptop = table.network.add("A", watching=True)
    laptop.key += "+"
    laptop.join(boris)
    table.until(lambda: laptop.state.roster)
    assert boris.peer.status.spectators == ("A",)
    laptop.act(AskForSeat(0, "A"))
    table.say_yes(boris)
    assert (laptop.peer.status.in_charge, boris.peer.status.in_charge) == (True, False)
    table.play(among=[laptop, boris])
    table.agree([laptop, boris])
    assert (laptop.log.charter.game, laptop.peer.status.in_charge) == (2, True)


def test_a_deputy_can_remove_neither_the_opener_nor_the_owner_of_their_computer():
    table = Table(1, seats=None)
    owner = table.newcomer("O")
    guest, other = table.newcomer("G", through=owner), table.newcomer("X")
    table.host.act(AppointDeputy("G"))
    for name in "AOGX":
        table.answer_to(guest, Remove(name))
    assert [seat.name for seat in seats(table.host)] == ["A", "O", "G"]
    assert other.events[-1] is Event.REMOVED


def test_a_rematch_without_the_rest_leaves_an_owner_watching():
    table = Table(1, seats=3)
    owner = table.newcomer("O")
    guest = table.newcomer("G", through=owner)
    table.network.run(1)
    table.play(among=[table.host, owner, guest])
    table.agree([guest])
    table.host.act(Start())
    table.network.run(2)
    assert (owner.link, owner.log.charter.game) == (Link.CONNECTED, 2)
    assert table.host.peer.status.spectators == ("O",)


def test_a_removal_outlasts_the_host_and_can_be_undone():
    table = Table(2)
    anna, boris = table.people
    eve = table.newcomer("Eve", watching=True)
    anna.act(Remove("Eve"))
    table.network.run(1)
    anna.quit()
    boris.quit()
    boris.resume()
    table.until(lambda: boris.peer.status.in_charge)
    eve.disk.games.clear()
    eve.join(boris)
    table.until(lambda: eve.link is Link.CLOSED)
    assert eve.problem is Problem.REMOVED
    boris.act(Readmit("Eve"))
    eve.join(boris)
    table.until(lambda: boris.peer.status.spectators == ("Eve",))


def test_a_watching_owner_covers_but_a_mere_spectator_does_not():
    table = with_phones("B", "C")
    spectator = table.newcomer("S", watching=True)
    table.people[0].quit()
    assert table.answer_to(spectator, Cover(0)) == [Refusal.NOT_A_PLAYER]
    table.host.act(Cover(0))
    assert seats(table.host)[0].covered


@pytest.mark.parametrize("yes", [False, True])
def test_guests_cannot_give_a_person_s_seat_away_without_the_owner(yes):
    table = with_phones("Vera", "Gleb")
    vera, gleb = table.people
    vera.quit()
    tab = table.newcomer("Zed", watching=True, through=table.host)
    tab.act(AskForSeat(0, "Zed"))
    table.say_yes(gleb)
    question = table.host.peer.status.question
    assert (question.waiting_for, question.is_from_my_guest) == (("W",), True)
    assert tab.peer.status.is_watching
    table.host.act(Vote(question.number, yes))
    table.network.run(2)
    assert tab.peer.status.is_watching is not yes


def test_a_guest_whose_owner_is_not_at_the_table_gets_no_person_s_seat():
    table = Table(2)
    owner = table.newcomer("O", watching=True)
    tab = table.newcomer("Zed", watching=True, through=owner)
    table.host.act(Remove("O"))
    table.guests[0].quit()
    tab.act(AskForSeat(1, "Zed"))
    table.say_yes(table.host)
    table.until(lambda: Event.NOT_GRANTED in tab.events, 130)
    assert tab.peer.status.is_watching


def test_a_bot_s_seat_needs_only_the_players():
    table = Table(0, bots=["easy"], watch=True, seats=2)
    player = table.newcomer("B", through=table.host)
    late = table.newcomer("L", watching=True, through=table.host)
    late.act(AskForSeat(0, "L"))
    table.say_yes(player)
    table.play(2, among=[table.host, player, late])
    assert not late.peer.status.is_watching


def test_with_no_player_here_whoever_runs_the_table_is_asked():
    table = Table(2, watch=True)
    for each in table.people:
        each.quit()
    late = table.give_seat(0, "L", table.host)
    assert not late.peer.status.is_watching


@pytest.mark.parametrize("match", [True, False])
def test_a_seat_is_taken_between_games_and_the_result_stays_as_it_was(match):
    table = Table(2, match=match)
    anna, boris = table.people
    table.play()
    result = anna.log.result
    anna.act(WantRematch())
    boris.kill()
    table.network.run(6)
    late = table.give_seat(1, "L", anna)
    assert (anna.log.result, anna.peer.status.asked_for_rematch) == (result, True)
    table.agree([late])
    assert [seat.name for seat in seats(anna)] == ["L", "A"]
    assert not match or anna.log.charter.match.carried == result.scores[::-1]


def test_someone_back_on_another_computer_for_the_rematch_keeps_their_name():
    table = Table(2)
    anna, boris = table.people
    table.play()
    table.network.run(1)
    boris.quit()
    laptop = table.network.add("B", watching=True)
    laptop.key += "+"
    laptop.join(anna)
    table.until(lambda: laptop.state.roster)
    laptop.act(WantNextGame())
    table.network.run(1)
    table.agree([anna])
    assert sorted(seat.name for seat in seats(anna)) == ["A", "B"]


def test_a_spectator_gives_a_name_up_when_its_player_returns():
    table = Table(2)
    anna, boris = table.people
    boris.quit()
    other = table.network.add("B", watching=True)
    other.key += "+"
    other.join(anna)
    boris.resume()
    table.until(lambda: seats(anna)[1].present and anna.peer.status.spectators == ("B 2",))


def test_colours_differ_and_stay_with_their_people_from_game_to_game():
    table = Table(2, bots=["easy", "easy"], match=True)
    first = {seat.name: seat.colour for seat in seats(table.host)}
    table.play()
    table.agree()
    assert len(set(first.values())) == 4
    for each in table.people:
        assert each.log.charter.game == 2
        assert {seat.name: seat.colour for seat in seats(each)} == first


def test_the_first_to_sit_runs_a_watched_table_and_the_next_if_they_leave():
    table = with_phones("A", "B", "C", seats=None)
    anna, boris, _vera = table.people
    assert in_charge(boris) == ("A", "W")
    anna.quit()
    table.until(lambda: in_charge(boris) == ("B", "W"))
    table.host.act(AppointDeputy("B", is_deputy=False))
    table.newcomer("D", through=table.host)
    table.network.run(2)
    assert in_charge(boris) == ("W",)


def test_a_player_stands_in_for_the_absent_deputy_of_an_opener_who_only_watches():
    table = with_phones("A", "B", "C")
    anna, boris, _vera = table.people
    anna.kill()
    table.until(lambda: in_charge(boris) == ("B", "W"), 20)
    assert boris.state.roster.in_charge == (table.host.key, boris.key)
    anna.resume()
    table.until(lambda: in_charge(boris) == ("A", "W"), 20)


def test_an_opener_who_does_not_host_cannot_be_removed_either():
    table = Table(2, watch=True)
    opener, (anna, boris) = table.host, table.people
    opener.kill()
    table.until(lambda: anna.link is Link.HOSTING, 20)
    table.network.firewalls.add((anna, opener))
    opener.resume()
    table.until(lambda: opener.link is Link.CONNECTED and "W" in in_charge(anna), 20)
    opener.act(AppointDeputy("B"))
    table.until(lambda: boris.peer.status.in_charge)
    boris.act(Remove("W"))
    table.network.run(2)
    assert (opener.link, boris.state.roster.removed) == (Link.CONNECTED, ())
