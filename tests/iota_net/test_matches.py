"""Matches, changes between games, and a table whose owner has no seat."""

import pytest
from msgspec.structs import replace

from engine import Move
from iota_net.errors import Junk
from iota_net.protocol import wire
from iota_net.protocol.charter import MatchGame
from iota_net.protocol.log import Log
from iota_net.protocol.messages import AddBot, ChangeTerms, Cover, GiveHeadStart, Ping, Start, Turns
from iota_net.status import Event, Link
from iota_net.table.events import AskToTakeBack, WantNextGame, WantRematch, WantToResign
from tests.simulator.table import Table, seats


def totals(machine):
    status = machine.peer.status
    return dict(zip((seat.name for seat in status.seats), status.match.totals, strict=True))


def scores(log):
    return dict(zip((each.name for each in log.players), log.game.scores, strict=True))


def winners(machine):
    result = machine.peer.status.match.result
    return [result.players[seat].name for seat in result.winners]


def head_starts(machine):
    return {seat.name: seat.head_start for seat in seats(machine) if seat.head_start}


def test_everyone_has_each_place_once_and_the_highest_total_wins():
    table, logs = Table(2, bots=["easy"], head_starts={"B": 900}, match=True), []
    for number in (1, 2, 3):
        table.play()
        logs.append(table.host.log)
        match = table.guests[0].peer.status.match
        assert (match.id, match.game, match.games) == (logs[0].charter.id, number, 3)
        assert winners(table.host) == (["B"] if number == 3 else [])
        expected = {name: sum(scores(log)[name] for log in logs) for name in ("A", "B", "easy")}
        assert [totals(each) for each in table.people] == [expected] * 2
        table.agree()
    assert [log.players[0].name for log in logs] == ["A", "easy", "B"]
    assert (table.host.log.match.game, totals(table.host)) == (1, {"A": 0, "B": 900, "easy": 0})


def test_equal_totals_share_a_match():
    table = Table(2, match=True)
    for _ in range(2):
        table.agree()
        while table.host.log.mover:
            for each in table.people:
                each.play(Move())
            table.network.run(0.6)
    assert sorted(winners(table.host)) == ["A", "B"]


def test_a_match_waits_for_one_who_quits_between_games_and_outlives_everyone_s_quitting():
    table = Table(3, match=True)
    table.play()
    before = totals(table.host)
    table.network.run(1)
    table.host.quit()
    table.network.run(3)
    table.agree(table.guests)
    assert table.guests[0].log.charter.game == 1
    for each in table.guests:
        each.quit()
    for each in table.people:
        each.resume()
    table.network.run(5)
    table.agree()
    assert [(each.log.match.game, totals(each)) for each in table.people] == [(2, before)] * 3


@pytest.mark.parametrize("go_on", [Start(), Cover(2)])
def test_a_match_can_go_on_without_someone_who_then_gets_both_games(go_on):
    table = Table(3, match=True)
    host, guest, absent = table.people
    absent.kill()
    table.network.run(6)
    host.act(Cover(2))
    table.play(among=[host, guest])
    guest.act(WantRematch())
    table.network.run(1)
    host.act(go_on, WantRematch())
    absent.resume()
    table.until(lambda: absent.log.charter.game == 2)
    assert absent.disk.recall(host.state.table, 1).log.game.is_over
    assert (totals(absent), absent.key in absent.log.keys) == (totals(host), True)


def test_a_seat_keeps_its_total_when_it_changes_hands_but_not_its_head_start():
    table = Table(2, head_starts={"B": 100}, match=True)
    table.guests[0].quit()
    late = table.give_seat(1, "L", table.host)
    table.play(among=[table.host, late])
    before = totals(late)
    table.agree([table.host, late])
    assert (totals(late), head_starts(late), before["L"] >= 100) == (before, {}, True)


def test_latecomers_and_new_bots_wait_for_the_end_of_a_match():
    table = Table(2, match=True)
    table.newcomer("L", watching=True).act(WantNextGame())
    names = []
    for _ in range(2):
        table.play()
        table.host.act(AddBot("hard"))
        table.agree()
        names.append([seat.name for seat in seats(table.host)])
    assert names == [["B", "A"], ["A", "B", "L", "hard"]]


def test_one_who_resigns_gives_up_the_whole_match():
    table = Table(3, head_starts={"A": 900}, match=True)
    table.host.act(WantToResign())
    table.play()
    table.host.quit()
    for _ in range(2):
        table.network.run(3)
        table.agree(table.guests)
        table.play(among=table.guests)
    assert totals(table.guests[0])["A"] > 2700
    assert winners(table.guests[0]) in (["B"], ["C"])


@pytest.mark.parametrize(("people", "bots"), [(2, []), (1, ["easy", "easy"])])
def test_a_match_ends_early_when_nobody_is_left_to_play_against(people, bots):
    table = Table(people, bots, match=True)
    table.host.act(WantToResign())
    table.play()
    assert (table.host.log.match.game, table.host.log.match.is_over) == (1, True)


def test_totals_cannot_be_changed_or_dropped_without_changing_the_game():
    charter = Table(2, match=True).host.log.charter
    single = replace(charter, terms=replace(charter.terms, match=False), match=None)
    others = [replace(charter, match=MatchGame(*each)) for each in [(2, (0, 0)), (1, (0, 1))]]
    assert len({Log.begin(each).digest for each in (charter, single, *others)}) == 4


@pytest.mark.parametrize(
    "match", [None, {"number": 3, "carried": [0, 0]}, {"number": 1, "carried": [0, 0, 0]}]
)
def test_a_match_that_does_not_fit_its_table_is_junk(match):
    charter = Table(2, match=True).host.log.charter
    fields = wire.decode(wire.encode(Turns(charter, ())), dict)
    fields["after"]["match"] = match
    with pytest.raises(Junk):
        wire.decode_from_host(wire.encode(fields))


def test_a_change_is_shown_to_everyone_and_withdraws_what_they_had_agreed_to():
    table = Table(3, head_starts={"B": 100})
    host, eager, slow = table.people
    table.play()
    table.agree([host, eager])
    host.act(ChangeTerms("classic", short=False, match=True), GiveHeadStart("B", 0))
    host.act(GiveHeadStart("C", 30))
    table.answer_to(eager, Ping(eager.log.mark, again=True))
    table.agree([slow])
    status = eager.peer.status
    assert [seat.wants_rematch for seat in seats(host)] == [False, False, True]
    assert (status.next_terms.rules, status.next_head_starts) == ("classic", {"C": 30})
    assert (Event.CHANGED in eager.events, status.asked_for_rematch) == (True, False)
    host.kill()
    table.until(lambda: eager.link is Link.HOSTING)
    host.resume()
    table.network.run(8)
    table.agree()
    terms = eager.peer.status.terms
    assert (terms.rules, terms.short, terms.match) == ("classic", False, True)
    assert head_starts(eager) == {"C": 30}


def test_a_change_that_changes_nothing_withdraws_nothing():
    table = Table(2)
    table.play()
    table.agree(table.guests)
    table.host.act(ChangeTerms(short=True), GiveHeadStart("B", 0))
    table.agree([table.host])
    assert table.host.log.charter.game == 2


def test_nothing_is_changed_during_a_game_or_by_a_guest():
    table = Table(2)
    table.host.act(ChangeTerms("classic"))
    table.play()
    table.guests[0].act(ChangeTerms("classic"))
    table.network.run(1)
    assert table.host.state.changes is None


def test_a_match_can_be_given_up_between_games_and_chosen_in_the_lobby():
    table = Table(2, seats=None)
    table.host.act(ChangeTerms(match=True), Start())
    table.network.run(1)
    table.play()
    assert table.host.peer.status.match_goes_on
    table.host.act(ChangeTerms(match=False))
    table.network.run(1)
    table.agree()
    assert (table.host.log.charter.game, table.host.log.match) == (2, None)


def test_a_turn_a_win_and_a_head_start_stay_with_their_person():
    table = Table(2, head_starts={"B": 900})
    host, former = table.people
    while len(host.log.game.pile) > 2:
        table.play(2)
    turns = len(host.log.played)
    former.quit()
    late = table.give_seat(1, "L", host)
    table.play(among=[host, late])
    status = host.peer.status
    assert [(h.turns, h.seat, h.old.name, h.new.name) for h in status.handovers] == [
        (turns, 1, "B", "L")
    ]
    assert [each.player.name for each in status.authors[turns - 2 : turns + 2]] == list("ABAL")
    former.resume()
    table.until(lambda: former.peer.status.seated)
    former.act(WantNextGame())
    table.network.run(1)
    table.agree([host, late])
    assert (head_starts(late), [each.wins for each in late.log.players]) == ({"B": 900}, [0, 0, 1])
    assert late.log.players[2].name == "B"


def test_a_change_of_seat_is_shown_before_a_turn_that_was_taken_back():
    table = Table(2)
    table.play(1)
    table.guests[0].quit()
    late = table.give_seat(1, "L", table.host)
    table.host.act(AskToTakeBack())
    table.say_yes(late)
    assert [each.turns for each in late.peer.status.handovers] == [0]


@pytest.mark.parametrize("wish", [WantToResign(), WantRematch()])
def test_one_who_was_killed_unheard_and_left_out_can_come_for_the_next_game(wish):
    table = Table(3)
    *others, lost = table.people
    table.network.cut = {lost}
    lost.act(wish)
    lost.kill()
    table.network.run(6)
    table.host.act(Cover(2))
    table.play(among=others)
    table.agree(others)
    table.host.act(Start())
    table.network.cut, lost.watching = set(), True
    lost.join(table.host)
    table.until(lambda: lost.peer.status.seated)
    lost.act(WantNextGame())
    table.until(lambda: table.host.peer.status.waiting == ("C",))


def test_an_owner_with_no_seat_hosts_plays_the_bots_and_is_the_host_again_after_a_restart():
    table = Table(2, bots=["easy"], watch=True, match=True)
    everyone = table.network.machines
    table.play(4, everyone)
    for each in everyone:
        each.quit()
    for each in everyone:
        each.resume()
    table.play(among=everyone)
    table.agree()
    own, theirs = table.host.peer.status, table.guests[0].peer.status
    assert (own.link, own.is_watching, own.view.hand) == (Link.HOSTING, True, ())
    assert (theirs.host, theirs.spectators, theirs.match.game) == ("W", ("W",), 2)


def test_the_players_go_on_without_an_owner_who_has_no_seat_and_who_then_watches():
    table = Table(2, watch=True)
    table.host.kill()
    table.play(4)
    table.host.resume()
    table.until(lambda: table.host.link is Link.CONNECTED and len(table.host.log.entries) == 4)


def test_an_owner_with_no_seat_breaks_the_tie_for_covering():
    table = Table(2, watch=True, cover_after=2.0)
    table.people[0].kill()
    table.until(lambda: seats(table.host)[0].covered)
