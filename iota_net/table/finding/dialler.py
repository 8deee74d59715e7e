"""Looking for a host: calls to every address where one may be, all at once."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count

from iota_net import limits
from iota_net.protocol.messages import Address, FromGuest
from iota_net.table.events import Dial, HangUp, Outbox, Search, ToHost

_NEVER = float("-inf")


@dataclass
class _Call:
    address: Address
    opened: float
    greeted: float = _NEVER
    is_secure: bool = False


class Dialler:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._numbers = count(1)
        self._calls: dict[int, _Call] = {}
        self._leads: dict[Address, float] = {}
        self._shunned: dict[Address, float] = {}
        self._searched = _NEVER

    def address_of(self, call: int) -> Address | None:
        return self._calls[call].address if call in self._calls else None

    def add_lead(self, address: Address, now: float) -> None:
        if address in self._leads or len(self._leads) < limits.MAX_LEADS:
            self._leads[address] = now + limits.LEAD_LIFE

    def shun(self, address: Address, now: float) -> None:
        self._shunned[address] = now + limits.SHUN_FOR

    def search(self, now: float, every: float) -> None:
        if now - self._searched >= every:
            self._searched = now
            self._outbox.do(Search())

    def dial(
        self,
        known: Iterable[Address],
        greeting: Callable[[Address], FromGuest],
        now: float,
        at_once: int = 1,
    ) -> None:
        """Keeps fresh calls open to each address and lead, and greets on them again and again.

        A lost packet holds a new connection up for a second or more, so with `at_once` further
        ones are opened beside it, until one of them gets through.
        """
        self._leads = {each: until for each, until in self._leads.items() if until > now}
        self._shunned = {each: until for each, until in self._shunned.items() if until > now}
        wanted = {*known, *self._leads} - self._shunned.keys()
        for number, call in list(self._calls.items()):
            if call.address not in wanted or now - call.opened >= limits.REDIAL_AFTER:
                self._hang_up(number)
        for address in sorted(wanted):
            calls = [call for call in self._calls.values() if call.address == address]
            is_stuck = all(not c.is_secure and now - c.opened >= limits.GREET_EVERY for c in calls)
            if len(calls) < at_once and is_stuck:
                number = next(self._numbers)
                self._calls[number] = _Call(address, now)
                self._outbox.do(Dial(number, address))
        for number, call in self._calls.items():
            if now - call.greeted >= limits.GREET_EVERY:
                call.greeted = now
                self._outbox.do(ToHost(number, greeting(call.address)))

    def secured(self, number: int) -> None:
        """This call has got through, so the others to its address can go."""
        call = self._calls[number]
        call.is_secure = True
        for other, each in list(self._calls.items()):
            if each.address == call.address and other != number:
                self._hang_up(other)

    def greet_again(self) -> None:
        for call in self._calls.values():
            call.greeted = _NEVER

    def _hang_up(self, number: int) -> None:
        self._outbox.do(HangUp(number))
        del self._calls[number]

    def stop(self, but: int | None = None) -> None:
        """Hangs up, except on the call that has been answered, which is now the caller's."""
        for number in self._calls:
            if number != but:
                self._outbox.do(HangUp(number))
        self._calls.clear()
        self._leads.clear()
        self._searched = _NEVER
