"""Styles, named for their meaning.

The terminal's own background is left alone. Cards bring theirs with them, and every other colour
is a middle tone, so one theme reads on light and on dark.
"""

import sys
from functools import cache

from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Style

from cli.terminal import Terminal

# The card, the text on it, and the same colour as text on the terminal's background.
_RICH = {
    "red": ("#d70000", "#ffffff", "#ff0000"),
    "green": ("#008700", "#ffffff", "#00af00"),
    "blue": ("#005fd7", "#ffffff", "#0087ff"),
    "orange": ("#ffaf00", "#000000", "#d78700"),
    "joker": ("#8700af", "#ffffff", "#af5fff"),
    "accent": ("#008787", "#ffffff", "#0087af"),
    "gold": ("#ffd700", "#000000", "#d7af00"),
    "faint": ("#585858", "#ffffff", "#808080"),
}
_BASIC = {
    "red": ("ansired", "ansiwhite", "ansired"),
    "green": ("ansigreen", "ansiblack", "ansigreen"),
    "blue": ("ansiblue", "ansiwhite", "ansibrightblue"),
    "orange": ("ansiyellow", "ansiblack", "ansiyellow"),
    "joker": ("ansimagenta", "ansiwhite", "ansimagenta"),
    "accent": ("ansicyan", "ansiblack", "ansicyan"),
    "gold": ("ansibrightyellow", "ansiblack", "ansiyellow"),
    "faint": ("ansibrightblack", "ansiwhite", "ansibrightblack"),
}
_PLAYERS = (
    ("#00afaf", "ansicyan"),
    ("#d78700", "ansiyellow"),
    ("#af5fff", "ansimagenta"),
    ("#ff5faf", "ansibrightmagenta"),
    ("#00af5f", "ansigreen"),
    ("#0087ff", "ansibrightblue"),
    ("#ff5f5f", "ansired"),
    ("#87af00", "ansibrightgreen"),
)
"""Teal, orange, purple, pink, green, blue, red and lime, as on the page. Rich, and then basic."""
_MEANINGS = {
    "dim": ("ink.faint", ""),
    "frame": ("ink.faint", ""),
    "title": ("", "bold"),
    "key": ("ink.accent", "bold"),
    "cursor": ("", "bold"),
    "chosen": ("card.accent", ""),
    "fits": ("ink.accent", "bold"),
    "banner": ("card.accent", ""),
    "winner": ("card.green", ""),
    "chain": ("card.gold", ""),
    "alarm": ("card.red", ""),
    "fault": ("ink.red", "bold"),
    "good": ("ink.green", "bold"),
    "tip": ("ink.joker", ""),
    "order": ("", "reverse bold"),
    "hollow": ("", "noreverse"),  # without colour, a frame shows only around such a card
    "parted": ("", "underline"),
    "completion-menu": ("card.faint", ""),
    "completion-menu.meta.completion": ("card.faint", "nobold"),
    "completion-menu.completion.current": ("card.accent", "noreverse"),
}
_RICH_TERMINALS = ("256", "direct", "kitty", "ghostty", "alacritty", "wezterm", "foot", "contour")
"""Words in `TERM`, which is all that ssh passes on."""
_QR_CODE = {
    ColorDepth.DEPTH_1_BIT: ("reverse", ""),
    ColorDepth.DEPTH_4_BIT: ("bg:ansiwhite ansiblack", "bg:ansiblack ansiwhite"),
}
"""Without colours it is inverted on a light terminal, which phones' cameras read too."""


def colour_depth(terminal: Terminal) -> ColorDepth:
    environment, is_windows = terminal.environment, terminal.is_local and sys.platform == "win32"
    if environment.get("NO_COLOR"):
        return ColorDepth.DEPTH_1_BIT
    if (asked := environment.get("PROMPT_TOOLKIT_COLOR_DEPTH")) in list(ColorDepth):
        return ColorDepth(asked)
    name = environment.get("TERM", "")
    is_rich = any(word in name for word in _RICH_TERMINALS) or environment.get("COLORTERM")
    return ColorDepth.DEPTH_8_BIT if is_rich or is_windows else ColorDepth.DEPTH_4_BIT


@cache
def theme(depth: ColorDepth) -> Style:
    rules = {"": ""}
    for name, (card, text, ink) in (_BASIC if depth is ColorDepth.DEPTH_4_BIT else _RICH).items():
        has_colour = depth is not ColorDepth.DEPTH_1_BIT
        rules[f"card.{name}"] = f"bg:{card} {text} bold" if has_colour else "reverse bold"
        rules[f"edge.{name}"], rules[f"ink.{name}"] = card, ink
        rules[f"framed.{name}"] = f"bg:{card}" if has_colour else ""
        rules[f"under.{name}"] = f"bg:{card}" if has_colour else "underline"
    for number, (rich, basic) in enumerate(_PLAYERS):
        rules[f"player{number}"] = basic if depth is ColorDepth.DEPTH_4_BIT else rich
    black_and_white = ("bg:#ffffff #000000", "bg:#000000 #ffffff")
    rules["qr.light"], rules["qr.dark"] = _QR_CODE.get(depth, black_and_white)
    rules |= {name: f"{rules[base]} {more}" for name, (base, more) in _MEANINGS.items()}
    return Style.from_dict({name: rule for name, rule in rules.items() if name})
