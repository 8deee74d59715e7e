"""A table in memory with its game begun, for tests to put one promise to."""

import random

from iota_net.protocol.log import Terms
from iota_net.protocol.messages import Refused
from iota_net.status import Link
from iota_net.table import report
from tests.simulator.network import Network


class Table:
    """The people are in seat order, and the first hosts."""

    def __init__(self, people=3, **terms):
        self.network = Network()
        self.people = [self.network.add(name) for name in "ABCD"[:people]]
        self.host, *self.guests = self.people
        self.host.host(Terms(short=True, chosen_deal=True, **{"seats": people} | terms))
        for guest in self.guests:
            guest.join(self.host)
            self.until(lambda guest=guest: guest.peer.roster)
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
                    machine.act(lambda machine=machine: machine.move(rng))
            return all(map(is_done, among))

        self.until(step, 200)

    def answer_to(self, guest, message):
        """What the host refuses with, when this guest sends it this."""
        heard = []

        def listen(call, answer):
            heard.append(answer)
            type(guest.peer).from_host(guest.peer, call, answer)

        guest.peer.from_host = listen
        guest.act(lambda: guest.peer.role.send(message))
        self.network.run(1)
        return [answer.reason for answer in heard if isinstance(answer, Refused)]

    def newcomer(self, name, watching=False):
        machine = self.network.add(name, watching)
        machine.join(self.host)
        self.until(lambda: machine.peer.roster or machine.link is Link.CLOSED)
        return machine


def seats(machine):
    return report.seats(machine.peer.me, machine.log, machine.peer.roster)
