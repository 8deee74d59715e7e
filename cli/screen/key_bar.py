"""The bottom rows, which show what can be done now and can be clicked."""

from collections.abc import Sequence

from cli.screen.scene import Action
from cli.screen.widgets.canvas import Canvas, width_of

_NARROW = 68


def rows_for(width: int) -> int:
    """On a phone everything is done by taps, so there is a second row."""
    return 2 if width < _NARROW else 1


def draw_key_bar(canvas: Canvas, actions: Sequence[Action]) -> None:
    """If they do not all fit, the last three stay: they lead to help, to the rest, and out."""
    shown = [action for action in actions if action.label and action.enabled and action.in_bar]
    while len(shown) > 2 and _places(shown, canvas.width)[-1][1] >= canvas.height:
        del shown[max(0, len(shown) - 4)]
    for action, (x, y) in zip(shown, _places(shown, canvas.width), strict=True):
        canvas.part(x, y, _width(action), 1).on_click(action.run)
        canvas.put(canvas.put(x, y, action.key_name, "key") + 1, y, action.label)


def _places(actions: Sequence[Action], width: int) -> list[tuple[int, int]]:
    places, x, y = [], 1, 0
    for action in actions:
        if x > 1 and x + _width(action) > width:
            x, y = 1, y + 1
        places.append((x, y))
        x += _width(action) + 2
    return places


def _width(action: Action) -> int:
    return width_of(f"{action.key_name} {action.label}")
