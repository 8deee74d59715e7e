"""Reading a request: where it comes from, its language and its body. Any step may refuse it."""

import asyncio
import re
from typing import TypeVar

import msgspec
from aiohttp import web

from cli.guests.web import limits, refusals
from cli.guests.web.refusals import RequestRefused
from cli.i18n import LANGUAGES

T = TypeVar("T")

_ADDRESS = re.compile(r"([0-9]{1,3}(\.[0-9]{1,3}){3}|localhost)(:[0-9]{1,5})?")


def check_source(request: web.BaseRequest) -> None:
    """Any site can point its own name at this computer, or have a browser post to it."""
    host = request.headers.get("Host", "")
    if not _ADDRESS.fullmatch(host):
        raise RequestRefused(refusals.NOT_AN_ADDRESS)
    if request.headers.get("Origin") not in (None, f"http://{host}"):
        raise RequestRefused(refusals.OTHER_SITE)


def language_of(request: web.BaseRequest) -> str:
    """The one that was chosen on the page, or else the first of the browser's that we speak."""
    accepted = request.headers.get("Accept-Language", "").lower().split(",")
    wanted = (re.split("[-;]", each.strip())[0] for each in accepted)
    return next((each for each in (request.query.get("lang"), *wanted) if each in LANGUAGES), "en")


def token_of(request: web.BaseRequest) -> str:
    """An `EventSource` cannot send a header."""
    return request.headers.get("X-Iota-Token") or request.query.get("token", "")


async def read_body(request: web.BaseRequest, kind: type[T]) -> T:
    if request.content_type != "application/json":  # which no other site's form can send
        raise RequestRefused(refusals.NONSENSE)
    try:
        async with asyncio.timeout(limits.BODY_TIME):
            await request.content.readexactly(limits.MAX_BODY + 1)
    except asyncio.IncompleteReadError as ended:
        body = ended.partial
    except TimeoutError:
        raise RequestRefused(refusals.TOO_SLOW) from None
    except web.RequestPayloadError:
        raise RequestRefused(refusals.NONSENSE) from None
    else:
        raise RequestRefused(refusals.TOO_LONG)
    try:
        return msgspec.json.decode(body, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise RequestRefused(refusals.NONSENSE) from None
