"""A QR code, black on white whatever the terminal's own colours."""

from collections.abc import Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from cli.screen.widgets.canvas import Canvas
from cli.terminal.symbols import IN_ASCII
from cli.words.qr_code import QUIET_ZONE

_LARGE = {False: (" ", "qr.light"), True: (" ", "qr.dark")}
_HALVES = {
    (False, False): (" ", "qr.light"),
    (True, True): (" ", "qr.dark"),
    (False, True): ("▄", "qr.light"),
    (True, False): ("▄", "qr.dark"),
}
"""By whether the upper and the lower module are dark. Fonts draw the upper half block worse."""


class QrCode(NamedTuple):
    rows: list[list[tuple[str, str]]]
    """A character and its style for each place on the screen."""

    @staticmethod
    def fitting(modules: Sequence[Sequence[bool]], room: Canvas) -> "QrCode | None":
        """Of spaces if there is room, since half blocks leave gaps in some fonts."""
        side, margin = len(modules) + 2 * QUIET_ZONE, [False] * QUIET_ZONE
        blank = [[False] * side] * QUIET_ZONE
        grid = [*blank, *([*margin, *row, *margin] for row in modules), *blank]
        if room.width >= 2 * side and room.height >= side:
            return QrCode([[_LARGE[dark] for dark in row for _half in range(2)] for row in grid])
        if room.width < side or 2 * room.height < side or room.frame.symbols is IN_ASCII:
            return None
        pairs = zip_longest(grid[::2], grid[1::2], fillvalue=blank[0])
        return QrCode([[_HALVES[each] for each in zip(*pair, strict=True)] for pair in pairs])

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def draw(self, canvas: Canvas) -> None:
        for y, row in enumerate(self.rows):
            x = 0
            for (character, style), run in groupby(row):
                x = canvas.put(x, y, character * len(list(run)), style)
