"""The bridge from prompt_toolkit's layout to a `Canvas`.

Drawing straight onto its screen, instead of through formatted text, gives every cell a true mouse
position and takes less than half the time.
"""

from collections.abc import Callable
from typing import Any, cast

from prompt_toolkit.layout import Window
from prompt_toolkit.layout.mouse_handlers import MouseHandler, MouseHandlers
from prompt_toolkit.layout.screen import Screen, WritePosition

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
        self._draw(
            Canvas(Frame(cast(Any, screen.data_buffer), self._terminal), 0, 0, width, height)
        )
        screen.height = max(screen.height, height)
        mouse_handlers.set_mouse_handler_for_range(0, width, 0, height, self._mouse)
