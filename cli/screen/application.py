"""prompt_toolkit's application, fit to be one of several in a process."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from prompt_toolkit.application import Application, application
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

# Each application would take the process's SIGWINCH for itself, though only the local terminal
# sends it. So `job_control` attaches it instead.
vars(application)["attach_winch_signal_handler"] = lambda handler: nullcontext()


class ConsoleApplication(Application[None]):
    """A failure ends this console alone. The event loop's own handler serves the whole process."""

    def __init__(self, *arguments: Any, takes_keys: Callable[[], object], **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._takes_keys, self._typed_ahead = takes_keys, deque[KeyPress]()
        self._process_key = self.key_processor.process_keys
        # Every key, click and typed line goes through this.
        vars(self.key_processor)["process_keys"] = self.process_keys

    def process_keys(self) -> None:
        """Those that are typed between two scenes wait for the second, and are not lost."""
        queue, waiting = self.key_processor.input_queue, self._typed_ahead
        waiting.extend(queue)
        queue.clear()
        is_urgent = any(each.key == Keys.ControlC for each in waiting)
        with self.ending_on_failure():
            while waiting and (is_urgent or self._takes_keys()) and not self.is_done:
                queue.append(waiting.popleft())
                self._process_key()

    @property
    def has_keys_waiting(self) -> bool:
        return bool(self._typed_ahead)

    def end(self, error: Exception | None = None) -> None:
        if self.future and not self.future.done():
            self.exit(exception=error) if error else self.exit()

    @contextmanager
    def ending_on_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.end(error)

    def create_background_task(self, coroutine: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
        async def guarded() -> None:
            with self.ending_on_failure():
                await coroutine

        task = super().create_background_task(guarded())
        task.add_done_callback(lambda _task: coroutine.close())  # in case it never began
        return task
