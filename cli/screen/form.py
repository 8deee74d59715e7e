"""A list of rows to choose from or change, with a sentence about the one that is pointed at."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from cli.i18n import _
from cli.screen.console import Console
from cli.screen.scene import Action, Scene
from cli.screen.widgets.canvas import Canvas, width_of, wrapped
from cli.screen.widgets.cards import LARGE, draw_emblem
from cli.words.text import Text

T = TypeVar("T")

_WIDTH = 78
_ROWS_FOR_TEXT = 4


class Row(NamedTuple):
    label: str
    about: str
    press: Callable[[], object]
    value: str = ""
    step: Callable[[int], object] | None = None
    """Changes the value, forward or back."""
    is_field: bool = False
    """Pressing it asks for a line of text."""


def choice(
    label: str, about: str, names: Mapping[T, str], now: T, change: Callable[[T], object]
) -> Row:
    def step(by: int) -> None:
        values = list(names)
        change(values[(values.index(now) + by) % len(values)])

    return Row(label, about, partial(step, 1), names[now], step)


def switch(label: str, about: str, now: bool, change: Callable[[bool], object]) -> Row:
    return choice(label, about, {False: _("off"), True: _("on")}, now, change)


class Form(Scene):
    """Asks for its rows at each drawing, so they may change. Esc gives None."""

    heading: str

    def __init__(self, console: Console) -> None:
        self.console = console
        self.remark = Text("")
        self.at = 0

    def rows(self) -> Sequence[Row]:
        raise NotImplementedError

    def footnote(self) -> Text:
        """Shown whichever row is pointed at."""
        return Text("")

    def finishing(self, result: object) -> Callable[[], None]:
        return partial(self.console.finish, self, result)

    def draw(self, canvas: Canvas) -> None:
        rows = self.rows()
        self.at = min(self.at, len(rows) - 1)
        columns = min(_WIDTH, canvas.width - 2)
        labels = max((width_of(row.label) for row in rows if row.value), default=0)
        labels = min(labels, columns // 2 - 3)
        text = wrapped(self._text(rows[self.at], labels, columns), columns)
        rows_for_text = max(_ROWS_FOR_TEXT, len(text))
        note = wrapped([footnote], columns) if (footnote := self.footnote()).text else []
        height = 3 + len(rows) + len(note) + rows_for_text
        emblem = LARGE.height if canvas.height >= height + LARGE.height else 0
        page = canvas.centred(columns, emblem + height)
        if emblem:
            draw_emblem(page, letters=self.console.letters)
        page.put_centre(emblem, _(self.heading), "title")

        below = len(note) + max(len(text), min(rows_for_text, page.height // 4))
        room = max(1, page.height - emblem - 3 - below)
        first = max(0, min(self.at - room // 2, len(rows) - room))
        width = max(
            max(labels + 7 + width_of(r.value) if r.value else 0, width_of(r.label)) for r in rows
        )
        listing = page.centred(max(width + 4, 44 if any(r.step for r in rows) else 0), page.height)
        for y, (place, row) in enumerate(list(enumerate(rows))[first : first + room], emblem + 2):
            line, style = listing.part(0, y, height=1), "chosen" if place == self.at else ""
            line.fill(style)
            line.put(0, 0, "›" if style else "", style)
            line.part(0, 0, labels + 2 if row.value else None).put_name(2, 0, row.label, style)
            value = f"‹ {row.value} ›" if row.step and style else f"  {row.value}"
            line.put_name(labels + 4, 0, value if row.value else "", style or "key")
            line.on_click(partial(self._press, place), partial(self.point, place))
        end = emblem + 2 + min(room, len(rows))
        for y, arrow, beyond in ((emblem + 1, "↑", first - 1), (end, "↓", first + room)):
            if 0 <= beyond < len(rows):
                page.put_centre(y, arrow, "key")
                page.part(0, y, height=1).on_click(partial(self.point, beyond))
        page.write_centred(end + 1, text)
        page.write_centred(page.height - len(note), note)

    def _text(self, row: Row, labels: int, columns: int) -> list[Text]:
        """A row that had to be shortened is repeated in full."""
        context = self.console.context
        unsaved = "" if context.is_remote else context.settings_file.unsaved
        is_short = row.value and (
            width_of(row.label) > labels or labels + 8 + width_of(row.value) > columns
        )
        return [
            *([Text(f"{row.label}: {row.value}", "key")] if is_short else []),
            self.remark if self.remark.text else Text(row.about),
            *([Text(unsaved, "fault")] if unsaved else []),
        ]

    @property
    def row(self) -> Row:
        return self.rows()[min(self.at, len(self.rows()) - 1)]

    def open_field(self, pasted: str) -> None:
        if self.row.is_field:
            self.row.press()

    def scroll(self, rows: int) -> None:
        self.point((self.at + rows) % len(self.rows()))

    def actions(self) -> Sequence[Action]:
        row = self.row
        step = row.step or (lambda by: None)
        return [
            Action(("down", "tab"), _("move"), partial(self.scroll, 1), shown_as="↑↓"),
            Action(("up", "s-tab"), "", partial(self.scroll, -1)),
            Action(("right",), _("change"), partial(step, 1), bool(row.step), shown_as="←→"),
            Action(("left",), "", partial(step, -1)),
            Action(("enter", " "), _("choose"), row.press),
            self.way_out(),
        ]

    def way_out(self) -> Action:
        return Action(("escape", "q"), _("back"), self.finishing(None))

    def point(self, place: int) -> None:
        if place != self.at:
            self.at, self.remark = place, Text("")

    def _press(self, place: int) -> None:
        self.point(place)
        for row in self.rows()[place : place + 1]:
            row.press()
