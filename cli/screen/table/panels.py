"""The header and the side panel: scores, the pile, the latest moves and the chat."""

from collections.abc import Sequence

from cli.app.moments import ShownMove
from cli.app.players import PlayerView, style_of
from cli.i18n import _
from cli.screen.table.layout import Areas
from cli.screen.table.ranking import draw_ranking
from cli.screen.widgets.canvas import Canvas, shortened, width_of, wrapped
from cli.screen.widgets.cards import draw_row
from cli.words import turns
from cli.words.terms import RULES_NAMES
from cli.words.text import Text
from engine import Turn, View

_LEAST_NAME = 6


def draw_header(canvas: Canvas, rules: str, banner: Text, stage: str = "") -> None:
    """`stage` is which game of a match, or which round, this is. It is the last to give way."""
    room = canvas.width - 2 - (width_of(stage) + 2 if stage else 0)
    label = f" {shortened(banner.text, room)} " if banner.text else ""
    left = canvas.part(1, 0, canvas.put_right(0, label, banner.style or "title") - 2)
    words = [Text(_("Iota"), "title"), Text(stage, "key"), Text(_(RULES_NAMES[rules]), "dim")]
    words = [each for each in words if each.text]
    for spare in (words[-1], words[0]):
        if sum(width_of(each.text) + 2 for each in words) - 2 > left.width:
            words.remove(spare)
    x = 0
    for each in words:
        x = left.put(x, 0, *each) + 2


def name_within(player: PlayerView, width: int) -> str:
    return shortened(player.name if width_of(player.name) <= width else player.short_name, width)


def draw_side(
    areas: Areas,
    view: View,
    players: Sequence[PlayerView],
    played_by: Sequence[str],
    talk: Sequence[Text],
    guides: Sequence[str] = (),
    *,
    letters: bool,
) -> None:
    if areas.strip and players[0].rank:
        draw_ranking(areas.strip, players, view.scores)
    elif areas.strip:
        _draw_strip(areas.strip, view, players)
    if not (canvas := areas.side):
        return
    rest = canvas.part(2, _draw_scores(canvas, view, players))
    told = wrapped((Text(each, "dim") for each in guides), rest.width)
    told = told if len(told) <= rest.height // 3 else []
    rest = canvas.part(0, rest.top - canvas.top + rest.write(0, told) + 1)
    lines = latest_lines(
        talk, rest.width, rest.height // 2 if view.turns else rest.height, rest.height
    )
    for y, line in enumerate(lines, rest.height - len(lines)):
        rest.put(0, y, *line)
    room = max(0, rest.height - len(lines) - bool(lines)) // 2
    for place, number in enumerate(range(max(0, len(view.turns) - room), len(view.turns))):
        rows = rest.part(0, 2 * place, height=2)
        turn = view.turns[number]
        _draw_turn(rows, turn, Text(played_by[number], style_of(players, turn.seat)), letters)


def draw_moves(canvas: Canvas, moves: Sequence[ShownMove], chosen: int, *, letters: bool) -> None:
    """Two turns, one above the other, where the hand would be."""
    is_roomy = canvas.height >= 4
    for place, move in enumerate(moves):
        y, style = place * (canvas.height // 2), "chosen" if place == chosen else ""
        label = f" {move.label}: {move.points} " if is_roomy else f"{move.points:>3} "
        x, cards = canvas.put(0, y, label, style), (step.card for step in move.laid)
        x, y = (0, y + 1) if is_roomy else (x, y)
        draw_row(canvas, x, y, cards, letters=letters, is_parted=not (is_roomy or place))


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


def _draw_scores(canvas: Canvas, view: View, players: Sequence[PlayerView]) -> int:
    """Returns how many rows it took."""
    scores, top = canvas, 0
    if players[0].rank:
        rows = min(len(players), canvas.height - 1)
        draw_ranking(canvas.part(0, 0, height=rows), players, view.scores)
        canvas.put(2, rows, turns.pile_size(view), _pile_style(view))
        return rows + 1
    if players[0].total is not None:
        scores, top = canvas.part(0, 0, canvas.put_right(0, _("match"), "dim") - 1), 1
    for player, score in zip(players, view.scores, strict=True):
        y = top + player.seat
        if player.seat == view.to_move and not view.is_over:
            canvas.put(0, y, "›", "key")
        if player.total is not None:
            canvas.put_right(y, str(player.total), "key")
        room = scores.put_right(y, str(score), "title") - 3
        state = f"({player.state})" if player.state else ""
        state = shortened(state, room - 1 - min(width_of(player.short_name), _LEAST_NAME))
        name = name_within(player, room - width_of(state) - bool(state))
        canvas.put(canvas.put(2, y, name, _style(view, player)) + 1, y, state, "dim")
    canvas.put(2, top + len(players), turns.pile_size(view), _pile_style(view))
    return top + len(players) + 1


def _draw_strip(canvas: Canvas, view: View, players: Sequence[PlayerView]) -> None:
    """The scores with any totals of a match, and the pile, on as many rows as there are."""
    pile = _("Pile: {cards}").format(cards=view.pile)
    per_row = -(-len(players) // max(1, canvas.height))
    share = max(0, canvas.width - width_of(pile) - 1) // per_row
    for player, score in zip(players, view.scores, strict=True):
        points = str(score) if player.total is None else f"{score}/{player.total}"
        room = share - len(": 999 " if player.total is None else ": 99/999 ")
        text = f" {name_within(player, room)}: {points} "
        row, place = divmod(player.seat, per_row)
        canvas.put(place * share, row, text, _style(view, player))
    canvas.put_right(0, f" {pile}", _pile_style(view))


def _pile_style(view: View) -> str:
    return "fault" if turns.end_warning(view) else "dim"


def _style(view: View, player: PlayerView) -> str:
    is_to_move = player.seat == view.to_move and not view.is_over
    return f"{player.style},title" if is_to_move else player.style


def _draw_turn(canvas: Canvas, turn: Turn, name: Text, letters: bool) -> None:
    end = canvas.put_right(0, f"+{turn.points}" if turn.laid else "")
    canvas.part(0, 0, end - 1).put_name(0, 0, *name)
    end = draw_row(canvas, 0, 1, (step.card for step in turn.laid), letters=letters)
    note = [] if turn.laid else [_("pass")]
    if turn.traded:
        note.append(f"{_('trade')} {turn.traded}")
    if turn.swaps:
        note.append(_("swap"))
    canvas.put_name(end + bool(turn.laid), 1, ", ".join(note), "dim")
