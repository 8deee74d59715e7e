"""Where Windows' console differs. On any other system, each function gives the plain answer."""

import ctypes
import locale
import os
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

_ESCAPE_SEQUENCES = 0x1 | 0x4  # ENABLE_PROCESSED_OUTPUT, ENABLE_VIRTUAL_TERMINAL_PROCESSING
_CLOSE_EVENT = 2  # logging off and shutting down are higher
_TIME_TO_CLOSE = 4.0
"""Windows allows five seconds."""

if sys.platform == "win32":
    import msvcrt

    _kernel = ctypes.WinDLL("kernel32")

    def _handle(stream: TextIO) -> ctypes.c_void_p:
        return ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))

    def _console_mode(stream: TextIO) -> int | None:
        mode = ctypes.c_ulong()
        return mode.value if _kernel.GetConsoleMode(_handle(stream), ctypes.byref(mode)) else None

    def _window_class() -> str:
        _kernel.GetConsoleWindow.restype = ctypes.c_void_p
        window, name = ctypes.c_void_p(_kernel.GetConsoleWindow()), ctypes.create_unicode_buffer(64)
        ctypes.WinDLL("user32").GetClassNameW(window, name, len(name))
        return str(name.value)


def is_terminal(stream: TextIO) -> bool:
    if sys.platform == "win32":  # where NUL too is a character device
        return stream.isatty() and _console_mode(stream) is not None
    return stream.isatty()


def is_old_console(environment: Mapping[str, str]) -> bool:
    """As the default terminal, Windows Terminal sets no variable, but its window gives it away."""
    if sys.platform == "win32":
        is_named = {"WT_SESSION", "TERM_PROGRAM"} & environment.keys()
        return not is_named and _window_class() != "PseudoConsoleWindow"
    return False


def output_encoding() -> str | None:
    """None leaves it to Python, which here would pick a code page that may have no Cyrillic."""
    return "utf-8" if sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ else None


def own_handle(console: TextIO) -> TextIO:
    """For a thread to write to, so that a write that is held up blocks no other call."""
    if sys.platform == "win32":
        # prompt_toolkit turns these on only for the moment in which it hands the text over.
        _kernel.SetConsoleMode(_handle(console), (_console_mode(console) or 0) | _ESCAPE_SEQUENCES)
        return Path("CONOUT$").open("w", encoding="utf-8", errors="replace")
    return console


def display_language() -> str | None:
    """That of Windows' own menus. The locale tells only how dates and numbers are written."""
    if sys.platform == "win32":
        return locale.windows_locale.get(_kernel.GetUserDefaultUILanguage() & 0xFFFF, "en")
    return None


@contextmanager
def on_closing_window(stop: Callable[[], object]) -> Iterator[None]:
    """Calls `stop` from another thread, and holds the window open until the block has ended.

    Python's own handler returns at once, and Windows then ends the process on the spot.
    """
    has_ended = threading.Event()

    def handle(event: int) -> bool:
        if event >= _CLOSE_EVENT:
            stop()
            has_ended.wait(_TIME_TO_CLOSE)
        return event >= _CLOSE_EVENT

    if sys.platform == "win32":
        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(handle)
        _kernel.SetConsoleCtrlHandler(handler, True)
    try:
        yield
    finally:
        has_ended.set()
        if sys.platform == "win32":
            _kernel.SetConsoleCtrlHandler(handler, False)
