"""Reading and writing text, whatever the terminal or the pipe can carry."""

import codecs
import io
import json
import locale
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TextIO

_FANCY = "●■▲×·•—«»←→↑↓‹›─│╭╮╰╯┬┴┼▄▀█░"
_PLAIN = 'O#^x.\'-""<>^v<>-|+++++++_"#.'
_TO_ASCII = str.maketrans(_FANCY, _PLAIN)
_MAX_LINE = 1 << 20


@dataclass
class Terminal:
    input: TextIO
    output: TextIO
    errors: TextIO
    environment: Mapping[str, str]
    ascii: bool = False

    @staticmethod
    def of_process() -> "Terminal":
        """A name that the encoding lacks should come out as question marks, not end the game."""
        streams = [
            each or io.StringIO() for each in (sys.stdin, sys.stdout, sys.stderr)
        ]  # if closed
        for stream in streams[1:]:
            if isinstance(stream, io.TextIOWrapper):
                # Windows would give a pipe its ANSI code page, which may have no Cyrillic.
                is_ansi = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
                stream.reconfigure(encoding="utf-8" if is_ansi else None, errors="replace")
        return Terminal(streams[0], streams[1], streams[2], os.environ)

    @property
    def has_screen(self) -> bool:
        return (
            self.input.isatty() and self.output.isatty() and self.environment.get("TERM") != "dumb"
        )

    @property
    def language(self) -> str:
        names = map(self.environment.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
        chosen = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
        return "ru" if chosen.lower().startswith("ru") else "en"  # Windows says Russian_Russia

    def can_write(self, sample: str = _FANCY) -> bool:
        try:
            sample.encode(self.output.encoding or "ascii")
        except UnicodeEncodeError:
            return False
        return True

    def text(self, text: str) -> str:
        """Every symbol that we draw has an ASCII stand-in of the same width."""
        return text.translate(_TO_ASCII) if self.ascii else text

    def say(self, *lines: str) -> None:
        for line in lines:
            print(self.text(line), file=self.output, flush=True)

    def say_json(self, value: object) -> None:
        print(json.dumps(value), file=self.output, flush=True)

    def warn(self, line: str) -> None:
        print(self.text(line), file=self.errors, flush=True)

    def lines(self) -> Iterator[str]:
        """The input, stripped. Unbuffered, so that a thread may be left waiting in it at exit."""
        is_typed, rest = self.input.isatty(), ""
        if sys.platform == "win32" and is_typed:  # only the console's own reader knows Unicode
            yield from map(str.strip, self.input)
            return
        for text in _decoded(_chunks(self.input), self.input.encoding if is_typed else "utf-8"):
            *lines, rest = (rest + text).split("\n")
            rest = rest[:_MAX_LINE]
            yield from (line.strip().lstrip("\ufeff") for line in lines)
        if rest.strip():
            yield rest.strip()


def decode_text(data: bytes) -> str:
    return "".join(_decoded([data], "utf-8"))


def _chunks(stream: TextIO) -> Iterator[bytes]:
    try:
        while chunk := os.read(stream.fileno(), 1 << 16):
            yield chunk
    except OSError:  # closed, or the terminal has gone
        return


def _decoded(chunks: Iterable[bytes], usual: str) -> Iterator[str]:
    """The usual encoding, or UTF-16 as Notepad and PowerShell write it, with any line ends."""
    decoder = None
    for chunk in chunks:
        if decoder is None:
            is_wide = chunk.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            usual = "utf-8-sig" if codecs.lookup(usual).name == "utf-8" else usual
            decoder = codecs.getincrementaldecoder("utf-16" if is_wide else usual)("replace")
        yield decoder.decode(chunk).replace("\r\n", "\n").replace("\r", "\n")
