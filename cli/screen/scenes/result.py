"""After the end: who won, the best moment, how any match stands, and a chart."""

from collections.abc import Sequence

from cli.app.table.view import PlacingView, ResultView, SeatView
from cli.i18n import _
from cli.screen.table.chart import draw_bars, draw_lines, rows_for_lines
from cli.screen.table.panels import draw_header, latest_lines, name_within
from cli.screen.widgets.canvas import Canvas, shortened, width_of, wrapped
from cli.screen.widgets.cards import COMPACT, LARGE, draw_emblem, draw_row
from cli.words.text import Text

_ONE_COLUMN = 8
"""Placings."""
_ROOMY = 22
"""Rows under the winner, with which the chart does not need those of the best moment's cards."""


def draw_result(canvas: Canvas, view: SeatView, result: ResultView, *, letters: bool) -> None:
    """Each part takes its rows from the top or the bottom, the most important first."""
    draw_header(canvas, view.rules, view.banner, view.stage)
    page = canvas.part(0, 1).centred(min(100, canvas.width - 2), 38)
    columns = 1 if len(result.placings) <= _ONE_COLUMN else 2
    rows = -(-len(result.placings) // columns) + 1
    urgent = [Text(each, "fault") for each in view.warnings]
    urgent += [Text(view.question, "banner")] if view.question else []
    urgent += [Text(result.waiting, "good")] if result.waiting else []
    page = _write_at_foot(page, urgent)
    talk = [each for each in view.talk if each.text not in result.events]
    page = _write_at_foot(page, latest_lines(talk, page.width, 1, 2 if page.height > 12 else 0))

    tables = 2 * rows + 1 if result.standings else rows
    page = page.part(0, _draw_winner(page, result, page.height - tables, letters))
    page = page.part(0, _draw_best_moment(page, result, page.height - tables, letters))
    if result.standings:
        page.put_centre(0, result.standings_heading, "title")
        totals = {each.player: (0, each.score) for each in result.standings}
        notes = {each.player: each.note for each in result.standings}
        draw_bars(page.part(0, 1).centred(64, page.height), totals, notes)
        page = page.part(0, rows + 1)
    if page.height >= rows:
        for column in range(columns):
            part = page.part(column * (page.width // columns), 0, page.width // columns)
            _draw_placings(part, result, result.placings[column * (rows - 1) :][: rows - 1])
        _draw_story(page.part(0, rows + 1 if page.height > 24 else rows), view, result)


def _write_at_foot(page: Canvas, paragraphs: Sequence[Text]) -> Canvas:
    """Returns what is left above them."""
    rest = page.part(0, 0, height=page.height - len(wrapped(paragraphs, page.width)))
    page.part(0, rest.height).write_centred(0, paragraphs)
    return rest


def _draw_winner(page: Canvas, result: ResultView, room: int, letters: bool) -> int:
    """As grandly as there is room for. Returns how many rows it took."""
    lines, top = wrapped([Text(result.verdict[0].text, "winner")], page.width - 4), 0
    if result.is_match_over and room >= len(lines) + LARGE.height + 2:
        top = draw_emblem(page, letters=letters)
    has_edges = room >= top + len(lines) + 2
    width = max(min(40, page.width), *(width_of(line.text) + 4 for line in lines))
    band = page.part(0, top + has_edges).centred(width, page.height).part(0, 0, height=len(lines))
    band.fill("winner")
    band.write_centred(0, lines)
    if has_edges:
        page.put_centre(top, "▄" * width, "edge.green")
        page.put_centre(top + len(lines) + 1, "▀" * width, "edge.green")
    return top + len(lines) + 2 * has_edges


def _draw_best_moment(page: Canvas, result: ResultView, room: int, letters: bool) -> int:
    """With its cards, if there is room. Returns how many rows it took."""
    lines = wrapped([Text(result.best_moment_in_words, "title")], page.width)
    if result.best_moment is None or len(lines) > room:
        return 0
    page.write_centred(0, lines)
    if room < len(lines) + 2 or page.height < _ROOMY:
        return len(lines)
    cards = [step.card for step in result.best_moment.turn.laid]
    draw_row(
        page, (page.width - len(cards) * COMPACT.width) // 2, len(lines), cards, letters=letters
    )
    return len(lines) + 2


def _draw_placings(canvas: Canvas, result: ResultView, placings: Sequence[PlacingView]) -> None:
    gap, indent = 4 if canvas.width >= 60 else 2, len(str(len(result.placings))) + 2
    notes = [each.share or str(each.best_points or each.note) for each in placings]
    about = _("Share").lower() if any(each.share for each in result.placings) else _("best move")
    rest = indent + 5 + gap + max(map(width_of, (about, *notes)))
    column = min(max(width_of(each.player.name) for each in result.placings), canvas.width - rest)
    canvas, best_at = canvas.centred(column + rest, canvas.height), indent + column + 5 + gap
    heading = _("this game") if result.standings else _("points")
    canvas.part(0, 0, best_at - gap).put_right(0, heading, "dim")
    canvas.put(best_at, 0, about, "dim")
    for y, (each, note) in enumerate(zip(placings, notes, strict=True), 1):
        canvas.put(0, y, f"{each.rank}.", "dim")
        canvas.put(indent, y, name_within(each.player, column), f"{each.player.style},title")
        canvas.put(indent + column, y, f"{each.score:>5}", "title")
        canvas.put(best_at, y, note, "dim")


def _draw_story(page: Canvas, view: SeatView, result: ResultView) -> None:
    """The chart, and what room it leaves for the rest."""
    notes = [*result.notes, *result.verdict[1:], *(Text(e, "dim") for e in result.events[-3:])]
    if not result.totals:
        _write_at_foot(page, page.what_fits(notes, notes))
        return
    rows = rows_for_lines(result.totals)
    has_lines = page.height >= rows
    if not has_lines:
        rows = len(result.totals) + 3
        rows = 0 if result.standings or rows > page.height else rows
    notes = page.part(0, rows).what_fits(notes, notes)
    page = _write_at_foot(page, notes)
    if has_lines:
        draw_lines(page, result.chart_heading, result.totals, view.players)
    elif rows:
        page.put_centre(1, shortened(result.chart_heading, page.width), "dim")
        totals = {each.player: result.totals[each.player.seat] for each in result.placings}
        draw_bars(page.part(0, 2), totals)
