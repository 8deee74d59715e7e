"""What a table refuses, so that the others can play on."""

import pytest
from msgspec.structs import replace

from engine import Move
from iota_net import limits
from iota_net.errors import Problem
from iota_net.protocol.entries import Entry
from iota_net.protocol.messages import (
    Address,
    Beacon,
    Cover,
    Hello,
    Hint,
    Ping,
    Propose,
    Refusal,
    Refused,
    Say,
    Start,
    State,
    Turns,
)
from iota_net.status import Event, Link
from iota_net.table.events import Found, GuestSent, HostSent, Origin
from tests.simulator.network import Network
from tests.simulator.table import Table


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


def test_a_host_that_never_sends_the_game_is_given_up_on(monkeypatch):
    table = Table(2)
    monkeypatch.setattr(table.host.state.replica, "missing_from", lambda mark: None)
    spectator = table.network.add("S", watching=True)
    spectator.join(table.host)
    table.until(lambda: spectator.problem, limits.CATCH_UP_WITHIN + 3)
    assert spectator.problem is Problem.BAD_HOST


def test_chat_is_cleaned_and_a_flood_is_cut_off():
    table = Table()
    talker, listener = table.guests
    for _ in range(100):
        talker.act(Say("I <3\x1b[31m\u202e\nu"))
    table.network.run(1)
    heard = [notice.text for notice in listener.notices if notice.event is Event.CHAT]
    assert heard == ["I <3[31m u"] * limits.CHAT_BURST
    assert talker.notices[-1].text == Refusal.TOO_FAST


def test_a_flood_of_messages_is_answered_only_so_far():
    table = Table(2)
    guest = table.guests[0]
    for _ in range(1000):
        guest.peer.role.send(Cover(0))
    told = table.answer_to(guest, Cover(0))
    assert told.count(Refusal.NOT_AWAY) <= limits.MESSAGE_BURST + 1
    assert told.count(Refusal.TOO_FAST) == 1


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
    log, message = guest.log, nonsense(guest.log, guest.state.roster)
    guest.act(HostSent(guest.peer.role.call, message))
    assert (guest.events[-1], guest.link, guest.log) == (Event.BAD_HOST, Link.SEARCHING, log)


def test_a_busy_lobby_leaves_no_more_addresses_than_a_save_can_hold():
    table = Table(2, seats=None)
    for number in range(40):
        table.newcomer(f"N{number}").quit()
    table.host.act(Start())
    (state,) = table.host.disk.games.values()
    assert len(state.addresses) <= limits.MAX_ADDRESSES


def test_a_move_that_the_host_finds_illegal_can_be_replaced():
    table = Table(2)
    table.play(1)
    guest = table.guests[0]
    guest.state.replica.set_pending(Propose(guest.log.digest, "Rc1@9,9"))
    table.until(lambda: Event.REFUSED in guest.events)
    assert guest.play(Move())


def answers(host, *sent):
    """What the host sends in the step in which these arrive."""
    effects = []
    host.perform = lambda done, beacon: effects.extend(done)
    host.act(*sent)
    return [effect.message for effect in effects]


def test_one_key_cannot_hold_many_connections_and_strangers_are_told_to_greet():
    host, origins = Table(2).host, [Origin(bytes([n]), "eve", "10.9.9.9") for n in range(9)]
    answers(host, *(GuestSent(each, Hello(2, "Eve", "e" * 32, watch=True)) for each in origins))
    told = answers(host, *(GuestSent(each, Ping()) for each in origins))
    assert told.count(Refused(Refusal.STRANGER)) == len(origins) - limits.MAX_CONNECTIONS_PER_KEY


def test_a_name_of_nothing_but_control_characters_is_refused():
    hello = GuestSent(Origin(b"", "eve", "10.9.9.9"), Hello(2, "\x1b\u202e ", "e" * 32))
    assert answers(Table(2, seats=None).host, hello)[0] == Refused(Refusal.JUNK)


def test_a_flood_of_hints_is_cut_off():
    table = Table(2)
    guest = table.guests[0]
    for _ in range(50):
        guest.act(Hint())
    table.network.run(1)
    assert table.host.events.count(Event.HINTED) == limits.CHAT_BURST


def test_a_flood_of_long_logs_is_charged_by_the_turn():
    table = Table(2)
    guest, log = table.guests[0], table.host.log
    costly = Turns(log.charter, (Entry("pass", True, "0" * 64),) * limits.MAX_TURNS)
    guest.peer.role.send(costly)
    assert table.answer_to(guest, costly) == [Refusal.JUNK, Refusal.TOO_FAST]


def test_a_charter_that_gives_one_key_two_seats_is_refused():
    table = Table(2)
    first, second = (log := table.host.log).charter.players
    greedy = replace(log.charter, game=2, players=(first, second, replace(second, name="C")))
    assert table.answer_to(table.guests[0], Turns(greedy, ())) == [Refusal.JUNK]


def test_a_spectator_who_is_ahead_does_not_offer_turns():
    table = Table(2)
    spectator = table.newcomer("S", watching=True)
    spectator.state.replica.adopt(spectator.log.play(Move(), own=True))
    table.network.run(1)
    assert table.answer_to(spectator, Ping()) == []


def test_a_flood_of_beacons_opens_only_so_many_calls():
    seeker = Network().add("A")
    seeker.join()
    for port in range(1, 200):
        seeker.act(Found(Address("10.9.9.9", port), Beacon(1, "a" * 32, "E", port, True, 1, False)))
    assert len(seeker.calls) == limits.MAX_LEADS
