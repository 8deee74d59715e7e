"""The table read out in words, and drawn in the notation."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from cli.i18n import _
from cli.parsing.moves import to_notation
from cli.seat.review import Review
from cli.words.cards import card_name, card_names
from cli.words.cells import describe_cell, tell_fits
from cli.words.results import tell_winners
from cli.words.table import player_names
from cli.words.turns import steps_in_words, tell_scores, tell_turn
from engine import Axis, Board, Card, Cell, Position, Step, View
from engine.lines import fitting
from engine.notation import parse_cell, parse_held

_WIDEST_DRAWING = 70


def read_hand(hand: Sequence[Card]) -> str:
    cards = ", ".join(f"{card_name(card)} ({card})" for card in hand)
    return _("Your hand: {cards}.").format(cards=cards) if hand else _("You hold no cards.")


def read_board(board: Board) -> Iterator[str]:
    for y in sorted({cell.y for cell in board}):
        yield read_line(board, Axis.ROW, y)


def read_line(board: Board, axis: Axis, number: int) -> str:
    is_row = axis is Axis.ROW
    steps = [Step(board[cell], cell) for cell in board if (cell.y if is_row else cell.x) == number]
    sentence = _("Row {n}: {cards}.") if is_row else _("Column {n}: {cards}.")
    return sentence.format(n=number, cards=steps_in_words(steps) or _("no cards"))


def read_numbered_line(board: Board, axis: Axis, words: str) -> str:
    try:
        return read_line(board, axis, int(words.replace("−", "-")))
    except ValueError:
        return _("Give its number, like this: row -1")


def names_a_card(words: str) -> bool:
    return any(letter.isalpha() for letter in words)


def read_fits(position: Position, words: str) -> list[str]:
    """Where a card fits, what a cell needs, or what every cell does. Raises `NotationError`."""
    board = position.board
    if names_a_card(words):
        return [tell_fits(position, parse_held(to_notation(words)))]
    cells = [parse_cell(words)] if words else [c for c in board.frontier if fitting(board, c)]
    return [describe_cell(board, cell) for cell in cells]


def read_unseen(view: View) -> Iterator[str]:
    for _colour, cards in groupby(view.unseen, lambda card: card.face and card.face.colour):
        yield card_names(cards) + "."
    if view.short:
        yield _("In a short game, 32 of these are out of play.")


def draw_board(board: Board) -> list[str]:
    """A grid with its coordinates. A joker shows as its face and a star."""
    xs, ys = (range(min(values), max(values) + 1) for values in zip(*board, strict=True))
    if max(len(xs), len(ys)) > _WIDEST_DRAWING:  # no real game: cards were given far apart
        return [str(board)]
    rows = [["", *map(str, xs)]]
    rows += [[str(y), *(_short(board.get(Cell(x, y))) for x in xs)] for y in ys]
    return ["".join(f"{text:^5}" for text in row).rstrip() for row in rows]


def _short(card: Card | None) -> str:
    return "." if card is None else str(card) if card.face in (None, card) else f"{card.face}*"


def read_replay(review: Review) -> Iterator[str]:
    turns = len(review.game.turns)
    end = review.view(turns)
    yield from read_board(review.view(0).board)
    yield from review.happenings(0)
    for number, turn in enumerate(end.turns):
        told = tell_turn(turn, review.name_at(number))
        yield f"{number + 1}. {told} {review.verdict(number)}".rstrip()
        yield from review.happenings(number + 1)
    yield tell_scores(end, player_names(review.result.players) if end.is_over else review.names)
    yield tell_winners(review.result) if end.is_over else _("The game is not finished.")
    yield from review.shares()
    if misses := ", ".join(str(turn + 1) for turn in review.big_misses):
        yield _("Your big misses, which puzzle --mine sets again: turns {turns}.").format(
            turns=misses
        )
