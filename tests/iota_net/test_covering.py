"""A bot for someone who has walked off, though their program is still at the table."""

import pytest

from iota_net import limits
from iota_net.protocol.messages import ComeBack, Outcome, Vote
from iota_net.status import Event
from iota_net.table.events import AskToCover, AskToTakeBack, Withdraw
from tests.simulator.table import Table, seats


def outcomes(machine):
    return [notice.text for notice in machine.notices if notice.event is Event.NOT_GRANTED]


def after_a_long_turn(seat):
    table = Table(3)
    table.play(seat)
    table.network.run(limits.LONG_TURN + 1)
    idle = table.people[seat]
    asker, voter = (each for each in table.people if each is not idle)
    assert [each.is_overdue for each in seats(asker)] == [n == seat for n in range(3)]
    asker.act(AskToCover(seat))
    table.network.run(1)
    return table, idle, asker, voter


def test_a_player_who_is_only_thinking_cannot_be_covered():
    table = Table(2)
    table.network.run(limits.LONG_TURN / 2)
    table.guests[0].act(AskToCover(0))
    table.network.run(1)
    assert (outcomes(table.guests[0]), table.host.peer.status.question) == ([Outcome.LAPSED], None)


@pytest.mark.parametrize("seat", [0, 1], ids=["host", "guest"])
def test_the_others_agree_and_a_bot_plays_until_the_player_is_back(seat):
    table, idle, asker, voter = after_a_long_turn(seat)
    table.say_yes(voter)
    assert idle.peer.status.question.is_for_me and table.host.peer.bot_turn() is None
    table.network.run(limits.TIME_TO_OBJECT)
    assert seats(idle)[seat].covered and Event.COVERED in asker.events
    table.host.move(table.network.rng)
    table.network.run(1)
    assert [each.own for each in idle.log.entries[seat:]] == [False]
    idle.act(ComeBack())
    table.play(2, [asker, voter])
    assert (table.host.peer.bot_turn(), asker.events[-1]) == (None, Event.RETURNED)


@pytest.mark.parametrize("who", ["the player", "another"])
def test_one_no_is_enough(who):
    table, idle, asker, voter = after_a_long_turn(1)
    (idle if who == "the player" else voter).act(Vote(idle.peer.status.question.number, False))
    table.network.run(2 * limits.TIME_TO_OBJECT)
    assert (outcomes(asker), seats(asker)[1].covered) == ([Outcome.DECLINED], False)


def test_silence_is_a_yes_only_from_the_player():
    table, _idle, asker, voter = after_a_long_turn(1)
    table.network.run(2 * limits.TIME_TO_OBJECT)
    assert (asker.peer.status.question.waiting_for, seats(asker)[1].covered) == (
        (voter.name,),
        False,
    )


@pytest.mark.parametrize("seat", [0, 1], ids=["host", "guest"])
def test_a_question_can_be_withdrawn_and_a_late_yes_then_does_nothing(seat):
    table = Table(2)
    table.play(seat + 1)
    asker, other = table.people[seat], table.people[1 - seat]
    asker.act(AskToTakeBack())
    table.network.run(1)
    question = other.peer.status.question
    asker.act(Withdraw())
    table.network.run(1)
    other.act(Vote(question.number, True))
    table.network.run(2)
    assert (outcomes(asker), asker.peer.status.asking) == ([Outcome.WITHDRAWN], False)
    assert (other.peer.status.question, len(other.log.played)) == (None, seat + 1)
