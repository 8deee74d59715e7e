"""Key presses as the names that actions use, on a Latin or a Russian layout."""

from collections.abc import Callable, Mapping
from functools import partial

from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

_SAME_KEY = str.maketrans("йцукенгшщзфывапролдячсмить.,", "qwertyuiopasdfghjklzxcvbnm/?")
_ANSWERS = {"y": "yes", "д": "yes", "n": "no", "н": "no", "т": "no"}
"""By the letter, not by its key: н means no, and lies where y does. So no action is bound to y."""
_NAMED = ("up", "down", "left", "right", "home", "end", "pageup", "pagedown", "tab", "s-tab")
_ALIASES = {"c-j": "enter", "delete": "backspace", "f1": "?"}


def key_bindings(
    press: Callable[..., None],
    paste: Callable[[str], None],
    is_typing: Callable[[], bool],
    stop_typing: Callable[[], None],
    always: Mapping[str, Callable[[], None]],
) -> KeyBindings:
    """`press` gets each name that the key may go by, the likeliest first."""
    bindings, typing = KeyBindings(), Condition(is_typing)

    def bind(key: str, run: Callable[[], None], when: Condition | bool = True) -> None:
        # Eager, or Esc would wait to see whether it begins a longer sequence.
        bindings.add(key, filter=when, eager=True)(lambda event: run())

    for key in (*_NAMED, "enter", "escape", "backspace", *_ALIASES):
        bind(key, partial(press, _ALIASES.get(key, key)), Condition(lambda: not is_typing()))
    bind("escape", stop_typing, typing)
    for key, run in always.items():
        bind(key, run)

    @bindings.add("<any>", filter=~typing)
    def character(event: KeyPressEvent) -> None:
        letter = event.data.lower()
        press(_ANSWERS.get(letter, ""), letter.translate(_SAME_KEY))

    bindings.add("<bracketed-paste>")(lambda event: paste(event.data))
    return bindings
