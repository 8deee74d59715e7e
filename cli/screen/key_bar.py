"""The bottom rows, which show what can be done now and can be clicked."""

from collections.abc import Sequence

from cli.screen.scene import Action
from cli.screen.widgets.canvas import NARROW, Canvas, width_of


def rows_for(width: int) -> int:
    """On a phone everything is done by taps, so there is a second row."""
    return 2 if width < NARROW else 1


def width_for(actions: Sequence[Action]) -> int:
    return sum(_width(action) + 2 for action in actions)


def draw_key_bar(canvas: Canvas, actions: Sequence[Action]) -> None:
    """If they do not all fit, places go by rank, and then to the first."""
    wanted = [a for a in actions if a.enabled and a.in_bar and (a.label or a.shown_as)]
    shown: list[Action] = []
    for action in sorted(wanted, key=lambda action: -action.rank):
        longer = [each for each in wanted if each is action or any(each is had for had in shown)]
        if _places(longer, canvas.width)[-1][1] < canvas.height:
            shown = longer
    for action, (x, y) in zip(shown, _places(shown, canvas.width), strict=True):
        canvas.part(x, y, _width(action), 1).on_click(action.run)
        if action.key_name:
            x = canvas.put(x, y, action.key_name, "key") + 1
        canvas.put(x, y, action.label, "" if action.key_name else "key")


def _places(actions: Sequence[Action], width: int) -> list[tuple[int, int]]:
    places, x, y = [], 1, 0
    for action in actions:
        if x > 1 and x + _width(action) > width:
            x, y = 1, y + 1
        places.append((x, y))
        x += _width(action) + 2
    return places


def _width(action: Action) -> int:
    return width_of(f"{action.key_name} {action.label}".strip())
