"""Sessions on real sockets, with a hand-made peer that misbehaves."""

import socket
import threading
from unittest import mock

import msgpack
import pytest

from engine import Move
from iota_net import limits
from iota_net.codes import new_code
from iota_net.errors import Problem, TableError
from iota_net.opening import host_table, play_locally, resume_game
from iota_net.protocol.charter import Terms
from iota_net.protocol.messages import Say
from iota_net.session import BotOptions
from iota_net.status import Event, Link
from iota_net.storage.saves import each_save
from iota_net.table.new_game import TableOptions
from iota_net.transport.discovery import discovery_port, find_tables
from tests.compat.releases import recorded
from tests.iota_net.room import LOOPBACK, in_a_room, until


async def next_of(dealer, kind):
    while True:
        await until(lambda: dealer.poll(0))
        if (message := msgpack.unpackb(dealer.recv()))["type"] == kind:
            return message


def send(dealer, kind, **fields):
    dealer.send(msgpack.packb({"type": kind, **fields}))


def greet(dealer, **changes):
    send(dealer, "hello", **{"version": 2, "name": "Eve", "run": "e" * 32} | changes)


async def they_can_play(first, second):
    await until(lambda: first.status.view and second.status.view)
    for number, session in enumerate((first, second), len(first.status.view.turns) + 1):
        assert session.play(Move())
        await until(lambda n=number: all(len(s.status.view.turns) == n for s in (first, second)))
    return True


@in_a_room
async def test_each_way_of_failing_to_join_has_its_own_problem(room):
    await room.host(seats=3)
    assert await room.problem(code="000000000") is Problem.WRONG_CODE
    assert await room.problem(code="") is Problem.NEEDS_CODE
    assert await room.problem(host="a" * 70) is Problem.UNKNOWN_HOST
    with pytest.raises(TableError) as error:
        await room.host(port=room.port)
    assert error.value.problem is Problem.PORT_BUSY
    room.sessions[0].close()
    assert await room.problem() is Problem.NOBODY_THERE


@in_a_room
async def test_a_busy_default_port_gives_way_to_the_next(room):
    ports = {(await room.host(name, port=None)).invitation.port for name in ("Anna", "Vera")}
    assert len(ports) == 2


@in_a_room
async def test_another_version_is_told_to_both_sides_once(room):
    host, dealer = await room.host(), room.stranger()
    of_1_2 = bytes.fromhex(recorded("1.2", "greetings")["hello"])
    for hello in (of_1_2, of_1_2, msgpack.packb({"type": "hello", "version": 3, "novelty": []})):
        dealer.send(hello)
        refusal = await next_of(dealer, "refused")
        assert (refusal["reason"], refusal["detail"]) == ("version", "2")
    told = [notice.event for notice in await anext(host.changes())]
    assert told == [Event.OLDER_PROGRAM, Event.NEWER_PROGRAM]


@in_a_room
async def test_a_guest_says_what_is_wrong_with_a_host(room):
    for answer, problem in [
        ({"type": "refused", "reason": "version", "detail": "3", "host": 7}, Problem.HOST_IS_NEWER),
        (
            msgpack.unpackb(bytes.fromhex(recorded("1.2", "greetings")["refusal"])),
            Problem.HOST_IS_OLDER,
        ),
        ({"type": "state", "roster": 5}, Problem.BAD_HOST),
    ]:
        serving = room.false_host(msgpack.packb(answer))
        assert await room.problem() is problem
        await serving


@pytest.mark.usefixtures("loopback_broadcast")
@in_a_room
async def test_a_code_finds_its_table_among_several(room):
    await room.host("Vera")
    room.code = new_code()
    await room.host("Anna")
    assert [table.beacon.host for table in await find_tables()] == ["Anna", "Vera"]
    guest = await room.join(host=None)
    assert [seat.name for seat in guest.status.seats] == ["Anna", "Boris"]
    assert await room.problem(host=None, code="000000000") is Problem.WRONG_CODE


@in_a_room
async def test_junk_is_refused_and_the_others_play_on(room):
    host, guest = await room.host(seats=2), await room.join()
    for junk in (b"GET / HTTP/1.0\r\n\r\n", b"\xff" * 10_000, b""):
        with socket.create_connection((LOOPBACK, room.port)) as tcp:
            tcp.send(junk)
        with socket.socket(type=socket.SOCK_DGRAM) as udp:
            udp.sendto(junk[:1000], (LOOPBACK, discovery_port()))
    dealer = room.stranger()
    greet(dealer, watch=True)
    after = (await next_of(dealer, "state"))["mark"]["digest"]
    for frames in (
        [b"\xc1"],
        [b"\x91" * 50_000],
        [msgpack.packb({"type": "ping"}), b""],
        [msgpack.packb({"type": "x"})],
    ):
        dealer.send_multipart(frames)
        assert (await next_of(dealer, "refused"))["reason"] == "junk"
    send(dealer, "propose", after=after, move="pass", seat=0)
    assert (await next_of(dealer, "refused"))["reason"] == "not-a-player"
    dealer.send(bytes(limits.MAX_MESSAGE + 1))
    assert await they_can_play(host, guest)


@in_a_room
async def test_a_seat_goes_by_key_whatever_a_guest_claims(room):
    host, dealer = await room.host(seats=2), room.stranger()
    greet(dealer)
    after = (await next_of(dealer, "turns")) and (await next_of(dealer, "state"))["mark"]["digest"]
    send(dealer, "propose", after=after, move="pass", seat=0, name="Anna")
    assert (await next_of(dealer, "refused"))["reason"] == "not-your-turn"
    impostor = room.stranger()
    greet(impostor)
    assert (await next_of(impostor, "refused"))["reason"] == "started"
    assert host.status.view.turns == ()


@in_a_room
async def test_a_guest_who_floods_and_never_reads_holds_nobody_up(room):
    host, guest = await room.host(seats=2), await room.join()
    dealer = room.stranger(rcvhwm=1, rcvbuf=1024, sndhwm=0)
    for _ in range(5000):
        greet(dealer)  # each is refused, and the refusals pile up
    last = room.stranger()
    greet(last, watch=True)
    await next_of(last, "state")
    assert await they_can_play(host, guest)


@in_a_room
async def test_connections_are_limited(room):
    host, guest = await room.host(seats=2), await room.join()
    with mock.patch.object(limits, "MAX_CONNECTIONS", 1):
        assert await room.problem(name="Late", watch=True) is Problem.CROWDED
    assert await they_can_play(host, guest)


@in_a_room
async def test_everyone_resumes_at_once_and_there_is_one_table(room):
    assert await they_can_play(await room.host(seats=2), await room.join())
    for session in room.sessions:
        session.close()
    both = [room.keep(await resume_game(room.home, BotOptions())) for _ in range(2)]
    with pytest.raises(TableError) as error:
        await resume_game(room.home, BotOptions())
    assert error.value.problem is Problem.GAME_IN_USE
    await until(lambda: {each.status.link for each in both} == {Link.HOSTING, Link.CONNECTED})
    assert await they_can_play(*sorted(both, key=lambda session: session.name))


@in_a_room
async def test_the_old_join_line_finds_the_table_after_its_host_has_moved(room):
    host, heir, third = await room.host(seats=3), await room.join(), await room.join("Vera")
    await until(lambda: heir.status.view and third.status.view)
    third.close()
    host.close()
    again = await room.join("Someone", any_name=True)
    assert (again.name, heir.status.link) == ("Vera", Link.HOSTING)


@in_a_room
async def test_the_table_stays_live_while_a_bot_thinks(room):
    thinking, released = threading.Event(), threading.Event()

    def slow(view):
        thinking.set()
        while not released.is_set():
            pass
        return Move()

    with mock.patch.dict("engine.bots._BOTS", expert=slow):
        options, bot_options = TableOptions(Terms(seats=2), seed="a"), BotOptions("expert", 0)
        host = room.keep(
            await host_table(room.home, "Anna", options, bot_options, code=room.code, port=0)
        )
        room.port = host.invitation.port
        guest = await room.join()
        try:
            await until(thinking.is_set)
            guest.do(Say("still there?"))
            async for notices in guest.changes():
                if any(notice.event is Event.CHAT for notice in notices):
                    break
            assert guest.status.view.turns == ()
        finally:
            released.set()
        await until(lambda: guest.status.can_move)


@in_a_room
async def test_a_local_game_resumes_and_has_no_invitation(room):
    session = room.keep(
        await play_locally(room.home, ["Anna", "Boris"], TableOptions(seed="a"), BotOptions())
    )
    session.play(Move())
    session.close()
    again = room.keep(await resume_game(room.home, BotOptions()))
    assert (again.status.link, again.invitation) == (Link.LOCAL, None)
    assert (again.status.view.seat, again.status.can_move) == (1, True)


@in_a_room
async def test_resume_takes_the_seat_of_a_file_and_prefers_playing_to_watching(room):
    await room.host(seats=2)
    await room.join()
    await room.join("Sam", watch=True)
    await until(lambda: all(session.status.view for session in room.sessions))
    for session in room.sessions:
        session.close()
    boris = next(save for save in each_save(room.home) if save.summary.player == "Boris")
    wanted = (str(boris.path), boris.id, None)
    names = [room.keep(await resume_game(room.home, BotOptions(), game)).name for game in wanted]
    assert names == ["Boris", "Anna", "Sam"]


@in_a_room
async def test_a_bot_that_fails_stops_the_session_instead_of_freezing_it(room):
    with mock.patch.dict("engine.bots._BOTS", easy=lambda view: 1 / 0):
        opening = play_locally(
            room.home, ["Anna"], TableOptions(bots=("easy",)), BotOptions("easy", 0)
        )
        with pytest.raises(ZeroDivisionError):
            async for _ in room.keep(await opening).changes():
                pass
