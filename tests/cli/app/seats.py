"""Models of seats at real tables, with no front end."""

import asyncio
from contextlib import AsyncExitStack

from cli.app.join.request import JoinRequest
from cli.app.profile import Profile
from cli.app.table.model import SeatModel, seated
from cli.parsing.join_line import Target
from engine import Move
from iota_net.opening import host_table, play_locally
from iota_net.protocol.charter import Terms
from iota_net.session import BotOptions
from iota_net.storage.home import Home
from iota_net.table.new_game import TableOptions
from tests.programs import PATIENCE

CODE = "482913057"
QUICK = BotOptions(pace=0)


class Evening(AsyncExitStack):
    """Under the seed `a`, the first player holds Ox4 Rt4 Gc4 Bt1, and the starter is Oc4."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder

    def profile(self, name, **options):
        profile = Profile(Home(self.folder / name), **options)
        profile.settings_file.change(name=name)
        return profile

    async def local(self, *names, bots=(), playing=QUICK, **terms):
        profile = self.profile(names[0])
        options = TableOptions(Terms(**terms), bots, "a", auto_level="7")
        return await self.sit(await play_locally(profile.home, names, options, playing), profile)

    async def host(self, name="Anna", bots=(), ways_in=None, **terms):
        profile, options = self.profile(name), TableOptions(Terms(**terms), bots, "a")
        if ways_in:
            profile.ways_in_to = lambda session: ways_in
        session = await host_table(profile.home, name, options, QUICK, code=CODE, port=0)
        return await self.sit(session, profile)

    async def join(self, host, name, came_by=None, **request):
        profile = self.profile(name, came_by=came_by)
        profile.ways_in_to = lambda session: host.ways_in
        target = Target(CODE, "127.0.0.1", host.session.invitation.port)
        session = await JoinRequest(target, bots=QUICK, **request).send(profile)
        return await self.sit(session, profile)

    async def table(self, *names, bots=(), **options):
        """A game that has started, with the first as its host."""
        seats = [await self.host(names[0], **options)]
        for name in names[1:]:
            seats.append(await self.join(seats[0], name))
        for level in bots:
            seats[0].do("add-bot", level)
        seats[0].do("start")
        await until(lambda: all(seat.view.play for seat in seats))
        return seats

    async def sit(self, session, profile):
        seat = SeatModel(session, profile, has_curtain=True)
        seat.news = []
        seat.on_change = seat.news.extend
        await self.enter_async_context(seated(seat, {}))
        seat.following = asyncio.create_task(seat.follow())
        self.callback(seat.following.cancel)
        return seat


def at_tables(test):
    """The test is a coroutine, and its first argument an `Evening`."""

    def run(tmp_path):
        async def main():
            async with Evening(tmp_path) as evening:
                await test(evening)

        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(main())

    return run


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not (result := condition()):
            await asyncio.sleep(0.005)
    return result


def offered(seat):
    return {offer.id: offer for offer in seat.view.offers}


async def play(seat, move="pass"):
    await until(lambda: seat.view.play and seat.turn.can_play)
    assert seat.session.play(Move.parse(move))


def texts(lines):
    return " ".join(line.text for line in lines)
