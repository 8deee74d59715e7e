"""The host's side of a duplicate game: it opens each round, takes the answers, and closes it.

A round closes when everyone who is awake has answered, or when the clock runs out. The pause after
it ends when they are all ready, or after `ROUND_PAUSE`. While nobody is awake, or `quorum.py` says
to wait, nothing happens and the clock stands. So it does after a round that no person answered,
until someone is ready. When the first of a deserted table wakes, the rest get a moment to follow.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from iota_net import limits
from iota_net.protocol.answers import recovery_of
from iota_net.protocol.charter import Player
from iota_net.protocol.duplicate_log import DuplicateLog, points_of
from iota_net.protocol.entries import Answer, Latecomer
from iota_net.protocol.messages import (
    Acknowledged,
    Refusal,
    Refused,
    Roster,
    RoundState,
    Submission,
)
from iota_net.table.hosting.attendees import Attendee, Attendees
from iota_net.table.hosting.quorum import Quorum
from iota_net.table.peer_state import PeerState
from iota_net.text import free_name


class Rounds:
    def __init__(self, state: PeerState, attendees: Attendees, *, is_new_host: bool) -> None:
        self._state, self._replica, self._attendees = state, state.replica, attendees
        log, own = self._log, state.round.status(state.roster)
        self._round = RoundState(log.round_id, is_open=own is None or own.is_open)
        self.deadline: float | None = None
        self.quorum = Quorum(_last_seen(log, state.roster), state.now, is_new_host=is_new_host)
        self._awaits_all_until = 0.0
        self._of_bots: dict[str, Answer] = {}
        """By name. They are not saved, since any host would think of the same."""

    @property
    def state(self) -> RoundState | None:
        return None if self._log.game.is_over else self._round

    @property
    def is_held_up(self) -> bool:
        return self._round.is_held_up

    def is_done(self, player: Player) -> bool:
        """Whether they have answered, or in the pause, are ready."""
        if self._round.is_open:
            return self._answer_of(player) is not None
        attendee = self._attendee_of(player)
        return bool(player.bot or (attendee and attendee.ready_for == self._round.id))

    def take(self, sender: Attendee, submission: Submission) -> Refused | None:
        """Only the host answers for a bot."""
        log, answers, is_host = self._log, self._replica.answers, sender is self._attendees.host
        seat = log.seat_named(submission.name)
        if seat is None or log.players[seat].key not in (sender.key, "" if is_host else None):
            return Refused(Refusal.NOT_YOUR_TURN)
        if submission.round != log.round_id or log.game.is_over:
            return None
        is_known = submission in answers.acknowledged
        if not is_known and points_of(submission.answer, log.game) is None:
            return Refused(Refusal.ILLEGAL)
        if log.players[seat].bot:
            self._of_bots[submission.name] = submission.answer
        else:
            self._replica.note_answers(answers.with_acknowledged(submission))
            if not is_host:
                self._attendees.send(sender.connection, Acknowledged(submission))
        return None

    def recover(self, submission: Submission) -> None:
        if revision := recovery_of(submission, self._log):
            self._replica.append(revision)

    def close_early(self, round_id: str) -> None:
        """As if its time were up."""
        if self._round.is_open and self._round.id == round_id:
            self.deadline = self._state.now

    def advance(self) -> None:
        self._follow_log()
        now, players = self._state.now, self._log.players
        reached, awake_keys = self._attendees.here.keys() & self._log.keys, self._attendees.awake
        self._round = replace(self._round, is_held_up=self.quorum.holds_up(reached, now))
        awake = [each for each in players if each.bot or each.key in awake_keys]
        is_deserted = bool(self._log.keys) and not any(each.key for each in awake)
        if self.is_held_up or self._log.game.is_over:
            self.deadline = None
            return
        for submission in [*self._replica.answers.missing_from(self._log)]:
            self.recover(submission)
        if self._round.is_open:
            self._log.game.to_lay(())  # the search is remembered, so the last answer need not wait
        if is_deserted or not self._round.is_open:
            self._seat_latecomers()
        if is_deserted:
            self.deadline, self._awaits_all_until = None, now + limits.WAIT_FOR_PLAYERS
        elif self._is_over_for(players if now < self._awaits_all_until else awake):
            if self._round.is_open:
                self._close()
            else:
                self._open()
            self.quorum.note_round(reached)

    @property
    def _log(self) -> DuplicateLog:
        assert isinstance(self._replica.log, DuplicateLog), "only a duplicate game has rounds"
        return self._replica.log

    def _follow_log(self) -> None:
        """After any round has closed, here or at another host, the pause begins."""
        if self._round.id != self._log.round_id:
            self._round, self._of_bots = RoundState(self._log.round_id, is_open=False), {}
            self._start_clock()

    def _start_clock(self) -> None:
        log, allowed = self._log, self._log.charter.terms.turn_time
        if not self._round.is_open:
            people, last = [*enumerate(log.players)], len(log.round_ids) - 1
            active = (log.answer(last, n) or self.is_done(each) for n, each in people if each.key)
            allowed = limits.ROUND_PAUSE if any(active) else None
        self.deadline = self._state.now + allowed if allowed else None

    def _is_over_for(self, awaited: Sequence[Player]) -> bool:
        """The round or the pause. Even the clock waits for the bots."""
        if self.deadline is None:
            self._start_clock()
        is_time_up = self.deadline is not None and self._state.now >= self.deadline
        return all(self.is_done(each) or (is_time_up and each.key) for each in awaited)

    def _open(self) -> None:
        self._round = replace(self._round, is_open=True)
        self._start_clock()

    def _close(self) -> None:
        self._replica.adopt(self._log.close_round([*map(self._what_counts, self._log.players)]))
        self._follow_log()
        self._seat_latecomers()

    def _what_counts(self, player: Player) -> Answer | None:
        """Their answer, unless the cards that they have laid out are a turn that scores more."""
        attendee = self._attendee_of(player)
        laid_out = attendee.laid_out if attendee else None
        candidates = [self._answer_of(player)]
        if laid_out and laid_out.round == self._round.id:
            candidates.append(laid_out.answer)
        points = {each: points_of(each, self._log.game) for each in candidates if each}
        legal = {each: n for each, n in points.items() if n is not None}
        return max(legal, key=legal.__getitem__, default=None)

    def _answer_of(self, player: Player) -> Answer | None:
        if player.bot:
            return self._of_bots.get(player.name)
        standing = self._replica.answers.standing(self._round.id, player.name)
        return standing.answer if standing else None

    def _seat_latecomers(self) -> None:
        for player in self._attendees.waiting_in(self._replica.queue):
            log = self._log
            name = free_name(player.name, (each.name for each in log.players))
            if log.allows(revision := Latecomer(len(log.players), replace(player, name=name))):
                self._replica.append(revision)

    def _attendee_of(self, player: Player) -> Attendee | None:
        host = self._attendees.host
        connected = [host] if player.key == host.key else self._attendees.with_key(player.key)
        return connected[-1] if connected else None


def _last_seen(log: DuplicateLog, roster: Roster | None) -> set[str]:
    """The people who were in the game a moment ago. A save knows only who gave the last answers."""
    if roster and roster.game == log.charter.game:
        return roster.present.intersection(log.keys)
    answers = log.game.rounds[-1].answers if log.game.rounds else ()
    silent = {log.players[seat].key for seat, answer in enumerate(answers) if answer is None}
    return set(log.keys) - silent
