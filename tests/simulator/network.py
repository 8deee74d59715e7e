"""Machines, disks and a network in memory, around the real state machines."""

import heapq
import itertools
import random
from functools import lru_cache

from msgspec.structs import replace

from engine import JOKER, Move
from engine.search import best_turns
from iota_net.protocol import wire
from iota_net.protocol.charter import Player, Terms
from iota_net.protocol.messages import Address, Propose, Refused
from iota_net.status import Link
from iota_net.storage.records import Owner, Version
from iota_net.table.events import (
    Dial,
    Found,
    GiveAnswer,
    GuestSent,
    HangUp,
    HostSent,
    Origin,
    Play,
    Quit,
    Search,
    ToGuests,
    ToHost,
)
from iota_net.table.finding.destination import Destination
from iota_net.table.new_game import Lobby, TableOptions
from iota_net.table.peer import Peer

PORT = 24464
TICK = 0.3

_best_turns = lru_cache(best_turns)


class Crash(Exception):
    pass


def any_move(view, rng):
    """One card somewhere, or now and then a trade."""
    draft = view.position.draft()
    if rng.random() > 0.3:
        for cell in rng.sample(view.board.frontier, min(8, len(view.board.frontier))):
            for option in draft.options_at(rng.choice(view.hand), cell):
                return option.move
    return Move(traded=tuple(card for card in view.hand if card != JOKER)[: min(1, view.pile)])


def any_answer(view, rng):
    """One card somewhere, or now and then the best turn, which may be laid."""
    move = any_move(view, rng)
    return _best_turns(view.position)[0].move if move.passes else move


class Disk:
    def __init__(self, rng):
        self.rng = rng
        self.games = {}
        self.aside = []
        self.crash_rate = 0.0
        self.is_full = False

    def recall(self, table, game=None):
        ours = (s for (each, n), s in self.games.items() if each == table and game in (None, n))
        return max(ours, key=lambda state: state.log.mark.rank, default=None)

    def versions(self, table):
        logs = {n: state.log for (each, n), state in self.games.items() if each == table}
        return {n: Version(log.digest, log.charter.previous) for n, log in logs.items()}

    def forget(self, table, game):
        self._write(lambda: self.games.pop((table, game), None))

    def renew(self, table):
        pass

    def keep(self, state):
        self._write(
            lambda: self.games.update({(state.log.charter.table, state.log.charter.game): state})
        )

    def set_aside(self, log):
        self._write(lambda: self.aside.append(log))

    def holds(self, log):
        logs = [*(state.log for state in self.games.values()), *self.aside]
        return any(each.extends(log.mark) for each in logs)

    def _write(self, write):
        if self.is_full:
            raise OSError(28, "No space left on device")
        if self.rng.random() < self.crash_rate:
            raise Crash
        write()
        if self.rng.random() < self.crash_rate:
            raise Crash


class Machine:
    """It is its peer's transport. A guest by the page plays `through` another machine."""

    def __init__(self, network, name, watching=False, through=None):
        self.network, self.name, self.watching, self.through = network, name, watching, through
        self.key = f"key-{name}"
        self.disk = Disk(network.rng)
        self.ip = network.new_ip()
        self.peer = self.beacon = None
        self.calls, self.inbox = {}, []
        self.notices, self.refusals = [], []
        self.asleep = False
        self.has_crashed = False
        """In the middle of a step, whose notices were then never shown."""

    @property
    def state(self):
        return self.peer.state

    @property
    def log(self):
        return self.state.replica.log if self.peer else None

    @property
    def link(self):
        return self.peer.role.link if self.peer else Link.CLOSED

    @property
    def problem(self):
        """Why it never reached the table."""
        return self.state.attempt.failure.problem if self.link is Link.CLOSED else None

    @property
    def guests(self):
        return [each for each in self.network.machines if each.through is self]

    @property
    def computer(self):
        return self.through or self

    @property
    def events(self):
        return [notice.event for notice in self.notices]

    def boot(self, start):
        me = Owner(self.name, self.key, "0" * 16, "0" * 9, PORT, self.watching)
        me = replace(me, through=self.through.key) if self.through else me
        try:
            self.peer = Peer(me, self.network.token(), self.disk, self.network.now, start)
        except Crash:
            self.has_crashed = True
            self.kill()
        self.calls, self.inbox, self.asleep = {}, [], False
        self.act()

    def host(self, terms=None, bots=(), head_starts=()):
        terms = terms or Terms()
        options = TableOptions(
            terms, tuple(bots), "chosen" if terms.chosen_deal else None, dict(head_starts)
        )
        self.boot(
            Lobby(
                options,
                [] if self.watching else [Player(self.name, self.key)],
                self.key,
                lambda _: self.network.token(),
            )
        )

    def join(self, host=None):
        self.boot(Destination(Address(host.ip, PORT) if host else None))

    def resume(self):
        self.boot(self.disk.recall(next(iter(self.disk.games))[0]))

    def quit(self):
        for guest in self.guests:
            guest.quit()
        self.act(Quit())
        self.kill()

    def kill(self):
        self.peer = self.beacon = None
        for guest in self.guests:
            guest.kill()

    def play(self, move):
        """Whether the move was taken."""
        before = self.log
        self.act(Play(before.digest, move))
        return self.log is not before or self.state.replica.pending == Propose(
            before.digest, str(move)
        )

    def move(self, rng, passes=False):
        """Lets a bot or else the person move. People are not predictable, but bots are."""
        if turn := self.peer.bot_turn():
            self.act(Play(turn.after, any_move(turn.view, random.Random(turn.after)), own=False))
        elif self.log and self.log.mover and self.log.mover.key == self.key:
            view = self.log.view(self.log.game.to_move)
            self.act(Play(self.log.digest, Move() if passes else any_move(view, rng)))

    def answer(self, move):
        """In a duplicate game. Returns what it has given."""
        submission = self.state.round.submission(move)
        self.act(GiveAnswer(submission))
        return submission

    def answer_for_bots(self):
        if self.peer and (thought := self.peer.bot_turn()):
            self.act(*thought.think())

    def act(self, *inputs):
        if self.peer is None or self.computer.asleep:
            return
        try:
            self.notices += self.peer.step(self.network.now, self, inputs)
        except Crash:
            self.has_crashed = True
            self.kill()

    def receive(self):
        arrivals, self.inbox = self.inbox, []
        return arrivals

    def perform(self, effects, beacon):
        self.beacon = beacon
        self.network.on_step(self)
        for effect in effects:
            self.network.perform(self, effect)


class Line:
    """A TCP connection: in order each way, and tied to two runs of the program and their IPs."""

    def __init__(self, guest, call, host, name):
        self.guest, self.call, self.host = guest, call, host
        self.ends = self._ends()
        self.origin = Origin(name, guest.key, guest.ip)
        self.free_at = {guest: 0.0, host: 0.0}

    def _ends(self):
        return {each: (each.peer, each.ip) for each in (self.guest, self.host)}

    def is_held_by(self, machine):
        return self.ends[machine] == self._ends()[machine]


class Network:
    def __init__(self, seed=0):
        self.rng = random.Random(seed)
        self.now = 100.0
        self.machines = []
        self.loss = self.duplication = self.delay = 0.0
        self.has_discovery = self.encodes = True
        self.cut = set()
        """Machines on the far side of a partition."""
        self.firewalls = set()
        """Pairs in which the first cannot open a connection to the second."""
        self.on_step = lambda machine: None
        self.on_message = lambda receiver, message: None
        self._numbers = itertools.count(1)
        self._queue = []
        self._lines = {}

    def add(self, name, watching=False, through=None):
        self.machines.append(Machine(self, name, watching, through))
        return self.machines[-1]

    def token(self):
        return f"{self.rng.getrandbits(128):032x}"

    def new_ip(self):
        number = next(self._numbers)
        return f"10.{number >> 16 & 255}.{number >> 8 & 255}.{number & 255}"

    def tick(self):
        end = self.now + TICK
        while self._queue and self._queue[0][0] <= end:
            at, _, deliver = heapq.heappop(self._queue)
            self.now = max(self.now, at)
            deliver()
        self.now = end
        for machine in self.machines:
            machine.act()

    def until(self, condition, seconds=10.0):
        """Runs until the condition holds, and returns how long that took."""
        start = self.now
        while not condition():
            assert self.now - start < seconds, f"still waiting after {seconds} simulated seconds"
            self.tick()
        return self.now - start

    def run(self, seconds):
        for _ in range(round(seconds / TICK)):
            self.tick()

    def perform(self, machine, effect):
        match effect:
            case Dial(call, address):
                machine.calls[call] = address
            case HangUp(call):
                del machine.calls[call]
            case ToHost(call, message):
                if line := self._line(machine, call):
                    self._carry(line, machine, message)
            case ToGuests(connections, message):
                for name in connections:
                    self._carry(self._lines[name], machine, message)
            case Search():
                for other in self.machines:
                    self._ask(machine, other)

    def _line(self, guest, call):
        end = guest.calls[call]
        if isinstance(end, Line):
            return end
        for host in self.machines:
            if host.ip == end.ip and host.peer and self._opens(guest, host):
                line = Line(guest, call, host, str(next(self._numbers)).encode())
                guest.calls[call] = self._lines[line.origin.connection] = line
                return line
        return None

    def _opens(self, guest, host):
        is_walled = (guest.computer, host.computer) in self.firewalls
        return guest is not host and not (self._is_cut(guest, host) or is_walled)

    def _is_cut(self, one, other):
        return (one.computer in self.cut) != (other.computer in self.cut)

    def _carry(self, line, sender, message):
        to_host = sender is line.guest
        receiver = line.host if to_host else line.guest
        if self.rng.random() < self.loss or not line.is_held_by(sender):
            return
        if self.encodes:
            decode = wire.decode_from_guest if to_host else wire.decode_from_host
            message = decode(wire.encode(message))

        self.on_message(receiver, message)

        def deliver():
            if self._is_cut(sender, receiver) or not line.is_held_by(receiver):
                return
            if to_host:
                receiver.act(GuestSent(line.origin, message))
            else:
                receiver.refusals += [message.reason] if isinstance(message, Refused) else []
                receiver.act(HostSent(line.call, message))

        for _ in range(1 + (self.rng.random() < self.duplication)):
            at = max(line.free_at[sender], self.now + 0.001 + self.delay * self.rng.random())
            line.free_at[sender] = at
            heapq.heappush(self._queue, (at, next(self._numbers), deliver))

    def _ask(self, seeker, host):
        hears = self.has_discovery and self._opens(seeker, host) and not host.computer.asleep
        if hears and host.beacon and self.rng.random() >= self.loss:
            seeker.inbox.append(Found(Address(host.ip, PORT), host.beacon))
