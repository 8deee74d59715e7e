"""Cards, boards, scores and text, as a snapshot has them."""

from collections.abc import Iterable, Sequence

from cli.app.players import PlayerView
from cli.i18n import _
from cli.page.snapshot import Laid, ListItem, Paragraph, Picture, PlayerScore
from cli.words import turns
from cli.words.cards import card_name
from cli.words.players import initials
from cli.words.text import Text
from engine import MIN_PLAYERS, Board, Card, Cell, Joker, Turn, View
from engine.cells import reading_order

_TURNS_SHOWN = 8


def picture(card: Card) -> Picture:
    return Picture(card_name(card), face=str(card.face or ""), is_joker=isinstance(card, Joker))


def paragraphs(text: Iterable[Text | str], style: str = "") -> list[Paragraph]:
    """The blank lines that a terminal needs are left out."""
    styled = (Text(each, style) if isinstance(each, str) else each for each in text)
    return [Paragraph(*each) for each in styled if each.text]


def laid_cards(board: Board, game: View, **marked: Sequence[Cell]) -> list[Laid]:
    """In reading order, which is how a screen reader meets them. `marked` has cells by mark."""
    seats = {step.cell: turn.seat for turn in game.turns for step in turn.move.steps}
    marks = {cell: (mark, n) for mark, cells in marked.items() for n, cell in enumerate(cells, 1)}
    found = []
    for cell in sorted(board, key=reading_order):
        card, (mark, order) = picture(board[cell]), marks.get(cell, ("", 0))
        label, seat = f"{cell}: {card.name}", seats.get(cell) if mark == "fresh" else None
        found.append(Laid(*cell, card=card, label=label, mark=mark, order=order, seat=seat))
    return found


def scores(players: Sequence[PlayerView], game: View, at_play: int | None) -> list[PlayerScore]:
    """Under each name is how that player is, or else what their last turn made."""
    gains = {turn.seat: f"+{turn.points}" for turn in game.turns}
    return [
        PlayerScore(
            seat=each.seat,
            name=each.short_name if len(players) > MIN_PLAYERS else each.name,
            initial=each.initial,
            score=game.scores[each.seat],
            note=each.state if each.is_away else gains.get(each.seat, ""),
            total="" if each.total is None else _("total {n}").format(n=each.total),
            is_mine=each.is_mine,
            is_to_move=each.seat == at_play,
        )
        for each in players
    ]


def turn_rows(played: Sequence[tuple[Turn, str]]) -> list[ListItem]:
    """Each turn comes with who played it."""
    names = [*dict.fromkeys(name for _turn, name in played)]
    initial_of = dict(zip(names, initials(names), strict=True))
    return [
        ListItem(
            name=name,
            seat=turn.seat,
            initial=initial_of[name],
            note=turns.score_sum(turn.score) if turn.laid else turns.passing(turn),
            cards=[picture(step.card) for step in turn.move.steps],
            points=f"+{turn.points}",
            spoken=turns.tell_turn(turn, name),
        )
        for turn, name in played
    ]


def latest_turns(game: View, played_by: Sequence[str]) -> list[ListItem]:
    """The last one first."""
    return turn_rows([*zip(game.turns, played_by, strict=True)][-_TURNS_SHOWN:])[::-1]
