"""A first attempt to reach a table, which may fail. Later ones never give up."""

from dataclasses import dataclass

from iota_net.errors import Problem, TableError
from iota_net.protocol.messages import VERSION, Address, Refusal, Refused

_PROBLEMS = {
    Refusal.FULL: Problem.FULL,
    Refusal.STARTED: Problem.STARTED,
    Refusal.NAME_TAKEN: Problem.NAME_TAKEN,
    Refusal.REMOVED: Problem.REMOVED,
    Refusal.REPLACED: Problem.SEAT_IN_USE,
}


@dataclass(frozen=True)
class Destination:
    """Where a guest was told to go."""

    address: Address | None = None
    """None for any table on the network that the code opens."""
    has_code: bool = True
    may_rename: bool = False
    tables: frozenset[str] = frozenset()
    """Unfinished tables of ours with this code, whose host may have moved since."""
    elsewhere: frozenset[Address] = frozenset()
    """Where their players were."""

    def wants(self, table: str, needs_code: bool) -> bool:
        return table in self.tables or (self.address is None and needs_code == self.has_code)

    @property
    def silence(self) -> TableError:
        if self.address:
            return TableError(Problem.NOBODY_THERE, str(self.address))
        return TableError(Problem.NOT_FOUND)

    @property
    def locked_out(self) -> TableError:
        return TableError(Problem.WRONG_CODE if self.has_code else Problem.NEEDS_CODE)


def error_for(refused: Refused) -> TableError | None:
    """None if greeting again may help."""
    if refused.reason is Refusal.VERSION:
        is_older = refused.detail.isdecimal() and int(refused.detail) < VERSION
        return TableError(Problem.HOST_IS_OLDER if is_older else Problem.HOST_IS_NEWER)
    problem = _PROBLEMS.get(refused.reason)
    return TableError(problem, refused.detail) if problem else None
