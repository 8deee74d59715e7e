"""After the end: who won, a chart, and each player's best turn."""

from collections.abc import Sequence

from cli.i18n import _
from cli.screen.table.chart import draw_chart
from cli.screen.table.panels import draw_header, latest_lines
from cli.screen.widgets.canvas import Canvas, width_of, wrapped
from cli.screen.widgets.cards import draw_row
from cli.seat.view import Placing, ResultView, SeatView
from cli.words.text import Text


def draw_result(canvas: Canvas, view: SeatView, result: ResultView, *, letters: bool) -> None:
    draw_header(canvas, view.rules, view.banner)
    page, events = canvas.part(0, 2).centred(min(100, canvas.width - 2), 36), result.events[-3:]
    page.write_centred(0, result.verdict)
    top = len(wrapped(result.verdict, page.width)) + 1
    top += _draw_placings(page.part(0, top), result.placings, letters) + 1
    foot = wrapped([*(Text(each, "dim") for each in events), *result.notes], page.width)
    talk = [each for each in view.talk if each.text not in events]
    foot += latest_lines(talk, page.width, 2, page.height - top - len(foot))
    names = [player.name for player in view.players]
    draw_chart(page.part(0, top, height=page.height - top - len(foot)), result.totals, names)
    page.write(page.height - len(foot), foot)


def _draw_placings(canvas: Canvas, placings: Sequence[Placing], letters: bool) -> int:
    """Returns how many rows it took."""
    column = min(max(width_of(each.name) for each in placings) + 1, canvas.width - 30)
    canvas, pitch = canvas.centred(column + 30, canvas.height), 2 if canvas.height >= 24 else 1
    canvas.put(column + 6, 0, _("best move"), "dim")
    for place, each in enumerate(placings):
        y = 1 + place * pitch
        canvas.part(0, y, column - 1).put_name(0, 0, each.name, f"seat{each.seat},title")
        canvas.put(column, y, f"{each.score:>4}", "title")
        canvas.put(column + 6, y, each.note, "dim")
        if best := each.best_turn:
            canvas.put(column + 6, y, f"+{best.points}")
            draw_row(canvas, column + 10, y, (step.card for step in best.laid), letters=letters)
    return 2 + (len(placings) - 1) * pitch
