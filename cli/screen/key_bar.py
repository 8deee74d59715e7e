"""The bottom rows, which show what can be done now and can be clicked."""

from collections.abc import Sequence

from cli.screen.scene import Shortcut
from cli.screen.widgets.canvas import NARROW, Canvas, width_of


def rows_for(width: int) -> int:
    """On a phone everything is done by taps, so there is a second row."""
    return 2 if width < NARROW else 1


def width_for(actions: Sequence[Shortcut]) -> int:
    return sum(_width(action) + 2 for action in actions)


def draw_key_bar(canvas: Canvas, actions: Sequence[Shortcut]) -> None:
    """If they do not all fit, places go by rank, and then to the first."""
    wanted = [a for a in actions if a.enabled and a.in_bar and (a.label or a.shown_as)]
    widths, kept = [*map(_width, wanted)], list[int]()
    for number in sorted(range(len(wanted)), key=lambda n: -wanted[n].rank):
        longer = sorted([*kept, number])
        if _places([widths[n] for n in longer], canvas.width)[-1][1] < canvas.height:
            kept = longer
    for number, (x, y) in zip(kept, _places([widths[n] for n in kept], canvas.width), strict=True):
        action = wanted[number]
        canvas.part(x, y, widths[number], 1).on_click(action.run)
        if action.key_name:
            x = canvas.put(x, y, action.key_name, "key") + 1
        canvas.put(x, y, action.label, "" if action.key_name else "key")


def _places(widths: Sequence[int], room: int) -> list[tuple[int, int]]:
    places, x, y = [], 1, 0
    for width in widths:
        if x > 1 and x + width > room:
            x, y = 1, y + 1
        places.append((x, y))
        x += width + 2
    return places


def _width(action: Shortcut) -> int:
    return width_of(f"{action.key_name} {action.label}".strip())
