"""Boxes that open over a scene: a question, a page to read, the keys."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from cli.i18n import _
from cli.screen.scene import Action, Scene
from cli.screen.widgets.canvas import Canvas, width_of, wrapped
from cli.words.rules import rules_text
from cli.words.text import Text

_WIDEST = 78


class Dialog(Scene):
    """Opens over `under` when it is made. Text that is too long for it scrolls."""

    def __init__(
        self,
        under: Scene,
        heading: str,
        text: Sequence[Text],
        choices: Sequence[Action] = (),
        *,
        width: int = _WIDEST,
        from_end: bool = False,
    ) -> None:
        self._under, self._heading, self._text, self._choices = under, heading, text, choices
        self._width = width
        self._first = 1 << 20 if from_end else 0
        self._page, self._has_more = 1, False
        self._stands: Callable[[], bool] = lambda: True
        under.overlay = self

    def only_while(self, stands: Callable[[], bool]) -> None:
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
        width = min(self._width, canvas.width)
        is_long = width_of(self._heading) > width - 6
        heading = [Text(self._heading, "title")] if is_long else []
        lines = wrapped([*heading, *self._text], width - 4)
        extra_rows = min(extra_rows, max(1, canvas.height - 2 - min(len(lines), 4)))
        box = canvas.centred(width, len(lines) + extra_rows + 2)
        inside = box.box("" if is_long else self._heading)
        self._page = max(1, inside.height - extra_rows)
        self._has_more = len(lines) > self._page
        self._first = max(0, min(self._first, len(lines) - self._page))
        for y, line in enumerate(lines[self._first : self._first + self._page]):
            inside.put(0, y, *line)
        if self._first:
            box.put(box.width - 5, 0, " ↑ ", "banner")
            box.part(0, 0, height=box.height // 2).on_click(partial(self.scroll, -self._page))
        if self._first + self._page < len(lines):
            box.put(box.width - 5, box.height - 1, " ↓ ", "banner")
            box.part(0, box.height // 2).on_click(partial(self.scroll, self._page))
        return inside.part(0, inside.height - extra_rows)

    def scroll(self, rows: int) -> None:
        self._first += rows

    def actions(self) -> Sequence[Action]:
        leave = ("escape", "no") if self._choices else ("escape", "enter", " ", "q", "?")
        return [
            *(replace(each, run=self.closing(each.run)) for each in self._choices),
            Action(("down",), _("scroll"), lambda: self.scroll(1), self._has_more, shown_as="↑↓"),
            Action(("up",), "", lambda: self.scroll(-1)),
            Action(("pagedown",), "", lambda: self.scroll(self._page)),
            Action(("pageup",), "", lambda: self.scroll(-self._page)),
            Action(leave, _("back"), self.close),
        ]


class ListDialog(Dialog):
    def __init__(
        self,
        under: Scene,
        heading: str,
        items: Mapping[str, Callable[[], object]],
        text: Sequence[Text] = (),
    ) -> None:
        widest = max(56 if text else 40, *(width_of(label) + 6 for label in items))
        super().__init__(under, heading, text, width=widest)
        self._items, self._at = list(items.items()), 0

    def draw(self, canvas: Canvas) -> None:
        inside = self.draw_box(canvas, len(self._items))
        first = max(0, self._at - inside.height + 1)
        for place, (label, run) in list(enumerate(self._items))[first : first + inside.height]:
            line = inside.part(0, place - first, height=1)
            style = "chosen" if place == self._at else ""
            line.fill(style)
            line.put_name(0, 0, f"{'›' if style else ' '} {label}", style)
            line.on_click(self.closing(run), partial(self._point, place))

    def scroll(self, rows: int) -> None:
        self._point((self._at + rows) % len(self._items))

    def _point(self, place: int) -> None:
        self._at = place

    def actions(self) -> Sequence[Action]:
        return [
            Action(("down", "tab"), _("move"), partial(self.scroll, 1), shown_as="↑↓"),
            Action(("up", "s-tab"), "", partial(self.scroll, -1)),
            Action(("enter", " "), _("choose"), self.closing(self._items[self._at][1])),
            Action(("escape",), _("back"), self.close),
        ]


def show_help(under: Scene, actions: Sequence[Action], rules: str) -> None:
    labels = {(a.key_name, a.label): None for a in actions if a.label and a.keys}
    keys = [f"{name:<6}{label}" for name, label in labels]
    left, right = keys[: (len(keys) + 1) // 2], keys[(len(keys) + 1) // 2 :]
    column = max(map(len, left)) + 3
    rows = [f"{a:<{column}}{b}".rstrip() for a, b in zip_longest(left, right, fillvalue="")]
    legend = _("On the board: • newly laid, * a joker, × can never be filled, =7 points here.")
    text = [*map(Text, rows), Text(""), Text(legend, "dim")]
    for paragraph in rules_text(rules):
        text += [Text(""), Text(paragraph)]
    Dialog(under, _("Keys and rules"), text)
