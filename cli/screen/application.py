"""prompt_toolkit's application, fit to be one of several in a process."""

import asyncio
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from prompt_toolkit.application import Application, application

# Each application would take the process's SIGWINCH for itself, though only the local terminal
# sends it. So `job_control` attaches it instead.
vars(application)["attach_winch_signal_handler"] = lambda handler: nullcontext()


class ConsoleApplication(Application[None]):
    """A failure ends this console alone. The event loop's own handler serves the whole process."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        keys = vars(self.key_processor)  # every key, click and typed line goes through this
        keys["process_keys"] = self.ending_on_failure()(self.key_processor.process_keys)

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
