"""What a peer knows, whichever role it has."""

from itertools import count

from msgspec.structs import replace

from iota_net.errors import TableError
from iota_net.protocol.charter import FEATURES
from iota_net.protocol.entries import Resignation
from iota_net.protocol.log import Log
from iota_net.protocol.messages import (
    VERSION,
    Address,
    Ask,
    Hello,
    Outcome,
    Ping,
    Request,
    Resign,
    Roster,
    Told,
)
from iota_net.status import Event
from iota_net.storage.records import Owner
from iota_net.table.events import (
    AskForSeat,
    AskToTakeBack,
    Outbox,
    WantNextGame,
    WantRematch,
    WantToResign,
    Wish,
)
from iota_net.table.finding.destination import Attempt, Destination
from iota_net.table.finding.dialler import Dialler
from iota_net.table.finding.host_conflict import HostConflict
from iota_net.table.replica import Replica, Store
from iota_net.table.report import news, own_seat


class PeerState:
    def __init__(self, me: Owner, run: str, store: Store, now: float) -> None:
        self.me, self.run, self.now = me, run, now
        self.outbox, self.conflict = Outbox(), HostConflict()
        self.replica, self.dialler = Replica(me, store, self.outbox), Dialler(self.outbox)
        self.attempt = Attempt(Destination(), now)
        self.roster: Roster | None = None
        """The latest that we have seen. None until we first reach the table."""
        self.rematch_after: Log | None = None
        self.wants_next = False
        self.is_leaving = False
        """We go once the table knows of our resignation. Someone who joins again may stay."""
        self.asking: Ask | None = None
        self._requests = count(1)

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
            return all(player.key != me.key for player in log.players)
        return me.watching and not (self.roster and self.roster.chair_of(me.key))

    @property
    def has_left_for_good(self) -> bool:
        """The table knows, and nothing more will come of our staying."""
        log, key = self.replica.log, self.me.key
        if not (log and log.mover and self.roster) or self.is_watching:
            return False  # after the end, there is the result and the rematch
        if not log.keys and self.roster.host == key:
            return False  # only we can let the bots finish
        own, mover = self.roster.chair_of(key), self.roster.chair_of(log.mover.key)
        is_held_up = mover and not (mover.present or mover.covered or mover.resigning)
        here = {chair.player.key for chair in self.roster.chairs if chair.present}
        has_told = not (others := set(log.keys) - {key}) or bool(others & here)
        return has_told and (key not in log.keys or bool(own and own.resigning and is_held_up))

    @property
    def stays_only_to_tell(self) -> bool:
        """Our resignation is in our log, but the others may not have it."""
        log = self.replica.log
        return bool(log and self.is_leaving and self.me.key in log.resigned_keys)

    @property
    def may_host(self) -> bool:
        """Someone who has resigned does so only to tell the others, or after the end."""
        log = self.replica.log
        if log is None or self.is_watching:
            return False
        return self.me.key in log.keys or self.is_leaving or not (log.mover and log.keys)

    def wish(self, wish: Wish) -> None:
        log, key = self.replica.log, self.me.key
        match wish:
            case WantNextGame():
                self.wants_next = True
            case WantRematch() if log and log.game.is_over:
                self.rematch_after = log
            case AskToTakeBack() if log and not self.asking:
                self.asking = Ask(next(self._requests), log.digest)
            case AskForSeat(seat, name) if log and not self.asking:
                self.asking = Ask(next(self._requests), log.digest, seat, name)
            case WantToResign() if (
                log and log.mover and key in log.keys and not self.replica.pending
            ):
                self.is_leaving, self.wants_next = True, False
                if self.me.local:
                    self.replica.append(Resignation(own_seat(key, log) or 0))
                else:
                    self.replica.note_resigning([key])

    def standing_requests(self) -> list[Request]:
        """They are repeated until they are dealt with, since the host may change."""
        log = self.replica.log
        resign = Resign(log.digest) if log and self.me.key in self.replica.resigning else None
        return [each for each in (self.replica.pending, self.asking, resign) if each]

    def hear(self, told: Told) -> None:
        if told.request is not None:
            if not self.asking or told.request != self.asking.request:
                return
            self.asking = None
        if told.outcome is not Outcome.DONE:
            event = Event.TABLE_SAID if told.request is None else Event.NOT_GRANTED
            self.outbox.tell(event, told.name, told.outcome)

    @property
    def wants_rematch(self) -> bool:
        if (log := self.replica.log) is None or not log.game.is_over:
            return False
        return self.rematch_after is log or (self.awaits_next and not self.is_watching)

    @property
    def awaits_next(self) -> bool:
        """As a spectator, or after resigning."""
        log = self.replica.log
        return self.wants_next and (self.me.key not in log.keys if log else self.is_watching)

    def hello(self, *, hosting: bool = False) -> Hello:
        me, log = self.me, self.replica.log
        return Hello(
            VERSION,
            me.name,
            self.run,
            me.port,
            self.table,
            self.replica.mark,
            self.is_watching,
            hosting,
            dict(self.replica.addresses) if log else {},
            FEATURES,
            log.digests[0] if log else None,
        )

    def ping(self) -> Ping:
        return Ping(self.replica.mark, self.wants_rematch, self.wants_next and self.is_watching)

    def avoid(self, address: Address, why: TableError) -> None:
        self.dialler.shun(address, self.now)
        self.attempt.blocked(address, why, self.now)

    def see(self, roster: Roster) -> None:
        if self.replica.lacking_end and self.replica.mark and self.replica.mark.game == roster.game:
            self.replica.note_ends([chair.player.key for chair in roster.chairs if chair.has_end])
        if roster != self.roster:
            self.outbox.notices += news(self.roster, roster, self.me.key)
            self.roster = roster
            if all(chair.present for chair in roster.chairs):
                self.conflict.all_together()
            if chair := roster.chair_of(self.me.key):
                self.me = replace(self.me, name=chair.player.name)
