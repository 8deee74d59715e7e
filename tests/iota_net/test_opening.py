"""Which game `resume` opens, tables with no seat for their owner, and a lack of open files."""

import os
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest

from engine import Move
from iota_net import limits
from iota_net.errors import Problem, TableError
from iota_net.opening import play_locally, resume_game
from iota_net.protocol.charter import Terms
from iota_net.session import BotOptions
from iota_net.status import Link, Resigning
from iota_net.storage.home import Home
from iota_net.storage.saves import each_save
from iota_net.table.events import WantRematch, WantToResign
from iota_net.table.new_game import TableOptions
from tests.compat.releases import copy_home
from tests.iota_net.room import in_a_room, until


async def has_nothing_to_resume(home):
    with pytest.raises(TableError) as error:
        await resume_game(home, BotOptions())
    return error.value.problem is Problem.NO_UNFINISHED_GAMES


@in_a_room
async def test_a_game_that_an_earlier_release_stranded_is_hosted_for_its_guests(room, tmp_path):
    copy_home("1.1", "stranded", tmp_path / "stranded")
    home = Home(tmp_path / "stranded")
    assert await has_nothing_to_resume(home)
    (save,) = each_save(home)
    owner = room.keep(await resume_game(home, BotOptions(), serving={save.summary.table}))
    await until(lambda: owner.invitation)
    assert (owner.status.link, owner.status.resigning) == (Link.HOSTING, Resigning.UNHEARD)


@in_a_room
async def test_a_mere_spectator_hosts_for_the_guests_of_their_computer(room):
    host, guest = await room.host(seats=2), await room.join()
    owner = await room.join("Sam", watch=True)
    await until(lambda: guest.status.view)
    for session in (host, guest, owner):
        session.close()
    owner = room.keep(await resume_game(room.home, BotOptions(), serving={owner.table}))
    await until(lambda: owner.invitation)
    guest = await room.join(port=owner.invitation.port)
    assert (guest.status.host, guest.status.view.seat) == ("Sam", 1)


@in_a_room
async def test_an_owner_with_no_seat_resumes_that_table_before_an_older_game(room):
    room.keep(await play_locally(room.home, ["A", "B"], TableOptions(), BotOptions())).close()
    owner = await room.host(watch=True, bots=("easy",), seats=2)
    await room.join()
    await until(lambda: owner.status.view and owner.status.view.turns)
    owner.close()
    again = room.keep(await resume_game(room.home, BotOptions()))
    assert (again.name, again.status.game_id) == ("Anna", owner.status.game_id)


@in_a_room
async def test_a_match_is_resumed_between_its_games_and_not_after_the_last(room):
    options = TableOptions(Terms(match=True))
    session = room.keep(await play_locally(room.home, ["A", "B"], options, BotOptions()))
    while session.play(Move()):
        pass
    session.close()
    session = room.keep(await resume_game(room.home, BotOptions()))
    session.do(WantRematch())
    assert session.status.match.game == 2
    session.do(WantToResign())
    session.close()
    assert await has_nothing_to_resume(room.home)


@in_a_room
async def test_the_join_line_gives_a_seat_back_between_the_games_of_a_match(room):
    host, guest = await room.host(seats=2, match=True), await room.join()
    await until(lambda: [each.play(Move()) for each in (host, guest)] and guest.status.is_over)
    guest.close()
    again = await room.join("Someone", any_name=True)
    assert (again.name, again.status.match_goes_on) == ("Boris", True)


@contextmanager
def only_so_many_files_to_spare(count):
    resource = pytest.importorskip("resource", reason="Windows has no such limit")
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    with ExitStack() as held:
        held.callback(resource.setrlimit, resource.RLIMIT_NOFILE, before)
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, before[1]))
        with ExitStack() as spare, suppress(OSError):
            for _ in range(count):
                spare.enter_context(Path(os.devnull).open())
            while True:
                held.enter_context(Path(os.devnull).open())
        yield


@in_a_room
async def test_a_lack_of_files_refuses_a_guest_and_ends_no_game(room):
    host, guest = await room.host(seats=2), await room.join()
    await until(lambda: guest.status.view)
    with only_so_many_files_to_spare(limits.FILES_FOR_A_PEER // 2):
        assert await room.problem(name="Late", watch=True) is Problem.OUT_OF_FILES
    host.close()
    with only_so_many_files_to_spare(0):
        await until(lambda: guest.status.link is Link.HOSTING)
    again = room.keep(await resume_game(room.home, BotOptions(), host.status.game_id))
    await until(lambda: again.status.can_move and all(s.present for s in again.status.seats))
