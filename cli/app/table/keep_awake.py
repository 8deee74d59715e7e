"""Keeps this computer and its display awake while others play through it.

The display matters too: under Windows' Modern Standby, programs stop as soon as it goes off.
"""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress

AWAKE_AFTERWARDS = 1800.0
"""Seconds. Phones that are put away for a meal find the table as they left it."""
LOOK_EVERY = 5.0

logging.getLogger("wakepy").addHandler(logging.NullHandler())  # or it prints over the screen


async def keep_awake(is_needed: Callable[[], object], *, at_once: bool) -> None:
    """Never returns. Where the system refuses, nothing comes of it."""
    while True:
        while not (at_once or is_needed()):
            await asyncio.sleep(LOOK_EVERY)
        at_once = False
        release, last_needed = threading.Event(), time.monotonic()
        threading.Thread(target=_hold_until, args=[release], daemon=True).start()
        try:
            while time.monotonic() - last_needed < AWAKE_AFTERWARDS:
                await asyncio.sleep(LOOK_EVERY)
                if is_needed():
                    last_needed = time.monotonic()
        finally:
            release.set()


def _hold_until(release: threading.Event) -> None:
    """In a thread, since the system may take seconds to answer."""
    with suppress(OSError, RuntimeError):
        from wakepy import keep

        with keep.presenting(on_fail="pass"):
            release.wait()
