"""Which table a guest's code and address mean, and if none would have them, why.

A typed address that answers always wins. Any other host is first only asked whether it hosts, since
a greeting would take a seat, and several tables may share a code.
"""

from dataclasses import dataclass

from iota_net import limits
from iota_net.errors import Problem, TableError
from iota_net.protocol.charter import Player
from iota_net.protocol.messages import VERSION, Address, Beacon, Refusal, Refused

_PROBLEMS = {
    Refusal.FULL: Problem.FULL,
    Refusal.STARTED: Problem.STARTED,
    Refusal.NAME_TAKEN: Problem.NAME_TAKEN,
    Refusal.REMOVED: Problem.REMOVED,
    Refusal.REPLACED: Problem.SEAT_IN_USE,
}
_OF_ANOTHER_TABLE = (Problem.WRONG_CODE, Problem.NEEDS_CODE, Problem.CUT_OFF)


class SeveralTables(TableError):
    def __init__(self, tables: dict[Address, Beacon | None]) -> None:
        super().__init__(Problem.SEVERAL_TABLES)
        self.tables = tables


class NoSeat(TableError):
    def __init__(self, problem: Problem, seats: tuple[Player, ...]) -> None:
        super().__init__(problem)
        self.seats = seats
        """Those that could be asked for."""


@dataclass(frozen=True)
class Destination:
    address: Address | None = None
    """None for any table on the network that the code opens."""
    has_code: bool = True
    may_rename: bool = False
    tables: frozenset[str] = frozenset()
    """Unfinished tables of ours with this code, whose host may have moved since."""
    elsewhere: frozenset[Address] = frozenset()
    """Where their players were."""

    def wants(self, address: Address, beacon: Beacon) -> bool:
        """Whether a table that answered a search may be the one."""
        if beacon.table in self.tables:
            return True
        if self.address is None:
            return beacon.needs_code == self.has_code
        # The host may have changed since the join line was shown, or shown the wrong one of its
        # addresses. Only a code can tell that a table at another address is the same one.
        return self.has_code and beacon.needs_code and address.ip != self.address.ip


class Attempt:
    """If no host has welcomed us by `deadline`, `failure` is the best account of why."""

    def __init__(self, destination: Destination, now: float) -> None:
        self.to, self._began = destination, now
        self.chosen = destination.address
        """The one host that we greet."""
        self.obstacle: TableError | None = None
        self.deadline = now + limits.JOIN_TIMEOUT
        self._keep_chosen_until = now + limits.WAIT_FOR_ADDRESS if self.chosen else now
        self._has_connected = False
        self._beacons: dict[Address, Beacon] = {}
        self._is_hosting: dict[Address, bool] = {}

    @property
    def failure(self) -> TableError:
        if self.obstacle:
            return self.obstacle
        if self.chosen is None:
            return TableError(Problem.NOT_FOUND)
        problem = Problem.NO_ANSWER if self._has_connected else Problem.NOBODY_THERE
        return TableError(problem, str(self.chosen))

    def looks_elsewhere(self, now: float) -> bool:
        return self.to.address is None or now >= self._keep_chosen_until - limits.SEARCH_LEAD

    def reaches_nobody(self, now: float) -> bool:
        has_waited = now - self._began >= limits.WAIT_FOR_ADDRESS
        return has_waited and not (self._has_connected or any(self._is_hosting.values()))

    def found(self, address: Address, beacon: Beacon) -> None:
        self._beacons[address] = beacon

    def connected(self, address: Address, now: float, *, is_secure: bool) -> None:
        """Someone is there. After a handshake it is one of ours, and worth a long wait."""
        if self._is_hosting.get(address, True):
            if address == self.chosen:
                self._has_connected, self._keep_chosen_until = True, float("inf")
            if is_secure:
                self.deadline = self._began + limits.JOIN_PATIENCE

    def answered(self, address: Address, now: float, *, is_hosting: bool) -> None:
        self._is_hosting[address] = is_hosting
        if not is_hosting and not any(self._is_hosting.values()):
            self.deadline = min(self.deadline, self._began + limits.JOIN_TIMEOUT)
        if not is_hosting and address == self.chosen:
            self._has_connected, self._keep_chosen_until = False, now

    def blocked(self, address: Address, error: TableError, now: float) -> None:
        """This address will not have us. A wrong code may only mean that it is another table."""
        is_ours = error.problem not in _OF_ANOTHER_TABLE
        if is_ours or (not self.obstacle and self.to.address in (None, address)):
            self.obstacle = error
        self.answered(address, now, is_hosting=False)
        if address == self.chosen and (is_ours or not self.to.tables):
            self.deadline = now

    def choose(self, now: float) -> bool:
        """Whether a host has just been chosen. Several end the attempt."""
        hosts = {at: self._beacons.get(at) for at, is_one in self._is_hosting.items() if is_one}
        if not hosts or now < self._keep_chosen_until:
            return False
        tables = {beacon.table if beacon else at: at for at, beacon in sorted(hosts.items())}
        # Someone may have left an old game open, and the table that is meant may be slow to answer.
        is_old = self.to.tables or any(not each or each.started for each in hosts.values())
        is_doubtful = is_old or self._beacons.keys() - self._is_hosting.keys()
        if len(tables) > 1:
            self.obstacle = SeveralTables({at: hosts[at] for at in tables.values()})
            # A host at a remembered address can answer before its beacon says whose table it is.
            if all(hosts.values()) or now - self._began >= limits.WAIT_FOR_OTHER_TABLES:
                self.deadline = now
        elif now - self._began >= (limits.WAIT_FOR_OTHER_TABLES if is_doubtful else limits.TICK):
            (self.chosen,), self._keep_chosen_until = tables.values(), float("inf")
            self._has_connected, self.obstacle = True, None
            self.deadline = now + limits.JOIN_PATIENCE
            return True
        return False


def error_for(refused: Refused) -> TableError | None:
    """None if greeting again may help."""
    if refused.reason is Refusal.VERSION:
        is_older = version_in(refused) < VERSION
        return TableError(Problem.HOST_IS_OLDER if is_older else Problem.HOST_IS_NEWER)
    problem = _PROBLEMS.get(refused.reason)
    if problem in (Problem.FULL, Problem.STARTED):
        return NoSeat(problem, refused.seats)
    return TableError(problem, refused.detail) if problem else None


def version_in(refused: Refused) -> int:
    """The protocol of whoever refused ours. One that cannot be read is taken for a later one."""
    return int(refused.detail) if refused.detail.isdecimal() else VERSION + 1
