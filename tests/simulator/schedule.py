"""One seeded story: a table, a time of troubles, then peace. It checks the table's promises."""

from collections import Counter

from iota_net.protocol.log import Terms
from iota_net.protocol.messages import Cover
from iota_net.status import Event, Link
from iota_net.table.events import WantRematch
from tests.simulator.network import Network

SECONDS_TO_FINISH = 400


class Schedule:
    def __init__(self, seed):
        self.network = network = Network(seed)
        self.rng = rng = network.rng
        network.encodes = seed % 5 == 0
        network.on_step = self._check
        self.people = [network.add(name) for name in "ABCD"[: rng.randint(2, 4)]]
        if rng.random() < 0.3:
            network.add("S", watching=True)
        self.bots = ["easy"] * (len(self.people) < 4 and rng.random() < 0.3)
        self.covers = rng.random() < 0.3
        self.games = rng.choice((1, 1, 2))
        self.terms = Terms(
            rules=rng.choice(("yotta", "classic")),
            short=True,
            seats=len(self.people) + len(self.bots),
            turn_time=rng.choice((None, None, 2.0)),
            cover_after=rng.choice((None, 2.0)) if self.covers else None,
        )
        self._raise_firewalls()
        self.counts = Counter()
        self._shown = {}
        self._turns = {}

    def run(self):
        network, rng = self.network, self.rng
        network.loss = rng.choice((0, 0.05, 0.3))
        network.duplication = rng.choice((0, 0.2))
        network.delay = rng.choice((0, 0.3, 1.5))
        for machine in network.machines:
            machine.disk.crash_rate = rng.choice((0, 0.01, 0.05))
        eagerness, end = rng.choice((0.15, 0.5, 1)), network.now + rng.uniform(10, 60)
        while network.now < end:
            if rng.random() < 0.08:
                self._trouble()
            self._live(restart_rate=0.08 if self._turns else 0.5, eagerness=eagerness)

        network.loss = network.duplication = network.delay = 0
        network.cut = set()
        for machine in network.machines:
            machine.disk.crash_rate, machine.asleep = 0, False
        end = network.now + SECONDS_TO_FINISH
        while not self._is_done():
            assert network.now < end, (
                f"stuck: {[(m.link, m.log and m.log.mark) for m in self.people]}"
            )
            self._live(restart_rate=1, eagerness=1)
        self.counts["forks"] = sum(bool(machine.disk.aside) for machine in self.people)
        self.counts["takeovers"] = self.people[0].events.count(Event.NEW_HOST)
        return self.counts

    def _raise_firewalls(self):
        """Everyone can reach the creator, and each other pair connects in some direction."""
        if self.rng.random() < 0.3:
            for place, one in enumerate(self.people):
                for other in self.people[:place]:
                    ways = [(other, one), None] + [(one, other)] * (other is not self.people[0])
                    self.network.firewalls.add(self.rng.choice(ways))
        elif self.rng.random() < 0.2:
            self.network.has_discovery = False

    def _trouble(self):
        network, rng = self.network, self.rng
        machine = rng.choice(network.machines)
        trouble = rng.choice(("kill", "quit", "sleep", "split", "heal", "move", "blackout"))
        self.counts[trouble] += 1
        if trouble == "kill":
            machine.kill()
        elif trouble == "quit":
            # Quitting after the end means leaving the table, and a rematch would not wait.
            if machine.peer and not (machine.log and machine.log.game.is_over):
                machine.quit()
        elif trouble == "sleep":
            machine.asleep = not machine.asleep
        elif trouble == "split":
            network.cut = {each for each in network.machines if rng.random() < 0.5}
        elif trouble == "heal":
            network.cut = set()
        elif trouble == "move" and network.has_discovery and not network.firewalls:
            machine.ip = network.new_ip()
        elif trouble == "blackout" and rng.random() < 0.3:
            for each in network.machines:
                each.kill()

    def _live(self, restart_rate, eagerness):
        for machine in self.network.machines:
            if machine.link is Link.CLOSED:
                if self.rng.random() < restart_rate:
                    self._restart(machine)
            elif not (machine.watching or machine.asleep) and self.rng.random() < eagerness:
                self._behave(machine)
        self.network.tick()

    def _restart(self, machine):
        if machine.disk.games:
            machine.resume()
        elif machine is self.people[0]:
            machine.host(self.terms, self.bots)
        else:
            machine.join(None if self.network.has_discovery else self.people[0])

    def _behave(self, machine):
        machine.move(self.rng)
        if machine.log and machine.log.charter.game < self.games:
            machine.act(WantRematch())
        if self.covers and self.network.cut and self.rng.random() < 0.3:
            machine.act(Cover(self.rng.randrange(self.terms.seats)))

    def _check(self, machine):
        """After every step of every machine."""
        log, before = machine.log, self._shown.get(machine)
        if log is None or log is before:
            return
        self._shown[machine] = log
        assert machine.disk.holds(log), "a turn was shown before it was saved"
        assert before is None or machine.disk.holds(before), "a turn that was shown is lost"
        assert before is None or log.mark.rank >= before.mark.rank, "a log went back"
        if not self.covers:
            for turn, digest in enumerate(log.digests):
                first = self._turns.setdefault((log.charter.game, turn), digest)
                assert first == digest, "a turn had two versions, with no seat covered"
        self._turns.setdefault((log.charter.game, 0), log.digests[0])

    def _is_done(self):
        logs = [machine.log for machine in self.people]
        if not all(log and log.game.is_over and log.charter.game == self.games for log in logs):
            return False
        can_follow = self.network.has_discovery
        followers = self.network.machines if can_follow else self.people
        links = Counter(machine.link for machine in followers)
        marks = {machine.log and machine.log.mark for machine in followers}
        return len(marks) == 1 and links == {Link.HOSTING: 1, Link.CONNECTED: len(followers) - 1}
