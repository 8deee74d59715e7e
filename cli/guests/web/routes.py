"""What each request is answered with. All but the page's own files lie under the link's secret."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus

from aiohttp import web

from cli.app.ways_in import BIG_SCREEN
from cli.crash import write_crash_report
from cli.failure import Failure
from cli.guests.listener import RateByKey
from cli.guests.parting import REASONS, VisitEnding
from cli.guests.web import limits, refusals
from cli.guests.web.big_screens import BigScreens
from cli.guests.web.guests import Arrival, PageGuests
from cli.guests.web.link import cleaned, is_right
from cli.guests.web.refusals import HttpRefusal, RequestRefused
from cli.guests.web.requests import check_source, language_of, read_body, token_of
from cli.guests.web.responses import (
    FILE_TYPES,
    Why,
    as_ended_stream,
    as_file,
    as_json,
    as_notice,
    guarded,
)
from cli.guests.web.visitor import tell_removal
from cli.i18n import Language, _
from cli.page import STATIC
from cli.page.labels import labels
from cli.page.taps import Tap
from iota_net.storage.home import Home
from iota_net.storage.people import Person

_FILES = {path.name: path for path in STATIC.iterdir() if path.suffix in FILE_TYPES}
"""By name, so that no path that a browser sends ever reaches the disk."""


class Routes:
    def __init__(self, guests: PageGuests, screens: BigScreens, secret: str, home: Home) -> None:
        self._big_screens = screens
        self._guests, self._secret, self._home = guests, secret, home
        self._wrong_secrets = RateByKey(limits.WRONG_SECRET_RATE, limits.WRONG_SECRET_BURST)
        self._by_address = RateByKey(limits.ADDRESS_RATE, limits.ADDRESS_BURST)
        self._by_token = RateByKey(limits.GUEST_RATE, limits.GUEST_BURST)
        self._has_crashed = False
        self.streams: set[asyncio.Transport | None] = set()
        """The connections that carry one."""

    async def answer(self, request: web.BaseRequest) -> web.StreamResponse:
        Language().use(language_of(request))
        try:
            return guarded(await self._route(request))
        except RequestRefused as refused:
            refusal = refused.refusal
        except Failure as failure:
            return guarded(as_json({"error": str(failure)}, HTTPStatus.BAD_REQUEST))
        except ConnectionError:
            raise
        except Exception as error:
            self._report(error)
            refusal = HttpRefusal(HTTPStatus.INTERNAL_SERVER_ERROR, REASONS[VisitEnding.FAILED])
        if refusal.status is HTTPStatus.TOO_MANY_REQUESTS:
            await asyncio.sleep(limits.REFUSAL_DELAY)
        return guarded(_refuse(request, refusal))

    async def _route(self, request: web.BaseRequest) -> web.StreamResponse:
        address, token = request.remote or "", token_of(request)
        person = self._guests.person_with(token) if token else None
        # A guest has rates of their own, which a flood from the same address does not use up.
        if not (self._by_token.take(token) if person else self._by_address.take(address)):
            raise RequestRefused(refusals.TOO_FAST)
        check_source(request)
        if request.method == "GET" and (clean := cleaned(request.path)):
            return web.Response(status=HTTPStatus.FOUND, headers={"Location": clean})
        secret, _slash, path = request.path.strip("/").partition("/")
        if (request.method, secret) == ("GET", "static") and path in _FILES:
            return as_file(request, _FILES[path])
        # A token lasts from table to table, so it does not take the place of this table's link.
        is_for_the_page = request.method in ("GET", "HEAD") and path in ("", BIG_SCREEN)
        self._check_secret(secret, token if person else address, is_for_the_page=is_for_the_page)
        match request.method, path, person:
            case _ if is_for_the_page:
                return as_file(request, _FILES["index.html"])
            case "GET", "hello" | "screen/hello", _:
                return _hello(request)
            case "GET", "screen/events", _:
                with self._streaming(request):
                    return await self._big_screens.stream_to(request, language_of(request))
            case "POST", "join", _:
                return as_json(self._guests.arrive(await read_body(request, Arrival), address))
            case "GET", "events", Person() as person if self._guests.is_removed(person):
                return as_ended_stream(Why.WAITING, tell_removal())
            case "GET", "events", Person() as person:
                return await self._events(request, person, address)
            case "GET", "events", None:
                return as_ended_stream(*self._guests.why_not_known(token))
            case "POST", "tap", Person() as person:
                return self._tap(person, token, await read_body(request, Tap))
            case _, "events" | "tap", None:
                raise RequestRefused(refusals.UNKNOWN_TOKEN)
        raise RequestRefused(refusals.NONSENSE)

    def _check_secret(self, typed: str, sender: str, *, is_for_the_page: bool) -> None:
        """A browser asks for the page without its token. So past the limit it gets the page by
        any link, which tells it nothing, and a guest's token then does the rest."""
        if len(typed) != limits.SECRET_LENGTH:  # no guess, but such as a request for an icon
            raise RequestRefused(refusals.WRONG_LINK)
        is_the_link = is_right(typed, self._secret)
        if not self._wrong_secrets.take(sender, cost=0 if is_the_link else 1):
            if not is_for_the_page:
                raise RequestRefused(refusals.TOO_MANY_WRONG_LINKS)
        elif not is_the_link:
            raise RequestRefused(refusals.WRONG_LINK)

    async def _events(
        self, request: web.BaseRequest, person: Person, address: str
    ) -> web.StreamResponse:
        visitor = self._guests.wake(person, token_of(request), address, language_of(request))
        with self._streaming(request):
            return await visitor.stream_to(request, token_of(request), language_of(request))

    @contextmanager
    def _streaming(self, request: web.BaseRequest) -> Iterator[None]:
        self.streams.add(transport := request.transport)
        try:
            yield
        finally:
            self.streams.discard(transport)

    def _tap(self, person: Person, token: str, tap: Tap) -> web.Response:
        """Only from the device that has the seat, so that no other sees the hand unannounced."""
        if (visitor := self._guests.visitor(person)) is None or visitor.token != token:
            raise RequestRefused(refusals.NOT_AT_TABLE)
        visitor.page.tap(tap)
        return as_json(visitor.page.snapshot())

    def _report(self, error: Exception) -> None:
        """Writes a crash report, but only once, so that no browser can keep the disk busy."""
        if not self._has_crashed:
            self._has_crashed = True
            with suppress(OSError):
                write_crash_report(self._home, error)


def _hello(request: web.BaseRequest) -> web.Response:
    response = as_json({"language": language_of(request), "words": labels()})
    response.enable_compression()
    return response


def _refuse(request: web.BaseRequest, refusal: HttpRefusal) -> web.Response:
    """As a stream's end, a page or JSON, whichever the one who asked can read."""
    sentence, accepted = _(refusal.sentence), request.headers.get("Accept", "")
    if request.path.endswith("/events") and refusal.status is not HTTPStatus.FORBIDDEN:
        response = as_ended_stream(Why.CLOSED if refusal.may_pass else Why.LEFT, sentence)
    elif "text/html" in accepted:
        response = as_notice(sentence, language_of(request), refusal.status)
    else:
        response = as_json({"error": sentence}, refusal.status)
    response.force_close()
    return response
