"""Taking a turn back, taking a seat, resigning, coming late and head starts."""

import pytest

from engine import Ending, Move
from iota_net import limits
from iota_net.protocol.charter import Player
from iota_net.protocol.entries import Resignation, SeatChange, TakeBack
from iota_net.protocol.messages import Answer, Ask, Outcome, Refusal, Resign, Turns
from iota_net.status import Event, Link
from iota_net.table.events import (
    AddBot,
    AskForSeat,
    AskToTakeBack,
    Remove,
    WantNextGame,
    WantRematch,
    WantToResign,
)
from tests.simulator.table import Table, seats


def ask(table, machine, wish):
    machine.act(wish)
    table.network.run(1)


def answer(table, *voters, yes=True):
    for voter in voters:
        voter.act(Answer(voter.peer.status.question.number, yes))
    table.network.run(1.5)


def outcomes(machine):
    return [notice.text for notice in machine.notices if notice.event is Event.NOT_GRANTED]


def test_alone_with_bots_turns_go_back_to_the_deal_with_no_question():
    table = Table(1, bots=["easy", "easy"])
    start = table.host.log.game
    table.play(7)
    for stand in (6, 3, 0):
        table.host.act(AskToTakeBack())
        assert len(table.host.log.game.turns) == stand
    assert table.host.log.game == start
    table.host.act(AskToTakeBack())
    assert outcomes(table.host) == [Outcome.NO_TURN]


def test_a_take_back_needs_everyone_present_and_says_whether_cards_were_seen():
    table = Table(3)
    first, second, third = table.people
    first.play(Move(traded=first.log.game.hands[0][:1]))
    ask(table, first, AskToTakeBack())
    assert [machine.peer.status.question.is_for_me for machine in table.people] == [
        False,
        True,
        True,
    ]
    assert second.peer.status.question.saw_cards
    answer(table, second)
    assert len(first.log.game.turns) == 1
    answer(table, third)
    assert [len(machine.log.game.turns) for machine in table.people] == [0, 0, 0]
    first.play(Move())
    ask(table, first, AskToTakeBack())
    assert not second.peer.status.question.saw_cards


@pytest.mark.parametrize(
    ("then", "outcome"),
    [
        (lambda table: answer(table, table.guests[0], yes=False), Outcome.DECLINED),
        (lambda table: table.play(1), Outcome.LAPSED),
        (lambda table: table.network.run(limits.QUESTION_LIFE), Outcome.LAPSED),
        (lambda table: table.guests[0].quit(), Outcome.LAPSED),
    ],
)
def test_a_question_ends_without_agreement(then, outcome):
    table = Table(2)
    table.play(1)
    ask(table, table.host, AskToTakeBack())
    then(table)
    table.network.run(1)
    assert (outcomes(table.host), table.host.log.is_amended) == ([outcome], False)


@pytest.mark.parametrize(
    ("terms", "turns", "outcome"),
    [({}, 2, Outcome.MOVED_SINCE), ({"undo": False}, 1, Outcome.NO_UNDO)],
)
def test_a_take_back_is_refused(terms, turns, outcome):
    table = Table(3, **terms)
    table.play(turns)
    ask(table, table.host, AskToTakeBack())
    assert outcomes(table.host) == [outcome]


def test_take_backs_cannot_make_a_log_too_long_to_read():
    host = Table(1, bots=["easy"]).host
    while not outcomes(host):
        host.play(Move())
        host.act(AskToTakeBack())
    assert outcomes(host) == [Outcome.TOO_MANY]
    assert len(host.log.entries) + 700 <= limits.MAX_TURNS


def test_a_seat_is_taken_with_its_hand_and_its_former_player_is_told_and_gets_it_back():
    table = Table(2)
    table.play(1)
    host, former = table.people
    hand = former.peer.status.view.hand
    former.quit()
    late = table.newcomer("L", watching=True)
    ask(table, late, AskForSeat(1, "Lev"))
    assert late.peer.status.view.hand == ()
    answer(table, host)
    assert (late.peer.status.view.hand, late.peer.status.can_move) == (hand, True)
    former.resume()
    table.until(lambda: Event.LOST_SEAT in former.events and former.peer.status.seated)
    assert former.peer.status.view.hand == ()
    ask(table, former, AskForSeat(1, "B"))
    answer(table, host, late)
    assert [machine.peer.status.view.hand for machine in (former, late)] == [hand, ()]


def test_the_seat_of_someone_who_is_here_cannot_be_asked_for():
    table = Table(2)
    late = table.newcomer("L", watching=True)
    ask(table, late, AskForSeat(1, "Lev"))
    assert outcomes(late) == [Outcome.NOT_FREE]


def test_one_who_played_on_while_their_seat_was_given_away_is_told_and_keeps_their_version():
    table = Table(2)
    alone, other = table.people
    table.network.cut = {alone}
    table.network.run(12)
    alone.play(Move())
    lost, late = alone.log, table.network.add("L", watching=True)
    late.join(other)
    table.until(lambda: late.state.roster)
    ask(table, late, AskForSeat(0, ""))
    answer(table, other)
    table.play(2, [late, other])
    table.network.cut = set()
    table.until(lambda: Event.LOST_SEAT in alone.events)
    assert (Event.FORKED in alone.events, alone.disk.aside) == (True, [lost])


def test_two_sides_meet_with_no_search_though_neither_knows_where_the_others_host_is():
    table = Table(3)
    old, guest, other = table.people
    table.network.has_discovery = False
    table.network.cut = {old, guest}
    table.network.run(12)
    late = table.network.add("L", watching=True)
    late.join(other)
    table.until(lambda: late.state.roster)
    ask(table, late, AskForSeat(0, ""))
    answer(table, other)
    other.kill()
    table.until(lambda: late.link is Link.HOSTING)
    other.resume()
    table.until(lambda: other.link is Link.CONNECTED)
    table.network.cut = set()
    table.until(lambda: Event.LOST_SEAT in old.events, 20)
    table.play(among=[late, guest, other])
    assert guest.log.game.is_over


def test_a_resigned_seat_is_played_out_under_a_later_host_and_cannot_win():
    table = Table(3, head_starts={"A": 900})
    leaver, *others = table.people
    ask(table, leaver, WantToResign())
    assert leaver.link is Link.CLOSED
    table.play(among=others)
    game = others[0].log.game
    assert (game.scores[0] > 900, 0 in game.winners) == (True, False)


def test_a_resignation_waits_for_its_author_and_outlives_the_host():
    table = Table(4)
    table.play(1)
    host, absent, leaver, heir = table.people
    absent.quit()
    ask(table, leaver, WantToResign())
    assert (leaver.link, host.log.is_amended) == (Link.CLOSED, False)
    host.kill()
    heir.kill()
    heir.resume()
    table.network.run(5)
    absent.resume()
    table.until(lambda: heir.log.game.resigned == {2})


def test_one_who_resigned_stops_hosting_when_a_guest_shows_that_the_table_knows():
    table = Table(3)
    leaver, *others = table.people
    ask(table, leaver, WantToResign())
    table.play(4, among=others)
    host = next(each for each in others if each.link is Link.HOSTING)
    table.network.firewalls.add((leaver, host))
    table.network.cut = {leaver}
    leaver.resume()
    table.until(lambda: leaver.link is Link.HOSTING)
    table.network.cut = set()
    table.until(lambda: leaver.link is Link.CLOSED)
    assert leaver.log.mark == host.log.mark


@pytest.mark.parametrize("leaver", [0, 1])
def test_one_whose_resignation_ends_the_game_can_play_the_rematch(leaver):
    table = Table(2)
    ask(table, table.people[leaver], WantToResign())
    ask(table, table.people[1 - leaver], WantRematch())
    ask(table, table.people[leaver], WantRematch())
    assert [(each.log.charter.game, len(each.log.keys)) for each in table.people] == [(2, 2)] * 2


@pytest.mark.parametrize("comes_back", [True, False])
def test_one_who_resigned_may_come_back_for_the_next_game_and_is_not_waited_for(comes_back):
    table = Table(3)
    *others, leaver = table.people
    ask(table, leaver, WantToResign())
    if comes_back:
        leaver.join(table.host)
        table.until(lambda: leaver.state.roster)
        ask(table, leaver, WantNextGame())
    table.play(among=others)
    for each in others:
        ask(table, each, WantRematch())
    log = table.host.log
    assert (log.charter.game, leaver.key in log.keys) == (2, comes_back)


def test_the_game_ends_when_only_one_seat_has_not_resigned():
    table = Table(2)
    ask(table, table.guests[0], WantToResign())
    assert (table.host.log.game.ending, table.host.log.game.winners) == (Ending.RESIGNED, (0,))


def test_the_next_game_has_the_latecomer_the_chosen_bots_and_the_head_start():
    table = Table(2, bots=["easy"], head_starts={"b": 100})
    assert table.newcomer("K").problem and table.guests[0].notices[-1].text == Outcome.KNOCKED
    late = table.newcomer("L", watching=True)
    ask(table, late, WantNextGame())
    assert Event.WANTS_NEXT in table.guests[0].events
    table.play()
    table.host.act(Remove("easy"), AddBot("hard"))
    for machine in table.people:
        ask(table, machine, WantRematch())
    assert [(seat.name, seat.head_start) for seat in seats(late)] == [
        ("hard", 0),
        ("B", 100),
        ("A", 0),
        ("L", 0),
    ]
    assert late.peer.status.view.hand


def test_nobody_can_agree_for_another_or_write_what_was_not_agreed():
    table = Table(3)
    spectator = table.newcomer("S", watching=True)
    table.play(2)
    _, asker, mover = table.people
    ask(table, asker, AskToTakeBack())
    number, log = asker.peer.status.question.number, table.host.log
    for _ in range(3):
        table.answer_to(asker, Answer(number, True))
        table.answer_to(mover, Answer(number, True))
    assert table.answer_to(spectator, Answer(number, True)) == [Refusal.NOT_A_PLAYER]
    assert table.answer_to(spectator, Resign(log.digest)) == [Refusal.NOT_A_PLAYER]
    for guest, revision, refusal in [
        (mover, TakeBack(1, 1), Refusal.JUNK),
        (asker, Resignation(0), Refusal.JUNK),
        (spectator, SeatChange(0, Player("S", spectator.key)), Refusal.NOT_A_PLAYER),
    ]:
        assert table.answer_to(guest, Turns(log.digest, log.amend(revision).entries[-1:])) == [
            refusal
        ]
    assert table.host.log is log
    table.play(2)


def test_a_flood_of_requests_puts_only_so_many_questions_and_a_repeat_puts_none():
    table = Table(2)
    table.play(2)
    host, guest = table.people
    questions = 0
    for request in (*[1] * 5, *range(2, 12)):
        guest.peer.role.send(Ask(request, host.log.digest))
        table.network.run(0.6)
        if question := host.peer.status.question:
            questions += 1
            host.act(Answer(question.number, False))
    assert questions == limits.ASK_BURST
