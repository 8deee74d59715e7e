"""Where a guest was told to go, and why they did not get there."""

from dataclasses import dataclass

from iota_net import limits
from iota_net.errors import Problem, TableError
from iota_net.protocol.messages import VERSION, Address, Beacon, Refusal, Refused

_PROBLEMS = {
    Refusal.FULL: Problem.FULL,
    Refusal.STARTED: Problem.STARTED,
    Refusal.NAME_TAKEN: Problem.NAME_TAKEN,
    Refusal.REMOVED: Problem.REMOVED,
    Refusal.REPLACED: Problem.SEAT_IN_USE,
}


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

    @property
    def addresses(self) -> frozenset[Address]:
        return self.elsewhere | {self.address} if self.address else self.elsewhere


class Attempt:
    """If no host has welcomed us by `deadline`, `failure` is the best account of why."""

    def __init__(self, destination: Destination, now: float) -> None:
        self.to = destination
        self.obstacle: TableError | None = None
        self._search_from = now + limits.HEAD_START
        self.deadline = now + limits.JOIN_TIMEOUT

    def only_address(self, now: float) -> Address | None:
        """The one that was typed, for as long as no other is to be tried."""
        return self.to.address if now < self._search_from else None

    @property
    def failure(self) -> TableError:
        if address := self.to.address:
            return self.obstacle or TableError(Problem.NOBODY_THERE, str(address))
        return self.obstacle or TableError(Problem.NOT_FOUND)

    def blocked(self, address: Address, error: TableError, now: float) -> None:
        """This address will not have us. A wrong code may only mean that it is another table."""
        is_ours = error.problem not in (Problem.WRONG_CODE, Problem.NEEDS_CODE)
        if is_ours or (not self.obstacle and self.to.address in (None, address)):
            self.obstacle = error
        self._search_from = now
        if address == self.to.address and not self.to.tables:
            self.deadline = now
        elif is_ours:
            self.deadline = min(self.deadline, now + limits.LOOK_BEFORE_HOSTING)


def error_for(refused: Refused) -> TableError | None:
    """None if greeting again may help."""
    if refused.reason is Refusal.VERSION:
        is_older = refused.detail.isdecimal() and int(refused.detail) < VERSION
        return TableError(Problem.HOST_IS_OLDER if is_older else Problem.HOST_IS_NEWER)
    problem = _PROBLEMS.get(refused.reason)
    return TableError(problem, refused.detail) if problem else None
