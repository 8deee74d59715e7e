"""One console's streams, and what they can carry."""

import errno
import io
import json
import locale
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, TextIO, cast

from cli.failure import Failure
from cli.parsing.lines import lines_of
from cli.terminal import windows
from cli.terminal.background_output import BackgroundOutput
from cli.terminal.symbols import ALL, IN_ASCII, IN_PC_FONT, Symbols
from iota_net.text import show_joiners

if TYPE_CHECKING:  # it is slow to import, and only a screen needs it
    from prompt_toolkit.input import Input
    from prompt_toolkit.output import Output

WITHOUT_SCREEN = ("", "dumb", "unknown")
"""Values of TERM that promise no way to move the cursor. Windows sets none at all."""
_CLOSED = (errno.EPIPE, errno.EINVAL, errno.EIO)  # a pipe; a pipe on Windows; a terminal


class ReaderGone(Exception):
    """Whoever read our output has had enough, as `head` does."""


@dataclass
class Terminal:
    output: TextIO
    errors: TextIO
    environment: Mapping[str, str]
    input: Callable[[], Iterator[bytes]] = lambda: iter(())
    input_encoding: str = "utf-8"
    is_typed: bool = False
    """A person gives the input, and can be asked."""
    screen: "Callable[[], tuple[Input, Output]] | None" = None
    is_local: bool = False
    """It is the terminal of this process, which a shell may stop and continue."""
    ascii: bool = False

    @staticmethod
    def of_process() -> "Terminal":
        source, output, errors = (
            each or io.StringIO() for each in (sys.stdin, sys.stdout, sys.stderr)
        )
        for stream in (output, errors):
            if isinstance(stream, io.TextIOWrapper):
                # A name that the encoding lacks should show as question marks, not end the game.
                stream.reconfigure(encoding=windows.output_encoding(), errors="replace")
        terminal = Terminal(output, errors, os.environ, partial(_chunks_of, source), is_local=True)
        if windows.is_terminal(source):
            terminal.is_typed, terminal.input_encoding = True, source.encoding or "utf-8"
        if windows.is_terminal(output):
            terminal.output = cast(TextIO, BackgroundOutput(windows.own_handle(output)))
            if terminal.is_typed and os.environ.get("TERM") not in WITHOUT_SCREEN:
                terminal.screen = partial(_screen, source, terminal.output)
        return terminal

    @property
    def language(self) -> str | None:
        """None if it names no language."""
        names = map(self.environment.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
        chosen = next(filter(None, names), None)
        if chosen is None and self.is_local:
            chosen = windows.display_language() or locale.setlocale(locale.LC_CTYPE)
        if chosen is None or chosen.partition(".")[0] in ("C", "POSIX"):
            return None
        return "ru" if chosen.lower().startswith("ru") else "en"

    def can_write(self, sample: str = ALL) -> bool:
        try:
            sample.encode(self.output.encoding or "ascii")
        except UnicodeEncodeError:
            return False
        return True

    @property
    def symbols(self) -> Symbols:
        return IN_ASCII if self.ascii else self._font

    def text(self, text: str) -> str:
        return self.symbols.shown(text)

    def say(self, *lines: str) -> None:
        """Raises `ReaderGone`, or `Failure` if the output is a file that takes no more."""
        self._write("".join(f"{self.text(line)}\n" for line in lines))

    def say_json(self, value: object) -> None:
        self._write(
            json.dumps(json.loads(show_joiners(json.dumps(value, ensure_ascii=False)))) + "\n"
        )

    def warn(self, line: str) -> None:
        self.drain()
        print(self.text(line), file=self.errors, flush=True)

    def drain(self) -> None:
        """Waits until all that was said has been shown."""
        if isinstance(self.output, BackgroundOutput):
            self.output.drain()

    def lines(self, longest: int) -> Iterator[str | Failure]:
        return lines_of(self.input(), self.input_encoding, longest)

    @cached_property
    def _font(self) -> Symbols:
        is_old_windows = self.is_local and windows.is_old_console(self.environment)
        is_bare = self.environment.get("TERM") == "linux" or (is_old_windows and self.screen)
        return IN_PC_FONT if is_bare else Symbols()

    def _write(self, text: str) -> None:
        try:
            self.output.write(text)
            self.output.flush()
        except OSError as error:
            if error.errno in _CLOSED:
                raise ReaderGone from error
            raise Failure(f"{self.output.name}: {error.strerror}") from error


def _chunks_of(stream: TextIO) -> Iterator[bytes]:
    """Unbuffered, so that a thread may be left waiting here at exit."""
    with suppress(OSError):  # closed, or the terminal has gone
        if sys.platform == "win32" and stream.isatty():  # only the console's reader knows Unicode
            yield from (line.encode(stream.encoding, "surrogatepass") for line in stream)
        else:
            yield from iter(lambda: os.read(stream.fileno(), 1 << 16), b"")


def _screen(source: TextIO, output: TextIO) -> "tuple[Input, Output]":
    from prompt_toolkit.input import create_input
    from prompt_toolkit.output import create_output

    return create_input(source), create_output(output)
