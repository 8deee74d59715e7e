"""What each request is answered with. All but the page's own files lie under the link's secret."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus

from aiohttp import web
from msgspec import Struct

from cli.crash import write_crash_report
from cli.failure import Failure
from cli.guests.listener import RateByKey
from cli.guests.notes import PageGuest
from cli.guests.parting import REASONS, Ending
from cli.guests.visits import Visits
from cli.guests.web import limits, refusals
from cli.guests.web.guests import PageGuests
from cli.guests.web.link import Link
from cli.guests.web.refusals import Refusal, Refused
from cli.guests.web.requests import check_source, language_of, read_body, token_of
from cli.guests.web.responses import Why, as_json, as_notice, guarded, last_event
from cli.guests.web.static import StaticFile
from cli.i18n import Language, _
from cli.page.labels import labels
from cli.page.taps import Tap
from cli.parsing.text import read_name


class _Joining(Struct):
    name: str


class Routes:
    def __init__(self, visits: Visits, link: Link, files: Mapping[str, StaticFile]) -> None:
        self._link, self._files, self._home = link, files, visits.host.home
        self._guests = PageGuests(visits, link)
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
        except Refused as refused:
            refusal = refused.refusal
        except Failure as failure:
            return guarded(as_json({"error": str(failure)}, HTTPStatus.BAD_REQUEST))
        except ConnectionError:
            raise
        except Exception as error:
            self._report(error)
            refusal = Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, REASONS[Ending.FAILED])
        if refusal.status is HTTPStatus.TOO_MANY_REQUESTS:
            await asyncio.sleep(limits.REFUSAL_DELAY)
        return guarded(_refuse(request, refusal))

    async def _route(self, request: web.BaseRequest) -> web.StreamResponse:
        address, guest = request.remote or "", self._link.by_token(token_of(request))
        # A guest has a rate of their own, which a flood from the same address does not use up.
        if not (self._by_token.take(guest.token) if guest else self._by_address.take(address)):
            raise Refused(refusals.TOO_FAST)
        check_source(request)
        secret, _slash, path = request.path.strip("/").partition("/")
        if (request.method, secret) == ("GET", "static") and path in self._files:
            return self._files[path].answer(request)
        if not guest:
            self._check_secret(secret, address)
        match request.method, path, guest:
            case "GET" | "HEAD", "", _:
                return self._files["index.html"].answer(request)
            case "GET", "hello", _:
                return self._hello(request, address)
            case "POST", "join", _:
                name = read_name((await read_body(request, _Joining)).name)
                return as_json({"token": (await self._guests.named(name, address)).token})
            case "GET", "events", PageGuest() as guest:
                return await self._events(request, guest, address)
            case "POST", "tap", PageGuest() as guest:
                return self._tap(guest, await read_body(request, Tap))
            case _, "events" | "tap", None:
                raise Refused(refusals.UNKNOWN_TOKEN)
        raise Refused(refusals.NONSENSE)

    def _check_secret(self, typed: str, address: str) -> None:
        if len(typed) != limits.SECRET_LENGTH:  # no guess, but such as a request for an icon
            raise Refused(refusals.WRONG_LINK)
        is_right = self._link.is_right(typed)
        if not self._wrong_secrets.take(address, cost=0 if is_right else 1):
            raise Refused(refusals.TOO_MANY_WRONG_LINKS)
        if not is_right:
            raise Refused(refusals.WRONG_LINK)

    def _hello(self, request: web.BaseRequest, address: str) -> web.Response:
        name = self._guests.last_name_at(address)
        response = as_json({"language": language_of(request), "name": name, "words": labels()})
        response.enable_compression()
        return response

    async def _events(
        self, request: web.BaseRequest, guest: PageGuest, address: str
    ) -> web.StreamResponse:
        visitor = self._guests.wake(guest, address, language_of(request))
        self.streams.add(transport := request.transport)
        try:
            return await visitor.stream_to(request, language_of(request))
        finally:
            self.streams.discard(transport)

    def _tap(self, guest: PageGuest, tap: Tap) -> web.Response:
        if (visitor := self._guests.visitor(guest)) is None:
            raise Refused(refusals.NOT_AT_TABLE)
        visitor.page.tap(tap)
        return as_json(visitor.page.snapshot())

    def _report(self, error: Exception) -> None:
        """Only the first, so that no browser can keep the disk busy."""
        if not self._has_crashed:
            self._has_crashed = True
            with suppress(OSError):
                write_crash_report(self._home, error)


def _refuse(request: web.BaseRequest, refusal: Refusal) -> web.Response:
    """In the form that whoever asked can read."""
    sentence, accepted = _(refusal.sentence), request.headers.get("Accept", "")
    if request.path.endswith("/events") and refusal.status is not HTTPStatus.FORBIDDEN:
        why = Why.CLOSED if refusal.may_pass else Why.LEFT
        why = Why.UNKNOWN if refusal is refusals.UNKNOWN_TOKEN else why
        response = web.Response(body=last_event(why, sentence), content_type="text/event-stream")
    elif "text/html" in accepted:
        response = as_notice(sentence, language_of(request), refusal.status)
    else:
        response = as_json({"error": sentence}, refusal.status)
    response.force_close()
    return response
