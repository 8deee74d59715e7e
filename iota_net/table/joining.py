"""Looking for a host, and what to make of each answer."""

from contextlib import suppress

from msgspec.structs import replace

from iota_net import limits
from iota_net.errors import Junk, Problem, TableError
from iota_net.protocol.log import Charter
from iota_net.protocol.messages import Address, Beacon, FromHost, Refusal, Refused, State, Turns
from iota_net.status import Link
from iota_net.table.destination import error_for
from iota_net.table.events import Found, GuestSent, HostSent, Input, LockedOut, ToHost
from iota_net.table.replica import LeftOut
from iota_net.table.role import DISMISSALS, Change, HostLost, Leave, Role, Welcomed
from iota_net.text import clean_text


class Dialling(Role):
    """A role that calls on others, who may be hosting its table."""

    def receive(self, event: Input) -> Change | None:
        state = self.state
        match event:
            case HostSent(call, message) if address := state.dialler.address_of(call):
                return self._answered(call, address, message)
            case LockedOut(call, crowded) if address := state.dialler.address_of(call):
                code = Problem.WRONG_CODE if state.attempt.to.has_code else Problem.NEEDS_CODE
                state.avoid(address, TableError(Problem.FULL if crowded else code))
            case Found(address, beacon) if self._may_be_ours(address, beacon):
                state.dialler.add_lead(address, state.now)
            case GuestSent(_, Turns(Charter(table)) as turns) if self.replica.log is None:
                # We missed the start, and a firewall hides the host. With the log, we can host it.
                with suppress(Junk, LeftOut):
                    self.replica.recall(table)
                    self.replica.absorb(turns, table)
                    return HostLost()
        return super().receive(event)

    def dial_everywhere(self) -> None:
        state = self.state
        known = {at for key, at in self.replica.addresses.items() if key != state.me.key}
        state.dialler.dial(known | state.attempt.to.addresses, lambda _: state.hello(), state.now)
        state.dialler.search(state.now, limits.SEARCH_EVERY)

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
            has_code = beacon.needs_code and state.attempt.to.has_code
            return has_code or beacon.table == state.roster.table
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
            case Refused(Refusal.YOU_STAY):
                state.conflict.will_come(address, state.now)
            case Refused(Refusal.NAME_TAKEN, name) if state.attempt.to.may_rename or state.roster:
                name = clean_text(name, limits.MAX_NAME) or state.me.name
                state.me = replace(state.me, name=name)
            case Refused(reason) if reason in DISMISSALS and state.has_table:
                return DISMISSALS[reason]
            case Refused() if error := error_for(message):
                state.avoid(address, error)
            case None:
                state.avoid(address, TableError(Problem.BAD_HOST))
        return None


class Joining(Dialling):
    """The first attempt to reach a table, which may fail. Later ones never give up."""

    def advance(self) -> Change | None:
        state = self.state
        if state.now >= state.attempt.deadline:
            return Leave()
        if address := state.attempt.only_address(state.now):
            state.dialler.dial([address], lambda _: state.hello(), state.now)
        else:
            self.dial_everywhere()
        return None
