"""A piece of text, and what kind of thing it says. Each front end chooses how that looks."""

from typing import NamedTuple


class Text(NamedTuple):
    text: str
    style: str = ""
    """Such as `title`, `dim`, `good`, `tip`, `fault`, `banner` or `alarm`."""
