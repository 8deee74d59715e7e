"""Boxes that open over a scene: a question, a page to read, a list to choose from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from cli.i18n import _
from cli.screen.scene import Scene, Shortcut
from cli.screen.widgets.canvas import Canvas, width_of, wrapped
from cli.words.text import Text

_WIDEST = 78
_SLIVER = 4
"""So little of the screen beside a dialog would only be litter."""


class Dialog(Scene):
    """Opens over `under` when it is made. Text that is too long for it scrolls."""

    least_text = 4
    """Rows that the text keeps, however many are wanted under it."""

    def __init__(
        self,
        under: Scene,
        heading: str,
        text: Sequence[Text],
        choices: Sequence[Shortcut] = (),
        *,
        width: int = _WIDEST,
        from_end: bool = False,
    ) -> None:
        self._under, self._heading, self._text, self._choices = under, heading, text, choices
        self._width = width
        self._first = 1 << 20 if from_end else 0
        self._page, self._has_more, self._first_row = 1, False, 0
        self._stands: Callable[[], object] = lambda: True
        under.overlay = self

    def only_while(self, stands: Callable[[], object]) -> None:
        self._stands = stands

    def is_outdated(self) -> bool:
        return not self._stands()

    def close(self) -> None:
        self._under.overlay = None

    def closing(self, action: Callable[[], object]) -> Callable[[], None]:
        def run() -> None:
            self.close()
            action()

        return run

    def draw(self, canvas: Canvas) -> None:
        self.draw_box(canvas, 0)

    def draw_box(self, canvas: Canvas, extra_rows: int) -> Canvas:
        """Returns the rows that were asked for, under the text."""
        width = self._width if self._width < canvas.width - _SLIVER else canvas.width
        is_long = width_of(self._heading) > width - 6
        heading = [Text(self._heading, "title")] if is_long else []
        lines = wrapped([*heading, *self._text], width - 4)
        extra_rows = min(extra_rows, max(1, canvas.height - 2 - min(len(lines), self.least_text)))
        box = canvas.centred(width, len(lines) + extra_rows + 2)
        inside = box.box("" if is_long else self._heading)
        self.draw_lines(inside.part(0, 0, height=inside.height - extra_rows), lines, box)
        return inside.part(0, inside.height - extra_rows)

    def draw_list_box(self, canvas: Canvas, rows: int, pointed_at: int) -> tuple[Canvas, int]:
        """Returns the room for so many rows, and the first of those that are in sight."""
        inside = self.draw_box(canvas, rows)
        self._first_row = max(min(self._first_row, pointed_at - 1), pointed_at + 2 - inside.height)
        self._first_row = min(max(0, min(self._first_row, rows - inside.height)), pointed_at)
        edge = Canvas(
            inside.frame, inside.left + inside.width - 7, inside.top + inside.height, 7, 1
        )
        above, below = self._first_row, rows - self._first_row - inside.height
        for x, arrow, more, step in ((0, " ↑ ", above, -1), (4, " ↓ ", below, 1)):
            if more > 0:
                edge.put(x, 0, arrow, "banner")
                to_the_end = pointed_at if step < 0 else rows - 1 - pointed_at
                leap = step * max(1, min(inside.height, to_the_end) // 2)
                edge.part(x, 0, len(arrow)).on_click(partial(self.scroll, leap))
        return inside, self._first_row

    def draw_lines(self, page: Canvas, lines: Sequence[Text], box: Canvas | None = None) -> None:
        """Those that are scrolled to. Arrows go on the `box`, or else under the lines."""
        box, self._page = box or page, max(1, page.height)
        if box is page and len(lines) > self._page > 1:
            self._page -= 1
        self._has_more = len(lines) > self._page
        self._first = max(0, min(self._first, len(lines) - self._page))
        for y, line in enumerate(lines[self._first : self._first + self._page]):
            page.put(0, y, *line)
        if self._first:
            box.put(box.width - 9, box.height - 1, " ↑ ", "banner")
            box.part(0, 0, height=box.height // 2).on_click(partial(self.scroll, -self._page))
            box.part(box.width - 9, box.height - 1, 3).on_click(partial(self.scroll, -self._page))
        if self._first + self._page < len(lines):
            box.put(box.width - 5, box.height - 1, " ↓ ", "banner")
            lower = box.part(0, box.height // 2, height=(box.height - 1) // 2)
            for zone in (lower, box.part(box.width - 5, box.height - 1)):
                zone.on_click(partial(self.scroll, self._page))

    def scroll(self, rows: int) -> None:
        self._first += rows

    def actions(self) -> Sequence[Shortcut]:
        leave = ("escape", "no") if self._choices else ("escape", "enter", " ", "q", "?")
        return [
            *(replace(each, run=self.closing(each.run)) for each in self._choices),
            Shortcut(("down",), _("scroll"), lambda: self.scroll(1), self._has_more, shown_as="↑↓"),
            Shortcut(("up",), "", lambda: self.scroll(-1)),
            Shortcut(("pagedown",), "", lambda: self.scroll(self._page)),
            Shortcut(("pageup",), "", lambda: self.scroll(-self._page)),
            Shortcut(leave, _("back"), self.close),
        ]


class ListDialog(Dialog):
    def __init__(
        self,
        under: Scene,
        heading: str,
        items: Mapping[str, Callable[[], object]],
        text: Sequence[Text] = (),
        *,
        at: int = 0,
        width: int = 40,
        styles: Mapping[str, str] = {},
    ) -> None:
        widest = max(56 if text else width, *(width_of(label) + 6 for label in items))
        super().__init__(under, heading, text, width=widest)
        self._items, self._at, self._styles = list(items.items()), at, styles

    def draw(self, canvas: Canvas) -> None:
        inside, first = self.draw_list_box(canvas, len(self._items), self._at)
        for place, (_label, run) in list(enumerate(self._items))[first : first + inside.height]:
            line = inside.part(0, place - first, height=1)
            style = "chosen" if place == self._at else ""
            line.fill(style)
            line.put(0, 0, "›" if style else "", style)
            self.draw_item(line.part(2, 0), place, style)
            line.on_click(self.closing(run), partial(self._point, place))

    def draw_item(self, line: Canvas, place: int, style: str) -> None:
        label = self._items[place][0]
        line.put_name(0, 0, label, style or self._styles.get(label, ""))

    def scroll(self, rows: int) -> None:
        self._point((self._at + rows) % len(self._items))

    def _point(self, place: int) -> None:
        self._at = place

    def actions(self) -> Sequence[Shortcut]:
        return [
            Shortcut(("down", "tab"), _("move"), partial(self.scroll, 1), shown_as="↑↓"),
            Shortcut(("up", "s-tab"), "", partial(self.scroll, -1)),
            Shortcut(("enter", " "), _("choose"), self.closing(self._items[self._at][1])),
            Shortcut(("escape",), _("back"), self.close),
        ]
