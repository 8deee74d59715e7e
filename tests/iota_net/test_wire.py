import tracemalloc

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from iota_net import limits
from iota_net.errors import Junk
from iota_net.protocol import wire
from iota_net.protocol.charter import Charter, Player, Terms
from iota_net.protocol.log import Log
from iota_net.protocol.messages import (
    Address,
    Chair,
    Chat,
    Hello,
    Propose,
    Roster,
    Said,
    State,
    Turns,
)
from iota_net.text import clean_text, free_name

PLAYERS = (Player("Anna", "key"), Player("easy", bot="easy"))
CHARTER = Charter("a" * 32, 1, Terms(turn_time=5.0), PLAYERS, "key", "seed", "b" * 32)
MARK = Log.begin(CHARTER).mark
ROSTER = Roster(
    "a" * 32, 1, Terms(), "key", (Chair(PLAYERS[0], Address("10.0.0.1", 1)),), (Player("S", "s"),)
)
SAMPLES = [
    (wire.decode_from_guest, Hello(2, "Anna", "c" * 32, 1, "a" * 32, MARK)),
    (wire.decode_from_guest, Propose(MARK.digest, "pass")),
    (wire.decode_from_host, State(ROSTER, MARK)),
    (wire.decode_from_host, Turns(CHARTER, ())),
    (wire.decode_from_host, Chat((Said(1, "Anna", "привет"),))),
]
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**63)
    | st.floats()
    | st.text()
    | st.binary(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


def is_junk_or_whole(decode, data):
    try:
        message = decode(data)
    except Junk:
        return True
    return decode(wire.encode(message)) == message


def places(fields):
    for key in fields if isinstance(fields, dict) else range(len(fields)):
        yield fields, key
        if isinstance(fields[key], dict | list):
            yield from places(fields[key])


@pytest.mark.parametrize(("decode", "message"), SAMPLES)
def test_a_message_round_trips_and_no_part_of_it_is_one(decode, message):
    data = wire.encode(message)
    assert decode(data) == message
    for length in range(len(data)):
        with pytest.raises(Junk):
            decode(data[:length])


@given(st.binary())
def test_any_bytes_are_junk_or_a_message(data):
    assert is_junk_or_whole(wire.decode_from_guest, data)
    assert is_junk_or_whole(wire.decode_from_host, data)


@given(st.sampled_from(SAMPLES), st.integers(0), VALUES)
def test_a_message_with_any_field_changed_is_junk_or_a_message(sample, place, value):
    decode, message = sample
    fields = msgpack.unpackb(wire.encode(message))
    holder, key = (found := list(places(fields)))[place % len(found)]
    holder[key] = value
    assert is_junk_or_whole(decode, msgpack.packb(fields))


@pytest.mark.parametrize(
    "data",
    [
        b"\xdc\xff\xff" * 5000,
        b"\xdc\x04\x00" * 5000,
        b"\x91" * 100_000,
        b"\xdb\xff\xff\xff\xff",
        b"\x81\x01\x01",
        b"\xd6\xff\0\0\0\0",
        msgpack.packb({"type": "unknown"}),
        msgpack.packb({"type": "goodbye", "padding": ["x" * 4000] * 100}),
    ],
    ids=range(8),
)
def test_hostile_bytes_are_refused_in_little_memory(data):
    tracemalloc.start()
    with pytest.raises(Junk):
        wire.decode_from_guest(data)
    assert tracemalloc.get_traced_memory()[1] < 10_000_000
    tracemalloc.stop()


SAID = {"type": "said", "number": 1, "name": "Anna", "text": "hi"}


@pytest.mark.parametrize(
    ("fields", "spoiled"),
    [
        ({"type": "chat", "lines": [SAID]}, {"lines": [SAID | {"text": "\x1b[2J"}]}),
        ({"type": "chat", "lines": [SAID]}, {"lines": [SAID | {"name": "An\u202ena"}]}),
        ({"type": "hinted", "name": "я" * 60}, {"name": "я" * 61}),
        ({"type": "hinted", "name": "x" * 20}, {"name": "x" * 21}),
        ({"type": "refused", "reason": "full", "detail": "a b"}, {"detail": "a\nb"}),
    ],
)
def test_a_host_cannot_send_text_that_is_not_plain(fields, spoiled):
    assert (
        msgpack.unpackb(wire.encode(wire.decode_from_host(msgpack.packb(fields)))).items()
        >= fields.items()
    )
    with pytest.raises(Junk, match="not plain text"):
        wire.decode_from_host(msgpack.packb(fields | spoiled))


def test_a_bot_must_be_one_of_ours():
    data = wire.encode(Turns(CHARTER, ())).replace(b"\xa3bot\xa4easy", b"\xa3bot\xa4os:x")
    with pytest.raises(Junk):
        wire.decode_from_host(data)


def test_a_greeting_of_another_version_is_read_whatever_it_holds():
    assert wire.decode_from_guest(msgpack.packb({"type": "hello", "version": 7})).version == 7


@given(st.text(st.characters(codec=None)))
def test_clean_text_is_stable_and_so_are_the_names_made_from_it(text):
    name = clean_text(text, limits.MAX_NAME)
    assert clean_text(name, limits.MAX_NAME) == name
    if name:
        assert Player(free_name(name, [name]), "key").name != name
