"""What a scene is. One list of shortcuts gives its keys, its key bar and its help."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import partial

from prompt_toolkit.completion import Completer

from cli.app.offers import Group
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


class Rank(IntEnum):
    """Who keeps a place in a bar that is too short for all."""

    USUAL = auto()
    HELP = auto()
    VITAL = auto()


_RANKS = {
    **dict.fromkeys(("?", "q", "o"), Rank.HELP),
    **dict.fromkeys(("enter", "escape", "yes", "no", "k"), Rank.VITAL),
}


@dataclass(frozen=True)
class Shortcut:
    keys: tuple[str, ...]
    label: str
    """Empty for one that needs no mention."""
    run: Callable[[], object]
    enabled: bool = True
    in_bar: bool = True
    shown_as: str = ""
    group: Group | None = None
    """Its heading in the list. Without one, it is about this screen rather than the game."""
    is_listed: bool = True
    """Among all that can be done now. The keys that build a turn are in the help instead."""

    @property
    def rank(self) -> Rank:
        return _RANKS.get(self.keys[0], Rank.USUAL) if self.keys else Rank.USUAL

    @property
    def key_name(self) -> str:
        return self.shown_as or "".join(_KEY_NAMES.get(key, key) for key in self.keys[:1])


def card_shortcuts(
    label: str, choose: Callable[[int], object], cards: int, enabled: bool
) -> list[Shortcut]:
    """The keys from 1 on, which share one label."""
    keys = f"1-{cards}" if cards > 1 else "1"
    return [
        Shortcut(
            keys=(str(n + 1),),
            label="" if n else label,
            run=partial(choose, n),
            enabled=enabled,
            shown_as="" if n else keys,
            is_listed=False,
        )
        for n in range(cards)
    ]


@dataclass(frozen=True)
class TextEntry:
    """A line to type. It stays for mending if `accept` returns False, or raises a `Failure`."""

    label: str
    accept: Callable[[str], bool]
    text: str = ""
    completer: Completer | None = None
    advice: str = ""
    stands: Callable[[], object] = lambda: True


class Scene:
    """Draws an activity, or a dialog over one, and has the keys for it."""

    overlay: "Scene | None" = None
    """A dialog on top of this scene, which takes all the input."""

    @property
    def title(self) -> str:
        """For the window, even while other scenes are shown over this one."""
        return ""

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def actions(self) -> Sequence[Shortcut]:
        raise NotImplementedError

    def scroll(self, rows: int) -> None:
        """The mouse wheel."""

    def open_field(self, pasted: str) -> None:
        """Something was pasted with no field open. The scene may ask for the one that suits."""

    def close(self) -> None:
        """It is shown no more."""

    def is_outdated(self) -> bool:
        """A dialog whose question no longer stands is closed."""
        return False


def draw_notice(canvas: Canvas, notice: Text) -> None:
    """On the last rows, just above the line that it is about."""
    lines = wrapped([notice], canvas.width - 2)
    rows = canvas.part(0, canvas.height - len(lines))
    rows.fill()
    rows.part(1, 0).write(0, lines)
