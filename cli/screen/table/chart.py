"""A line chart of the scores, turn by turn."""

from collections.abc import Sequence

from cli.i18n import _
from cli.screen.widgets.canvas import Canvas, width_of

_AXIS = 5
_JOINTS = {frozenset("─╭"): "┬", frozenset("─┬"): "┬", frozenset("─╯"): "┴", frozenset("─┴"): "┴"}
_LONGEST_LABEL = 16


def draw_chart(canvas: Canvas, totals: Sequence[Sequence[int]], names: Sequence[str]) -> None:
    scores, turns = [each[-1] for each in totals], len(totals[0]) - 1
    last_turn = _("turn {n}").format(n=turns)
    labels = min(max(map(width_of, (last_turn, *names))), _LONGEST_LABEL) + 1
    plot = canvas.part(_AXIS, 0, canvas.width - _AXIS - labels, canvas.height - 1)
    if plot.width < 8 or plot.height < max(3, len(names)):
        return
    top, floor = max(*scores, 2), plot.height - 1
    for y in range(plot.height):
        label = round(top * (floor - y) / floor) if y in (0, floor // 2, floor) else ""
        canvas.put(0, y, f"{label:>4}│", "dim")
    canvas.put(_AXIS - 1, plot.height, f"╰{'─' * plot.width}", "dim")
    canvas.put(_AXIS + plot.width + 1, plot.height, last_turn, "dim")

    ends, drawn = {}, dict[tuple[int, int], str]()

    def stroke(x: int, y: int, piece: str, style: str) -> None:
        under = drawn.get((x, y), piece)
        drawn[x, y] = piece if under == piece else _JOINTS.get(frozenset((under, piece)), "┼")
        plot.put(x, y, drawn[x, y], style)

    for seat in sorted(range(len(scores)), key=scores.__getitem__):  # the winner on top
        style, was = f"seat{seat}", floor - round(totals[seat][0] * floor / top)
        for x in range(plot.width):
            y = floor - round(totals[seat][(x * (turns + 1) + turns) // plot.width] * floor / top)
            stroke(x, y, "─" if y == was else "╭", style)
            for between in range(y + 1, was + 1):
                stroke(x, between, "╯" if between == was else "│", style)
            was = y
        ends[seat] = was
    free = 0
    for seat in reversed(ends):
        free = min(max(free, ends[seat]), floor - list(ends).index(seat)) + 1
        canvas.put_name(_AXIS + plot.width + 1, free - 1, names[seat], f"seat{seat},title")
