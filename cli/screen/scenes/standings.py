"""The standings, and each person's own page with a chart of their skill."""

from collections.abc import Sequence
from functools import partial

from cli.app.standings.record import RecordForm
from cli.app.standings.standings import Standings
from cli.i18n import _
from cli.screen.scene import Scene, Shortcut
from cli.screen.widgets.canvas import Canvas, width_of, wrapped
from cli.words import statistics as words
from cli.words.text import Text

_PAGE_WIDTH, _PAGE_HEIGHT = 86, 30
_ROWS_FOR_RIVALS, _RIVAL_WIDTH = 5, 38
_MOST_CHART_ROWS = 11


class StandingsScene(Scene):
    def __init__(self, standings: Standings) -> None:
        self._standings, self._at = standings, 0

    def draw(self, canvas: Canvas) -> None:
        page = _page(canvas)
        page.put(0, 0, self._standings.heading, "title")
        self._draw_periods(page.part(0, 1, height=1))
        body = page.part(0, 3)
        notes = [Text(each, "dim") for each in self._standings.notes()]
        if len(wrapped(notes, body.width)) + min(self._rows, 5) + 2 > body.height:
            notes = []
        room = body.height - len(wrapped(notes, body.width)) - 1
        if self._rows:
            y = self._draw_table(body.part(0, 0, height=room))
        else:
            y = body.write(0, self._standings.text())
        body.write(y + 1, notes)

    @property
    def _rows(self) -> int:
        return len(self._standings.table.rows)

    def _draw_periods(self, row: Canvas) -> None:
        x = 0
        for number, name in enumerate(self._standings.period_names):
            tab = row.part(x, 0, width_of(name) + 2)
            tab.put(0, 0, f" {name} ", "chosen" if number == self._standings.period else "dim")
            tab.on_click(partial(self._choose_period, number))
            x += tab.width + 1

    def _draw_table(self, canvas: Canvas) -> int:
        """Returns the row after it."""
        heading, *lines = self._standings.table.lines(canvas.width - 2)
        canvas.put_name(2, 0, heading, "dim")
        self._at = min(self._at, len(lines) - 1)
        first = max(0, self._at - canvas.height + 2)
        shown = lines[first : first + canvas.height - 1]
        for number, line in enumerate(shown, first):
            row = canvas.part(0, number - first + 1, height=1)
            is_chosen = number == self._at
            row.put_name(0, 0, f"{'›' if is_chosen else ' '} {line}", "key" if is_chosen else "")
            row.on_click(partial(self._standings.open_record, number), partial(self._point, number))
        return len(shown) + 1

    def scroll(self, rows: int) -> None:
        self._point((self._at + rows) % max(1, self._rows))

    def actions(self) -> Sequence[Shortcut]:
        later, earlier = (
            partial(self._choose_period, self._standings.period + step) for step in (1, -1)
        )
        has_rows = bool(self._rows)
        return [
            Shortcut(("down",), _("move"), partial(self.scroll, 1), has_rows, shown_as="↑↓"),
            Shortcut(("up",), "", partial(self.scroll, -1)),
            Shortcut(
                ("enter", " "),
                _("details"),
                partial(self._standings.open_record, self._at),
                self._standings.has_records,
            ),
            Shortcut(("right", "tab"), _("period"), later, shown_as="←→"),
            Shortcut(("left", "s-tab"), "", earlier),
            *(
                Shortcut(("=",), row.label.lower(), row.press)
                for row in self._standings.other_kind()
            ),
            *(Shortcut((), row.label, row.press) for row in self._standings.own_games()),
            Shortcut(("?",), _("help"), self._standings.explain_ranking),
            Shortcut(("escape", "q"), _("back"), self._standings.finish),
        ]

    def _choose_period(self, period: int) -> None:
        self._standings.choose_period(period)
        self._at = 0

    def _point(self, number: int) -> None:
        self._at = number


class RecordScene(Scene):
    def __init__(self, record: RecordForm) -> None:
        self._record, self._rivals = record, record.rivals

    def draw(self, canvas: Canvas) -> None:
        record, page = self._record, _page(canvas)
        y = page.write(0, [Text(record.heading, "title"), *map(Text, record.facts), Text("")])
        caption = wrapped([Text(_("Of the possible points, game by game:"), "dim")], page.width)
        rows = min(_MOST_CHART_ROWS, page.height - y - len(caption) - 1 - _ROWS_FOR_RIVALS)
        if rows > 2 and (chart := record.chart(rows, max(1, page.width - 6))):
            y = page.write(y, caption)
            for row in chart:
                page.put(0, y, row, "key" if row is not chart[-1] else "dim")
                page.put(0, y, row[: words.AXIS], "dim")
                y += 1
            y += 1
        self._draw_rivals(page.part(0, y))

    def _draw_rivals(self, canvas: Canvas) -> None:
        """As many as fit, from those who were met most often."""
        if self._rivals and canvas.height > 1:
            canvas.put(0, 0, _("Head to head:"), "dim")
            columns = max(1, canvas.width // _RIVAL_WIDTH)
            for number, rival in enumerate(self._rivals[: columns * (canvas.height - 1)]):
                y, column = divmod(number, columns)
                canvas.part(column * _RIVAL_WIDTH, y + 1, _RIVAL_WIDTH).put_name(0, 0, rival)

    def actions(self) -> Sequence[Shortcut]:
        keys = ("right", "left", "tab")
        return [
            *(
                Shortcut(keys, r.label.lower(), r.press, shown_as="←→")
                for r in self._record.other_rules()
            ),
            *(Shortcut(("n",), row.label.lower(), row.press) for row in self._record.practice()),
            Shortcut(("escape", "q", "enter"), _("back"), self._record.finish),
        ]


def _page(canvas: Canvas) -> Canvas:
    return canvas.centred(min(_PAGE_WIDTH, canvas.width - 2), min(_PAGE_HEIGHT, canvas.height - 1))
