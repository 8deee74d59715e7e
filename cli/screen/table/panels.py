"""The header and the side panel: scores, the pile, the latest moves and the chat."""

from collections.abc import Sequence

from cli.i18n import _
from cli.screen.table.layout import Areas
from cli.screen.widgets.canvas import Canvas, Text, width_of, wrapped
from cli.screen.widgets.cards import COMPACT, draw_card
from cli.words import turns
from cli.words.table import RULES_NAMES
from engine import Turn, View


def draw_header(canvas: Canvas, rules: str, banner: Text) -> None:
    end = canvas.put_right(0, f" {banner.text} ", banner.style) if banner.text else canvas.width
    left = canvas.part(0, 0, end - 1)
    x = left.put(1, 0, _("Iota"), "title")
    if width_of(name := _(RULES_NAMES[rules])) <= left.width - x - 2:
        left.put(x + 2, 0, name, "dim")


def draw_side(
    areas: Areas,
    view: View,
    names: Sequence[str],
    *,
    letters: bool,
    states: Sequence[str] = (),
    talk: Sequence[Text] = (),
) -> None:
    if areas.strip:
        x = 0
        share = max(3, (areas.strip.width - 10) // len(names) - 6)
        for seat, (name, score) in enumerate(zip(names, view.scores, strict=True)):
            x = areas.strip.put(x, 0, f"{name[:share]} {score}", _style(view, seat)) + 2
        areas.strip.put(x, 0, _("Pile: {cards}").format(cards=view.pile), "dim")
    if not (canvas := areas.side):
        return
    for seat, (name, score) in enumerate(zip(names, view.scores, strict=True)):
        if seat == view.to_move and not view.is_over:
            canvas.put(0, seat, "›", "key")
        end = canvas.put_right(seat, str(score), "title")
        state = f"({states[seat]})" if states and states[seat] else ""
        room = end - 1 - (width_of(state) + 1 if state else 0)
        x = canvas.part(0, 0, room).put(2, seat, name, _style(view, seat))
        canvas.put(x + 1, seat, state, "dim")
    canvas.put(2, len(names), turns.pile_size(view), "dim")

    rest = canvas.part(0, len(names) + 2)
    lines = wrapped(talk[-rest.height :], rest.width)
    lines = lines[-(rest.height // 2 if view.turns else rest.height) :] if rest.height > 1 else []
    for y, line in enumerate(lines, rest.height - len(lines)):
        rest.put(0, y, *line)
    room = max(0, rest.height - len(lines) - bool(lines)) // 2
    for place, turn in enumerate(view.turns[-room:] if room else ()):
        _draw_turn(rest.part(0, 2 * place, height=2), turn, names[turn.seat], letters)


def _style(view: View, seat: int) -> str:
    return f"seat{seat},title" if seat == view.to_move and not view.is_over else f"seat{seat}"


def _draw_turn(canvas: Canvas, turn: Turn, name: str, letters: bool) -> None:
    end = canvas.put_right(0, f"+{turn.points}" if turn.laid else "")
    canvas.part(0, 0, end - 1).put(0, 0, name, f"seat{turn.seat}")
    for place, step in enumerate(turn.laid):
        draw_card(canvas, place * COMPACT.width, 1, step.card, COMPACT, letters=letters)
    note = [] if turn.laid else [_("pass")]
    note += [f"{_('trade')} {turn.traded}"] * bool(turn.traded)
    note += [_("swap")] * bool(turn.swaps)
    canvas.put(len(turn.laid) * COMPACT.width + 1, 1, ", ".join(note), "dim")
