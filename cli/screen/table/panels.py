"""The header and the side panel: scores, the pile, the latest moves and the chat."""

from collections.abc import Sequence

from cli.i18n import _
from cli.screen.table.layout import Areas
from cli.screen.widgets.canvas import Canvas, shortened, width_of, wrapped
from cli.screen.widgets.cards import draw_row
from cli.seat.view import PlayerView
from cli.words import turns
from cli.words.table import RULES_NAMES
from cli.words.text import Text
from engine import Turn, View


def draw_header(canvas: Canvas, rules: str, banner: Text) -> None:
    label = f" {shortened(banner.text, canvas.width - 2)} "
    left = canvas.part(0, 0, canvas.put_right(0, label, banner.style) - 1 if banner.text else None)
    if left.width <= width_of(_("Iota")):
        return
    x = left.put(1, 0, _("Iota"), "title")
    if width_of(name := _(RULES_NAMES[rules])) <= left.width - x - 2:
        left.put(x + 2, 0, name, "dim")


def draw_side(
    areas: Areas,
    view: View,
    players: Sequence[PlayerView],
    played_by: Sequence[str],
    talk: Sequence[Text],
    *,
    letters: bool,
) -> None:
    names = [player.name for player in players]
    if areas.strip:
        _draw_strip(areas.strip, view, names)
    if not (canvas := areas.side):
        return
    for seat, (name, score) in enumerate(zip(names, view.scores, strict=True)):
        if seat == view.to_move and not view.is_over:
            canvas.put(0, seat, "›", "key")
        end = canvas.put_right(seat, str(score), "title")
        state = players[seat].state and f"({players[seat].state})"
        room = end - 1 - (width_of(state) + 1 if state else 0)
        x = canvas.part(0, 0, room).put_name(2, seat, name, _style(view, seat))
        canvas.put(x + 1, seat, state, "dim")
    canvas.put(2, len(names), turns.pile_size(view), "dim")

    rest = canvas.part(0, len(names) + 2)
    lines = latest_lines(
        talk, rest.width, rest.height // 2 if view.turns else rest.height, rest.height
    )
    for y, line in enumerate(lines, rest.height - len(lines)):
        rest.put(0, y, *line)
    room = max(0, rest.height - len(lines) - bool(lines)) // 2
    for place, number in enumerate(range(max(0, len(view.turns) - room), len(view.turns))):
        rows = rest.part(0, 2 * place, height=2)
        _draw_turn(rows, view.turns[number], played_by[number], letters)


def latest_lines(talk: Sequence[Text], width: int, usual: int, most: int) -> list[Text]:
    """The latest paragraphs that fit whole. The very latest may take up to `most` rows."""
    lines: list[Text] = []
    for paragraph in reversed(talk):
        more = wrapped([paragraph], width)
        if len(more) + len(lines) > (usual if lines else most):
            return (
                lines
                or wrapped([Text(_("There is a long message: i shows it."), "tip")], width)[:most]
            )
        lines = more + lines
    return lines


def _draw_strip(canvas: Canvas, view: View, names: Sequence[str]) -> None:
    """The scores and the pile, on as many rows as there are."""
    pile = _("Pile: {cards}").format(cards=view.pile)
    per_row = -(-len(names) // max(1, canvas.height))
    share = max(0, canvas.width - width_of(pile) - 2) // per_row
    for seat, (name, score) in enumerate(zip(names, view.scores, strict=True)):
        text = f" {shortened(name, share - len(str(score)) - 3)} {score} "
        canvas.put(seat % per_row * share, seat // per_row, text, _style(view, seat))
    canvas.put_right(0, f" {pile} ", "dim")


def _style(view: View, seat: int) -> str:
    return f"seat{seat},title" if seat == view.to_move and not view.is_over else f"seat{seat}"


def _draw_turn(canvas: Canvas, turn: Turn, name: str, letters: bool) -> None:
    end = canvas.put_right(0, f"+{turn.points}" if turn.laid else "")
    canvas.part(0, 0, end - 1).put_name(0, 0, name, f"seat{turn.seat}")
    end = draw_row(canvas, 0, 1, (step.card for step in turn.laid), letters=letters)
    note = [] if turn.laid else [_("pass")]
    if turn.traded:
        note.append(f"{_('trade')} {turn.traded}")
    if turn.swaps:
        note.append(_("swap"))
    canvas.put_name(end + bool(turn.laid), 1, ", ".join(note), "dim")
