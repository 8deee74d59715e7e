"""Writing a response, and the headers that every one has."""

import html
from enum import StrEnum, auto
from pathlib import Path

from aiohttp import web

from cli.guests.listener import in_every_language
from cli.guests.web.refusals import HttpRefusal
from cli.page.snapshot import to_json

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_GUARDS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
    "Server": "Iota",
}
FILE_TYPES = {  # named here, since Python takes them from the registry on Windows
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
}
_NOTICE = """<!doctype html>
<html lang="{language}"><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark"><title>Iota</title>
<main><h1>Iota</h1><p>{sentence}</p></main></html>
"""


class Why(StrEnum):
    """Why a stream ends, which tells the page what to do next."""

    RENEW = auto()
    """Open another at once."""
    CLOSED = auto()
    """Keep trying."""
    WAITING = auto()
    """Keep trying, at the door."""
    REPLACED = auto()
    """Wait until this tab is looked at again."""
    LEFT = auto()
    """Wait until the guest asks to come back."""
    HANDED_OVER = auto()
    """Keep the token for later, and ask who has the device now."""
    UNKNOWN = auto()
    """Forget the token, and ask for a name."""


def guarded(response: web.StreamResponse) -> web.StreamResponse:
    for name, value in _GUARDS.items():
        response.headers.setdefault(name, value)
    return response


def as_json(value: object, status: int = 200) -> web.Response:
    body = value if isinstance(value, bytes) else to_json(value)
    return web.Response(body=body, status=status, content_type="application/json")


def as_file(request: web.BaseRequest, path: Path) -> web.FileResponse:
    headers = {"Content-Type": FILE_TYPES[path.suffix], "Cache-Control": "no-cache"}
    response = web.FileResponse(path, headers=headers)
    if not (request.if_none_match or request.if_modified_since or request.method == "HEAD"):
        response.enable_compression()  # aiohttp would give even an empty answer a compressed body
    return response


def as_notice(sentence: str, language: str, status: int) -> web.Response:
    """A page with just this sentence, for a browser that has not got our scripts."""
    text = _NOTICE.format(language=language, sentence=html.escape(sentence, quote=False))
    return web.Response(text=text, status=status, content_type="text/html")


def event(name: str, data: bytes = b"{}") -> bytes:
    return b"event: %s\ndata: %s\n\n" % (name.encode(), data)


def last_event(why: Why, text: str = "") -> bytes:
    return event("end", to_json({"why": why, "text": text}))


def as_ended_stream(why: Why, text: str) -> web.Response:
    response = web.Response(body=last_event(why, text), content_type="text/event-stream")
    response.force_close()
    return response


def unasked(refusal: HttpRefusal) -> bytes:
    """A whole HTTP response, for a connection that is refused before it has asked anything."""
    body = in_every_language(refusal.sentence).encode()
    return (
        f"HTTP/1.1 {refusal.status} {refusal.status.phrase}\r\nConnection: close\r\n"
        f"Content-Type: text/plain; charset=utf-8\r\nContent-Length: {len(body)}\r\n\r\n"
    ).encode() + body
