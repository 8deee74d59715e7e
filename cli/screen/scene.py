"""What a scene is. One list of actions gives its keys, its key bar and its help."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from prompt_toolkit.completion import Completer

from cli.screen.widgets.canvas import Canvas, wrapped
from cli.words.text import Text

_KEY_NAMES = {
    "enter": "Enter",
    "escape": "Esc",
    "backspace": "Bksp",
    "tab": "Tab",
    " ": "Space",
    "left": "←",
    "right": "→",
    "home": "Home",
    "end": "End",
}


@dataclass(frozen=True)
class Action:
    keys: tuple[str, ...]
    label: str
    """Empty for one that needs no mention."""
    run: Callable[[], object]
    enabled: bool = True
    in_bar: bool = True
    shown_as: str = ""

    @property
    def key_name(self) -> str:
        return self.shown_as or "".join(_KEY_NAMES.get(key, key) for key in self.keys[:1])


def card_actions(
    label: str, choose: Callable[[int], object], cards: int, enabled: bool
) -> list[Action]:
    """The keys 1 to 4, which share one label."""
    return [
        Action((str(n + 1),), "" if n else label, partial(choose, n), enabled, shown_as="1-4")
        for n in range(cards)
    ]


@dataclass(frozen=True)
class Prompt:
    """A line to type. It stays for mending if `accept` returns False, or raises a `Failure`."""

    label: str
    accept: Callable[[str], bool]
    text: str = ""
    completer: Completer | None = None


class Scene:
    """`console.show` puts it on the screen until it calls `console.finish`."""

    overlay: "Scene | None" = None
    """A dialog on top of this scene, which takes all the input."""

    @property
    def title(self) -> str:
        """For the window."""
        return ""

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def actions(self) -> Sequence[Action]:
        raise NotImplementedError

    def scroll(self, rows: int) -> None:
        """The mouse wheel."""

    def open_field(self, pasted: str) -> None:
        """Something was pasted with no field open. The scene may ask for the one that suits."""

    def is_outdated(self) -> bool:
        """A dialog whose question no longer stands is closed."""
        return False


def draw_complaint(canvas: Canvas, sentence: str) -> None:
    """On the last rows, just above the line that it is about."""
    lines = wrapped([Text(sentence, "fault")], canvas.width - 2)
    rows = canvas.part(0, canvas.height - len(lines))
    rows.fill()
    rows.part(1, 0).write(0, lines)
