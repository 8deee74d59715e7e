"""A table in memory with its game begun, for tests to put one promise to."""

import random
from string import ascii_uppercase

from iota_net.protocol.charter import Terms
from iota_net.protocol.messages import Vote
from iota_net.status import Link
from iota_net.table.events import AskForSeat, WantRematch
from tests.simulator.network import Network


class Table:
    """The people are in seat order, and the first hosts, unless an owner is to `watch`."""

    def __init__(self, people=3, bots=(), head_starts=(), watch=False, **terms):
        self.network = Network()
        owners = [self.network.add("W", watching=True)] if watch else []
        self.people = [self.network.add(name) for name in ascii_uppercase[:people]]
        self.host, *self.guests = *owners, *self.people
        self.host.host(
            Terms(short=True, chosen_deal=True, **{"seats": people + len(bots)} | terms),
            bots,
            head_starts,
        )
        for guest in self.guests:
            guest.join(self.host)
            self.until(lambda guest=guest: guest.state.roster)
        self.network.run(1)

    def until(self, condition, seconds=10):
        return self.network.until(condition, seconds)

    def play(self, turns=1000, among=None):
        """So many turns, or to the end."""
        among, rng = among or self.people, random.Random(1)
        goal = len(among[0].log.entries) + turns

        def is_done(machine):
            return machine.log.game.is_over or len(machine.log.entries) >= goal

        def step():
            for machine in among:
                if not is_done(machine):
                    machine.move(rng)
            return all(map(is_done, among))

        self.until(step, 200)

    def answer_to(self, guest, message):
        """What the host refuses with, when this guest sends it this."""
        guest.refusals.clear()
        guest.peer.role.send(message)
        self.network.run(1)
        return guest.refusals

    def agree(self, among=None):
        """To the next game."""
        for machine in among or self.people:
            machine.act(WantRematch())
        self.network.run(1)

    def say_yes(self, *voters):
        self.network.run(1)
        for voter in voters:
            voter.act(Vote(voter.peer.status.question.number, True))
        self.network.run(1.5)

    def give_seat(self, seat, name, host, *others):
        """To a latecomer, who is on the host's side of any split."""
        late = self.network.add(name, watching=True)
        if host in self.network.cut:
            self.network.cut.add(late)
        late.join(host)
        self.until(lambda: late.state.roster)
        late.act(AskForSeat(seat, name))
        self.say_yes(host, *others)
        return late

    def newcomer(self, name, watching=False, through=None):
        machine = self.network.add(name, watching, through)
        machine.join(self.host)
        self.until(lambda: machine.state.roster or machine.link is Link.CLOSED)
        return machine


def seats(machine):
    return machine.peer.status.seats
