"""What there is to know about one cell of the board."""

from collections.abc import Collection, Iterable

from cli.games.tentative_turn import LitCell, TentativeTurn
from cli.i18n import _
from cli.words.cards import card_name, wanted
from cli.words.turns import points
from engine import Board, Card, Cell, Face, Joker, Position
from engine.lines import fitting
from engine.masks import ANY_FACE, faces_in
from iota_net.protocol.guides import Guide


def swappers(board: Board, cell: Cell) -> list[Face]:
    """The cards that could win the joker on this cell, and are not on the table themselves."""
    declared = board[cell].face
    return _off_table(board, [declared] if declared else faces_in(fitting(board, cell)))


def _off_table(board: Board, faces: Iterable[Face]) -> list[Face]:
    on_table = set(board.values())
    return [face for face in faces if face not in on_table]


def describe_cell(board: Board, cell: Cell) -> str:
    card = board.get(cell)
    if isinstance(card, Joker):
        name = card_name(card)
        if not card.face:
            name = _("joker, standing for: {cards}").format(cards=wanted(fitting(board, cell)))
        fate = _("It can be won back.") if swappers(board, cell) else _("It is there for good.")
        return f"{cell}: {name}. {fate}"
    if card:
        return f"{cell}: {card_name(card)}."
    if not board.touches(cell):
        return _("{cell} is empty, and touches no card.").format(cell=cell)
    mask = fitting(board, cell)
    if mask in (0, ANY_FACE):
        sentence = _("Any card fits at {cell}.") if mask else _("{cell} can never be filled.")
        return sentence.format(cell=cell)
    needs = _("{cell} needs: {cards}.").format(cell=cell, cards=wanted(mask))
    if not _off_table(board, faces_in(mask)):
        return f"{needs} {_('No such card is left, so it takes a joker.')}"
    return needs


def swap_offers(board: Board, hand: Collection[Card]) -> dict[Cell, str]:
    offers = {}
    for cell in board.jokers:
        if face := next((face for face in swappers(board, cell) if face in hand), None):
            offer = _("You can swap your {card} for the joker at {cell}.")
            offers[cell] = offer.format(card=card_name(face), cell=cell)
    return offers


def tell_fit(fit: LitCell) -> str:
    """Empty if it is only lit."""
    return _("swap") if fit.is_swap else "" if fit.points is None else points(fit.points)


def tell_fits(position: Position, card: Card, guide: Guide) -> str:
    """As the first card of a turn."""
    if card not in position.hand:
        return _("You have no {card}.").format(card=card_name(card))
    fits = TentativeTurn(position, guide).lit_cells(card)
    cells = "; ".join(
        f"{cell} ({told})" if (told := tell_fit(fit)) else str(cell) for cell, fit in fits.items()
    )
    sentence = _("The {card} fits at: {cells}.") if fits else _("The {card} fits nowhere just now.")
    return sentence.format(card=card_name(card), cells=cells)
