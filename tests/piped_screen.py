"""Runs `iota` with its screen on pipes, which works on every system. Its first two arguments are
the columns and the rows. Any text that does not fit is a crash."""

import asyncio
import os
import sys
import threading
from contextlib import suppress
from functools import partial

from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.key_binding import KeyBindings, merge_key_bindings
from prompt_toolkit.output.vt100 import Vt100_Output

from cli.guests import ways_in
from cli.main import main
from cli.screen.console import Console
from cli.terminal import Terminal
from tests.cli.screen.shown_keys import wrong_keys
from tests.programs import FRAME_DRAWN

draw, create = Console._draw, Console.__init__


def create_answering(console, *arguments):
    """After F24, the end of the next frame is marked."""
    create(console, *arguments)
    asked = []

    def mark(app):
        if asked:
            asked.clear()
            app.output.write_raw(FRAME_DRAWN.decode())
            app.output.flush()

    bindings = KeyBindings()
    bindings.add("f24", eager=True)(asked.append)
    console.app.key_bindings = merge_key_bindings([console.app.key_bindings, bindings])
    console.app.after_render += mark


def draw_whole(console, canvas):
    draw(console, canvas)
    if canvas.frame.cut:
        console.app.end(AssertionError(f"cut: {canvas.frame.cut}"))
    if faults := wrong_keys(console._actions()):
        console.app.end(AssertionError(faults))


def pass_on(keys, loop):
    """On Windows, sending also parses, which only the loop's thread may do."""
    with suppress(RuntimeError):  # the loop has closed
        while data := os.read(0, 1 << 16):
            if sys.platform == "win32":
                loop.call_soon_threadsafe(keys.send_bytes, data)
            else:
                keys.send_bytes(data)


def open_screen(keys, output):
    threading.Thread(target=pass_on, args=[keys, asyncio.get_running_loop()], daemon=True).start()
    return keys, output


if __name__ == "__main__":
    Console._draw, Console.__init__ = draw_whole, create_answering
    # Tests run side by side, and would take the usual ports from one another's tables.
    ways_in._USUAL_PORTS = dict.fromkeys(ways_in._USUAL_PORTS, (0,))
    columns, rows, *words = sys.argv[1:]
    sys.stdout.reconfigure(newline="", errors="replace")
    sys.stderr = sys.stdout
    output = Vt100_Output(sys.stdout, lambda: Size(int(rows), int(columns)), enable_cpr=False)
    with create_pipe_input() as keys:
        terminal = Terminal(
            sys.stdout,
            sys.stdout,
            os.environ,
            is_typed=True,
            screen=partial(open_screen, keys, output),
        )
        sys.exit(main(words, terminal))
