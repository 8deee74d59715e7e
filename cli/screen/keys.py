"""Key presses as the names that actions use, on a Latin or a Russian layout."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings

from cli.screen.scene import Shortcut

_SAME_KEY = str.maketrans("йцукенгшщзфывапролдячсмить.,", "qwertyuiopasdfghjklzxcvbnm/?")
_CYRILLIC, _LATIN = "авекмнопрстух", "abekmhonpctyx"
_LOOK_ALIKE = str.maketrans(_CYRILLIC + _LATIN, _LATIN + _CYRILLIC)
"""As small letters, or as the capitals on the keys."""
_ANSWERS = {"y": "yes", "д": "yes", "n": "no", "н": "no", "т": "no"}
"""By the letter, not by its key: н means no, and lies where y does. So no action is bound to y."""
_NAMED = ("up", "down", "left", "right", "home", "end", "pageup", "pagedown", "tab", "s-tab")
_ALIASES = {"c-j": "enter", "delete": "backspace", "f1": "?"}


def meant_by(key: str, actions: Sequence[Shortcut]) -> list[Shortcut]:
    """What the key does, if anything, or else the two things that it could be taken for.

    A letter is pressed either for its place on the keyboard or for its look. So one that looks
    like a letter on the screen does what that one does, and nothing else. It is in doubt only if
    the letter in its place is shown too, as with a and f, e and t, k and r, or m and v.
    """
    usable = [action for action in actions if action.enabled]
    shown = {action.key_name: action for action in reversed(usable) if action.label}
    place, answer = key.translate(_SAME_KEY), _ANSWERS.get(key, "")
    bound = next((each for name in (answer, place) for each in usable if name in each.keys), None)
    twin = None if key in shown else shown.get(key.translate(_LOOK_ALIKE))
    if twin is None or twin is bound:
        return [bound] if bound else []
    return [twin, bound] if bound and bound.key_name in (place, answer[:1]) else [twin]


def key_bindings(
    press: Callable[[str], None],
    paste: Callable[[str], None],
    is_typing: Callable[[], bool],
    stop_typing: Callable[[], None],
    always: Mapping[str, Callable[[], None]],
) -> KeyBindings:
    """`press` gets the name of a key, or its letter."""
    bindings, typing = KeyBindings(), Condition(is_typing)

    def bind(key: str, run: Callable[[], None], when: Condition | bool = True) -> None:
        # Eager, or Esc would wait to see whether it begins a longer sequence.
        bindings.add(key, filter=when, eager=True)(lambda event: run())

    for key in (*_NAMED, "enter", "escape", "backspace", *_ALIASES):
        bind(key, partial(press, _ALIASES.get(key, key)), Condition(lambda: not is_typing()))
    bind("escape", stop_typing, typing)
    for key, run in always.items():
        bind(key, run)
    bindings.add("<any>", filter=~typing)(lambda event: press(event.data.lower()))
    bindings.add("<bracketed-paste>")(lambda event: paste(event.data))
    return bindings
