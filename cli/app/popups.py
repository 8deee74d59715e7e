"""What can open over an activity: a choice, a line to type, a yes or no, or something to read.

Opening one returns at once, and the front end calls back when the player has answered. A popup
closes by itself as soon as its `stands` is false, so that a late answer is never taken for one to
a question that has gone. Any callback may raise `Failure`, which the front end shows.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from cli.app.offers import Offer
from cli.words.text import Text
from engine import Card, Turn


@dataclass(frozen=True)
class Choice:
    heading: str
    options: Mapping[str, Callable[[], object]]
    text: tuple[Text, ...] = ()
    at: int = 0
    """The place of the option that is in force, or likeliest."""
    styles: Mapping[str, str] = field(default_factory=dict)
    """For the options that have a look of their own."""
    stands: Callable[[], object] = lambda: True


@dataclass(frozen=True)
class Prompt:
    """If `accept` raises `Failure`, the line stays there to be mended. It may be blank."""

    label: str
    accept: Callable[[str], object]
    heading: str = ""
    advice: str = ""
    begun: str = ""
    """What has been typed of it already."""
    stands: Callable[[], object] = lambda: True


@dataclass(frozen=True)
class Confirmation:
    heading: str
    text: tuple[Text, ...]
    label: str
    """For the yes."""
    confirm: Callable[[], object] = lambda: None
    is_final: bool = False
    """It cannot be put right, so a tap or a key too many must not confirm it."""
    instead: Offer | None = None
    """What the player may really want."""
    stands: Callable[[], object] = lambda: True


@dataclass(frozen=True)
class Section:
    heading: str
    text: str
    examples: tuple[tuple[Card, ...], ...] = ()


@dataclass(frozen=True)
class Sheet:
    """Something to read. `text` is the whole of it, and the rest serves those who can draw."""

    heading: str
    text: tuple[Text, ...]
    cards: tuple[Card, ...] | None = None
    """Those that the text speaks of."""
    sections: tuple[Section, ...] = ()
    """The same text under headings, with examples."""
    turns: tuple[tuple[Turn, str], ...] = ()
    """Those that the text tells, each with who played it."""
    is_read_from_end: bool = False
    is_to_copy: bool = False
    must_be_read: bool = False
    """A guest whose phone is locked gets it when they come back."""
