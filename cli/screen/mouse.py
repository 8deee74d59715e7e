"""Reports of the mouse, and turning it off so that text can be selected."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.key_binding.bindings.mouse import load_mouse_bindings
from prompt_toolkit.keys import Keys

from cli.i18n import _
from cli.screen.scene import Shortcut
from cli.settings import SettingsFile

PAUSE = 10
"""Seconds: enough to select and copy a line."""
_OLD_REPORT = "\x1b[M"


class MouseSwitch:
    """Whoever turns it off by a tap may have no keys to turn it on with, so it then comes back."""

    def __init__(self, settings: SettingsFile, tell: Callable[[str], None]) -> None:
        self._settings, self._tell = settings, tell
        self._pause: asyncio.TimerHandle | None = None
        self.is_in_use = False
        """The latest input was a click, and not a key."""

    @property
    def is_on(self) -> bool:
        return self._settings.values.mouse and not self._pause

    @property
    def action(self) -> Shortcut:
        label = _("mouse off, to copy") if self.is_on else _("mouse on")
        return Shortcut(("o",), label, self.toggle, in_bar=not self.is_on)

    def toggle(self) -> None:
        if self._pause:
            self._pause.cancel()
            self._pause = None
            self._tell("")
        elif not self.is_on:
            self._settings.change(mouse=True)
        elif self.is_in_use:
            self._pause = asyncio.get_running_loop().call_later(PAUSE, self.toggle)
            sentence = _("Clicks are off for {n} seconds, so that you can select and copy text.")
            self._tell(sentence.format(n=PAUSE))
        else:
            self._settings.change(mouse=False)
            self._tell(_("Clicks are off, so that you can select and copy text. o turns them on."))


def mouse_bindings() -> KeyBindings:
    """prompt_toolkit's own, which fails on old-style reports with a modifier and on broken ones."""
    bindings = KeyBindings()
    (usual,) = load_mouse_bindings().get_bindings_for_keys((Keys.Vt100MouseEvent,))

    @bindings.add(Keys.Vt100MouseEvent)
    def report(event: KeyPressEvent) -> Any:
        numbers = []
        if event.data.startswith(_OLD_REPORT):
            numbers = [(ord(each) & 0xFF) - 32 for each in event.data.removeprefix(_OLD_REPORT)]
        else:
            with suppress(ValueError):
                numbers = [int(each) for each in event.data[2:-1].lstrip("<").split(";")]
        if len(numbers) != 3:
            return NotImplemented
        if event.data.startswith(_OLD_REPORT):
            event.key_sequence[-1].data = "\x1b[<{};{};{}M".format(*numbers)
        return usual.handler(event)

    return bindings
