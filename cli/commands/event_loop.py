"""The event loop, and the signals that end it cleanly."""

import asyncio
import signal
import sys
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from cli.terminal.windows import on_closing_window

_ENDINGS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")  # each system has some of these
_SWITCH_INTERVAL = 0.0001
"""Seconds. After each call to the system, the loop waits this long for a bot that is thinking, and
a tap takes dozens of such calls. Python's own interval is fifty times as long."""


def run_until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """A signal cancels the work, so that it says goodbye and restores the terminal."""

    async def guarded() -> None:
        loop, task = asyncio.get_running_loop(), asyncio.ensure_future(work)
        stop = partial(loop.call_soon_threadsafe, task.cancel)
        for number in (getattr(signal, name) for name in _ENDINGS if hasattr(signal, name)):
            if signal.getsignal(number) == signal.SIG_IGN and number != signal.SIGINT:
                continue  # under nohup
            try:
                loop.add_signal_handler(number, task.cancel)
            except NotImplementedError:  # Windows
                signal.signal(number, lambda *_: stop())
        with on_closing_window(stop), suppress(asyncio.CancelledError):
            await task

    sys.setswitchinterval(_SWITCH_INTERVAL)
    # Windows' default loop cannot watch ZeroMQ's sockets.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(guarded())
