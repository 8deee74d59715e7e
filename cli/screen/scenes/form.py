"""A form as a list of rows, with a sentence about the one that is pointed at."""

from collections.abc import Sequence
from functools import partial
from string import digits
from typing import Any

from cli.app.form import Form
from cli.app.rows import Row
from cli.i18n import _
from cli.screen.console import Console
from cli.screen.offers import IN_A_FORM, shortcuts_for
from cli.screen.scene import Scene, Shortcut
from cli.screen.widgets.canvas import Canvas, width_of, wrapped
from cli.screen.widgets.cards import LARGE, draw_emblem
from cli.words.text import Text

_WIDTH = 78
_ROWS_FOR_TEXT = 4


class FormScene(Scene):
    def __init__(self, console: Console, form: Form[Any]) -> None:
        self._console, self._form = console, form

    def draw(self, canvas: Canvas) -> None:
        rows = self._form.rows()
        self._form.at = min(self._form.at, len(rows) - 1)
        columns = min(_WIDTH, canvas.width - 2)
        labels = max((width_of(row.label) for row in rows if row.value), default=0)
        labels = min(labels, columns // 2 - 3)
        text = wrapped(self._text(rows[self._form.at], labels, columns), columns)
        rows_for_text = max(_ROWS_FOR_TEXT, len(text))
        note = wrapped([footnote], columns) if (footnote := self._form.footnote()).text else []
        height = 3 + len(rows) + len(note) + rows_for_text
        emblem = LARGE.height if canvas.height >= height + LARGE.height else 0
        page = canvas.centred(columns, emblem + height)
        if emblem:
            draw_emblem(page, letters=self._console.letters)
        page.put_centre(emblem, self._form.heading, "title")

        below = len(note) + max(len(text), min(rows_for_text, page.height // 4))
        room = max(1, page.height - emblem - 3 - below)
        first = max(0, min(self._form.at - room // 2, len(rows) - room))
        width = max(
            max(labels + 7 + width_of(r.value) if r.value else 0, width_of(r.label)) for r in rows
        )
        listing = page.centred(
            max(width + 4, 44 if any(r.values for r in rows) else 0), page.height
        )
        for y, (place, row) in enumerate(list(enumerate(rows))[first : first + room], emblem + 2):
            line, style = listing.part(0, y, height=1), "chosen" if place == self._form.at else ""
            line.fill(style)
            line.put(0, 0, "›" if style else "", style)
            line.part(0, 0, labels + 2 if row.value else None).put_name(2, 0, row.label, style)
            value = f"‹ {row.value} ›" if row.values and style else f"  {row.value}"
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
        """What stands under the list. If the row had to be shortened, it is repeated there."""
        is_short = row.value and (
            width_of(row.label) > labels or labels + 8 + width_of(row.value) > columns
        )
        return [
            *([Text(f"{row.label}: {row.value}", "key")] if is_short else []),
            *self._form.text(),
            *(
                each
                for each in [self._form.remark if self._form.remark.text else Text(row.about)]
                if each.text
            ),
            *self._form.warnings(),
        ]

    @property
    def row(self) -> Row:
        return self._form.rows()[min(self._form.at, len(self._form.rows()) - 1)]

    def open_field(self, pasted: str) -> None:
        if self.row.is_field:
            self.row.press()
        else:
            self._form.take_text("")

    def scroll(self, rows: int) -> None:
        self.point((self._form.at + rows) % len(self._form.rows()))

    def actions(self) -> Sequence[Shortcut]:
        row = self.row
        return [
            *(Shortcut((digit,), "", partial(self._form.take_text, digit)) for digit in digits),
            *shortcuts_for(row.offers, IN_A_FORM),
            Shortcut(("down", "tab"), _("move"), partial(self.scroll, 1), shown_as="↑↓"),
            Shortcut(("up", "s-tab"), "", partial(self.scroll, -1)),
            Shortcut(
                ("right",), _("change"), partial(row.step, 1), bool(row.values), shown_as="←→"
            ),
            Shortcut(("left",), "", partial(row.step, -1)),
            Shortcut(("enter", " "), _("choose"), row.press),
            self._way_out(),
        ]

    def _way_out(self) -> Shortcut:
        """Esc does not end the program, or one too many would."""
        if self._form.is_outermost:
            return Shortcut(("q",), _("quit"), self._form.finish)
        return Shortcut(("escape", "q"), _("back"), self._form.finish)

    def point(self, place: int) -> None:
        if place != self._form.at:
            self._form.at, self._form.remark = place, Text("")

    def _press(self, place: int) -> None:
        self.point(place)
        for row in self._form.rows()[place : place + 1]:
            row.press()
