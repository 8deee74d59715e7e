"""The bridge from prompt_toolkit's layout to a `Canvas`.

Drawing straight onto its screen, instead of through formatted text, gives every cell a true mouse
position and takes less than half the time.
"""

from collections.abc import Callable
from itertools import groupby
from typing import Any, cast

from prompt_toolkit.layout import Window
from prompt_toolkit.layout.mouse_handlers import MouseHandler, MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition

from cli.screen.widgets.canvas import Canvas, Frame
from cli.terminal import Terminal


class CanvasContainer(Window):
    def __init__(
        self, terminal: Terminal, draw: Callable[[Canvas], None], mouse: MouseHandler
    ) -> None:
        super().__init__()
        self._terminal, self._draw, self._mouse = terminal, draw, mouse

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        width, height = write_position.width, write_position.height
        frame = Frame(cast(Any, screen.data_buffer), self._terminal.symbols, (width, height))
        self._draw(Canvas(frame, 0, 0, width, height))
        for y in frame.rows_with_clusters:
            _pin_clusters(screen, y, width)
        screen.height = max(screen.height, height)
        mouse_handlers.set_mouse_handler_for_range(0, width, 0, height, self._mouse)


def _pin_clusters(screen: Screen, y: int, width: int) -> None:
    """Terminals disagree on the width of a joined emoji or a syllable with marks. So a word that
    has one is always drawn whole, and the cursor is then put where it belongs."""
    row, escapes = screen.data_buffer[y], screen.zero_width_escapes[y]
    for is_gap, run in groupby(range(width), lambda x: row[x].char == " "):
        columns = list(run)
        if is_gap or all(len(row[x].char) < 2 for x in columns):
            continue
        after = columns[-1] + 1
        word = f" class:word-{abs(hash(tuple((row[x].char, row[x].style) for x in columns)))}"
        for x in (*columns, after):
            char, row[x] = row[x], Char(row[x].char, row[x].style + word)
            row[x].width = char.width
        escapes[columns[0]] += f"\x1b[{len(columns)}X"  # erases what was there
        escapes[after] = f"\x1b[{after + 1}G"
