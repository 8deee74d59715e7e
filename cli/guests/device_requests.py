"""New devices that wait for a yes, from this computer's owner or from the person's old device."""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from itertools import count

from cli.app.device_question import DeviceQuestion
from cli.guests import limits
from cli.i18n import N_, _
from iota_net.storage.people import Person

_NUMBERS_SHOWN = range(10, 100)


class Verdict(Enum):
    YES = auto()
    NO = auto()
    LAPSED = auto()


REFUSALS = {
    Verdict.NO: N_("The answer was no. If that was a mistake, ask again."),
    Verdict.LAPSED: N_("Nobody has answered. Ask again when someone is at the computer."),
}


@dataclass(eq=False, kw_only=True)
class DeviceRequest:
    device: str
    address: str
    name: str
    is_known: bool
    """It claims to be someone's, and is not just that of a newcomer."""
    person: Person | None
    """Whose old devices may answer too."""
    let_in: Callable[[], object]
    number: int
    shown: int
    verdict: asyncio.Future[Verdict]

    def tell_wait(self, owner: str) -> str:
        if self.person:
            sentence = _("Waiting for a yes on {owner}'s computer, or on your old device.")
        else:
            sentence = _("Waiting for a yes on {owner}'s computer.")
        number = _("Your number is {number}.").format(number=self.shown)
        return f"{sentence.format(owner=owner)} {number}"


class DeviceRequests:
    """They are asked about one at a time, the oldest first. The first answer decides."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed, self._numbers = changed, count(-1, -1)
        self._recent: dict[str, DeviceRequest] = {}
        """By device. One that is settled stays for a while, until its device has asked."""

    def of(self, device: str) -> DeviceRequest | None:
        return self._recent.get(device)

    def has_room_for(self, address: str) -> bool:
        from_there = sum(each.address == address for each in self._waiting)
        has_room = len(self._waiting) < limits.MAX_GUESTS
        return has_room and from_there < limits.MAX_REQUESTS_PER_ADDRESS

    def add(
        self,
        device: str,
        address: str,
        name: str,
        let_in: Callable[[], object],
        *,
        is_known: bool,
        person: Person | None = None,
    ) -> DeviceRequest:
        if earlier := self.of(device):
            self.settle(earlier, Verdict.LAPSED)
        loop, taken = asyncio.get_running_loop(), {each.shown for each in self._waiting}
        request = self._recent[device] = DeviceRequest(
            device=device,
            address=address,
            name=name,
            is_known=is_known,
            person=person,
            let_in=let_in,
            number=next(self._numbers),
            shown=secrets.choice([each for each in _NUMBERS_SHOWN if each not in taken]),
            verdict=loop.create_future(),
        )
        loop.call_later(limits.REQUEST_LIFE, self.settle, request, Verdict.LAPSED)
        loop.call_later(2 * limits.REQUEST_LIFE, self._forget, request)
        self._changed()
        return request

    def question_for(self, person: Person | None) -> DeviceQuestion | None:
        """With None, for this computer's owner, who may answer them all."""
        for each in self._waiting:
            if person in (None, each.person):
                return DeviceQuestion(
                    number=each.number, newcomer=each.name, shown=each.shown, is_known=each.is_known
                )
        return None

    def answer(self, number: int, *, yes: bool) -> None:
        for each in self._waiting:
            if each.number == number:
                self.settle(each, Verdict.YES if yes else Verdict.NO)

    def settle(self, request: DeviceRequest, verdict: Verdict) -> None:
        if not request.verdict.done():
            if verdict is Verdict.YES:
                request.let_in()
            request.verdict.set_result(verdict)
            self._changed()

    @property
    def _waiting(self) -> list[DeviceRequest]:
        waiting = (each for each in self._recent.values() if not each.verdict.done())
        return sorted(waiting, key=lambda each: -each.number)

    def _forget(self, request: DeviceRequest) -> None:
        if self.of(request.device) is request:
            del self._recent[request.device]
