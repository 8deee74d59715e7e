"""All that can be done now, in groups, so that it can be clicked however short the key bar is."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from cli.app.offers import Group
from cli.i18n import N_, _
from cli.screen.dialogs import Dialog
from cli.screen.scene import Scene, Shortcut
from cli.screen.widgets.canvas import NARROW, Canvas
from cli.words.rules import rules_text
from cli.words.text import Text

_HEADINGS = {
    Group.ANSWER: N_("The question"),
    Group.TURN: N_("Your turn"),
    Group.TABLE: N_("The table"),
    Group.LOOK: N_("Look at"),
    None: N_("This screen"),
    Group.LEAVE: N_("Leave"),
}
"""What cannot be put right comes last, furthest from the turn."""
_LEGEND = N_(
    "On the board, new cards have a frame, and numbers if their order counts. * is a joker, "
    "a chain lies on gold, and a dot is a cell that can be filled. The cells where your card fits "
    "are shaded, or show its points, as =7. The guide decides which."
)


def _lines(actions: Sequence[Shortcut], groups: Sequence[Group | None]) -> list[Shortcut | str]:
    """Each group under its heading, with an empty line between them."""
    lines: list[Shortcut | str] = []
    for group in groups:
        if own := [action for action in actions if action.group is group]:
            lines += ["", _(_HEADINGS[group]), *own]
    return lines[1:]


def _two_columns(actions: Sequence[Shortcut]) -> list[list[Shortcut | str]]:
    groups = [*_HEADINGS]
    splits = (
        [_lines(actions, groups[:n]), _lines(actions, groups[n:])] for n in range(len(groups))
    )
    return min(splits, key=lambda columns: max(map(len, columns)))


class ActionList(Dialog):
    def __init__(self, under: Scene) -> None:
        super().__init__(under, _("What can be done now"), (), width=NARROW)
        self._at = 0

    @property
    def _listed(self) -> list[Shortcut]:
        offered = [each for each in self._under.actions() if each.enabled and each.label]
        listed = [each for each in offered if each.is_listed]
        return [each for group in _HEADINGS for each in listed if each.group is group]

    def draw(self, canvas: Canvas) -> None:
        listed = self._listed
        chosen = listed[self._at % len(listed)]
        columns = _two_columns(listed) if canvas.width >= NARROW else [_lines(listed, [*_HEADINGS])]
        height = max(map(len, columns))
        row = next(lines.index(chosen) for lines in columns if chosen in lines)
        inside, first = self.draw_list_box(canvas, height, row)
        width = inside.width // len(columns)
        for number, lines in enumerate(columns):
            for y, line in enumerate(lines[first : first + inside.height]):
                place = inside.part(number * width, y, width - 1, 1)
                if isinstance(line, str):
                    place.put(0, 0, line, "dim")
                    continue
                style = "chosen" if line is chosen else ""
                place.fill(style)
                place.put(0, 0, "›" if style else "", style)
                place.put(2, 0, line.key_name, style or "key")
                place.put_name(8, 0, line.label, style)
                place.on_click(self.closing(line.run), partial(self._point, listed.index(line)))

    def scroll(self, rows: int) -> None:
        self._at += rows

    def actions(self) -> Sequence[Shortcut]:
        listed = self._listed
        chosen = listed[self._at % len(listed)]
        on_the_left = sum(isinstance(line, Shortcut) for line in _two_columns(listed)[0])
        return [
            Shortcut(("down", "tab"), _("move"), partial(self.scroll, 1), shown_as="↑↓"),
            Shortcut(("up", "s-tab"), "", partial(self.scroll, -1)),
            Shortcut(("left",), "", partial(self._point, 0)),
            Shortcut(("right",), "", partial(self._point, on_the_left)),
            Shortcut(("enter", " "), _("choose"), self.closing(chosen.run)),
            Shortcut(("escape", "k"), _("back"), self.close),
            *(replace(each, run=self.closing(each.run), in_bar=False) for each in listed),
        ]

    def _point(self, place: int) -> None:
        self._at = place


def general_actions(scene: Scene, rules: str, *, has_help_in_bar: bool = True) -> list[Shortcut]:
    return [
        Shortcut(("?",), _("help"), partial(_show_help, scene, rules), in_bar=has_help_in_bar),
        Shortcut(("k",), _("more"), partial(ActionList, scene), is_listed=False),
    ]


def _show_help(under: Scene, rules: str) -> None:
    """The keys that the list leaves out, since they are for building a turn, and then the rules."""
    named = (each for each in under.actions() if each.label and each.keys and not each.is_listed)
    keys = [*dict.fromkeys(f"{each.key_name:<6}{each.label}" for each in named)]
    left, right = keys[: (len(keys) + 1) // 2], keys[(len(keys) + 1) // 2 :]
    column = max(map(len, left)) + 2
    rows = [f"{a:<{column}}{b}".rstrip() for a, b in zip_longest(left, right, fillvalue="")]
    text = [*map(Text, rows), Text(""), Text(_(_LEGEND), "tip")]
    for paragraph in rules_text(rules):
        text += [Text(""), Text(paragraph)]
    Dialog(under, _("Keys and rules"), text)
