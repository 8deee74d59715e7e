"""Cards, boards, scores and text, as a snapshot has them."""

from collections.abc import Iterable, Mapping, Sequence

from cli.app.moments import Moment, ShownMove
from cli.app.players import PlayerView, RankView, in_shown_order
from cli.i18n import _
from cli.page.snapshot import (
    CardLanding,
    Laid,
    ListItem,
    Paragraph,
    Picture,
    PlayerRank,
    PlayerScore,
    ShownTurn,
)
from cli.page.taps import capitalised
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


def laid_cards(board: Board, game: View, **marked: Mapping[Cell, int | None]) -> list[Laid]:
    """In reading order, which is how a screen reader meets them.

    `marked` has cells by mark, each with any number.
    """
    seats = {step.cell: turn.seat for turn in game.turns for step in turn.move.steps}
    marks = {cell: (mark, n) for mark, cells in marked.items() for cell, n in cells.items()}
    found = []
    for cell in sorted(board, key=reading_order):
        card, (mark, number) = picture(board[cell]), marks.get(cell, ("", None))
        label, seat = f"{cell}: {card.name}", seats.get(cell) if mark == "fresh" else None
        found.append(Laid(*cell, card=card, label=label, mark=mark, number=number, seat=seat))
    return found


def shown_turn(moment: Moment) -> ShownTurn:
    landings = []
    for each in moment.landings:
        chain = each.chain_name if any(line.is_chain for line in each.lines) else ""
        cells = [line.cells for line in each.lines]
        landings.append(CardLanding(*each.cell, cells, each.total, chain))
    return ShownTurn(moment.number, moment.turn.seat, moment.name, landings, moment.notes)


def scores(players: Sequence[PlayerView], game: View, at_play: int | None) -> list[PlayerScore]:
    """Under each name is how that player is, or else what their last turn made, or their share."""
    gains = {turn.seat: f"+{turn.points}" for turn in game.turns}
    gains |= {each.seat: each.rank.gain or each.rank.share for each in players if each.rank}
    return [
        PlayerScore(
            seat=each.seat,
            name=each.short_name if len(players) > MIN_PLAYERS else each.name,
            initial=each.initial,
            score=game.scores[each.seat],
            note=each.state if each.is_away and not each.rank else gains.get(each.seat, ""),
            total="" if each.total is None else _("total {n}").format(n=each.total),
            guide=each.guide,
            guide_in_words=each.guide_in_words,
            is_mine=each.is_mine,
            is_to_move=each.seat == at_play and not each.rank,
            rank=_rank(each.rank, is_away=each.is_away) if each.rank else None,
        )
        for each in in_shown_order(players)
    ]


def _rank(rank: RankView, *, is_away: bool) -> PlayerRank:
    spoken = _("done") if rank.is_done else _("away") if is_away else ""
    return PlayerRank(rank.place, rank.climb, rank.is_done, is_away, spoken)


def move_rows(moves: Iterable[ShownMove]) -> list[ListItem]:
    return [
        ListItem(
            name=capitalised(move.label),
            cards=[picture(step.card) for step in move.laid],
            points=f"+{move.points}",
        )
        for move in moves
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
            note=turns.sum_with_chains(turn.score) if turn.laid else turns.passing(turn),
            cards=[picture(step.card) for step in turn.move.steps],
            points=f"+{turn.points}",
            spoken=turns.tell_turn(turn, name),
        )
        for turn, name in played
    ]


def latest_turns(game: View, played_by: Sequence[str]) -> list[ListItem]:
    """The last one first."""
    return turn_rows([*zip(game.turns, played_by, strict=True)][-_TURNS_SHOWN:])[::-1]
