"""From a guest's move until every peer has applied and saved it, beside a bare CURVE relay.

Each player is a process. The spectators are shared among four more, in the table and in the floor
alike. The floor makes the same writes: the mover's, the host's, then everyone's.
"""

import asyncio
import multiprocessing
import os
import statistics
import tempfile
import time
from pathlib import Path

import zmq

from engine.bots import bot_for
from iota_net.opening import host_table, join_table
from iota_net.protocol.charter import Terms
from iota_net.session import BotOptions
from iota_net.storage.home import Home
from iota_net.table.new_game import TableOptions
from tests.programs import OnTerminal

CODE = "482913057"
PAYLOAD = bytes(130)
ROUNDS = 5


def groups(spectators):
    """How many peers each process after the four players' holds."""
    return [spectators // 4] * 4 if spectators else []


def table_peer(number, count, folder, port, orders):
    async def follow(session):
        seen = None
        async for _ in session.changes():
            now, view = time.perf_counter(), session.status.view
            if view and seen != len(view.turns):
                seen = len(view.turns)
                orders.send((now, view.is_over))

    async def main():
        home, sessions = Home(Path(folder)), []
        if number == 0:
            options = TableOptions(Terms(seats=4), seed=folder)
            sessions.append(await host_table(home, "P0", options, BotOptions(), code=CODE, port=0))
        for n in range(count if number else 0):
            where = {"code": CODE, "host": "127.0.0.1", "port": port, "watch": number > 3}
            sessions.append(await join_table(home, f"P{number}.{n}", BotOptions(), **where))
        orders.send(sessions[0].invitation.port)

        def move():
            orders.recv()
            chosen = bot_for("easy")(sessions[0].status.view)
            started = time.perf_counter()
            sessions[0].play(chosen)
            orders.send((started, None))

        asyncio.get_running_loop().add_reader(orders, move)
        await asyncio.gather(*map(follow, sessions))

    asyncio.run(main())


def floor_peer(number, count, folder, port, orders):
    def save(peer):
        os.write(files[peer], PAYLOAD)
        os.fsync(files[peer])

    context, poller, files, guests = zmq.Context(), zmq.Poller(), {}, []
    for n in range(count):
        peer = context.socket(zmq.DEALER if number else zmq.ROUTER)
        files[peer] = os.open(f"{folder}/{number}.{n}", os.O_CREAT | os.O_WRONLY | os.O_APPEND)
        if number:
            peer.curve_publickey, peer.curve_secretkey = zmq.curve_keypair()
            peer.curve_serverkey = zmq.curve_public(b"0" * 40)
            peer.connect(f"tcp://127.0.0.1:{port}")
            peer.send(b"")
            peer.recv()
        else:
            peer.curve_secretkey, peer.curve_server = b"0" * 40, True
            port = peer.bind_to_random_port("tcp://127.0.0.1")
        poller.register(peer, zmq.POLLIN)
    poller.register(orders.fileno(), zmq.POLLIN)
    orders.send(port)
    for _ in range(count):
        orders.send((0, False))

    def relay():
        save(peer)
        for guest in guests:
            peer.send_multipart([guest, PAYLOAD])
        orders.send((time.perf_counter(), False))

    while True:
        for ready, _ in poller.poll():
            if ready not in files:
                orders.recv()
                started = time.perf_counter()
                if number:
                    save(peer)
                    peer.send(PAYLOAD)
                else:
                    relay()
                orders.send((started, None))
            elif number:
                ready.recv()
                save(ready)
                orders.send((time.perf_counter(), False))
            elif (frames := ready.recv_multipart())[1]:
                relay()
            else:
                guests.append(frames[0])
                ready.send_multipart(frames)


def latencies(peer, spectators):
    context, counts = multiprocessing.get_context("spawn"), [1] * 4 + groups(spectators)
    processes, pipes, port, found = [], [], 0, []
    with tempfile.TemporaryDirectory() as folder:
        try:
            for number, count in enumerate(counts):
                ours, theirs = context.Pipe()
                processes.append(
                    context.Process(target=peer, args=(number, count, folder, port, theirs))
                )
                processes[-1].start()
                pipes.append(ours)
                port = ours.recv()

            def reports(mover=None):
                expected = (count + (n == mover) for n, count in enumerate(counts))
                return [
                    pipe.recv() for pipe, n in zip(pipes, expected, strict=True) for _ in range(n)
                ]

            reports()
            for turn in range(36):
                pipes[turn % 4].send("move")
                times = reports(turn % 4)
                (started,) = (at for at, is_over in times if is_over is None)
                found += [1000 * (max(at for at, _ in times) - started)] * (turn % 4 != 0)
                if any(is_over for _, is_over in times):
                    break
        finally:
            for process in processes:
                process.kill()
                process.join()
    return found


def idle(seconds=20):
    def facts(program):
        fields = Path(f"/proc/{program.process.pid}/stat").read_text().split()
        ticks, pages = int(fields[13]) + int(fields[14]), int(fields[23])
        return ticks / os.sysconf("SC_CLK_TCK"), pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    with tempfile.TemporaryDirectory() as home:
        host = OnTerminal("host", "--port", 0, "--seats", 4, "--code", CODE, home=home)
        host.expect("To join")
        programs = [host, *(OnTerminal("join", CODE, home=home) for _ in range(3))]
        for program in programs:
            program.expect("Pile")
        before = [facts(program)[0] for program in programs]
        time.sleep(seconds)
        for name, program, cpu in zip(("host", "guest"), programs, before, strict=False):
            now, memory = facts(program)
            print(
                f"idle {name}, full screen: {(now - cpu) / seconds:.2%} of a core, {memory:.0f} MB"
            )
        for program in programs:
            program.stop()


def main():
    os.environ["IOTA_BIND"] = "127.0.0.1"
    for spectators in (0, 36):
        table, floor = [], []
        for _ in range(ROUNDS):
            table += latencies(table_peer, spectators)
            floor += latencies(floor_peer, spectators)
        ours, bare = statistics.median(table), statistics.median(floor)
        print(f"{spectators} spectators: {ours:.1f} ms, floor {bare:.1f} ms, {ours / bare:.1f}x")
    if Path("/proc").exists():
        idle()


if __name__ == "__main__":
    main()
