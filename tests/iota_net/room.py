"""Sessions on real sockets, in one home and one event loop."""

import asyncio
import functools
import inspect
import time

import pytest
import zmq

from iota_net.codes import new_code, table_secret
from iota_net.errors import TableError
from iota_net.opening import host_table, join_table
from iota_net.protocol.charter import Terms
from iota_net.session import BotOptions
from iota_net.storage.home import Home
from iota_net.table.new_game import TableOptions

LOOPBACK = "127.0.0.1"


class Room:
    def __init__(self, path):
        self.home, self.code, self.sessions = Home(path), new_code(), []
        self.context = zmq.Context()
        self.raw = []

    def keep(self, session):
        self.sessions.append(session)
        return session

    async def host(self, name="Anna", port=0, watch=False, bots=(), **terms):
        options = TableOptions(Terms(**terms), bots, seed="a")
        opening = host_table(
            self.home, name, options, BotOptions(pace=0), code=self.code, port=port, watch=watch
        )
        session = self.keep(await opening)
        self.port = session.invitation.port
        return session

    async def join(self, name="Boris", **changes):
        where = {"code": self.code, "host": LOOPBACK, "port": self.port} | changes
        return self.keep(await join_table(self.home, name, BotOptions(), **where))

    async def problem(self, **changes):
        with pytest.raises(TableError) as error:
            await self.join(**changes)
        return error.value.problem

    def stranger(self, **options):
        dealer = self.context.socket(zmq.DEALER)
        dealer.curve_publickey, dealer.curve_secretkey = zmq.curve_keypair()
        dealer.curve_serverkey = self.table_key
        for name, value in options.items():
            setattr(dealer, name, value)
        dealer.connect(f"tcp://{LOOPBACK}:{self.port}")
        self.raw.append(dealer)
        return dealer

    @functools.cached_property
    def table_key(self):
        return zmq.curve_public(table_secret(self.code))

    def false_host(self, answer):
        router = self.context.socket(zmq.ROUTER)
        router.curve_secretkey, router.curve_server = table_secret(self.code), True
        self.port = router.bind_to_random_port(f"tcp://{LOOPBACK}")
        self.raw.append(router)

        async def serve():
            await until(lambda: router.poll(0))
            router.send_multipart([router.recv_multipart()[0], answer])

        return asyncio.create_task(serve())


def in_a_room(test):
    """The test's first argument is the room, and any others are fixtures."""
    _, *fixtures = inspect.signature(test).parameters

    def run(tmp_path, request):
        async def main():
            room = Room(tmp_path)
            try:
                await test(room, *map(request.getfixturevalue, fixtures))
            finally:
                for session in room.sessions:
                    session.close()
                room.context.destroy(0)

        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(main())

    return run


async def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        await asyncio.sleep(0.005)
