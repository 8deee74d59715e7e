"""Bytes into lines of text. One that is too long or cannot be decoded is refused, never mended."""

import codecs
from collections.abc import Iterable, Iterator
from itertools import chain

from cli.failure import Failure
from cli.i18n import _

_UNDECODED = "\udc80"
codecs.register_error("mark", lambda error: (_UNDECODED, getattr(error, "end", 0)))


def lines_of(chunks: Iterable[bytes], encoding: str, longest: int) -> Iterator[str | Failure]:
    """Stripped. UTF-16 is known by its mark, as Notepad and PowerShell write it."""
    chunks, rest = iter(chunks), ""
    first = next(chunks, b"")
    if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    for text in codecs.iterdecode(chain([first], chunks), encoding, "mark"):
        *lines, rest = (rest + text.replace("\r\n", "\n").replace("\r", "\n")).split("\n")
        rest = rest[: longest + 1]
        yield from (_checked(line, encoding, longest) for line in lines)
    if rest.strip():
        yield _checked(rest, encoding, longest)


def _checked(line: str, encoding: str, longest: int) -> str | Failure:
    if len(line) > longest:
        return Failure(
            _("That line is longer than {n} characters, so it was not read.").format(n=longest)
        )
    if _UNDECODED in line:
        sentence = _("That line is not {encoding} text: save or send it as {encoding}.")
        return Failure(sentence.format(encoding=encoding.upper()))
    return line.lstrip("\ufeff").strip()
