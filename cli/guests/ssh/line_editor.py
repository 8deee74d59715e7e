"""Typing a line. A client with a terminal sends each key, and shows only what it is sent back."""

import codecs
from collections.abc import Callable

from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from wcwidth import wcwidth

from cli.parsing.text import LONGEST_LINE


class LineEditor:
    """`deliver` gets each line with its newline, and no bytes for Ctrl-C or Ctrl-D."""

    def __init__(self, echo: Callable[[str], object], deliver: Callable[[bytes], None]) -> None:
        self._echo, self._deliver, self._line = echo, deliver, ""
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._parser = Vt100Parser(self._press)
        self._last_key: Keys | str = ""

    def feed(self, data: bytes) -> None:
        self._parser.feed(self._decoder.decode(data))

    def _press(self, press: KeyPress) -> None:
        key, last_key, self._last_key = press.key, self._last_key, press.key
        if key is Keys.ControlM or (key is Keys.ControlJ and last_key is not Keys.ControlM):
            self._echo("\n")
            self._deliver(f"{self._line}\n".encode())
            self._line = ""
        elif key in (Keys.ControlC, Keys.ControlD):
            self._deliver(b"")
        elif key is Keys.Backspace and self._line:
            self._echo("\b \b" * wcwidth(self._line[-1]))
            self._line = self._line[:-1]
        elif not isinstance(key, Keys) and wcwidth(key) >= 0 and len(self._line) <= LONGEST_LINE:
            self._echo(key)
            self._line += key
