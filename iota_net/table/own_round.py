"""Our own part in the rounds of a duplicate game. `hosting/rounds.py` has the host's."""

from msgspec.structs import replace

from engine import Move
from iota_net.protocol.duplicate_log import DuplicateLog
from iota_net.protocol.entries import Answer
from iota_net.protocol.messages import Recover, Request, Roster, Submission
from iota_net.status import RoundStatus
from iota_net.table.replica import Replica

_CLOCKS_AGREE_WITHIN = 0.5
"""Seconds. A smaller difference is only the time that a message took."""


class OwnRound:
    def __init__(self, key: str, replica: Replica) -> None:
        self._key, self._replica = key, replica
        self.ready_for: str | None = None
        self.deadline: float | None = None
        """Of the round or the pause, by the host's clock."""

    @property
    def log(self) -> DuplicateLog | None:
        """While a duplicate game is under way."""
        log = self._replica.log
        return log if isinstance(log, DuplicateLog) and not log.game.is_over else None

    def submission(self, move: Move, *, aided: bool = False) -> Submission:
        """As our player's answer in the round that is being played."""
        log, guide = self.log, self._replica.guidance.used
        assert log is not None, "only a duplicate game has answers"
        return Submission(log.round_id, self._name(log), Answer(str(move), aided, guide))

    def give(self, submission: Submission) -> None:
        if self.log and submission.round == self.log.round_id:
            self._replica.note_answers(replace(self._replica.answers, sending=submission))

    def want_next(self) -> None:
        self.ready_for = self.log.round_id if self.log else None

    @property
    def laid_out(self) -> Submission | None:
        """Never at a shared keyboard, where it could be taken for the next person's."""
        log, move = self.log, self._replica.laid_out
        has_one_seat = log is not None and log.keys.count(self._key) == 1
        return self.submission(move) if has_one_seat and move.steps else None

    def requests(self) -> list[Request]:
        if (log := self.log) is None:
            return []
        answers, own = self._replica.answers, log.names_of([self._key])
        standing = (answers.standing(log.round_id, name) for name in own)
        missing = (each for each in answers.missing_from(log) if each.name in own)
        return [*filter(None, standing), *map(Recover, missing)]

    def hear_clock(self, seconds_left: float | None, now: float) -> None:
        if seconds_left is None:
            self.deadline = None
        elif abs(now + seconds_left - (self.deadline or 0)) > _CLOCKS_AGREE_WITHIN:
            self.deadline = now + seconds_left

    def status(self, roster: Roster | None) -> RoundStatus | None:
        """A roster that is behind the log means that a round has just closed."""
        if (log := self.log) is None:
            return None
        state = roster.round if roster else None
        is_current = state is not None and state.id == log.round_id
        is_open = state.is_open if state and is_current else not (roster and log.round_ids)
        name, answers = self._name(log), self._replica.answers
        standing = answers.standing(log.round_id, name)
        return RoundStatus(
            id=log.round_id,
            is_open=is_open,
            is_held_up=bool(state and state.is_held_up),
            seat=log.seat_named(name),
            answer=standing.answer.move if standing and is_open else "",
            is_sending=answers.sending is not None,
            is_ready=not is_open and self.ready_for == log.round_id,
        )

    def _name(self, log: DuplicateLog) -> str:
        """At a shared keyboard, of the first person who has yet to answer, or else the last."""
        own, answers = log.names_of([self._key]), self._replica.answers
        unanswered = (name for name in own if not answers.standing(log.round_id, name))
        return next(unanswered, own[-1] if own else "")
