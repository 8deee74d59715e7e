"""A rectangle of the screen to draw on, and to be clicked. Text stays text: nothing is markup."""

import unicodedata
from collections.abc import Callable, Iterable, MutableMapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from prompt_toolkit.layout.screen import Char
from prompt_toolkit.utils import get_cwidth

from cli.terminal import Terminal


class Text(NamedTuple):
    text: str
    style: str = ""
    """Names from `theme`, with commas between them."""


class Zone(NamedTuple):
    columns: range
    rows: range
    click: Callable[[], object]
    hover: Callable[[], object] | None


@dataclass
class Frame:
    """One drawing of the whole screen."""

    rows: MutableMapping[int, MutableMapping[int, Char]]
    terminal: Terminal
    zones: list[Zone] = field(default_factory=list)

    def zone_at(self, x: int, y: int) -> Zone | None:
        return next((z for z in reversed(self.zones) if x in z.columns and y in z.rows), None)


@dataclass(frozen=True)
class Canvas:
    frame: Frame
    left: int
    top: int
    width: int
    height: int

    def part(self, x: int, y: int, width: int | None = None, height: int | None = None) -> "Canvas":
        """By default all that lies right of and below the corner. Never more than that."""
        x, y = max(0, x), max(0, y)
        width = self.width - x if width is None else min(width, self.width - x)
        height = self.height - y if height is None else min(height, self.height - y)
        return Canvas(self.frame, self.left + x, self.top + y, max(0, width), max(0, height))

    def centred(self, width: int, height: int) -> "Canvas":
        return self.part((self.width - width) // 2, (self.height - height) // 2, width, height)

    def put(self, x: int, y: int, text: str, style: str = "") -> int:
        """Draws as much as fits, and returns the column after it."""
        if not 0 <= y < self.height or x < 0:
            return x
        chars = _chars(self.frame.terminal.text(text), style)[: max(0, self.width - x)]
        if not chars:
            return x
        row, start = self.frame.rows[self.top + y], self.left + x
        end = start + len(chars)
        row.update(zip(range(start, end), chars, strict=True))
        # Half of a wide character would push the rest of its row aside.
        for column in (start - 1, end - 1):
            if column in row and row[column].width > 1:
                row[column] = _BLANK
        if end in row and not row[end].char:
            row[end] = _BLANK
        return x + len(chars)

    def put_right(self, y: int, text: str, style: str = "") -> int:
        """Returns the column where it starts."""
        x = max(0, self.width - width_of(text))
        self.put(x, y, text, style)
        return x

    def put_centre(self, y: int, text: str, style: str = "") -> None:
        self.put(max(0, (self.width - width_of(text)) // 2), y, text, style)

    def write(self, y: int, paragraphs: Iterable[Text]) -> int:
        """Wraps the paragraphs, and returns the row after them."""
        for line in wrapped(paragraphs, self.width):
            self.put(0, y, *line)
            y += 1
        return y

    def write_centred(self, y: int, paragraphs: Iterable[Text]) -> None:
        for row, line in enumerate(wrapped(paragraphs, self.width), y):
            self.put_centre(row, *line)

    def fill(self, style: str = "") -> None:
        for y in range(self.height):
            self.put(0, y, " " * self.width, style)

    def box(self, title: str) -> "Canvas":
        """Clears and frames the canvas, and returns its inside."""
        self.fill()
        for y in range(1, self.height - 1):
            self.put(0, y, "│", "frame")
            self.put(self.width - 1, y, "│", "frame")
        self.put(0, 0, f"╭{'─' * (self.width - 2)}╮", "frame")
        self.put(0, self.height - 1, f"╰{'─' * (self.width - 2)}╯", "frame")
        self.part(2, 0, self.width - 4).put(0, 0, f" {title} ", "title")
        return self.part(2, 1, self.width - 4, self.height - 2)

    def on_click(
        self, click: Callable[[], object], hover: Callable[[], object] | None = None
    ) -> None:
        columns = range(self.left, self.left + self.width)
        self.frame.zones.append(
            Zone(columns, range(self.top, self.top + self.height), click, hover)
        )


_BLANK = Char(" ")


@lru_cache(maxsize=4096)
def _chars(text: str, style: str) -> tuple[Char, ...]:
    """One for each column."""
    style = style and f"class:{style}"
    chars: list[Char] = []
    base = None
    for letter in text:
        if width := get_cwidth(letter):
            base = len(chars)
            chars += [Char(letter, style), *[Char("", style)] * (width - 1)]
        elif base is not None and unicodedata.combining(letter):
            # Other marks of no width, such as emoji selectors, make terminals disagree on width.
            chars[base] = Char(chars[base].char + letter, style)
    return tuple(chars)


def width_of(text: str) -> int:
    return len(_chars(text, ""))


def wrapped(paragraphs: Iterable[Text], width: int) -> list[Text]:
    return [Text(line, style) for text, style in paragraphs for line in _wrap(text, max(2, width))]


@lru_cache(maxsize=1024)
def _wrap(text: str, width: int) -> tuple[str, ...]:
    """Like `textwrap.wrap`, which does not know that some characters are wide."""
    if width_of(text) <= width:
        return (text,)
    lines, line, used = [], "", 0
    for letter in text:
        if used + get_cwidth(letter) > width:
            full, space, line = (line, " ", "") if letter == " " else line.rpartition(" ")
            if not space:
                full, line = line, ""
            lines.append(full)
            used = sum(map(get_cwidth, line))
        if line or letter != " ":
            line += letter
            used += get_cwidth(letter)
    return (*lines, line) if line else tuple(lines)
