"""One browser's stream of events. Only the latest snapshot is ever sent, so nothing piles up."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web

from cli.guests.limits import TIME_TO_PART
from cli.guests.web import limits
from cli.guests.web.responses import Why, event, guarded, last_event


class Stream:
    def __init__(self) -> None:
        self._has_news, self._last_event = asyncio.Event(), b""
        self._has_news.set()
        self._is_for_a_closing = False

    def refresh(self) -> None:
        self._has_news.set()

    def end(self, why: Why, text: str = "") -> None:
        if not self._last_event:
            self._last_event, self._is_for_a_closing = last_event(why, text), why is Why.CLOSED
        self._has_news.set()

    async def send(
        self, request: web.BaseRequest, snapshot: Callable[[], bytes]
    ) -> web.StreamResponse:
        response = guarded(web.StreamResponse(headers={"Content-Type": "text/event-stream"}))
        response.force_close()
        renewal = asyncio.get_running_loop().call_later(limits.STREAM_LIFE, self.end, Why.RENEW)
        try:
            await response.prepare(request)
            while not self._last_event:
                is_due = self._has_news.is_set()
                self._has_news.clear()
                await _write(response, event("view", snapshot()) if is_due else event("beat"))
                with suppress(TimeoutError):
                    async with asyncio.timeout(limits.BEAT_EVERY):
                        await self._has_news.wait()
            await _write(response, self._last_event)
            if self._is_for_a_closing:
                # The browser hangs up once it has read that, which cancels this. If we ended first,
                # Windows could reset the connection, and the event would be lost.
                await asyncio.sleep(TIME_TO_PART)
        except OSError:  # it has gone, or does not read
            if request.transport:
                request.transport.abort()
        finally:
            renewal.cancel()
        return response


async def _write(response: web.StreamResponse, data: bytes) -> None:
    async with asyncio.timeout(limits.BEAT_EVERY):
        await response.write(data)
