"""One seeded story: a table, a time of troubles, then peace. It checks the table's promises."""

from collections import Counter
from unittest.mock import patch

from msgspec.structs import replace

from iota_net import limits
from iota_net.protocol.charter import Terms
from iota_net.protocol.entries import SeatChange
from iota_net.protocol.log import Log
from iota_net.protocol.messages import (
    Announce,
    ChangeTerms,
    ComeBack,
    Cover,
    GiveHeadStart,
    Readmit,
    Refusal,
    Remove,
    Say,
    Vote,
)
from iota_net.status import Event, Link, Resigning
from iota_net.table.events import (
    AppointDeputy,
    AskForSeat,
    AskToCover,
    AskToTakeBack,
    WantNextGame,
    WantRematch,
    WantToResign,
    Withdraw,
)
from tests.simulator.match_check import MatchCheck
from tests.simulator.network import Network
from tests.simulator.rights_check import RightsCheck

SECONDS_TO_FINISH = 400
SECONDS_TO_TELL = 60


EXEMPTIONS = {
    "covered fork": "a turn had two versions, because a bot covered for its player",
    "seat fork": "a turn had two versions, because its seat was given away",
    "dealt twice": "two hosts dealt the next game differently, after such a fork or a change",
    "finished apart": "two sides gave away each other's seats, and each finished its own version",
    "out of reach": "a firewall kept the news of a lost seat from its player",
    "lost spectator": "a spectator who could not search or connect lost the table",
    "round fork": "a round of a duplicate game was closed by two hosts who were apart",
    "lost answer": "another host closed its round, and the game ended before it could be put in",
}
"""What a schedule may do and still pass. Each is a limit that the manual states."""


def _is_finished(log):
    return log.match.is_over if log.match else log.game.is_over


def _follows(machine, log):
    is_seated = machine.link in (Link.HOSTING, Link.CONNECTED) and machine.state.roster
    return is_seated and machine.log and machine.log.mark == log.mark


def _is_heard(machine):
    return machine.state.resignation.progress(machine.log, machine.state.roster) is Resigning.HEARD


class Schedule:
    def __init__(self, seed):
        self.network = network = Network(seed)
        self.rng = rng = network.rng
        network.encodes = seed % 5 == 0
        network.on_step = self._check
        self.people = [network.add(name) for name in "ABCD"[: rng.randint(2, 4)]]
        if rng.random() < 0.3:
            network.add("S", watching=True)
        self.bots = ["easy"] if len(self.people) < 4 and rng.random() < 0.3 else []
        self.covers = rng.random() < 0.3
        self.games = rng.choice((1, 1, 2))
        self.terms = Terms(
            rules=rng.choice(("yotta", "classic")),
            short=True,
            match=seed % 7 == 1,
            seats=len(self.people) + len(self.bots),
            turn_time=rng.choice((None, None, 2.0)),
            cover_after=rng.choice((None, 2.0)) if self.covers else None,
        )
        self.amends = seed % 4 != 0
        """Take-backs, seat changes, resignations, latecomers and head starts are thrown in."""
        if self.amends and rng.random() < 0.6:
            network.add("L", watching=True)
        self.resigners_stay = seed % 3 == 0
        self.changes = seed % 7 in (1, 4)
        """Whoever runs the table may change the next game."""
        self._raise_firewalls()
        has_no_seat = seed % 7 == 6 and not network.firewalls
        self.creator = network.add("W", watching=True) if has_no_seat else self.people[0]
        self._matches, self._rights = MatchCheck(), RightsCheck()
        self.stays_split = seed % 9 == 4 and not network.firewalls
        """The sides of one long split each cover the other, and play on through a match."""
        if self.stays_split:
            self.covers, self.terms = True, replace(self.terms, match=True)
        self.has_guests = seed % 11 in (2, 5, 8) and not network.firewalls
        """Some play through another's computer, and the right to run the table is shared out."""
        self._spare_computers = int(self.has_guests and network.has_discovery)
        if self.has_guests:
            self._add_guests()
        self.is_impatient = seed % 13 == 11
        """People chat, withdraw their questions, and ask for a bot after a moment's wait."""
        self.covers |= self.is_impatient
        self.counts = Counter()
        self._shown = {}
        self._following = {}
        self._openings = {}
        self._changed_after_end = set()
        self.exemptions = set()
        self._is_troubled, self._has_ended = True, False

    def run(self):
        if not self.is_impatient:
            return self._run()
        with patch.multiple(limits, LONG_TURN=1.0, TIME_TO_OBJECT=1.0):
            return self._run()

    def _run(self):
        network, rng = self.network, self.rng
        network.loss = rng.choice((0, 0.05, 0.3))
        network.duplication = rng.choice((0, 0.2))
        network.delay = rng.choice((0, 0.3, 1.5))
        for machine in network.machines:
            machine.disk.crash_rate = rng.choice((0, 0.01, 0.05))
        eagerness, end = rng.choice((0.15, 0.5, 1)), network.now + rng.uniform(10, 60)
        while network.now < end:
            if self.stays_split and self._openings and not network.cut:
                network.cut, end = set(self.people[::2]), end + 20
            elif not self.stays_split and rng.random() < 0.08:
                self._trouble()
            self._live(restart_rate=0.08 if self._openings else 0.5, eagerness=eagerness)

        self._is_troubled = False
        network.loss = network.duplication = network.delay = 0
        network.cut = set()
        for machine in network.machines:
            machine.disk.crash_rate, machine.asleep = 0, False
        end = network.now + SECONDS_TO_FINISH
        while not self._is_played_out():
            assert network.now < end, self._standing()
            self._live(restart_rate=1, eagerness=1)
        end, self._has_ended = network.now + SECONDS_TO_TELL, True
        while not self._is_played_out() or (self._is_unsettled() and network.now < end):
            assert network.now < end + SECONDS_TO_FINISH, self._standing()
            self._live(restart_rate=1, eagerness=1)
        self.exemptions.update(map(self._excuse, self._stragglers()))
        self._check_results()
        self.counts["matches"] = int(self._best().match is not None)
        self.counts["forks"] = sum(bool(machine.disk.aside) for machine in self.people)
        self.counts["forks across games"] = sum(
            len({log.charter.game for log in machine.disk.aside}) > 1 for machine in self.people
        )
        self.counts["takeovers"] = self.people[0].events.count(Event.NEW_HOST)
        self.counts.update(type(each.revision).__name__ for each in self._best().amendments)
        return self.counts

    def _standing(self):
        machines = self.network.machines
        return f"stuck: {[(m.name, m.link.name, m.log and m.log.mark.rank[:3]) for m in machines]}"

    def _raise_firewalls(self):
        """Everyone can reach the creator, and each other pair connects in some direction."""
        if self.rng.random() < 0.3:
            for place, one in enumerate(self.people):
                for other in self.people[:place]:
                    ways = [(other, one), None]
                    if other is not self.people[0]:
                        ways.append((one, other))
                    self.network.firewalls.add(self.rng.choice(ways))
        elif self.rng.random() < 0.2:
            self.network.has_discovery = False

    def _add_guests(self):
        """The impostor is a second tab, which asks for any seat and is told yes by every guest."""
        for person in self.people[1:]:
            if self.rng.random() < 0.6:
                earlier = self.people[: self.people.index(person)]
                computers = [self.creator, *(each for each in earlier if not each.through)]
                person.through = self.rng.choice(computers)
        self.network.add("I", watching=True, through=self.creator)

    def _move_to_a_new_computer(self, machine):
        """Its person asks for their own seat from there. The old one may be switched on again."""
        self._spare_computers -= 1
        machine.kill()
        self.network.add(machine.name, watching=True).key += "+"
        self.counts["new computers"] += 1

    def _run_the_table(self, machine):
        """Anyone tries, and the table must refuse those who have no right."""
        rng, roster = self.rng, machine.state.roster
        name = rng.choice(roster.people).name
        if self._is_troubled and rng.random() < 0.05:
            machine.act(
                rng.choice((AppointDeputy(name, rng.random() < 0.7), Announce(False), Remove(name)))
            )
        elif roster.removed and rng.random() < 0.3:
            machine.act(Readmit(rng.choice(roster.removed).name))

    def _trouble(self):
        network, rng = self.network, self.rng
        machine = rng.choice(network.machines)
        trouble = rng.choice(("kill", "quit", "sleep", "split", "heal", "move", "blackout"))
        self.counts[trouble] += 1
        if (
            trouble == "kill"
            and self._spare_computers
            and machine in self.people
            and machine.log
            and not machine.through
        ):
            self._move_to_a_new_computer(machine)
        elif trouble == "kill":
            machine.kill()
        elif trouble == "quit":
            # Quitting after the end means leaving the table, and a rematch would not wait.
            if machine.peer and not (machine.log and _is_finished(machine.log)):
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
                is_served = machine.through is None or machine.through.peer
                if is_served and self.rng.random() < restart_rate:
                    self._restart(machine)
            elif not machine.computer.asleep and self.rng.random() < eagerness:
                self._behave(machine)
        self.network.tick()

    def _restart(self, machine):
        if machine.disk.games:
            machine.resume()
        elif machine is self.creator:
            machine.host(
                self.terms, self.bots, {"B": 50} if self.amends and self.games == 2 else {}
            )
        else:
            # Whoever is still refused a seat at the end takes the advice, and comes to watch.
            machine.watching |= self._has_ended and machine.refusals[-1:] == [Refusal.STARTED]
            machine.join(None if self.network.has_discovery else self.creator)

    def _behave(self, machine):
        # Passing ends a game sooner, and in peace one turn tries the table no more than another.
        machine.move(self.rng, passes=not self._is_troubled)
        if machine.log and machine.log.game.is_over and self._wants_more(machine.log):
            if (
                self.changes
                and machine.peer
                and machine.peer.status.in_charge
                and self.rng.random() < 0.2
            ):
                rules = ChangeTerms(rules=self.rng.choice(("yotta", "classic")))
                machine.act(self.rng.choice((rules, GiveHeadStart("B", self.rng.randrange(3)))))
                self.counts["changes"] += 1
            machine.act(WantRematch())
        if self.covers and self.network.cut and self.rng.random() < 0.3:
            machine.act(Cover(self.rng.randrange(self.terms.seats)))
        if self.is_impatient and self._is_troubled and machine.log and self.rng.random() < 0.3:
            cover = AskToCover(machine.log.game.to_move)
            machine.act(self.rng.choice((cover, cover, ComeBack(), Withdraw(), Say("hello"))))
        if self.has_guests and machine.peer and machine.state.roster:
            self._run_the_table(machine)
        if (
            (self.amends or self.has_guests or self.is_impatient)
            and machine.log
            and machine.state.roster
        ):
            self._ask_and_answer(machine)
        if (
            not (self.resigners_stay or machine.guests)
            and machine.log
            and machine.log.mover
            and _is_heard(machine)
        ):
            machine.quit()

    def _wants_more(self, log):
        return not log.match.is_over if log.match else log.charter.game < self.games

    def _ask_and_answer(self, machine):
        rng, question = self.rng, machine.state.roster.question
        if question and rng.random() < 0.5:
            yes = bool(machine.through) or rng.random() < 0.85
            self._rights.note_answer(machine, question, yes)
            machine.act(Vote(question.number, yes))
        if self._is_troubled and machine.peer:
            seat = AskForSeat(rng.randrange(len(machine.log.players)), machine.name)
            # A game needs one machine that all can reach. Behind firewalls, that is the creator's.
            is_needed = any(self.network.firewalls) and machine is self.people[0]
            wishes = (
                (AskToTakeBack(), 0.1),
                (seat, 0.5),
                (WantToResign(), 0 if is_needed else 0.004),
                (WantNextGame(), 0.02),
            )
            if made := [wish for wish, chance in wishes if rng.random() < chance]:
                machine.act(*made)

    def _check(self, machine):
        """After every step of every machine."""
        self._rights.check_step(machine)
        log, before = machine.log, self._shown.get(machine)
        if log is None or log is before:
            return
        self._shown[machine] = log
        if before and before.charter.game + 1 == log.charter.game:
            # A host can end one game and deal the next in a single step.
            self._matches.see(machine.disk.recall(log.charter.table, before.charter.game).log)
        self._matches.see(log)
        self._rights.check_log(log)
        assert machine.disk.holds(log), "a turn was shown before it was saved"
        assert before is None or machine.disk.holds(before), "a turn that was shown is lost"
        assert before is None or log.mark.rank >= before.mark.rank, "a log went back"
        known = len(before.entries) if before and log.extends(before.mark) else 0
        for place in range(known, len(log.entries)):
            self._check_entry(log, place)
        if log.game.is_over and any(each.turns == len(log.played) for each in log.handovers):
            self._changed_after_end.add(log.charter.game)
        self._check_deal(log)

    def _check_deal(self, log):
        for player in filter(lambda each: each.key, log.charter.players):
            opening = self._openings.setdefault((log.charter.game, player.key), log.digests[0])
            if opening != log.digests[0]:
                has_forked = self.exemptions & {"covered fork", "seat fork"}
                assert has_forked or self.counts["changes"] or self._ends_twice(log), (
                    "dealt in twice"
                )
                self.exemptions.add("dealt twice")

    def _ends_twice(self, log):
        """A seat changed hands after the end of the game before, which a host may not know."""
        return log.charter.game - 1 in self._changed_after_end

    def _check_entry(self, log, place):
        """Only covering, or giving away the seat of the player to move, may fork a game."""
        entry = log.entries[place]
        first = self._following.setdefault(log.digests[place], entry)
        if first.digest == entry.digest:
            return
        before = Log.begin(log.charter).replay(log.entries[:place])
        revisions = (getattr(each, "revision", None) for each in (first, entry))
        seats = [each.seat for each in revisions if isinstance(each, SeatChange)]
        if before.game.to_move in seats or (seats and before.game.is_over):
            self.exemptions.add("seat fork")
        else:
            assert self.covers, f"a turn had two versions, with no seat covered: {first} {entry}"
            self.exemptions.add("covered fork")

    def _best(self):
        saved = (state.log for each in self.network.machines for state in each.disk.games.values())
        return max(saved, key=lambda log: log.mark.rank, default=None)

    def _is_played_out(self):
        """The last game is over, and its players sit together with the same log."""
        if (best := self._best()) is None or not best.game.is_over:
            return False
        playing = [machine for machine in self.network.machines if machine.key in best.keys]
        has_company = len(playing) + any(player.bot for player in best.players) > 1
        if self._wants_more(best) and (has_company or best.match):
            return False
        hosts = {machine.state.roster.host for machine in playing if _follows(machine, best)}
        return len(hosts) <= 1 and all(_follows(machine, best) for machine in playing)

    def _followers(self):
        return [each for each in self.network.machines if _follows(each, self._best())]

    def _is_unsettled(self):
        is_fetching = any(each.state.replica.history.lacking for each in self._followers())
        return is_fetching or self._stragglers()

    def _check_results(self):
        """Every computer that has the last game has the same result of each game before it."""
        best, results = self._best(), {}
        for machine in self._followers():
            for (_table, game), state in machine.disk.games.items():
                assert game <= best.charter.game, f"{machine.name} keeps a game that never was"
                ours = results.setdefault(game, state.log.result)
                assert state.log.result == ours, f"{machine.name} has another result of game {game}"
            is_told = Event.FORKED in machine.events or machine.has_crashed
            assert is_told or not machine.disk.aside, f"{machine.name} was not told of a fork"

    def _stragglers(self):
        """The running programs that neither have the end, nor have been told that they are out."""
        best = self._best()
        running = (each for each in self.network.machines if each.link is not Link.CLOSED)
        return [each for each in running if not (_follows(each, best) or self._is_told(each, best))]

    def _is_told(self, machine, best):
        if (log := machine.log) is None:
            return False
        saved = (
            each.disk.recall(log.charter.table, log.charter.game) for each in self.network.machines
        )
        last = max((each.log for each in saved if each), key=lambda each: each.mark.rank)
        is_out = log.game.is_over or machine.key in log.former_seats or _is_heard(machine)
        return is_out and last.extends(log.mark)

    def _excuse(self, machine):
        network, log, best = self.network, machine.log, self._best()
        host = next(
            (m for m in network.machines if m.link is Link.HOSTING and m.log.mark == best.mark),
            None,
        )
        is_cut_off = not network.has_discovery or (machine, host) in network.firewalls
        if log and log.game.is_over and set(log.keys).isdisjoint(best.keys):
            return "finished apart"
        if not (log and machine.key in log.hosts):
            assert is_cut_off, self._standing()
            return "lost spectator"
        assert is_cut_off and not log.is_seated(host.key), self._standing()
        return "out of reach"
