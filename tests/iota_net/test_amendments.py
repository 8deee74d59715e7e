"""Taking a turn back, taking a seat, resigning, coming late and head starts."""

import pytest

from engine import Ending, Move
from iota_net import limits
from iota_net.protocol.charter import Player
from iota_net.protocol.entries import Resignation, SeatChange, TakeBack
from iota_net.protocol.messages import (
    AddBot,
    Ask,
    Outcome,
    Propose,
    Refusal,
    Remove,
    Resign,
    Start,
    Turns,
    Vote,
)
from iota_net.status import Event, Link, Resigning
from iota_net.table.events import (
    AppointDeputy,
    AskForSeat,
    AskToTakeBack,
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
        voter.act(Vote(voter.peer.status.question.number, yes))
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
    assert first.peer.status.question.waiting_for == ("C",)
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
    assert (outcomes(table.host), bool(table.host.log.amendments)) == ([outcome], False)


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


@pytest.mark.parametrize("games", [1, 2])
def test_one_who_can_call_nobody_is_called_and_told_that_their_seat_has_gone(games):
    table = Table(2)
    former, other = table.people
    table.network.firewalls, table.network.cut = {(former, other)}, {former}
    table.network.run(12)
    late = table.give_seat(0, "L", other)
    table.network.firewalls.add((former, late))
    table.play(among=[late, other])
    end = other.log.mark
    if games == 2:
        for each in (late, other):
            ask(table, each, WantRematch())
    table.network.cut = set()
    table.until(lambda: former.key not in other.state.replica.addresses)
    assert (Event.LOST_SEAT in former.events, former.log.mark) == (True, end)
    assert (other.link, other.log.charter.game) == (Link.HOSTING, games)


def test_a_guest_tells_of_a_lost_seat_to_someone_who_cannot_reach_the_host():
    table = Table(3)
    former, host, guest = table.people
    former.quit()
    table.until(lambda: guest.state.roster.host == host.key)
    table.give_seat(0, "L", host, guest)
    table.network.firewalls = {(former, host), (host, former)}
    former.resume()
    table.until(lambda: Event.LOST_SEAT in former.events)
    assert former.log.mark == host.log.mark


def test_that_guest_hands_over_the_end_of_a_game_before_the_next_one():
    table = Table(3, match=True)
    former, host, guest = table.people
    former.quit()
    table.until(lambda: guest.state.roster.host == host.key)
    playing = [table.give_seat(0, "L", host, guest), host, guest]
    table.network.firewalls = {(former, host), (host, former)}
    table.play(among=playing)
    end = host.log
    table.agree(playing)
    former.resume()
    table.until(lambda: former.log.charter.game == 2, 30)
    assert former.disk.recall(end.charter.table, 1).log.mark == end.mark


def test_two_sides_that_gave_away_each_other_s_seats_end_with_one_game():
    table = Table(2)
    first, second = table.people
    table.network.cut = {first}
    table.network.run(12)
    table.play(2, [first, table.give_seat(1, "K", first)])
    table.play(4, [table.give_seat(0, "L", second), second])
    table.network.cut = set()
    table.until(lambda: len({each.log.mark for each in table.network.machines}) == 1, 30)
    assert first.log.keys == ("key-L", "key-B")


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
    assert leaver.peer.status.resigning is Resigning.HEARD
    leaver.quit()
    table.play(among=others)
    game = others[0].log.game
    assert (game.scores[0] > 900, 0 in game.winners) == (True, False)


def test_a_resignation_waits_for_its_author_and_outlives_the_host():
    table = Table(4)
    table.play(1)
    host, absent, leaver, heir = table.people
    absent.quit()
    ask(table, leaver, WantToResign())
    assert (leaver.peer.status.resigning, bool(host.log.amendments)) == (Resigning.HEARD, False)
    leaver.quit()
    host.kill()
    heir.kill()
    heir.resume()
    table.network.run(5)
    absent.resume()
    table.until(lambda: heir.log.game.resigned == {2})


def test_one_who_resigned_learns_from_a_guest_that_the_table_knows():
    table = Table(3)
    leaver, *others = table.people
    ask(table, leaver, WantToResign())
    leaver.quit()
    table.play(4, among=others)
    host = next(each for each in others if each.link is Link.HOSTING)
    table.network.firewalls.add((leaver, host))
    table.network.cut = {leaver}
    leaver.resume()
    table.until(lambda: leaver.link is Link.HOSTING)
    assert leaver.peer.status.resigning is Resigning.UNHEARD
    table.network.cut = set()
    table.until(lambda: leaver.peer.status.resigning is Resigning.HEARD)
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
    leaver.quit()
    if comes_back:
        leaver.join(table.host)
        table.until(lambda: leaver.state.roster)
        ask(table, leaver, WantNextGame())
    table.play(among=others)
    for each in others:
        ask(table, each, WantRematch())
    log = table.host.log
    assert (log.charter.game, leaver.key in log.keys) == (2, comes_back)


@pytest.mark.parametrize("seat", [0, 1])
def test_one_who_resigned_may_watch_this_game_and_the_next(seat):
    table = Table(3)
    others = list(table.people)
    watcher = others.pop(seat)
    ask(table, watcher, WantToResign())
    table.play()
    for each in others:
        ask(table, each, WantRematch())
    assert table.host.log.charter.game == 1
    ask(table, table.host, AppointDeputy(others[0].name))
    ask(table, others[0], Start())
    table.play(2)
    status = watcher.peer.status
    assert (status.is_watching, status.resigning, status.host) == (True, Resigning.NO, "A")
    assert (watcher.log.mark, watcher.log.charter.game) == (others[0].log.mark, 2)
    assert others[0].peer.status.spectators == (watcher.name,)


def test_a_resignation_is_not_heard_while_the_others_are_away():
    table = Table(3)
    for guest in table.guests:
        guest.quit()
    table.network.run(1)
    ask(table, table.host, WantToResign())
    assert table.host.peer.status.resigning is Resigning.UNHEARD
    table.guests[0].resume()
    table.until(lambda: table.host.peer.status.resigning is Resigning.HEARD)
    table.guests[0].quit()
    table.network.run(1)
    assert table.host.peer.status.resigning is Resigning.HEARD


def test_the_last_person_to_resign_plays_the_bots_out():
    table = Table(1, bots=["easy", "easy"])
    ask(table, table.host, WantToResign())
    assert table.host.peer.status.resigning is Resigning.PLAYING_OUT
    table.play()
    assert table.host.peer.status.resigning is Resigning.HEARD


def test_a_move_that_comes_right_behind_its_player_s_resignation_is_refused():
    table = Table(3)
    host, mover, _ = table.people
    table.play(1)
    mover.peer.role.send(Resign(host.log.digest))
    assert table.answer_to(mover, Propose(host.log.digest, "pass")) == [Refusal.NOT_YOUR_TURN]
    assert len(host.log.played) == 1


def test_an_answer_to_another_question_does_not_count():
    table = Table(2)
    table.play(1)
    host, guest = table.people
    ask(table, host, AskToTakeBack())
    earlier = guest.peer.status.question.number
    answer(table, guest, yes=False)
    ask(table, host, AskToTakeBack())
    for yes in (True, False):
        table.answer_to(guest, Vote(earlier, yes))
    assert (guest.peer.status.question.is_for_me, bool(host.log.amendments)) == (True, False)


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
        table.answer_to(asker, Vote(number, True))
        table.answer_to(mover, Vote(number, True))
    table.answer_to(spectator, Vote(number, True))
    assert asker.peer.status.question.waiting_for == ("A",)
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
            host.act(Vote(question.number, False))
    assert questions == limits.ASK_BURST
