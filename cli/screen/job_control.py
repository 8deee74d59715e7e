"""The local terminal's signals: a new size, Ctrl-Z and `fg`.

The shell gets a clean terminal, and the screen comes back whole.
"""

import asyncio
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from prompt_toolkit.application import Application, in_terminal

_LOOK_EVERY = 0.1

if sys.platform == "win32":

    @contextmanager
    def job_control(
        app: Application[None], drain: Callable[[], None]
    ) -> Iterator[Callable[[], None]]:
        yield lambda: None

else:

    @contextmanager
    def job_control(
        app: Application[None], drain: Callable[[], None]
    ) -> Iterator[Callable[[], None]]:
        """Gives the function that suspends. `drain` waits for the output to be written."""
        loop, is_away = asyncio.get_running_loop(), False

        async def step_aside(stops: bool) -> None:
            nonlocal is_away
            async with in_terminal():
                app.output.clear_title()
                app.output.flush()
                drain()
                if stops:
                    loop.remove_signal_handler(signal.SIGTSTP)
                    os.kill(0, signal.SIGTSTP)
                    loop.add_signal_handler(signal.SIGTSTP, begin, True)
                # After `bg` the table goes on unseen. If it is ended there, giving the terminal
                # back must not stop the program again.
                usual = signal.signal(signal.SIGTTOU, signal.SIG_IGN)
                while app.is_running and _is_in_background(app):
                    await asyncio.sleep(_LOOK_EVERY)
            if app.is_running:
                signal.signal(signal.SIGTTOU, usual)
                app.input.raw_mode().__enter__()  # after SIGSTOP, the shell has set its own mode
                is_away = False

        def resize() -> None:
            if app.is_running and not is_away:
                app.renderer.erase(leave_alternate_screen=False)
                app.invalidate()

        def begin(stops: bool) -> None:
            nonlocal is_away
            if app.is_running and not is_away:
                is_away = True
                app.create_background_task(step_aside(stops))

        loop.add_signal_handler(signal.SIGTSTP, begin, True)
        loop.add_signal_handler(signal.SIGCONT, begin, False)
        loop.add_signal_handler(signal.SIGWINCH, resize)
        try:
            yield lambda: begin(True)
        finally:
            for each in (signal.SIGTSTP, signal.SIGCONT, signal.SIGWINCH):
                loop.remove_signal_handler(each)

    def _is_in_background(app: Application[None]) -> bool:
        with suppress(OSError):  # it is not our controlling terminal, or it has gone
            return os.tcgetpgrp(app.input.fileno()) != os.getpgrp()
        return False
