"""Progress on standard error, once the work has proved slow."""

import time

from cli.terminal import Terminal

_WIDTH = 30
_QUIET_FOR = 0.7
_REDRAW_EVERY, _LINE_EVERY = 0.1, 5.0
"""On a terminal, and elsewhere, where each report takes a line."""


class ProgressBar:
    def __init__(self, terminal: Terminal, label: str = "") -> None:
        """Without a label, nothing is shown except on a terminal."""
        self._terminal, self._label, self._shown = terminal, label, ""
        self._due = time.monotonic() + _QUIET_FOR

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, *_error: object) -> None:
        self._draw(" " * len(self._shown))

    def show(self, done: int, total: int) -> None:
        if (now := time.monotonic()) < self._due:
            return
        if self._terminal.errors.isatty():
            filled = _WIDTH * done // max(1, total, done)
            self._draw(f"{self._label} {'█' * filled}{'░' * (_WIDTH - filled)} {done}/{total}")
            self._due = now + _REDRAW_EVERY
        elif self._label:
            self._terminal.warn(f"{self._label} {done}/{total}")
            self._due = now + _LINE_EVERY

    def _draw(self, text: str) -> None:
        if text:
            self._shown = self._terminal.text(text)
            print(f"\r{self._shown}\r", end="", file=self._terminal.errors, flush=True)
