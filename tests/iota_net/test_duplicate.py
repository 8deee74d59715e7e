"""The promises of a duplicate table, on a network in memory."""

import re

import pytest
from msgspec.structs import replace

from cli.app.table import needs
from engine import Move
from engine.search import best_turns
from iota_net import limits
from iota_net.errors import Junk
from iota_net.protocol import wire
from iota_net.protocol.charter import Terms
from iota_net.protocol.duplicate_log import begin_log
from iota_net.protocol.entries import Answer
from iota_net.protocol.messages import (
    ChangeTerms,
    CloseRound,
    Cover,
    Hint,
    Recover,
    Refusal,
    Resign,
    Start,
    Submission,
    Turns,
    Whereabouts,
)
from iota_net.status import Event, Link
from iota_net.storage import records
from iota_net.storage.store import whole_save
from iota_net.table.events import (
    NoteWhereabouts,
    PrepareToQuit,
    WantNextGame,
    WantNextRound,
    WantRematch,
    WantToResign,
)
from tests.simulator.table import Table, seats


def table_of(people=3, **terms):
    return Table(people, duplicate=True, **terms)


def choices(machine):
    """The best turn first."""
    return [each.move for each in best_turns(machine.log.game.position, 5000)]


def answer(table, *machines, choice=-1):
    """With a poor turn by default. Returns it."""
    move = choices(machines[0])[choice]
    for machine in machines:
        machine.answer(move)
    table.network.run(1)
    return move


def answers(machine, number=0):
    closed = machine.log.game.rounds[number]
    named = enumerate(machine.log.players)
    return {p.name: turn.move for seat, p in named if (turn := closed.answer_of(seat))}


def go_on(table, *machines):
    for machine in machines:
        machine.act(WantNextRound())
    table.until(lambda: all(each.peer.status.can_move for each in machines), 30)


def play_out(table, *machines):
    while not machines[0].log.game.is_over:
        go_on(table, *machines)
        answer(table, *machines, choice=0)


def test_an_answer_can_be_changed_until_the_last_one_closes_the_round():
    table = table_of()
    a, b, c = table.people
    poor = answer(table, a, b)
    better = answer(table, b, choice=1)
    assert [seat.is_done for seat in seats(c)] == [True, True, False] and not c.log.game.rounds
    answer(table, c)
    assert answers(c) == {"A": poor, "B": better, "C": poor}
    assert a.log == b.log == c.log


def test_nobody_is_sent_anothers_answer_or_the_best_turn_before_the_round_closes():
    table = table_of(bots=["hard"])
    a, b, c = table.people
    watcher, heard = table.newcomer("W", watching=True), []
    table.network.on_message = lambda to, message: heard.append((to, wire.encode(message)))
    a.answer_for_bots()
    answer(table, a, choice=0)
    own = answer(table, b)
    late = table.newcomer("L")
    table.network.run(3)
    assert {to for to, _sent in heard} == {a, b, c, watcher, late}
    steps = {(to, step) for to, sent in heard for step in re.findall(rb"\w\w\d@-?\d+,-?\d+", sent)}
    assert steps == {(to, step) for to in (a, b) for step in str(own).encode().split()}


def test_when_the_clock_runs_out_laid_cards_count_unless_the_answer_is_better():
    table = table_of(4, turn_time=10)
    a, b, c, d = table.people
    best, poor = answer(table, a, choice=0), answer(table, b)
    for machine, laid in ((a, poor), (b, best), (c, poor), (d, Move.parse("Rc1@9,9"))):
        machine.state.replica.lay_out(laid)
    assert abs(d.peer.status.deadline - a.peer.status.deadline) < 0.5
    assert 5 < table.until(lambda: d.log.game.rounds) < 10
    assert answers(d) == {"A": best, "B": best, "C": poor}
    assert c.state.replica.laid_out == Move()


def test_the_pause_hides_the_next_hand_until_all_are_ready_or_its_time_is_up():
    table = table_of(2)
    a, b = table.people
    answer(table, a, b)
    a.act(WantNextRound())
    table.network.run(5)
    assert (a.peer.status.view.hand, a.peer.status.can_move) == ((), False)
    b.act(WantNextRound())
    assert table.until(lambda: a.peer.status.view.hand) < 1
    answer(table, a, b)
    assert table.until(lambda: b.peer.status.can_move, 30) == pytest.approx(
        limits.ROUND_PAUSE, abs=2
    )


@pytest.mark.parametrize("how", ["quit", "kill", "lock"])
def test_someone_who_is_away_scores_nothing_and_holds_nobody_up(how):
    table = table_of(2)
    a, b = table.people
    b.act(NoteWhereabouts(Whereabouts.ASLEEP)) if how == "lock" else getattr(b, how)()
    move = answer(table, a)
    table.until(lambda: a.log.game.rounds, limits.SILENCE + 1)
    assert answers(a) == {"A": move}


def test_a_host_that_is_quitting_closes_no_round_without_the_guests_whom_it_sends_away():
    table = table_of(2)
    a, b = table.people
    answer(table, a)
    a.act(PrepareToQuit())
    b.quit()
    table.network.run(1)
    assert not a.log.game.rounds


def test_no_round_goes_by_while_every_phone_is_locked():
    table = table_of(2, watch=True, turn_time=5)
    for machine in table.people:
        machine.act(NoteWhereabouts(Whereabouts.ASLEEP))
    table.network.run(30)
    assert not table.host.log.game.rounds and table.host.peer.status.deadline is None


def test_the_first_phone_to_wake_gives_the_others_a_moment_to_follow():
    table = table_of(2, watch=True)
    a, b = table.people
    answer(table, a)
    for machine in (a, b):
        machine.act(NoteWhereabouts(Whereabouts.ASLEEP))
        table.network.run(15)
    assert not a.log.game.rounds
    a.act(NoteWhereabouts(Whereabouts.TABLE))
    waited = table.until(lambda: a.log.game.rounds)
    assert waited == pytest.approx(limits.WAIT_FOR_PLAYERS, abs=1)


def test_an_unattended_game_stops_after_a_round_that_nobody_answered():
    table = table_of(2, turn_time=5)
    table.network.run(3 * limits.ROUND_PAUSE)
    assert len(table.host.log.game.rounds) == 1
    table.host.act(WantNextRound())
    table.until(lambda: table.host.peer.status.can_move, limits.ROUND_PAUSE + 1)


def test_whoever_runs_the_table_can_close_a_round_that_has_no_clock():
    table = table_of()
    a, b, _c = table.people
    order, move = CloseRound(a.log.round_id), answer(table, a, b)
    assert table.answer_to(b, order) == [Refusal.NOT_IN_CHARGE]
    a.act(order)
    assert answers(a) == {"A": move, "B": move}
    go_on(table, *table.people)
    a.act(order)
    assert len(a.log.game.rounds) == 1


def test_an_ordinary_game_after_it_waits_for_a_locked_phone_unless_it_is_started():
    table = table_of()
    a, b, c = table.people
    play_out(table, a, b, c)
    c.act(NoteWhereabouts(Whereabouts.ASLEEP))
    a.act(ChangeTerms(duplicate=False))
    table.network.run(1)
    for machine in (a, b):
        machine.act(WantRematch())
    table.network.run(30)
    assert a.log.charter.game == 1
    a.act(Start())
    assert a.log.charter.game == 2 and set(a.log.keys) == {a.key, b.key}


def test_a_duplicate_game_after_an_ordinary_one_deals_in_a_locked_phone():
    table = Table(3)
    table.play()
    table.people[2].act(NoteWhereabouts(Whereabouts.ASLEEP))
    table.host.act(ChangeTerms(duplicate=True))
    table.network.run(1)
    table.host.act(Start())
    assert table.host.log.charter.game == 2 and len(table.host.log.players) == 3


def test_a_latecomer_joins_at_the_next_round_and_a_spectator_only_if_they_ask():
    table = table_of(2)
    late, watcher = table.newcomer("L"), table.newcomer("W", watching=True)
    table.network.run(2)
    assert late.peer.status.is_watching
    answer(table, *table.people)
    assert [seat.name for seat in seats(late)] == ["A", "B", "L"]
    watcher.act(WantNextGame())
    table.network.run(1)
    play_out(table, *table.people, late, watcher)
    assert [watcher.log.game.view(None).share(seat) for seat in (2, 3)] == [1, 1]


def test_a_seventeenth_can_only_watch():
    table = table_of(2, bots=["easy"] * 14)
    late = table.newcomer("L")
    table.host.answer_for_bots()
    answer(table, *table.people)
    assert late.log.game.rounds and len(late.log.players) == 16 and late.peer.status.is_watching


def test_a_new_host_gets_the_answers_again_and_the_old_hosts_own_counts_when_it_returns():
    table = table_of()
    a, b, c = table.people
    move = answer(table, a, b)
    a.kill()
    c.answer(move)
    table.until(lambda: c.log.game.rounds, 20)
    assert answers(c) == {"B": move, "C": move}
    a.resume()
    table.until(lambda: "A" in answers(c))
    assert answers(c)["A"] == move and Event.RECOVERED in c.events
    assert len(set(c.log.game.scores)) == 1


def test_a_host_that_is_resumed_still_has_the_answer_of_a_phone_that_stays_away():
    table = table_of(1, seats=3)
    a = table.host
    back, gone = table.newcomer("B", through=a), table.newcomer("C", through=a)
    table.until(lambda: gone.peer.status.can_move)
    move = answer(table, gone)
    a.kill()
    a.resume()
    table.until(lambda: a.peer.status.can_move)
    answer(table, a)
    assert not a.log.game.rounds
    back.resume()
    table.until(lambda: back.peer.status.can_move)
    answer(table, back)
    table.until(lambda: a.log.game.rounds)
    assert answers(a) == dict.fromkeys("ABC", move)


def test_a_computer_that_drops_off_the_wifi_does_not_close_the_round_for_the_others():
    table = table_of()
    a, b, c = table.people
    answer(table, c)
    table.network.cut = {c}
    table.network.run(20)
    assert c.link is Link.HOSTING and c.peer.status.round.is_held_up
    assert not needs.ANSWERS_AWAITED.holds(c.peer.status)
    table.network.cut = set()
    table.until(lambda: c.link is Link.CONNECTED)
    assert not a.log.game.rounds
    answer(table, a, b)
    assert len(answers(c)) == 3


def test_a_room_outranks_someone_who_has_raced_on_alone():
    table = table_of(5)
    *room, alone = table.people
    table.network.cut = {alone}
    table.network.run(30)
    play_out(table, alone)
    answer(table, *room)
    table.network.cut = set()
    table.until(lambda: alone.log.digest == room[0].log.digest, 20)
    assert len(alone.log.game.rounds) == 1 and len(answers(alone)) == 5
    assert Event.FORKED in alone.events


def test_nobody_answers_for_another_or_writes_a_round():
    table = table_of(bots=["easy"])
    a, b, _c = table.people
    log, best = b.log, Answer(str(choices(b)[0]))
    for name in ("C", "easy", "nobody"):
        assert table.answer_to(b, Submission(log.round_id, name, best)) == [Refusal.NOT_YOUR_TURN]
    for move in ("pass", "Rc1@9,9", "?"):
        assert table.answer_to(b, Submission(log.round_id, "B", Answer(move))) == [Refusal.ILLEGAL]
    forged = log.close_round([None, best, None, None])
    assert table.answer_to(b, Turns(log.digest, forged.entries)) == [Refusal.JUNK]
    assert table.answer_to(b, Recover(Submission(log.round_id, "C", best))) == [Refusal.STALE]
    assert not a.log.entries and not any(seat.is_done for seat in seats(a))


def test_there_are_no_hints_covers_or_resignations():
    table = table_of()
    a, b, c = table.people
    c.quit()
    b.act(WantToResign())
    for message in (Hint(), Cover(2), Resign(b.log.digest)):
        assert table.answer_to(b, message)
    assert not any(seat.covered or seat.resigned for seat in seats(a))


def test_a_round_from_outside_is_checked():
    table = table_of(2)
    poor = answer(table, *table.people)
    log = table.host.log
    (entry,) = log.entries
    for changes in ({"laid": str(poor)}, {"answers": (None, None)}, {"answers": ()}):
        with pytest.raises(Junk):
            begin_log(log.charter).replay([replace(entry, **changes)])


def test_a_save_has_the_rounds_the_head_starts_and_the_open_answers():
    table = table_of(2, head_starts={"B": 50})
    answer(table, *table.people)
    go_on(table, *table.people)
    answer(table, table.guests[0])
    (saved,) = table.host.disk.games.values()
    _owner, read = records.read(whole_save(table.host.state.me, saved))
    assert (read.log, read.answers) == (saved.log, saved.answers)
    assert read.answers.standing(read.log.round_id, "B")
    assert read.log.game.scores[1] - read.log.game.scores[0] == 50


def test_a_rematch_waits_for_nobody_who_is_away_and_they_can_join_it_late():
    table = table_of()
    a, b, c = table.people
    play_out(table, a, b, c)
    c.kill()
    table.network.run(limits.SILENCE + 1)
    table.agree([a, b])
    assert (a.log.charter.game, len(a.log.players)) == (2, 2)
    c.resume()
    table.until(lambda: c.peer.status.wants_next)
    table.network.run(1)
    answer(table, a, b)
    assert c.peer.status.own_seat


def test_a_table_goes_from_ordinary_games_to_a_duplicate_one_and_back():
    table = Table(4)
    table.play()
    fifth = table.newcomer("E", watching=True)
    fifth.act(WantNextGame())
    table.host.act(ChangeTerms(duplicate=True))
    table.network.run(1)
    table.agree()
    assert len(fifth.log.players) == 5 and fifth.log.charter.terms.turn_time == limits.ROUND_TIME
    play_out(table, *table.people, fifth)
    table.host.act(ChangeTerms(duplicate=False))
    table.network.run(1)
    assert sum(seat.gives_way for seat in seats(fifth)) == 1
    table.agree([*table.people, fifth])
    assert len(fifth.log.players) == 4 and len(fifth.log.charter.gave_way) == 1
    assert fifth.log.charter.terms == Terms(short=True)
    assert all(each.log == fifth.log for each in table.people)
