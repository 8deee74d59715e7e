"""Reading and writing text, whatever the terminal or the pipe can carry."""

import codecs
import io
import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

_FANCY = "●■▲×·•—«»←→↑↓‹›─│╭╮╰╯┬┴┼▄▀█░"
_PLAIN = 'O#^x.\'-""<>^v<>-|+++++++_"#.'
_TO_ASCII = str.maketrans(_FANCY, _PLAIN)
_MAX_LINE = 1 << 20


@dataclass(frozen=True)
class Terminal:
    ascii: bool = False

    def text(self, text: str) -> str:
        """Every symbol that we draw has an ASCII stand-in of the same width."""
        return text.translate(_TO_ASCII) if self.ascii else text

    def say(self, *lines: str) -> None:
        for line in lines:
            print(self.text(line), flush=True)

    def warn(self, line: str) -> None:
        print(self.text(line), file=sys.stderr, flush=True)


def prepare_streams() -> None:
    """A name that the encoding lacks should come out as question marks, not end the game."""
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()  # if closed
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe its ANSI code page, which may have no Cyrillic.
            is_ansi = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
            stream.reconfigure(encoding="utf-8" if is_ansi else None, errors="replace")


def can_write(sample: str = _FANCY) -> bool:
    try:
        sample.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return False
    return True


def is_typed() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def has_screen() -> bool:
    return is_typed() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def decode_text(data: bytes) -> str:
    return "".join(_decoded([data], "utf-8"))


def input_lines() -> Iterator[str]:
    """Standard input, stripped. Unbuffered, so that a thread may be left waiting in it at exit."""
    if sys.platform == "win32" and is_typed():  # only the console's own reader knows Unicode
        yield from map(str.strip, sys.stdin)
        return
    rest = ""
    for text in _decoded(_chunks(), sys.stdin.encoding if is_typed() else "utf-8"):
        *lines, rest = (rest + text).split("\n")
        rest = rest[:_MAX_LINE]
        yield from (line.strip().lstrip("\ufeff") for line in lines)
    if rest.strip():
        yield rest.strip()


def _chunks() -> Iterator[bytes]:
    try:
        while chunk := os.read(0, 1 << 16):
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
