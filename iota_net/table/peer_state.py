"""What a peer knows, whichever role it has."""

from itertools import count

from msgspec.structs import replace

from iota_net.errors import TableError
from iota_net.limits import MAX_DEPUTIES
from iota_net.protocol.guides import most_help
from iota_net.protocol.log import Log
from iota_net.protocol.messages import (
    VERSION,
    Address,
    Ask,
    Changes,
    Hello,
    Keys,
    Outcome,
    Ping,
    Request,
    Roster,
    Told,
    Whereabouts,
)
from iota_net.status import Event
from iota_net.storage.records import Owner
from iota_net.table.events import (
    AppointDeputy,
    AskForSeat,
    AskToCover,
    AskToTakeBack,
    ChooseGuide,
    GiveAnswer,
    NoteHelp,
    NoteWhereabouts,
    Outbox,
    PrepareToQuit,
    ServeGuests,
    WantNextGame,
    WantNextRound,
    WantRematch,
    WantToResign,
    Wish,
    Withdraw,
)
from iota_net.table.finding.destination import Attempt, Destination
from iota_net.table.finding.dialler import Dialler
from iota_net.table.finding.host_conflict import HostConflict
from iota_net.table.history import Store
from iota_net.table.news import news
from iota_net.table.own_round import OwnRound
from iota_net.table.replica import Replica
from iota_net.table.resigning import OwnResignation


class PeerState:
    def __init__(self, me: Owner, run: str, store: Store, now: float) -> None:
        self.me, self.run, self.now = me, run, now
        self.outbox, self.conflict = Outbox(), HostConflict()
        self.replica, self.dialler = Replica(me, store, self.outbox), Dialler(self.outbox)
        self.attempt = Attempt(Destination(), now)
        self.roster: Roster | None = None
        """The latest that we have seen. None until we first reach the table."""
        self.rematch_after: Log | None = None
        self.wants_next = self._offers_seat = self._serves_guests = False
        self._queued_in, self.is_quitting = "", False
        self.whereabouts = Whereabouts.TABLE
        self.resignation = OwnResignation(me, self.replica)
        self.round = OwnRound(me.key, self.replica)
        self.asking: Ask | None = None
        self._requests = count(1)
        self._versions_told: set[Event] = set()

    @property
    def table(self) -> str | None:
        return self.replica.log.charter.table if self.replica.log else None

    @property
    def has_table(self) -> bool:
        return bool(self.roster or self.replica.log)

    @property
    def is_watching(self) -> bool:
        """A spectator can get a seat, and a player can lose theirs."""
        log, me = self.replica.log, self.me
        if log:
            return not log.is_seated(me.key)
        return me.watching and not (self.roster and self.roster.chair_of(me.key))

    @property
    def may_host(self) -> bool:
        log = self.replica.log
        return log is not None and (self._serves_guests or self.me.key in log.hosts)

    def wish(self, wish: Wish) -> None:
        log, guidance = self.replica.log, self.replica.guidance
        match wish:
            case GiveAnswer(submission):
                self.round.give(submission)
            case WantNextRound():
                self.round.want_next()
            case ChooseGuide(guide, ""):
                self.replica.note_guidance(replace(guidance, chosen=guide))
            case ChooseGuide(guide, name):
                at_keyboard = guidance.at_keyboard | {name: guide}
                self.replica.note_guidance(replace(guidance, at_keyboard=at_keyboard))
            case NoteHelp(guide):
                self.replica.note_guidance(replace(guidance, used=most_help(guidance.used, guide)))
            case PrepareToQuit():
                self.is_quitting = True
            case ServeGuests():
                self._serves_guests = True
            case AppointDeputy() if self.roster and self.roster.opener == self.me.key:
                self._appoint(wish, self.roster)
            case NoteWhereabouts(whereabouts):
                self.whereabouts = whereabouts
            case WantNextGame():
                self.wants_next = True
            case WantRematch(offers_seat) if log and log.game.is_over:
                self.rematch_after, self._offers_seat = log, offers_seat
            case Withdraw() if self.asking:
                self.asking = replace(self.asking, is_withdrawn=True)
            case Withdraw():
                self.rematch_after, self.wants_next = None, False
            case AskToCover(seat) if log and not self.asking:
                self.asking = Ask(next(self._requests), log.digest, seat, cover=True)
            case AskToTakeBack() if log and not self.asking:
                self.asking = Ask(next(self._requests), log.digest)
            case AskForSeat(seat, name) if log and not self.asking:
                self.asking = Ask(next(self._requests), log.digest, seat, name)
            case WantToResign() if log:
                self.wants_next = False
                self.resignation.begin(log)

    def _appoint(self, wish: AppointDeputy, roster: Roster) -> None:
        replica = self.replica
        named = {each.key: each for each in roster.people if each.name == wish.name}
        kept = [
            each for each in replica.deputies if each.name != wish.name and each.key not in named
        ]
        added = named.values() if wish.is_deputy else ()
        replica.note_rights((*kept, *added)[-MAX_DEPUTIES:], replica.removed)

    def standing_requests(self) -> list[Request]:
        """They are repeated until they are dealt with, since the host may change."""
        log = self.replica.log
        resign = self.resignation.request(log) if log else None
        waiting = (self.replica.pending, self.asking, resign, *self.round.requests())
        return [each for each in waiting if each]

    def hear(self, told: Told) -> None:
        if told.request is not None:
            if not self.asking or told.request != self.asking.request:
                return
            self.asking = None
        if told.outcome is not Outcome.DONE:
            event = Event.TABLE_SAID if told.request is None else Event.NOT_GRANTED
            self.outbox.tell(event, told.name, told.outcome)

    @property
    def changes(self) -> Changes | None:
        return self.roster.changes if self.roster else self.replica.changes

    @property
    def wants_rematch(self) -> bool:
        if (log := self.replica.log) is None or not log.game.is_over:
            return False
        has_asked = self.rematch_after is not None and self.rematch_after.game is log.game
        return has_asked or (self.awaits_next and not self.is_watching)

    @property
    def awaits_next(self) -> bool:
        """As a spectator, or after resigning."""
        log = self.replica.log
        return self.wants_next and (self.me.key not in log.keys if log else self.is_watching)

    def hello(self, *, hosting: bool = False) -> Hello:
        me, log = self.me, self.replica.log
        return Hello(
            version=VERSION,
            name=me.name,
            run=self.run,
            port=me.port,
            table=self.table,
            mark=self.replica.mark,
            watch=me.key not in log.keys if log else self.is_watching,
            hosting=hosting,
            addresses=dict(self.replica.addresses) if log else {},
            opening=log.digests[0] if log else None,
            colour=me.colour,
            through=me.through,
        )

    @property
    def wants_seat(self) -> bool:
        return self.wants_next and self.is_watching

    @property
    def offers_seat(self) -> bool:
        return self._offers_seat and self.wants_rematch

    def ping(self) -> Ping:
        return Ping(
            mark=self.replica.mark,
            again=self.wants_rematch,
            next=self.wants_seat if self.roster else None,
            changes=self.changes,
            deputies=self.replica.deputies,
            lacks=self.replica.history.lacking,
            whereabouts=self.whereabouts,
            offers_seat=self.offers_seat,
            guide=self.replica.guidance.chosen,
            laid_out=self.round.laid_out,
            ready_for=self.round.ready_for,
        )

    def meet_version(self, version: int) -> None:
        """Tells who must update, only once, though that program calls again and again."""
        event = Event.OLDER_PROGRAM if version < VERSION else Event.NEWER_PROGRAM
        if event not in self._versions_told:
            self._versions_told.add(event)
            self.outbox.tell(event)

    def avoid(self, address: Address, why: TableError) -> None:
        self.dialler.shun(address, self.now)
        self.attempt.blocked(address, why, self.now)

    def return_to(self, queue: Keys) -> None:
        """A program that has just started waits on, if its player was waiting for a seat."""
        if self.roster is None and self.me.key in queue:
            self.wants_next = True

    def see(self, roster: Roster) -> None:
        self.return_to(roster.queue)
        self.replica.note_queue(roster.queue)
        self.replica.note_guide_limit(roster.guide_limit)
        if (log := self.replica.log) and log.charter.game == roster.game:
            self.replica.note_ends([chair.player.key for chair in roster.chairs if chair.has_end])
            self.replica.note_changes(roster.changes)
            self.resignation.see(log, roster)
            self._queue_unasked(log)
        deputies = self.replica.deputies if roster.opener == self.me.key else roster.deputies
        self.replica.note_rights(deputies, roster.removed)
        if roster.changes != self.changes:
            self.rematch_after = None
        if roster != self.roster:
            self.outbox.notices += news(self.roster or roster, roster, self.me.key)
            self.roster = roster
            if all(chair.present for chair in roster.chairs):
                self.conflict.all_together()
            person = roster.person(self.me.key)
            if person and (roster.chair_of(person.key) or not roster.game):
                colour = self.me.colour if roster.game else person.colour
                self.me = replace(self.me, name=person.name, colour=colour)

    def _queue_unasked(self, log: Log) -> None:
        """After giving way, or on coming late to play a duplicate game.

        It is once for each game or match, so that whoever leaves the queue stays out of it.
        """
        contest = log.match.id if log.match else log.charter.id
        gave_way = self.me.key in log.charter.gave_way
        is_late = log.charter.terms.duplicate and not self.me.watching
        if (gave_way or is_late) and self.is_watching and self._queued_in != contest:
            self._queued_in, self.wants_next, self._offers_seat = contest, True, False
            if gave_way:
                self.outbox.tell(Event.GAVE_WAY)
