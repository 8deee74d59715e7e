"""Key presses as the names that actions use, on a Latin or a Russian layout."""

from collections.abc import Callable

from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

_SAME_KEY = str.maketrans("йцукенгшщзфывапролдячсмить.,", "qwertyuiopasdfghjklzxcvbnm/?")
_NAMED = ("up", "down", "left", "right", "home", "end", "pageup", "pagedown", "tab", "s-tab")
_ALIASES = {"c-j": "enter", "delete": "backspace", "f1": "?"}


def key_bindings(
    press: Callable[[str], None],
    is_typing: Callable[[], bool],
    stop_typing: Callable[[], None],
    interrupt: Callable[[], None],
) -> KeyBindings:
    bindings, typing = KeyBindings(), Condition(is_typing)

    def bind(key: str, name: str) -> None:
        # Eager, or Esc would wait to see whether it begins a longer sequence.
        bindings.add(key, filter=~typing, eager=True)(lambda event: press(name))

    for key in (*_NAMED, "enter", "escape", "backspace", *_ALIASES):
        bind(key, _ALIASES.get(key, key))

    @bindings.add("<any>", filter=~typing)
    def character(event: KeyPressEvent) -> None:
        press(event.data.lower().translate(_SAME_KEY))

    bindings.add("escape", filter=typing, eager=True)(lambda event: stop_typing())
    for key in ("c-c", "<sigint>"):
        bindings.add(key, eager=True)(lambda event: interrupt())
    return bindings
