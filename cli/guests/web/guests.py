"""From a name to a token, and from a token to a visit. Any step may refuse the request."""

import secrets
from http import HTTPStatus
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from cli.guests.device_requests import REFUSALS
from cli.guests.notes import Note
from cli.guests.parting import REASONS
from cli.guests.recognition import Recognition, device_of
from cli.guests.visits import Visits
from cli.guests.web import limits, refusals
from cli.guests.web.refusals import HttpRefusal, RequestRefused
from cli.guests.web.responses import Why
from cli.guests.web.visitor import WebVisitor
from cli.i18n import _
from cli.page.stage import OpenPanel
from cli.page.taps import capitalised
from cli.parsing.text import read_name
from iota_net.storage.home import Home
from iota_net.storage.people import Person
from iota_net.storage.small_files import SmallFile
from iota_net.text import is_same_name


class Arrival(Struct, omit_defaults=True):
    """Who a browser says has come."""

    name: str
    claim: Literal["that person", "another"] | None = field(default=None, name="is")
    """The answer to `Namesakes`."""
    tokens: Annotated[list[str], Meta(max_length=limits.MAX_TOKENS_SHOWN)] = []
    """Of everyone who has used this browser."""


class NamesakeChoice(Struct, omit_defaults=True):
    label: str
    arrival: Arrival | None = None
    """What to send for it. With none, it leads back to the name."""


class Namesakes(Struct):
    question: str
    answers: list[NamesakeChoice]


class Admission(Struct):
    token: str
    """It may have yet to wait for a yes, which its stream will say."""


class PageGuests:
    def __init__(self, visits: Visits, recognition: Recognition, note: SmallFile[Note]) -> None:
        self._visits, self._recognition, self._note = visits, recognition, note
        self._unread: dict[Home, OpenPanel] = {}
        """What people whose phones were locked have yet to see."""

    def person_with(self, token: str) -> Person | None:
        earlier = self._note.value.page_guests
        for guest in [each for each in earlier if device_of(each.token) == device_of(token)]:
            self._recognition.adopt(device_of(token), guest.name)
            earlier.remove(guest)
            self._note.save()
        return self._recognition.person_on(device_of(token))

    def visitor(self, person: Person) -> WebVisitor | None:
        visit = self._visits.of(person.home)
        return visit.visitor if visit and isinstance(visit.visitor, WebVisitor) else None

    def arrive(self, arrival: Arrival, address: str) -> Admission | Namesakes:
        name, recognition = read_name(arrival.name), self._recognition
        for token in arrival.tokens if arrival.claim != "another" else ():
            if (person := self.person_with(token)) and is_same_name(person.name, name):
                return Admission(token)
        self._count_arrival(address)
        namesakes, token = recognition.namesakes(name), secrets.token_hex(16)
        if namesakes and arrival.claim is None:
            return _who_is_meant(name, namesakes)
        if namesakes and arrival.claim == "that person":
            recognition.come_as(device_of(token), address, name)
        elif ending := self._visits.why_no_room(None):
            raise RequestRefused(HttpRefusal(HTTPStatus.SERVICE_UNAVAILABLE, REASONS[ending]))
        else:
            recognition.come_as_new(device_of(token), address, name)
        return Admission(token)

    def why_not_known(self, token: str) -> tuple[Why, str]:
        """How the stream of a token ends that is nobody's, or not yet."""
        request = self._recognition.requests.of(device_of(token))
        if request and not request.verdict.done():
            return Why.CLOSED, request.tell_wait(self._visits.table.name)
        refusal = request and REFUSALS.get(request.verdict.result())
        return Why.UNKNOWN, _(refusal or refusals.UNKNOWN_TOKEN.sentence)

    def is_removed(self, person: Person) -> bool:
        """Their page asks again and again, which must not make a new peer each time."""
        table = self._visits.table
        return table.status.seated and any(e.key in person.record.keys for e in table.removed)

    def wake(self, person: Person, token: str, address: str, language: str) -> WebVisitor:
        """Begins a visit, unless theirs is still under way."""
        if (visitor := self.visitor(person)) is None:
            self._count_arrival(address)
            visitor = WebVisitor(person.home, language, self._unread)
            self._visits.begin(person, visitor, is_owner=self._recognition.is_owner(person))
        if person.use(device_of(token)) and (visit := self._visits.of(person.home)):
            visit.announce(by_ssh=False)
        return visitor

    def _count_arrival(self, address: str) -> None:
        if not self._visits.arrivals.take(address):
            raise RequestRefused(refusals.TOO_FAST)


def _who_is_meant(name: str, namesakes: list[str]) -> Namesakes:
    answers = [
        *(
            NamesakeChoice(_("I am {name}").format(name=n), Arrival(n, "that person"))
            for n in namesakes
        ),
        NamesakeChoice(_("I am someone else"), Arrival(name, "another")),
        NamesakeChoice(capitalised(_("back"))),
    ]
    question = _("Someone called {name} is known here already. Is that you?")
    return Namesakes(question.format(name=name), answers)
