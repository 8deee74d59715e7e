"""One ssh session as the streams of a `Terminal`, within the limits on what it may cost."""

import asyncio
import codecs
import io
import queue
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cached_property
from typing import TextIO, cast

import asyncssh
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import Input
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.output.vt100 import Vt100_Output

from cli.guests.ssh import limits
from cli.guests.ssh.line_editor import LineEditor
from cli.screen.widgets.canvas import wrapped
from cli.terminal import WITHOUT_SCREEN, Terminal
from cli.words.text import Text
from iota_net.table.rate_limit import RateLimit

_LOCALE = ("LC_ALL", "LC_CTYPE", "LANG")


class Channel(asyncssh.SSHServerSession[bytes]):
    """Grants a shell, which is the game. asyncssh refuses commands and subsystems for it."""

    def __init__(self, begin: "Callable[[Channel], None]") -> None:
        self._begin = begin
        self._unread, self._has_news = bytearray(), asyncio.Event()
        self._rate = RateLimit(limits.INPUT_RATE, limits.INPUT_BURST)
        self._has_ended = self._is_resized = False
        self._keys, self._chunks = _Keys(), queue.SimpleQueue[bytes]()
        self.is_flooding = False
        self.on_loss: Callable[[], object] = lambda: None

    def connection_made(self, channel: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = channel

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        self._begin(self)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        is_allowed = self._rate.take(asyncio.get_running_loop().time(), len(data))
        if is_allowed and len(self._unread) + len(data) <= limits.INPUT_BURST:
            self._unread += data
            self._has_news.set()
        elif not self.is_flooding:
            self.is_flooding = True
            self._channel.pause_reading()
            self.on_loss()

    def eof_received(self) -> bool:
        self._has_ended = True
        self._has_news.set()
        return True  # the output goes on

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._is_resized = True
        self._has_news.set()

    def connection_lost(self, error: Exception | None) -> None:
        self.on_loss()

    @cached_property
    def terminal(self) -> Terminal:
        kind = self._channel.get_terminal_type()
        sent: Mapping[str, str] = {}
        with suppress(asyncssh.Error, UnicodeError):
            sent = dict(self._channel.get_environment())
        locale = next((sent[name] for name in _LOCALE if sent.get(name)), "UTF-8").upper()
        is_unicode = "UTF" in locale or not (locale in ("C", "POSIX") or "." in locale)
        output = cast(
            TextIO, _Output(self._channel, "utf-8" if is_unicode else "ascii", kind is not None)
        )
        terminal = Terminal(
            output, output, {**sent, "TERM": kind or ""}, lambda: iter(self._chunks.get, b"")
        )
        terminal.is_typed = kind is not None
        if kind and kind not in WITHOUT_SCREEN:
            screen = Vt100_Output(output, self._size, term=kind, enable_cpr=False)
            terminal.screen = lambda: (self._keys, screen)
        return terminal

    async def read_line(self) -> str | None:
        """Before the game has the input. None if the guest gives up."""
        line: list[bytes] = []
        feed = self._reader_of_lines(line.append)
        while not (line and line[-1][-1:] in (b"\n", b"")):
            if self._unread:
                feed(self._take(1))
            elif self._has_ended:
                return None
            else:
                self._has_news.clear()
                await self._has_news.wait()
        return b"".join(line).decode(errors="replace") if line[-1] else None

    async def pass_input_on(self, resized: Callable[[], object]) -> None:
        feed = self._keys.feed if self.terminal.screen else self._reader_of_lines(self._chunks.put)
        try:
            while self._unread or not self._has_ended:
                if self._is_resized:
                    self._is_resized = False
                    resized()
                if data := self._take(limits.INPUT_SLICE):
                    feed(data)
                self._has_news.clear()
                await asyncio.sleep(limits.INPUT_PAUSE)
                if not (self._unread or self._has_ended):
                    await self._has_news.wait()
        finally:
            self._chunks.put(b"")

    def say(self, *sentences: str) -> None:
        """Wrapped, since a narrow window would break them in the middle of a word."""
        if self.terminal.is_typed:
            lines = wrapped(map(Text, sentences), self._size().columns - 1)
            sentences = tuple(line.text for line in lines)
        self.terminal.say(*sentences)

    def finish(self, status: int) -> None:
        with suppress(OSError):
            self._channel.exit(status)
        connection = self._channel.get_extra_info("connection")
        if connection:  # a client may hold it open, or not read what is left
            asyncio.get_running_loop().call_later(limits.KEEPALIVE_EVERY, connection.abort)

    def _take(self, size: int) -> bytes:
        data, self._unread[:size] = bytes(self._unread[:size]), b""
        return data

    def _reader_of_lines(self, deliver: Callable[[bytes], None]) -> Callable[[bytes], None]:
        terminal = self.terminal
        return LineEditor(terminal.output.write, deliver).feed if terminal.is_typed else deliver

    def _size(self) -> Size:
        columns, rows, *_pixels = self._channel.get_terminal_size()
        return Size(min(rows or 24, limits.MAX_ROWS), min(columns or 80, limits.MAX_COLUMNS))


class _Output(io.TextIOBase):
    def __init__(
        self, channel: asyncssh.SSHServerChannel[bytes], encoding: str, is_raw: bool
    ) -> None:
        self._channel, self._encoding, self._is_raw = channel, encoding, is_raw

    @property
    def encoding(self) -> str:  # type: ignore[override]
        return self._encoding

    def write(self, text: str) -> int:
        shown = text.replace("\r\n", "\n").replace("\n", "\r\n") if self._is_raw else text
        with suppress(OSError):  # it has closed, and the guest is about to be told so
            self._channel.write(shown.encode(self._encoding, "replace"))
        if self._channel.get_write_buffer_size() > limits.MAX_UNREAD_OUTPUT:
            self._channel.get_extra_info("connection").abort()
        return len(text)


class _Keys(Input):
    """Not prompt_toolkit's pipe, whose writer would block the whole table once it was full."""

    def __init__(self) -> None:
        self._pressed: list[KeyPress] = []
        self._parser = Vt100Parser(self._pressed.append)
        self._decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
        self._ready: Callable[[], None] | None = None

    def feed(self, data: bytes) -> None:
        self._parser.feed(self._decoder.decode(data))
        if self._ready:
            self._ready()

    def read_keys(self) -> list[KeyPress]:
        keys, self._pressed[:] = list(self._pressed), []
        return keys

    def flush_keys(self) -> list[KeyPress]:
        self._parser.flush()
        return self.read_keys()

    @contextmanager
    def _attached(self, ready: Callable[[], None] | None) -> Iterator[None]:
        before, self._ready = self._ready, ready
        try:
            yield
        finally:
            self._ready = before

    def attach(self, input_ready_callback: Callable[[], None]) -> AbstractContextManager[None]:
        return self._attached(input_ready_callback)

    def detach(self) -> AbstractContextManager[None]:
        return self._attached(None)

    def raw_mode(self) -> AbstractContextManager[None]:
        return nullcontext()

    cooked_mode = raw_mode

    def typeahead_hash(self) -> str:
        return f"ssh-{id(self)}"

    def fileno(self) -> int:
        raise NotImplementedError

    @property
    def closed(self) -> bool:
        return False
