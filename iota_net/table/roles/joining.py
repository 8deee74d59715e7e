"""Looking for a host, and what to make of each answer."""

from contextlib import suppress

from msgspec.structs import replace

from iota_net import limits
from iota_net.errors import Junk, Problem, TableError
from iota_net.protocol.charter import Charter
from iota_net.protocol.messages import (
    Address,
    Beacon,
    FromGuest,
    FromHost,
    Ping,
    Refusal,
    Refused,
    State,
    Turns,
)
from iota_net.status import Link
from iota_net.table.events import (
    Connected,
    Found,
    GuestSent,
    HostSent,
    Input,
    LockedOut,
    NoPermission,
    ToHost,
)
from iota_net.table.finding.destination import error_for, version_in
from iota_net.table.replica import LeftOut
from iota_net.table.roles.role import DISMISSALS, Change, HostLost, Leave, Role, Welcomed
from iota_net.text import clean_text

_HOSTS = {Refusal.STRANGER: True, Refusal.NOT_HOSTING: False, Refusal.NO_GAME: False}
"""What each answer to a stranger's ping says about whether its sender hosts."""


class Dialling(Role):
    """A role that calls on others, who may be hosting its table."""

    def receive(self, event: Input) -> Change | None:
        state = self.state
        match event:
            case HostSent(call, message) if address := state.dialler.address_of(call):
                return self._answered(call, address, message)
            case LockedOut(address, why):
                lacks_code = why is Problem.WRONG_CODE and not state.attempt.to.has_code
                state.avoid(
                    address, TableError(Problem.NEEDS_CODE if lacks_code else why, str(address))
                )
            case Found(address, beacon) if self._may_be_ours(address, beacon):
                state.dialler.add_lead(address, state.now)
            case GuestSent(_, Turns(Charter(table)) as turns) if self.replica.log is None:
                # We missed the start, and a firewall hides the host. With the log, we can host it.
                with suppress(Junk, LeftOut):
                    self.replica.recall(table)
                    self.replica.absorb(turns, table)
                    return HostLost()
        return super().receive(event)

    def _may_be_ours(self, address: Address, beacon: Beacon) -> bool:
        state = self.state
        if self.link is Link.HOSTING and (beacon.host, beacon.port) == (
            state.me.name,
            state.me.port,
        ):
            return False
        if state.table:
            return beacon.table == state.table
        if state.roster:  # a lobby is not saved, so its host may come back with a new table
            is_back = state.roster.host_name == beacon.host
            may_follow = beacon.needs_code and (is_back or state.is_watching)
            return beacon.table == state.roster.table or bool(may_follow)
        return state.attempt.to.wants(address, beacon)

    def _answered(self, call: int, address: Address, message: FromHost | None) -> Change | None:
        state = self.state
        match message:
            case State(roster) if state.table in (None, roster.table):
                return Welcomed(call, address, message)
            case Refused(Refusal.NO_GAME) if self.link is Link.HOSTING and (
                log := self.replica.log
            ):
                self.outbox.do(ToHost(call, Turns(log.charter, log.entries)))
            case Turns() if state.table:  # an end that we missed, or the loss of our seat
                with suppress(Junk, LeftOut):
                    self.replica.absorb(message, state.table)
                    self.replica.note_ends(self.replica.lacking_end)
                    state.resignation.hear_turns()
            case Refused(Refusal.NOT_HOSTING, host=Address() as host):
                state.dialler.add_lead(host.told_by(address.ip), state.now)
            case Refused(Refusal.YOU_STAY):
                state.conflict.will_come(address, state.now)
            case Refused(Refusal.NAME_TAKEN, name) if state.attempt.to.may_rename or state.roster:
                name = clean_text(name, limits.MAX_NAME) or state.me.name
                state.me = replace(state.me, name=name)
            case Refused(reason) if reason in DISMISSALS and state.has_table:
                return DISMISSALS[reason]
            case Refused(Refusal.VERSION) if state.has_table:
                state.dialler.shun(address, state.now)
                state.meet_version(version_in(message))
            case Refused(Refusal.FULL) if state.me.watching:
                state.avoid(address, TableError(Problem.CROWDED))
            case Refused() if error := error_for(message):
                state.avoid(address, error)
            case None:
                state.avoid(address, TableError(Problem.BAD_HOST))
        return None


class Joining(Dialling):
    """The first attempt to reach a table, which may fail. Later ones never give up."""

    def receive(self, event: Input) -> Change | None:
        attempt, dialler, now = self.state.attempt, self.state.dialler, self.state.now
        match event:
            case Connected(call, is_secure) if address := dialler.address_of(call):
                attempt.connected(address, now, is_secure=is_secure)
                if is_secure:
                    dialler.secured(call)
            case HostSent(call, Refused(reason)) if reason in _HOSTS and (
                at := dialler.address_of(call)
            ):
                attempt.answered(at, now, is_hosting=_HOSTS[reason])
            case Found(address, beacon) if attempt.to.wants(address, beacon):
                attempt.found(address, beacon)
            case GuestSent(_, Turns()) if not attempt.reaches_nobody(now):
                return None  # an old game with this code is calling, and may not be the one meant
            case NoPermission():
                attempt.obstacle = attempt.obstacle or TableError(Problem.NO_PERMISSION)
        return super().receive(event)

    def advance(self) -> Change | None:
        attempt, dialler, now = self.state.attempt, self.state.dialler, self.state.now
        if attempt.choose(now):
            dialler.greet_again()
        if now >= attempt.deadline:
            return Leave()
        known = {attempt.chosen} if attempt.chosen else set()
        if attempt.looks_elsewhere(now):
            known |= attempt.to.elsewhere
            dialler.search(now, limits.GREET_EVERY)
        dialler.dial(known, self._greeting, now, limits.CALLS_AT_ONCE)
        return None

    def _greeting(self, address: Address) -> FromGuest:
        return self.state.hello() if address == self.state.attempt.chosen else Ping()
