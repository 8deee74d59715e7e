"""The table read out in words, and drawn in the notation."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from cli.i18n import N_, _
from cli.parsing.moves import to_notation
from cli.words.cards import card_name, card_names
from cli.words.cells import describe_cell, tell_fits
from cli.words.guides import tell_most_allowed
from cli.words.turns import steps_in_words
from engine import Axis, Board, Card, Cell, Position, Step
from engine.lines import fitting
from engine.notation import parse_cell, parse_held
from iota_net.protocol.guides import Guide

_WIDEST_DRAWING = 70


def read_hand(hand: Sequence[Card], *, is_own: bool = True) -> str:
    """Someone who watches a duplicate game sees the hand, which is not their own."""
    cards = ", ".join(f"{card_name(card)} ({card})" for card in hand)
    sentence = _("Your hand: {cards}.") if is_own else _("The hand: {cards}.")
    return sentence.format(cards=cards) if hand else _("You hold no cards.")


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


def read_fits(position: Position, words: str, most: Guide) -> list[str]:
    """Where a card fits, what a cell needs, or what every cell does. Raises `NotationError`."""
    board = position.board
    if most is Guide.NONE:
        return [f"{tell_most_allowed(most)} {_('A wrong move still says why it is wrong.')}"]
    if names_a_card(words):
        return [tell_fits(position, parse_held(to_notation(words)), most)]
    cells = [parse_cell(words)] if words else [c for c in board.frontier if fitting(board, c)]
    return [describe_cell(board, cell) for cell in cells]


def read_unseen(unseen: Sequence[Card]) -> Iterator[str]:
    for _colour, cards in groupby(unseen, lambda card: card.face and card.face.colour):
        yield card_names(cards) + "."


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


class Readout(NamedTuple):
    """A typed word that reads out part of a position."""

    words: str
    about: str
    read: Callable[[Position, str, Guide], Iterable[str]]
    """Given the words after its own, and the most help that is allowed."""
    shows_hand: bool = False


def _line(axis: Axis, position: Position, words: str, most: Guide) -> list[str]:
    return [read_numbered_line(position.board, axis, words)]


READOUTS = (
    Readout("hand рука", N_("hand: your cards"), lambda at, *_rest: [read_hand(at.hand)], True),
    Readout(
        "board стол", N_("board: every card, row by row"), lambda at, *_rest: read_board(at.board)
    ),
    Readout("map схема", N_("map: the board as a grid"), lambda at, *_rest: draw_board(at.board)),
    Readout("row строка ряд", N_("row 2: the cards in a row"), partial(_line, Axis.ROW)),
    Readout("column столбец", N_("column 2: the cards in a column"), partial(_line, Axis.COLUMN)),
    Readout(
        "fits клетка куда",
        N_("fits 2,-1: what a cell needs; fits Rx4: where a card fits; alone: every cell"),
        read_fits,
    ),
)


def readout_for(word: str) -> Readout | None:
    return next((each for each in READOUTS if word in each.words.split()), None)
