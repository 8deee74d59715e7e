"""The answers that one program holds in a duplicate game, besides those in its log.

An answer is saved before it is sent, and is sent again to every new host. A host saves it before
acknowledging it, and shows it to nobody until the round closes. If the host is lost while the
answer's player is away, another host may close the round without it. Either of the two who saved it
then has it put into the log, when they come back.
"""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from iota_net.protocol.duplicate_log import DuplicateLog
from iota_net.protocol.entries import RecoveredAnswer
from iota_net.protocol.messages import Submission


class Answers(Struct, frozen=True, tag="answers"):
    sending: Submission | None = None
    """Our player's latest, until a host has acknowledged it."""
    acknowledged: tuple[Submission, ...] = ()
    """Our player's for each round, and those that we have taken as the host."""

    def standing(self, round_id: str, name: str) -> Submission | None:
        known = (self.sending, *reversed(self.acknowledged))
        return next((e for e in known if e and (e.round, e.name) == (round_id, name)), None)

    def with_acknowledged(self, new: Submission) -> "Answers":
        if new in self.acknowledged and new != self.sending:
            return self
        kept = (e for e in self.acknowledged if (e.round, e.name) != (new.round, new.name))
        return Answers(None if new == self.sending else self.sending, (*kept, new))

    def missing_from(self, log: DuplicateLog) -> Iterator[Submission]:
        return (each for each in self.acknowledged if recovery_of(each, log))

    def still_needed(self, log: DuplicateLog, own_key: str) -> "Answers":
        """Our own stay to the end, since this version of the game may yet give way to another."""
        own = log.names_of([own_key])
        kept = (
            each
            for each in self.acknowledged
            if each.name in own or each.round not in log.round_ids or recovery_of(each, log)
        )
        is_in_time = self.sending and self.sending.round == log.round_id
        return replace(self, sending=self.sending if is_in_time else None, acknowledged=(*kept,))


def recovery_of(submission: Submission, log: DuplicateLog) -> RecoveredAnswer | None:
    """If its round has closed with no answer of its player, or with an earlier and worse one."""
    seat = log.seat_named(submission.name)
    if seat is None or submission.round not in log.round_ids:
        return None
    revision = RecoveredAnswer(seat, log.round_ids.index(submission.round), submission.answer)
    return revision if log.allows(revision) else None
