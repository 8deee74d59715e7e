"""What is said at a table reaches everyone once, however they come and go."""

from iota_net import limits
from iota_net.protocol import wire
from iota_net.protocol.messages import Chat, Said, Say
from iota_net.status import Event
from tests.simulator.table import Table


def heard(machine, event=Event.CHAT):
    return [notice.text for notice in machine.notices if notice.event is event]


def say(table, machine, *lines):
    for line in lines:
        machine.act(Say(line))
        table.network.run(1)


def test_someone_who_was_away_gets_what_was_said_meanwhile_and_nothing_twice():
    table = Table(3)
    away = table.guests[0]
    say(table, table.host, "hello", "hello")
    away.quit()
    say(table, table.guests[1], "where is B?")
    away.resume()
    table.network.run(5)
    assert heard(away) == ["hello", "hello", "where is B?"]
    assert heard(away, Event.EARLIER_CHAT) == ["hello", "hello"]


def test_the_chat_outlives_a_crash_of_everyone():
    table = Table(2)
    say(table, table.host, "back after lunch")
    table.network.run(limits.SAVE_AGAIN_AFTER)
    for machine in table.people:
        machine.kill()
        machine.resume()
    table.network.run(10)
    say(table, table.guests[0], "back after lunch")
    assert heard(table.host, Event.EARLIER_CHAT) == ["back after lunch"]
    assert heard(table.host) == ["back after lunch"] * 2


def test_the_longest_chat_fits_in_one_message():
    text = "😀" * limits.MAX_CHAT * limits.CODE_POINTS_PER_CHARACTER
    chat = Chat(tuple(Said(n, "😀" * limits.MAX_NAME, text) for n in range(limits.CHAT_KEPT)))
    assert wire.decode_from_host(wire.encode(chat)) == chat
