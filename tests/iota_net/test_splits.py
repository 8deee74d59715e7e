"""When the sides of a split table meet, the one whose people have played more turns is right."""

import random

import pytest

from engine import Move
from iota_net.protocol.messages import AddBot, Cover, Start
from iota_net.status import Event, Link
from iota_net.table.events import Play, WantRematch
from tests.simulator.table import Table, seats


def one_card(view):
    draft = view.position.draft()
    cells = sorted(view.board.frontier, key=lambda cell: -abs(cell.x) - abs(cell.y))
    return next(
        o.move for cell in cells for card in view.hand for o in draft.options_at(card, cell)
    )


def play_alone(table, machine, cards, *, turns=None):
    """Covers the others, who only pass. So many of its own turns lay a card, and the rest pass."""
    table.until(lambda: machine.link is Link.HOSTING and machine.peer.status.is_alone, 20)
    played = 0
    while not machine.log.game.is_over and played != turns:
        machine.act(*(Cover(n) for n, seat in enumerate(seats(machine)) if not seat.present))
        log, is_own = machine.log, machine.peer.status.can_move
        move = one_card(log.view(log.game.to_move)) if is_own and played < cards else Move()
        machine.act(Play(log.digest, move, own=is_own))
        played += is_own
        table.network.tick()
    return played


def deal_alone(machine):
    machine.act(WantRematch(), Start())


def results(machine):
    return {game: state.log.result for (_, game), state in machine.disk.games.items()}


def forks(machine):
    return [notice.text for notice in machine.notices if notice.event is Event.FORKED]


def split_match():
    table = Table(2, match=True)
    table.network.cut = {table.people[1]}
    return table, *table.people


def meet(table, one, other):
    table.network.cut = set()
    table.until(lambda: one.log.mark == other.log.mark and results(one) == results(other), 30)


def test_a_game_dealt_further_loses_to_more_turns_in_the_one_before():
    table, anna, boris = split_match()
    assert (play_alone(table, anna, 8), play_alone(table, boris, 4)) == (11, 7)
    hers, his = anna.log, boris.log
    deal_alone(boris)
    his_second = boris.log
    meet(table, anna, boris)
    assert (boris.log, list(results(boris))) == (hers, [1])
    assert (forks(anna), forks(boris)) == ([], [his.fork_id, his_second.fork_id])
    table.agree()
    assert anna.log.charter.game == 2
    assert anna.log.charter.seed != his_second.charter.seed


def test_turns_in_a_later_game_count_too_and_the_loser_gets_the_earlier_game_as_it_stands():
    table, anna, boris = split_match()
    assert (play_alone(table, anna, 8), play_alone(table, boris, 4)) == (11, 7)
    hers, his = anna.log, boris.log
    deal_alone(boris)
    play_alone(table, boris, 5, turns=5)
    meet(table, anna, boris)
    assert (results(anna)[1], forks(anna), forks(boris)) == (his.result, [hers.fork_id], [])
    assert anna.log.charter.match.carried == his.game.scores[::-1]


def test_both_sides_in_the_second_game_agree_on_the_first_too_even_if_one_quits_midway():
    table, anna, boris = split_match()
    for machine, cards in ((anna, 8), (boris, 4)):
        play_alone(table, machine, cards)
        deal_alone(machine)
    table.network.cut = set()
    table.network.on_step = lambda machine: (
        machine is boris
        and boris.state.replica.history.lacking
        and setattr(table.network, "loss", 1)
    )
    table.until(lambda: boris.log.mark == anna.log.mark, 30)
    assert results(anna)[1] != results(boris)[1]
    boris.kill()
    table.network.loss, table.network.on_step = 0, lambda machine: None
    boris.resume()
    meet(table, anna, boris)
    assert len(boris.disk.aside) == 2


def test_someone_who_only_missed_the_end_is_told_of_no_fork():
    table, anna, boris = split_match()
    boris.kill()
    play_alone(table, anna, 2)
    deal_alone(anna)
    boris.resume()
    meet(table, anna, boris)
    assert (forks(boris), list(results(boris))) == ([], [1, 2])


def test_a_host_gets_the_end_that_it_missed_though_the_next_game_does_not_name_it(monkeypatch):
    """As no game does that was saved in a format before 4."""
    monkeypatch.setattr("iota_net.table.next_game.Previous", lambda *_: None)
    table, anna, boris = split_match()
    play_alone(table, anna, 2)
    deal_alone(anna)
    anna.quit()
    table.until(lambda: boris.link is Link.HOSTING, 20)
    table.network.cut = set()
    anna.resume()
    meet(table, anna, boris)
    assert (boris.link, forks(boris), list(results(boris))) == (Link.HOSTING, [], [1, 2])


@pytest.mark.parametrize("later_turns", [1, 6])
def test_a_player_whom_a_rematch_left_out_meets_it_with_another_end(later_turns):
    table = Table(2)
    anna, boris = table.people
    table.network.cut = {boris}
    assert (play_alone(table, anna, 4), play_alone(table, boris, 6)) == (7, 9)
    anna.act(AddBot("easy"))
    deal_alone(anna)
    for _ in range(later_turns):
        if not anna.peer.status.can_move:
            anna.move(random.Random(1))
        anna.play(one_card(anna.peer.status.view))
    is_anna_ahead = anna.log.mark.own_turns > 9
    meet(table, anna, boris)
    assert (is_anna_ahead, bool(forks(boris)), bool(forks(anna))) == (
        later_turns == 6,
        is_anna_ahead,
        not is_anna_ahead,
    )
