"""A rectangle of the screen to draw on, and to be clicked. Text stays text: nothing is markup."""

from collections.abc import Callable, Iterable, MutableMapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from prompt_toolkit.layout.screen import Char
from wcwidth import iter_graphemes, wcswidth, wcwidth, wrap
from wcwidth import width as text_width

from cli.terminal.symbols import Symbols
from cli.words.text import Text
from iota_net.text import show_joiners

NARROW = 68
"""Below this many columns, the screen is taken for a phone's."""


class Zone(NamedTuple):
    columns: range
    rows: range
    click: Callable[[], object]
    hover: Callable[[], object] | None


@dataclass
class Frame:
    """One drawing of the whole screen."""

    rows: MutableMapping[int, MutableMapping[int, Char]]
    symbols: Symbols
    size: tuple[int, int]
    zones: list[Zone] = field(default_factory=list)
    cut: list[str] = field(default_factory=list)
    """What did not fit. On a screen of any usual size, that is a fault."""
    rows_with_wide: set[int] = field(default_factory=set)
    rows_with_clusters: set[int] = field(default_factory=set)

    def zone_at(self, x: int, y: int) -> Zone | None:
        return next((z for z in reversed(self.zones) if x in z.columns and y in z.rows), None)


class Canvas(NamedTuple):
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
        frame = self.frame
        chars, has_wide, has_clusters = _drawn(text, style, frame.symbols)
        room = self.width - x if 0 <= y < self.height and x >= 0 else 0
        if len(chars) > room:
            chars = chars[: max(0, room)]
            if text.strip():
                frame.cut.append(text)
        if not chars:
            return x
        y, start = self.top + y, self.left + x
        frame.rows[y].update(enumerate(chars, start))
        if has_clusters:
            frame.rows_with_clusters.add(y)
        if has_wide or y in frame.rows_with_wide:
            frame.rows_with_wide.add(y)
            _blank_halves(frame.rows[y], start, start + len(chars))
        return x + len(chars)

    def put_name(self, x: int, y: int, name: str, style: str = "") -> int:
        """A name, unlike a sentence, may be shortened to fit."""
        return self.put(x, y, shortened(name, self.width - x), style)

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

    def write_what_fits(self, paragraphs: Sequence[Text], spare: Sequence[Text]) -> int:
        return self.write(0, self.what_fits(paragraphs, spare))

    def what_fits(self, paragraphs: Sequence[Text], spare: Sequence[Text]) -> list[Text]:
        """Leaves out those of `spare` that have no room. The first of them have it first."""

        def without(left_out: Sequence[Text]) -> list[Text]:
            kept = list(paragraphs)
            for each in left_out:
                kept.remove(each)
            return kept

        left_out: list[Text] = []
        for place, each in enumerate(spare, 1):
            if len(wrapped(without([*left_out, *spare[place:]]), self.width)) > self.height:
                left_out.append(each)
        return without(left_out)

    def write_centred(self, y: int, paragraphs: Iterable[Text]) -> None:
        for row, line in enumerate(wrapped(paragraphs, self.width), y):
            self.put_centre(row, *line)

    def fill(self, style: str = "") -> None:
        for y in range(self.height):
            self.put(0, y, " " * self.width, style)

    def underlay(self, style: str) -> None:
        """Beneath what is drawn, so that it shows only between cards and beside their edges."""
        for y in range(self.top, self.top + self.height):
            row = self.frame.rows[y]
            for x in range(self.left, self.left + self.width):
                drawn = row.get(x, _BLANK)
                if not drawn.style or drawn.style.startswith("class:edge"):
                    row[x] = Char(drawn.char, f"class:{style} {drawn.style}")

    def box(self, title: str) -> "Canvas":
        """Clears and frames the canvas, and returns its inside."""
        self.fill()
        for y in range(1, self.height - 1):
            self.put(0, y, "│", "frame")
            self.put(self.width - 1, y, "│", "frame")
        self.put(0, 0, f"╭{'─' * (self.width - 2)}╮", "frame")
        self.put(0, self.height - 1, f"╰{'─' * (self.width - 2)}╯", "frame")
        self.part(2, 0, self.width - 4).put_name(0, 0, title and f" {title} ", "title")
        return self.part(2, 1, self.width - 4, self.height - 2)

    def on_click(
        self, click: Callable[[], object], hover: Callable[[], object] | None = None
    ) -> None:
        columns = range(self.left, self.left + self.width)
        self.frame.zones.append(
            Zone(columns, range(self.top, self.top + self.height), click, hover)
        )


_BLANK = Char(" ")


def _blank_halves(row: MutableMapping[int, Char], start: int, end: int) -> None:
    """Half of a wide character, at either end of new text, would push the rest of its row aside."""
    for edge in (start, end):
        first = next((n for n in range(edge - 1, -1, -1) if n not in row or row[n].char), edge)
        if first in row and first + row[first].width > edge > first:
            row.update(dict.fromkeys(range(first, edge), _BLANK))
    while end in row and not row[end].char:
        row[end], end = _BLANK, end + 1


class _Drawn(NamedTuple):
    chars: tuple[Char, ...]
    """One for each column."""
    has_wide: bool
    has_clusters: bool


@lru_cache(maxsize=4096)
def _drawn(text: str, style: str, symbols: Symbols) -> _Drawn:
    style, letters = style and f"class:{style}", _letters(symbols.shown(text))
    chars: list[Char] = []
    for letter, width in letters:
        chars += [Char(letter, style), *[Char("", style)] * (width - 1)]
        chars[-width].width = width
    return _Drawn(tuple(chars), len(chars) > len(letters), any(len(c) > 1 for c, _ in letters))


@lru_cache(maxsize=4096)
def _letters(text: str) -> tuple[tuple[str, int], ...]:
    """Each as a reader sees it, with its accents or its joined parts, and the columns it may take.

    Some terminals draw the parts of a joined emoji side by side, so there is room for that.
    """
    letters = iter_graphemes(show_joiners(text))
    found = ((each, max(wcswidth(each), sum(max(0, wcwidth(c)) for c in each))) for each in letters)
    return tuple((letter, width) for letter, width in found if width > 0)


def shortened(text: str, width: int) -> str:
    if width_of(text) <= width:
        return text
    letters = list(_letters(text))
    while letters and sum(each for _, each in letters) >= width:
        letters.pop()
    return "".join(letter for letter, _ in letters) + "…" if width > 0 else ""


@lru_cache(maxsize=4096)
def width_of(text: str) -> int:
    return sum(width for _, width in _letters(text))


def wrapped(paragraphs: Iterable[Text], width: int) -> list[Text]:
    return [Text(line, style) for text, style in paragraphs for line in _wrap(text, max(2, width))]


@lru_cache(maxsize=1024)
def _wrap(text: str, width: int) -> tuple[str, ...]:
    if width_of(text) <= width:
        return (text,)
    # A joined emoji may take more columns here than `wrap` gives it.
    spare = width_of(text) - text_width(shown := show_joiners(text))
    return tuple(wrap(shown, max(2, width - max(0, spare)), break_on_hyphens=False))
