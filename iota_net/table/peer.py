"""One program at the table: a host, a guest, or between the two, looking for a host.

There is no election. A player who loses the host joins any other, or else hosts. A host that
lacks players looks for other hosts, and when two meet, one goes to sit with the other. That is
safe because each turn has one author, who never changes their mind: see `Replica`.

Call `tick` with the time, then any other inputs, then `flush` for what must be done.
"""

from contextlib import suppress
from dataclasses import replace

from iota_net import limits
from iota_net.errors import Junk, Problem, TableError
from iota_net.protocol.log import Charter
from iota_net.protocol.messages import (
    VERSION,
    Address,
    Beacon,
    FromGuest,
    FromHost,
    Goodbye,
    Hello,
    Ping,
    Refusal,
    Refused,
    Request,
    Roster,
    State,
    Turns,
)
from iota_net.status import Event, Link
from iota_net.table.dialler import Dialler
from iota_net.table.effects import Effect, HangUp, Me, Origin, Outbox, ToGuests, ToHost
from iota_net.table.guest import Guest
from iota_net.table.host import Host
from iota_net.table.host_conflict import HostConflict
from iota_net.table.joining import Attempt, Destination, error_for
from iota_net.table.lobby import Lobby
from iota_net.table.presence import Presence
from iota_net.table.replica import LeftOut, Replica, Store
from iota_net.table.report import news
from iota_net.text import clean_text

_FINAL = {
    Refusal.REMOVED: Event.REMOVED,
    Refusal.REPLACED: Event.REPLACED,
    Refusal.STARTED: Event.LEFT_OUT,
    Refusal.FULL: Event.LEFT_OUT,
}


class Peer:
    def __init__(self, me: Me, store: Store, now: float) -> None:
        self.me, self.now = me, now
        self.outbox = Outbox()
        self.replica = Replica(me, store, self.outbox)
        self.role: Host | Guest | None = None
        self.roster: Roster | None = None
        """The latest that we have seen. None until we first reach the table."""
        self.failure: TableError | None = None
        """Why we never did."""
        self._dialler = Dialler(self.outbox)
        self._destination = Destination()
        self._attempt = Attempt(self._destination, now)
        self._host_at = now
        """When we stop looking for a host, and become one."""
        self._save_again_at = now
        self._conflict = HostConflict()
        self._again_after = ""
        self._closed = False

    def open(self, lobby: Lobby) -> None:
        self.role = Host(self.me, self.replica, self.outbox, lobby, self.now)

    def join(self, destination: Destination) -> None:
        self._destination, self._attempt = destination, Attempt(destination, self.now)

    def resume(self, table: str) -> None:
        self.replica.recall(table)
        self._look(0 if self.me.local else limits.LOOK_BEFORE_HOSTING)

    def close(self) -> None:
        if isinstance(self.role, Host):
            self.role.close()
        elif self.role:
            self.role.send(self._ping())
            self.role.send(Goodbye())
        self._end_role()
        self.replica.retry_save()
        self._closed = True

    @property
    def link(self) -> Link:
        if self._closed:
            return Link.CLOSED
        if self.me.local:
            return Link.LOCAL
        if self.role is None:
            return Link.SEARCHING
        return Link.HOSTING if isinstance(self.role, Host) else Link.CONNECTED

    @property
    def is_seated(self) -> bool:
        """We have reached the table, so our log is no stale save, and we have not left it."""
        return self.roster is not None and not self._closed

    @property
    def wants_rematch(self) -> bool:
        return self.replica.log is not None and self.replica.log.digest == self._again_after

    def tick(self, now: float) -> None:
        self.now = now
        if now >= self._save_again_at and not self._closed:
            self._save_again_at = now + limits.SAVE_AGAIN_AFTER
            self.replica.retry_save()
        if self.role:
            self.role.tick(now)

    def request(self, message: Request) -> bool:
        """Whether there was a host to ask."""
        if isinstance(self.role, Host):
            self.role.request(message)
        elif self.role:
            self.role.send(message)
        return self.role is not None

    def want_rematch(self) -> None:
        if (log := self.replica.log) and log.game.is_over:
            self._again_after = log.digest

    def from_guest(self, origin: Origin, message: FromGuest | None) -> None:
        """`message` is None for bytes that were no message."""
        if isinstance(self.role, Host):
            try:
                self.role.receive(origin, message)
            except LeftOut:
                self._give_up(Event.LEFT_OUT)
        elif isinstance(message, Hello | Ping):
            reason = Refusal.NO_GAME if self._lacks_game else Refusal.NOT_HOSTING
            self.outbox.do(ToGuests((origin.connection,), Refused(reason)))
        elif isinstance(message, Turns) and isinstance(message.after, Charter) and self._lacks_game:
            # We missed the start, and a firewall hides the host. With the log, we can host it.
            with suppress(Junk, LeftOut):
                self.replica.recall(message.after.table)
                self.replica.absorb(message, message.after.table)
                self._look(limits.LOOK_BEFORE_HOSTING)

    def guest_gone(self, connection: bytes) -> None:
        if isinstance(self.role, Host):
            self.role.disconnected(connection)

    def from_host(self, call: int, message: FromHost | None) -> None:
        if isinstance(self.role, Guest) and call == self.role.call:
            self._hear(self.role, message)
        elif address := self._dialler.address_of(call):
            self._answered(call, address, message)

    def host_gone(self, call: int) -> None:
        if isinstance(self.role, Guest) and call == self.role.call:
            self._look(limits.LOOK_BEFORE_HOSTING)

    def locked_out(self, call: int, *, crowded: bool) -> None:
        """The handshake fails: for want of room, or else because the code is another."""
        if address := self._dialler.address_of(call):
            code = Problem.WRONG_CODE if self._destination.has_code else Problem.NEEDS_CODE
            self._blocked(address, TableError(Problem.FULL if crowded else code))

    def found(self, address: Address, beacon: Beacon) -> None:
        if self._table:
            is_wanted = beacon.table == self._table
        elif self.roster:  # a lobby is not saved, so its host may come back with a new table
            may_be_ours = beacon.needs_code and self._destination.has_code
            is_wanted = may_be_ours or beacon.table == self.roster.table
        else:
            is_wanted = self._destination.wants(address, beacon)
        is_our_own = self.role and beacon.host == self.me.name and beacon.port == self.me.port
        if is_wanted and not is_our_own:
            self._dialler.add_lead(address, self.now)

    def flush(self) -> list[Effect]:
        if isinstance(self.role, Guest) and self.role.is_silent:
            self._look(limits.LOOK_BEFORE_HOSTING)
        elif isinstance(self.role, Guest) and self.role.is_kept_behind:
            self._leave_bad_host(self.role)
        if self.role is None and not self._closed:
            self._search()
        if isinstance(self.role, Host):
            self._host(self.role)
        elif self.role:
            self.role.keep_in_touch(self._ping())
        effects, self.outbox.effects = self.outbox.effects, []
        return effects

    @property
    def _table(self) -> str | None:
        return self.replica.log.charter.table if self.replica.log else None

    @property
    def _lacks_game(self) -> bool:
        return self.link is Link.SEARCHING and self.replica.log is None

    def _search(self) -> None:
        log, attempt = self.replica.log, None if self.roster or self.replica.log else self._attempt
        if log and not self.me.watching and self.now >= self._host_at:
            presence = Presence(log.charter, self.roster)
            self.role = Host(self.me, self.replica, self.outbox, presence, self.now)
        elif attempt and self.now >= attempt.deadline:
            self.failure = attempt.failure
            self.close()
        elif attempt and (address := attempt.only_address(self.now)):
            self._dialler.dial([address], self._hello, self.now)
        else:
            known = {each for key, each in self.replica.addresses.items() if key != self.me.key}
            self._dialler.dial(known | self._destination.addresses, self._hello, self.now)
            self._dialler.search(self.now, limits.SEARCH_EVERY)

    def _host(self, host: Host) -> None:
        if self.replica.pending:
            host.request(self.replica.pending)
        host.request(self._ping())
        roster = host.publish()
        self._see(roster)
        absent = [chair for chair in roster.chairs if not chair.present]
        if absent and not self._conflict.stays_put(self.now):
            self._dialler.dial((c.address for c in absent if c.address), self._hello, self.now)
            self._dialler.search(self.now, limits.REDIAL_AFTER / 2)
        else:
            self._dialler.stop()

    def _hello(self, address: Address) -> Hello:
        asks = isinstance(self.role, Host) and not self._conflict.must_go_to(address, self.now)
        me, mark = self.me, self.replica.mark
        known = dict(self.replica.addresses) if mark else {}
        return Hello(VERSION, me.name, me.run, me.port, self._table, mark, me.watching, asks, known)

    def _ping(self) -> Ping:
        return Ping(self.replica.mark, again=self.wants_rematch)

    def _answered(self, call: int, address: Address, message: FromHost | None) -> None:
        match message:
            case State(roster) if self._table in (None, roster.table):
                if isinstance(self.role, Host):
                    self.replica.note_addresses({roster.host: address})
                    self.role.close(moving=True)
                self._dialler.stop(but=call)
                self._conflict.met()
                self.role = Guest(
                    self.me, self.replica, self.outbox, call, address, roster, self.now
                )
                self._hear(self.role, message)
            case Refused(Refusal.NO_GAME) if self.role and (log := self.replica.missing_from(None)):
                self.outbox.do(ToHost(call, log))
            case Refused(Refusal.YOU_STAY):
                self._conflict.will_come(address, self.now)
            case Refused(Refusal.NAME_TAKEN, name) if self._destination.may_rename or self.roster:
                self.me = replace(self.me, name=clean_text(name, limits.MAX_NAME) or self.me.name)
            case Refused(reason) if reason in _FINAL and (self.roster or self.replica.log):
                self._give_up(_FINAL[reason])
            case Refused() if error := error_for(message):
                self._blocked(address, error)
            case None:
                self._blocked(address, TableError(Problem.BAD_HOST))

    def _blocked(self, address: Address, error: TableError) -> None:
        self._dialler.shun(address, self.now)
        self._attempt.blocked(address, error, self.now)

    def _hear(self, guest: Guest, message: FromHost | None) -> None:
        match message:
            case Goodbye() if not guest.roster.game and not self.replica.log:
                self._give_up(Event.TABLE_CLOSED)
            case Goodbye(moving):
                self._look(2 * limits.LOOK_BEFORE_HOSTING if moving else 0, announce=False)
                if moving and self._conflict.host_moved(self.now):
                    self._host_at = self.now
            case Refused(Refusal.STRANGER | Refusal.NOT_HOSTING | Refusal.NO_GAME):
                self._look(limits.LOOK_BEFORE_HOSTING, announce=False)
            case Refused(reason) if reason in _FINAL:
                self._give_up(_FINAL[reason])
            case None:
                self._leave_bad_host(guest)
            case _:
                try:
                    guest.receive(message)
                except Junk:
                    self._leave_bad_host(guest)
                except LeftOut:
                    self._give_up(Event.LEFT_OUT)
                else:
                    if self.roster or guest.has_caught_up:
                        self._see(guest.roster)

    def _leave_bad_host(self, guest: Guest) -> None:
        if self.roster:
            self.outbox.tell(Event.BAD_HOST)
        self._look(limits.LOOK_BEFORE_HOSTING, announce=False)
        self._blocked(guest.address, TableError(Problem.BAD_HOST))

    def _see(self, roster: Roster) -> None:
        if roster != self.roster:
            self.outbox.notices += news(self.roster, roster, self.me.key)
            self.roster = roster
            if all(chair.present for chair in roster.chairs):
                self._conflict.all_together()
            if (chair := roster.chair_of(self.me.key)) and not self.me.watching:
                self.me = replace(self.me, name=chair.player.name)

    def _look(self, wait: float, *, announce: bool = True) -> None:
        """Begins to look for a host. The first of the players who were here waits least."""
        if self.role and self.roster and announce:
            self.outbox.tell(Event.HOST_LOST)
        self._end_role()
        if roster := self.roster:
            here = (chair.player.key for chair in roster.chairs if chair.present)
            queue = [key for key in here if key not in ("", roster.host)]
        else:
            queue = list(self.replica.log.charter.keys) if self.replica.log else []
        place = queue.index(self.me.key) if self.me.key in queue else 0
        self._host_at = self.now + wait + place * limits.HOSTING_STAGGER

    def _end_role(self) -> None:
        if isinstance(self.role, Guest):
            self.outbox.do(HangUp(self.role.call))
        self._dialler.stop()
        self.role = None

    def _give_up(self, why: Event) -> None:
        self.outbox.tell(why)
        self.close()
