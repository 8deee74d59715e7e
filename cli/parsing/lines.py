"""Bytes into lines of text. One that is too long or cannot be decoded is refused, never mended."""

import codecs
import re
from collections.abc import Iterable, Iterator

from cli.failure import Failure
from cli.i18n import _

_NOT_TEXT = re.compile("[\0\udc80-\udcff]")
"""A zero, of which UTF-16 is full, or what stands for a byte that could not be decoded."""


def lines_of(chunks: Iterable[bytes], encoding: str, longest: int) -> Iterator[str | Failure]:
    """Stripped."""
    rest = ""
    for text in codecs.iterdecode(chunks, encoding, "surrogateescape"):
        *lines, rest = re.split("\r\n?|\n", rest + text)
        rest = rest[: longest + 1]
        yield from (_checked(line, encoding, longest) for line in lines)
    if rest.strip():
        yield _checked(rest, encoding, longest)


def _checked(line: str, encoding: str, longest: int) -> str | Failure:
    if len(line) > longest:
        return Failure(
            _("That line is longer than {n} characters, so it was not read.").format(n=longest)
        )
    if _NOT_TEXT.search(line):
        sentence = _("That line is not {encoding} text: save or send it as {encoding}.")
        return Failure(sentence.format(encoding=encoding.upper()))
    return line.lstrip("\ufeff").strip()
