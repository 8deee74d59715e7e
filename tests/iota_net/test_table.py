"""Whole tables in memory, one promise at a time."""

import random

import pytest
from msgspec.structs import replace

from engine import Move
from iota_net import limits
from iota_net.errors import Problem
from iota_net.protocol.log import Entry, Terms
from iota_net.protocol.messages import (
    Address,
    Cover,
    Hello,
    Hint,
    Ping,
    Propose,
    Refusal,
    Refused,
    Say,
    State,
    Turns,
)
from iota_net.status import Event, Link
from iota_net.table import report
from iota_net.table.effects import Origin
from iota_net.table.joining import Destination
from tests.simulator.network import PORT, Machine, Network


class Table:
    """The people are in seat order, and the first hosts."""

    def __init__(self, people=3, **terms):
        self.network = Network()
        self.people = [self.network.add(name) for name in "ABCD"[:people]]
        self.host, *self.guests = self.people
        self.host.host(Terms(short=True, chosen_deal=True, **{"seats": people} | terms))
        for guest in self.guests:
            guest.join(self.host)
            self.until(lambda guest=guest: guest.peer.roster)
        self.network.run(1)

    def until(self, condition, seconds=10):
        return self.network.until(condition, seconds)

    def play(self, turns=1000, among=None):
        """So many turns, or to the end."""
        among, rng = among or self.people, random.Random(1)
        goal = len(among[0].log.entries) + turns

        def is_done(machine):
            return machine.log.game.is_over or len(machine.log.entries) >= goal

        def step():
            for machine in among:
                if not is_done(machine):
                    machine.act(lambda machine=machine: machine.move(rng))
            return all(map(is_done, among))

        self.until(step, 200)

    def answer_to(self, guest, message):
        """What the host refuses with, when this guest sends it this."""
        heard = []

        def listen(call, answer):
            heard.append(answer)
            type(guest.peer).from_host(guest.peer, call, answer)

        guest.peer.from_host = listen
        guest.act(lambda: guest.peer.role.send(message))
        self.network.run(1)
        return [answer.reason for answer in heard if isinstance(answer, Refused)]

    def newcomer(self, name, watching=False):
        machine = self.network.add(name, watching)
        machine.join(self.host)
        self.until(lambda: machine.peer.roster or machine.link is Link.CLOSED)
        return machine


def seats(machine):
    return report.seats(machine.peer.me, machine.log, machine.peer.roster)


def test_a_bad_proposal_changes_nothing_and_is_answered():
    table = Table()
    _, second, third = table.people
    spectator, start = table.newcomer("S", watching=True), table.host.log.digest
    table.play(1)
    log = table.host.log
    for guest, proposal, refusal in [
        (third, Propose(log.digest, "pass"), Refusal.NOT_YOUR_TURN),
        (second, Propose(start, "pass"), Refusal.STALE),
        (second, Propose(log.digest, "Rc1@9,9"), Refusal.ILLEGAL),
        (second, Propose(log.digest, "\x1b[2J"), Refusal.ILLEGAL),
        (spectator, Propose(log.digest, "pass"), Refusal.NOT_A_PLAYER),
        (
            spectator,
            Turns(log.digest, log.play(Move(), own=True).entries[-1:]),
            Refusal.NOT_A_PLAYER,
        ),
        (second, Turns(log.digest, (Entry("pass", True, "0" * 64),)), Refusal.JUNK),
        (second, Cover(2), Refusal.NOT_AWAY),
        (second, Cover(3), Refusal.NOT_AWAY),
    ]:
        assert table.answer_to(guest, proposal) == [refusal]
        assert table.host.log is log
    assert table.answer_to(second, Propose(log.digest, "pass")) == []
    assert table.answer_to(second, Propose(log.digest, "pass")) == [Refusal.STALE]
    assert len(table.host.log.entries) == 2


@pytest.mark.parametrize("people", [2, 3, 4])
@pytest.mark.parametrize(("leave", "seconds"), [(Machine.kill, 10), (Machine.quit, 1.5)])
def test_another_player_hosts_when_the_host_goes(people, leave, seconds):
    table = Table(people)
    spectator = table.newcomer("S", watching=True)
    table.play(2)
    leave(table.host)
    heir, *others = table.guests

    def have_moved():
        hosts = {machine.peer.roster.host for machine in (*others, spectator)}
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
    assert guest.log.game.view(report.own_seat(guest.peer.me, guest.log)).hand == hand


def test_an_absent_seat_waits_until_it_is_covered_and_its_owner_takes_it_back():
    table = Table()
    first, absent, third = table.people
    absent.kill()
    table.play(1, [first, third])
    table.network.run(60)
    assert first.mover.task is None
    assert table.answer_to(third, Cover(1)) == []
    table.play(3, [first, third])
    assert [entry.own for entry in first.log.entries] == [True, False, True, True]
    absent.resume()
    table.until(lambda: absent.link is Link.CONNECTED)
    assert first.mover.task is None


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
    others[0].act(lambda: others[0].peer.request(Cover(0)))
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
    guest.act(lambda: guest.mover.play(trade))
    guest.kill()
    guest.resume()
    assert not guest.mover.play(Move())
    table.network.cut = set()
    table.until(lambda: len(table.host.log.entries) == 2)
    assert table.host.log.entries[1].move == str(trade)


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
    assert (table.host.log.entries, table.host.mover.deadline) == ((), None)


def test_a_resumed_player_cannot_move_before_reaching_the_table():
    table = Table(2)
    table.host.kill()
    table.host.resume()
    assert not table.host.mover.play(Move())
    table.until(lambda: table.host.mover.play(Move()))


def test_a_player_is_told_when_a_bot_got_to_their_turn_first():
    table = Table(2)
    table.play(1)
    guest = table.guests[0]
    log, ledger = guest.log, guest.peer.ledger
    ledger.set_pending(Propose(log.digest, "pass"))
    covered = Turns(log.charter, log.play(Move(), own=False).entries)
    guest.act(lambda: ledger.absorb(covered, log.charter.table))
    assert (guest.events[-1], ledger.pending) == (Event.OVERTAKEN, None)


def test_a_code_finds_its_table_when_the_typed_address_is_stale():
    table = Table()
    table.host.quit()
    spectator = table.newcomer("S", watching=True)
    assert spectator.peer.roster.host == table.guests[0].key


def test_a_typed_address_comes_before_an_old_game_elsewhere():
    table = Table(2)
    guest, new_host = table.guests[0], table.network.add("N")
    guest.kill()
    new_host.host()
    old = {"tables": {table.host.log.charter.table}, "elsewhere": {Address(table.host.ip, PORT)}}
    guest.boot().join(Destination(Address(new_host.ip, PORT), **old))
    table.until(lambda: guest.peer.roster)
    assert guest.peer.roster.host == new_host.key


def test_a_host_that_never_sends_the_game_is_given_up_on(monkeypatch):
    table = Table(2)
    monkeypatch.setattr(table.host.peer.ledger, "missing_from", lambda mark: None)
    spectator = table.network.add("S", watching=True)
    spectator.join(table.host)
    table.until(lambda: spectator.peer.failure, limits.CATCH_UP_WITHIN + 3)
    assert spectator.peer.failure.problem is Problem.BAD_HOST


def test_two_halves_that_each_start_a_rematch_leave_each_other_alone():
    table = Table(4)
    table.play()
    table.network.cut = set(table.people[2:])
    table.network.run(12)
    for machine in table.people:
        machine.act(machine.peer.want_rematch)
    table.network.run(2)
    for host in table.people[::2]:
        host.act(host.peer.role.start)
    table.network.run(2)
    table.network.cut = set()
    for machine in table.people[2:]:
        machine.kill()
        machine.resume()
    table.network.run(10)
    table.play(2, table.people[2:])
    assert [len(machine.log.entries) for machine in table.people] == [0, 0, 2, 2]


def test_a_rematch_waits_for_everyone_then_rotates_deals_anew_and_counts_wins():
    table = Table()
    table.play()
    first = table.host.log
    for machine in table.people:
        table.network.run(2)
        assert table.host.log is first
        machine.act(machine.peer.want_rematch)
    table.until(lambda: all(machine.log.charter.game == 2 for machine in table.people))
    charter = table.guests[0].log.charter
    assert [player.name for player in charter.players] == ["B", "C", "A"]
    assert charter.seed != first.charter.seed
    winners = {first.charter.players[seat].name for seat in first.game.winners}
    assert {player.name for player in charter.players if player.wins == 1} == winners


def test_a_rematch_goes_on_without_a_host_who_has_left():
    table = Table()
    table.play()
    table.network.run(1)
    table.host.quit()
    for machine in table.guests:
        machine.act(machine.peer.want_rematch)
    table.until(lambda: all(machine.log.charter.game == 2 for machine in table.guests))
    table.host.resume()
    table.until(lambda: Event.LEFT_OUT in table.host.events)
    assert table.host.log.game.is_over


def test_the_door_turns_people_away_with_a_reason():
    table = Table(3, seats=None)
    twin = table.network.add("b")
    twin.join(table.host)
    table.until(lambda: twin.peer.failure)
    assert (twin.peer.failure.problem, twin.peer.failure.detail) == (Problem.NAME_TAKEN, "b 2")
    table.newcomer("D")
    assert table.newcomer("E").peer.failure.problem is Problem.FULL
    table.host.act(table.host.peer.role.start)
    assert table.newcomer("F").peer.failure.problem is Problem.STARTED


def test_spectators_are_limited():
    table = Table(2)
    for number in range(limits.MAX_SPECTATORS):
        table.network.add(f"S{number}", watching=True).join(table.host)
    table.network.encodes = False
    table.until(lambda: len(table.host.peer.roster.spectators) == limits.MAX_SPECTATORS)
    assert table.newcomer("Late", watching=True).peer.failure.problem is Problem.FULL


def test_the_host_removes_a_spectator_at_any_time_but_a_player_only_in_the_lobby():
    table = Table(3, seats=None)
    host, (kept, removed) = table.host, table.guests
    spectator = table.newcomer("S", watching=True)
    host.act(lambda: host.peer.role.remove("C"))
    host.act(host.peer.role.start)
    for name in ("B", "S"):
        host.act(lambda name=name: host.peer.role.remove(name))
    table.network.run(1)
    assert (removed.events[-1], spectator.events[-1]) == (Event.REMOVED, Event.REMOVED)
    assert kept.link is Link.CONNECTED
    spectator.join(host)
    table.until(lambda: spectator.peer.failure)
    assert spectator.peer.failure.problem is Problem.REMOVED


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


def test_chat_is_cleaned_and_a_flood_is_cut_off():
    table = Table()
    talker, listener = table.guests
    for _ in range(100):
        talker.act(lambda: talker.peer.request(Say("I <3\x1b[31m\u202e\nu")))
    table.network.run(1)
    heard = [notice.text for notice in listener.notices if notice.event is Event.CHAT]
    assert heard == ["I <3[31m u"] * limits.CHAT_BURST
    assert talker.notices[-1].text == Refusal.TOO_FAST


def test_a_flood_of_messages_is_answered_only_so_far():
    table = Table(2)
    guest = table.guests[0]
    for _ in range(1000):
        guest.act(lambda: guest.peer.role.send(Cover(0)))
    answers = table.answer_to(guest, Cover(0))
    assert answers.count(Refusal.NOT_AWAY) <= limits.MESSAGE_BURST + 1
    assert answers.count(Refusal.TOO_FAST) == 1


def test_hints_are_announced_or_forbidden():
    table = Table(2)
    assert table.answer_to(table.guests[0], Hint()) == []
    assert table.host.events[-1] is Event.HINTED
    table = Table(2, hints=False)
    assert table.answer_to(table.guests[0], Hint()) == [Refusal.NO_HINTS]


@pytest.mark.parametrize(
    "nonsense",
    [
        lambda log, roster: None,
        lambda log, roster: Turns(log.digest, (Entry("Rc1@9,9", True, "0" * 64),)),
        lambda log, roster: Turns(log.digest, (Entry("pass", True, "0" * 64),)),
        lambda log, roster: Turns(replace(log.charter, table="f" * 32, game=2), ()),
        lambda log, roster: State(replace(roster, table="f" * 32)),
    ],
)
def test_a_guest_leaves_a_host_that_sends_nonsense_and_keeps_its_game(nonsense):
    table = Table(2)
    guest = table.guests[0]
    log, message = guest.log, nonsense(guest.log, guest.peer.roster)
    guest.act(lambda: guest.peer.from_host(guest.peer.role.call, message))
    assert (guest.events[-1], guest.link, guest.log) == (Event.BAD_HOST, Link.SEARCHING, log)


def test_a_full_disk_is_told_once_and_does_not_stop_the_table():
    table = Table(2)
    table.host.disk.is_full = True
    table.play(4)
    assert table.host.events.count(Event.SAVE_FAILED) == 1
    table.host.disk.is_full = False
    table.play(1)
    assert table.host.disk.holds(table.host.log)


def test_a_busy_lobby_leaves_no_more_addresses_than_a_save_can_hold():
    table = Table(2, seats=None)
    for number in range(40):
        table.newcomer(f"N{number}").quit()
    table.host.act(table.host.peer.role.start)
    (kept,) = table.host.disk.games.values()
    assert len(kept.addresses) <= limits.MAX_ADDRESSES


def test_one_who_rejoins_is_not_shown_a_game_that_the_table_has_left_behind():
    table = Table(2)
    guest = table.guests[0]
    table.play()
    guest.act(guest.peer.want_rematch)
    table.network.run(1)
    guest.kill()
    table.host.act(table.host.peer.want_rematch)
    shown = []
    table.network.on_step = lambda m: shown.extend(
        [m.log.charter.game] if m is guest and m.peer.roster else []
    )
    guest.join(table.host)
    table.until(lambda: shown)
    assert set(shown) == {2}


def test_turns_played_by_people_outrank_more_turns_played_by_bots():
    start = Table(2).host.log
    by_bots = start.play(Move(), own=False).play(Move(), own=False)
    assert start.play(Move(), own=True).mark.rank > by_bots.mark.rank > start.mark.rank


def test_a_fork_on_a_full_disk_neither_stops_the_game_nor_overwrites_the_losing_side():
    table = Table(2)
    guest = table.guests[0]
    start, ledger = guest.log, guest.peer.ledger
    ledger.advance(ours := start.play(Move(), own=False))
    guest.disk.is_full = True
    won = start.play(Move(), own=True)
    ledger.absorb(Turns(start.charter, won.entries), start.charter.table)
    assert (guest.log, guest.disk.holds(ours)) == (won, True)
    guest.disk.is_full = False
    table.play(2)
    assert (guest.disk.aside, guest.disk.holds(guest.log)) == ([ours], True)
    assert guest.events[-2:] == [Event.FORKED, Event.SAVE_FAILED]


def test_a_player_does_not_take_up_a_game_without_their_seat():
    table = Table(3)
    guest, log = table.guests[-1], table.host.log
    others = replace(log.charter, game=2, players=log.charter.players[:2])
    guest.act(lambda: guest.peer.from_host(guest.peer.role.call, Turns(others, ())))
    assert (guest.events[-1], guest.log.charter.game) == (Event.LEFT_OUT, 1)


def test_a_move_that_the_host_finds_illegal_can_be_replaced():
    table = Table(2)
    table.play(1)
    guest = table.guests[0]
    guest.peer.ledger.set_pending(Propose(guest.log.digest, "Rc1@9,9"))
    table.until(lambda: Event.REFUSED in guest.events)
    assert guest.mover.play(Move())


def test_the_hosts_own_key_cannot_come_in_as_a_guest():
    assert Table(2).newcomer("A").peer.failure.problem is Problem.SEAT_IN_USE


def test_a_player_of_one_game_is_not_seated_at_a_new_table_on_the_same_address():
    table = Table(2)
    table.host.kill()
    table.host.disk.games.clear()
    table.host.host()
    table.network.run(15)
    assert [seat.name for seat in seats(table.host)] == ["A"]


def test_a_bots_move_is_dropped_if_the_owner_returns_while_it_thinks():
    table = Table(2)
    table.play(1)
    host, guest = table.people
    guest.quit()
    table.network.run(1)
    host.act(lambda: host.peer.request(Cover(1)))
    task = host.mover.task
    guest.resume()
    table.until(lambda: guest.link is Link.CONNECTED)
    host.mover.complete(task, Move())
    assert len(host.log.entries) == 1


def test_a_player_who_missed_the_start_behind_a_firewall_is_sent_the_game():
    table = Table(3, seats=None)
    first, late, heir = table.people
    table.network.firewalls = {(late, heir)}
    table.network.cut = {late}
    first.act(first.peer.role.start)
    table.until(lambda: heir.log)
    first.kill()
    table.network.cut = set()
    table.until(lambda: late.log and all(seat.present for seat in seats(heir)[1:]), 30)


def test_one_key_cannot_hold_many_connections_and_strangers_are_told_to_greet():
    table = Table(2)
    peer, origins = table.host.peer, [Origin(bytes([n]), "eve", "10.9.9.9") for n in range(9)]
    for origin in origins:
        peer.from_guest(origin, Hello(1, "Eve", "e" * 32, watch=True))
    peer.flush()
    for origin in origins:
        peer.from_guest(origin, Ping())
    refused = [effect for effect in peer.flush() if effect.message == Refused(Refusal.STRANGER)]
    assert len(refused) == len(origins) - limits.MAX_CONNECTIONS_PER_KEY


def test_a_name_of_nothing_but_control_characters_is_refused():
    peer = Table(2, seats=None).host.peer
    peer.from_guest(Origin(b"", "eve", "10.9.9.9"), Hello(1, "\x1b\u202e ", "e" * 32))
    assert [effect.message for effect in peer.flush()] == [Refused(Refusal.JUNK)]
