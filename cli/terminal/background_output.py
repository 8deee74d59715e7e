"""Output that never holds the table up.

A terminal stops taking output after Ctrl-S, and Windows' console while any text is selected. What
piles up meanwhile is small, since only the changes at a table are written.
"""

import io
import threading
from contextlib import suppress
from queue import Queue
from typing import TextIO


class BackgroundOutput(io.TextIOBase):
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._waiting: Queue[str] = Queue()
        threading.Thread(target=self._run, daemon=True).start()

    @property
    def encoding(self) -> str:  # type: ignore[override]
        return self._stream.encoding

    def isatty(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._stream.fileno()

    def write(self, text: str) -> int:
        self._waiting.put(text)
        return len(text)

    def drain(self) -> None:
        self._waiting.join()

    def _run(self) -> None:
        while True:
            text = self._waiting.get()
            with suppress(OSError, ValueError):  # the terminal has gone, which ends the input too
                self._stream.write(text)
                self._stream.flush()
            self._waiting.task_done()
