"""The same troubles for a duplicate game, with its own promises about answers."""

from collections import defaultdict

from engine import Move
from iota_net.protocol.charter import Terms
from iota_net.protocol.entries import Latecomer
from iota_net.protocol.messages import Acknowledged, Whereabouts
from iota_net.status import Link
from iota_net.table.events import GiveAnswer, NoteWhereabouts, WantNextRound, WantRematch
from tests.simulator.network import any_answer
from tests.simulator.schedule import Schedule


class DuplicateSchedule(Schedule):
    def __init__(self, seed):
        super().__init__(seed)
        rng = self.rng
        self.amends = self.covers = self.changes = self.is_impatient = self.stays_split = False
        self._spare_computers = 0
        if not self.network.firewalls:
            more = [self.network.add(name) for name in "EFG"[: rng.randrange(4)]]
            for machine in more:
                machine.through = self.creator if self.has_guests else None
            self.people += more
        self._latecomers = self.people[2:][-1:] if rng.random() < 0.5 else []
        self.terms = Terms(
            rules=self.terms.rules,
            short=True,
            seats=len(self.people) - len(self._latecomers) + len(self.bots),
            turn_time=rng.choice((None, 4.0, 60.0)),
            duplicate=True,
        )
        self.network.on_message = self._check_secrecy
        self._given = defaultdict(list)
        """By round and name, in order."""
        self._acknowledged, self._closed_by, self._former_hosts = {}, {}, set()

    def run(self):
        self.counts["duplicate"] = 1
        return self._run()

    def _restart(self, machine):
        if self._openings or machine not in self._latecomers:
            super()._restart(machine)

    def _behave(self, machine):
        rng = self.rng
        if self.has_guests and machine.state.roster:
            self._run_the_table(machine)
        if machine.through:
            is_locked = self._is_troubled and rng.random() < 0.1
            machine.act(NoteWhereabouts(Whereabouts.ASLEEP if is_locked else Whereabouts.TABLE))
        machine.answer_for_bots()
        if machine.peer is None or machine.log is None:
            return
        status = machine.peer.status
        if status.owes_move or (status.can_move and rng.random() < 0.1):
            submission = machine.state.round.submission(any_answer(status.view, rng))
            self._given[submission.round, submission.name].append(submission.answer)
            machine.act(GiveAnswer(submission))
        elif status.is_in_pause:
            machine.act(WantNextRound())
        elif status.is_over and self._wants_more(machine.log):
            machine.act(WantRematch())

    def _check(self, machine):
        self._stepping = machine
        if machine.link is Link.HOSTING:
            self._former_hosts.add(machine)
        super()._check(machine)
        if machine.log is None:
            return
        own, answers = machine.log.names_of([machine.key]), machine.state.replica.answers
        saved = machine.disk.recall(machine.log.charter.table, machine.log.charter.game)
        assert saved.answers == answers, "an answer was sent or acknowledged before it was saved"
        for each in answers.acknowledged:
            is_own = each.name in own or each.name.startswith(machine.name)
            assert is_own or machine in self._former_hosts, "a guest holds another's answer"
            if machine.link is Link.HOSTING and each.round == machine.log.round_id:
                self._note_acknowledged(machine, each)

    def _note_acknowledged(self, host, submission):
        place = submission.round, submission.name
        number = self._given[place].index(submission.answer)
        if number >= self._acknowledged.get(place, (0, None))[0]:
            self._acknowledged[place] = number, host

    def _check_secrecy(self, receiver, message):
        if isinstance(message, Acknowledged):
            assert message.submission.name.startswith(receiver.name), "an answer went astray"

    def _check_entry(self, log, place):
        entry, author = log.entries[place], self._stepping
        first, first_author = self._following.setdefault(log.digests[place], (entry, author))
        self._closed_by.setdefault(entry.digest, author)
        if first.digest != entry.digest:
            assert self._closed_by[entry.digest] is not first_author, "a host changed its mind"
            self.exemptions.add("round fork")

    def _check_deal(self, log):
        """A rematch waits for nobody who is away, so each side of a split may deal one."""
        if self._openings.setdefault(log.charter.game, log.digests[0]) != log.digests[0]:
            assert len(self._former_hosts) > 1, "dealt twice"
            self.exemptions.add("dealt twice")

    def _check_results(self):
        super()._check_results()
        for machine in self._followers()[:1]:
            for state in machine.disk.games.values():
                self._check_answers(state.log)

    def _check_answers(self, log):
        """Each counts only if its player gave it, and one that its round's host had does count."""
        rounds = [each for each in log.entries if hasattr(each, "answers")]
        for number, (round_id, closed) in enumerate(zip(log.round_ids, rounds, strict=True)):
            for seat, player in enumerate(log.players[: len(closed.answers)]):
                given, counted = self._given[round_id, player.name], log.answer(number, seat)
                assert player.bot or counted in (None, *given), "an answer was made up"
                latest, host = self._acknowledged.get((round_id, player.name), (0, None))
                if host and counted not in given[latest:]:
                    made = log.game.rounds[number].judge(Move.parse(given[latest].move)).score
                    if not counted or made.points > log.game.rounds[number].points_of(seat):
                        assert host is not self._closed_by[closed.digest], "a host lost an answer"
                        self.exemptions.add("lost answer")
        self.counts["latecomers"] += sum(isinstance(e.revision, Latecomer) for e in log.amendments)


def schedule_for(seed):
    """About a quarter are of duplicate games. 17 divides by nothing that a schedule goes by."""
    return (DuplicateSchedule if seed % 17 < 4 else Schedule)(seed)
