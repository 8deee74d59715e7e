"""Charts of the scores: lines turn by turn, or a bar for each player."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from cli.app.players import PlayerView
from cli.i18n import _
from cli.screen.table.panels import name_within
from cli.screen.widgets.canvas import Canvas, width_of

_AXIS = 5
_ROW_IS_WORTH = 20
"""Points. Any more, and a good turn could be drawn flat."""
_LEAST_ROWS, _ENOUGH_ROWS = 8, 15
_JOINTS = {frozenset("─╭"): "┬", frozenset("─┬"): "┬", frozenset("─╯"): "┴", frozenset("─┴"): "┴"}
_LONGEST_LABEL = 16


def rows_for_lines(totals: Sequence[Sequence[int]]) -> int:
    rows = 2 + -(-max(each[-1] for each in totals) // _ROW_IS_WORTH)
    return max(_LEAST_ROWS, min(rows, _ENOUGH_ROWS))


def draw_bars(
    canvas: Canvas,
    totals: Mapping[PlayerView, Sequence[int]],
    notes: Mapping[PlayerView, str] = {},
) -> None:
    """A row for each player, in this order, with a notch at each of its running totals."""
    names = min(max(width_of(player.name) for player in totals), canvas.width // 3)
    length = canvas.width - names - 7 - max(map(width_of, notes.values()), default=0)
    top = max(1, *(each[-1] for each in totals.values()))
    for y, (player, own) in enumerate(totals.items()):
        ends = sorted({0, *(round(total * length / top) for total in own)})
        bar = "".join("■" * (end - start - 1) + " " for start, end in pairwise(ends))
        canvas.put(0, y, name_within(player, names), f"{player.style},title")
        x = canvas.put(names + 1, y, bar, "dim" if notes.get(player) else player.style)
        canvas.put(canvas.put(x, y, str(own[-1]), "title") + 1, y, notes.get(player, ""), "dim")


def draw_lines(
    canvas: Canvas, heading: str, totals: Sequence[Sequence[int]], players: Sequence[PlayerView]
) -> None:
    """The heading goes in the top left corner, which rising lines leave free."""
    scores, turns = [each[-1] for each in totals], len(totals[0]) - 1
    last_turn = _("turn {n}").format(n=turns)
    names = [name_within(player, min(_LONGEST_LABEL, canvas.width // 5)) for player in players]
    labels = max(map(width_of, (last_turn, *names))) + 1
    plot = canvas.part(_AXIS, 0, canvas.width - _AXIS - labels, canvas.height - 1)
    top, floor = max(*scores, 2), plot.height - 1
    for y in range(plot.height):
        label = round(top * (floor - y) / floor) if y in (0, floor // 2, floor) else ""
        canvas.put(0, y, f"{label:>4}│", "dim")
    canvas.put(_AXIS - 1, plot.height, f"╰{'─' * plot.width}", "dim")
    canvas.put(_AXIS + plot.width + 1, plot.height, last_turn, "dim")

    plot.put_name(1, 0, heading, "dim")
    ends, drawn = {}, dict[tuple[int, int], str]()

    def stroke(x: int, y: int, piece: str, style: str) -> None:
        under = drawn.get((x, y), piece)
        drawn[x, y] = piece if under == piece else _JOINTS.get(frozenset((under, piece)), "┼")
        plot.put(x, y, drawn[x, y], style)

    for seat in sorted(range(len(scores)), key=scores.__getitem__):  # the winner on top
        style, was = players[seat].style, floor - round(totals[seat][0] * floor / top)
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
        canvas.put_name(
            _AXIS + plot.width + 1, free - 1, names[seat], f"{players[seat].style},title"
        )
