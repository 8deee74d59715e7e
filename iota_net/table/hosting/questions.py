"""The host's side of a question to the table: about a take-back, a seat, or a bot for a player.

There is one at a time. None of this is saved: an asker repeats the request until they are told its
outcome, so a new host simply asks again. The other players who are here must all agree. If none is,
whoever runs the table can give a seat away. A player who is to be covered is asked too, but their
silence soon counts as a yes.
"""

from collections.abc import Collection
from dataclasses import dataclass, field

from iota_net import limits
from iota_net.protocol.entries import Revision, SeatChange, TakeBack
from iota_net.protocol.log import Log
from iota_net.protocol.messages import Ask, Cover, Outcome, Question, Roster, Told, Vote
from iota_net.table.hosting.attendees import Attendee, Attendees
from iota_net.table.hosting.covering import cover_asked_for
from iota_net.table.hosting.taking_a_seat import owners_to_ask, seat_asked_for
from iota_net.table.hosting.taking_back import take_back_asked_for
from iota_net.table.rate_limit import RateLimit


@dataclass
class _Open:
    number: int
    asker: Attendee
    ask: Ask
    subject: TakeBack | SeatChange | Cover
    after: str
    asked_at: float
    in_favour: set[str] = field(default_factory=set)
    waiting: tuple[str, ...] = ()
    is_agreed: bool = False


class Questions:
    def __init__(self, attendees: Attendees, first_number: int) -> None:
        """A number of its own keeps a late answer to another host's question from counting."""
        self._attendees, self._number = attendees, first_number
        self._open: _Open | None = None
        self._from_spectators = RateLimit(limits.ASK_RATE, limits.ASK_BURST)
        self.ever_agreed: set[Revision] = set()

    def ask(self, asker: Attendee, ask: Ask, log: Log, roster: Roster, now: float) -> None:
        open_ = self._open
        if open_ and (open_.asker.run, open_.ask.request) == (asker.run, ask.request):
            open_.asker = asker  # who may have connected anew
            if ask.is_withdrawn and not open_.is_agreed:
                self._close(Told(Outcome.WITHDRAWN, asker.name))
        elif asker.last_outcome and asker.last_outcome.request == ask.request:
            self._attendees.tell(asker, asker.last_outcome)
        elif isinstance(found := self._consider(asker, ask, log, roster, now), Told):
            self._reply(asker, ask, found)
        else:
            self._number += 1
            self._open = _Open(
                number=self._number,
                asker=asker,
                ask=ask,
                subject=found,
                after=log.digest,
                asked_at=now,
            )

    def count(self, voter: Attendee, vote: Vote) -> None:
        """The voter is known by their connection, so nobody can answer for another."""
        open_ = self._open
        if open_ and open_.number == vote.question and voter.key in open_.waiting:
            if vote.yes:
                open_.in_favour.add(voter.key)
            else:
                self._close(Told(Outcome.DECLINED, voter.name))

    def update(
        self, log: Log, present: Collection[str], in_charge: Collection[str], now: float
    ) -> Cover | None:
        """Returns a cover as soon as it is agreed, since the log has no need to record it."""
        if (open_ := self._open) is None:
            return None
        if isinstance(open_.subject, Cover):
            return self._update_cover(open_, open_.subject, log, present, now)
        self._update_revision(open_, open_.subject, log, present, in_charge, now)
        return None

    def _update_cover(
        self, open_: _Open, cover: Cover, log: Log, present: Collection[str], now: float
    ) -> Cover | None:
        waited, excused = now - open_.asked_at, {open_.asker.key, *open_.in_favour}
        if waited >= limits.TIME_TO_OBJECT:
            excused.add(log.players[cover.seat].key)
        open_.waiting = tuple(key for key in present if key not in excused)
        if log.digest != open_.after or waited >= limits.QUESTION_LIFE:
            self._close(Told(Outcome.LAPSED, open_.asker.name))
        elif not open_.waiting:
            self._close(Told(Outcome.DONE))
            return cover
        return None

    def _update_revision(
        self,
        open_: _Open,
        revision: TakeBack | SeatChange,
        log: Log,
        present: Collection[str],
        in_charge: Collection[str],
        now: float,
    ) -> None:
        asker = open_.asker
        if revision in log.revisions_since(open_.after):
            self._close(Told(Outcome.DONE))
            return
        others = [key for key in log.keys if key != asker.key or log.keys.count(key) > 1]
        if not open_.is_agreed:
            voters = [key for key in others if key in present]
            if isinstance(revision, SeatChange):
                voters += owners_to_ask(revision, log, self._attendees.here)
                if not (voters or open_.in_favour):
                    voters = [key for key in in_charge if key != asker.key]
            open_.waiting = tuple(dict.fromkeys(k for k in voters if k not in open_.in_favour))
            open_.is_agreed = not open_.waiting and bool(open_.in_favour or not others)
        has_moved_on = log.has_moved_on(open_.after)
        if isinstance(revision, SeatChange):
            is_connected = asker is self._attendees.host or self._attendees.with_key(asker.key)
            stands = is_connected and revision.seat in log.free_seats(asker.key, present)
            has_moved_on = not stands or (has_moved_on and not open_.is_agreed)
        is_stalled = now - open_.asked_at >= limits.QUESTION_LIFE or not (
            open_.waiting or open_.is_agreed
        )
        if has_moved_on or is_stalled or not log.allows(revision):
            self._close(Told(Outcome.LAPSED, asker.name))
        elif open_.is_agreed:
            self.ever_agreed.add(revision)

    @property
    def agreed(self) -> Revision | None:
        subject = self._open.subject if self._open and self._open.is_agreed else None
        return None if isinstance(subject, Cover) else subject

    def shown(self, log: Log) -> Question | None:
        if (open_ := self._open) is None:
            return None
        saw_cards = isinstance(open_.subject, TakeBack) and log.drew_cards(open_.subject.turns)
        return Question(open_.number, open_.subject, open_.waiting, saw_cards)

    def _consider(
        self, asker: Attendee, ask: Ask, log: Log, roster: Roster, now: float
    ) -> TakeBack | SeatChange | Cover | Told:
        if ask.is_withdrawn:
            return Told(Outcome.WITHDRAWN, asker.name)
        if log.game.is_over and ask.seat is None:
            return Told(Outcome.GAME_OVER)
        found: TakeBack | SeatChange | Cover | Outcome
        if ask.seat is None:
            found = take_back_asked_for(asker, ask, log, roster.present)
        elif ask.cover:
            found = cover_asked_for(asker, ask, ask.seat, log, roster)
        else:
            found = seat_asked_for(asker, ask, ask.seat, log, roster.present)
        if isinstance(found, Outcome):
            return Told(found)
        if not (isinstance(found, Cover) or log.allows(found)):
            return Told(Outcome.TOO_MANY)
        if self._open:
            return Told(Outcome.BUSY)
        is_alone = set(log.keys) == {asker.key}
        if not (is_alone or (self._from_spectators if asker.watching else asker.asks).take(now)):
            return Told(Outcome.TOO_FAST)
        return found

    def _close(self, told: Told) -> None:
        open_, self._open = self._open, None
        assert open_ is not None, "only an open question is closed"
        self._reply(open_.asker, open_.ask, told)
        if told.outcome is not Outcome.DONE:
            self._attendees.tell_all(told, but=open_.asker)

    def _reply(self, asker: Attendee, ask: Ask, told: Told) -> None:
        asker.last_outcome = Told(told.outcome, told.name, ask.request)
        self._attendees.tell(asker, asker.last_outcome)
