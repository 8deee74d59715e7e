"""The rule that both rule sets share: what makes a line valid.

A line holds at most four cards, and each property is the same on all or different on all. A joker
without a declared face is valid while one face for each such joker suits all their lines at once.
"""

from engine.board import Board
from engine.cells import Cell
from engine.errors import IllegalMove, Reason
from engine.masks import ANY_FACE, LONGEST_LINE, Mask, broken_property, faces_in, joining


def check_lines(board: Board, cell: Cell) -> None:
    """Raises `IllegalMove` if the card on `cell` spoils a line or leaves a joker with no face."""
    for line in board.lines(cell):
        cards = tuple(board[each] for each in line)
        if len(line) > LONGEST_LINE:
            raise IllegalMove(Reason.TOO_LONG, line, board[cell], line=cards)
        broken = broken_property(tuple(card.face for card in cards if card.face))
        if broken is not None:
            raise IllegalMove(Reason.MISMATCH, line, board[cell], broken, cards)
    if not _jokers_agree(board):
        raise IllegalMove(Reason.JOKER_CONFLICT, _undeclared(board), board[cell])


def fitting(board: Board, cell: Cell) -> Mask:
    """The faces that could lie on `cell`, in place of whatever is there, with every line valid."""
    mask = _suiting_known_faces(board, cell)
    if _shares_line_with_joker(board, cell):
        agreeing = (face for face in faces_in(mask) if _jokers_agree(board.with_card(cell, face)))
        return sum(1 << face.index for face in agreeing)
    return mask


def _suiting_known_faces(board: Board, cell: Cell) -> Mask:
    mask = ANY_FACE
    for line in board.lines(cell):
        if len(line) > LONGEST_LINE:
            return 0
        faces = [board[each].face for each in line if each != cell]
        mask &= joining(tuple(face.index for face in faces if face))
    return mask


def _jokers_agree(board: Board) -> bool:
    jokers = _undeclared(board)
    if not jokers:
        return True
    first = jokers[0]
    return any(
        _jokers_agree(board.with_card(first, face))
        for face in faces_in(_suiting_known_faces(board, first))
    )


def _shares_line_with_joker(board: Board, cell: Cell) -> bool:
    others = (each for line in board.lines(cell) for each in line if each != cell)
    return any(board[each].face is None for each in others)


def _undeclared(board: Board) -> tuple[Cell, ...]:
    return tuple(cell for cell in board.jokers if board[cell].face is None)
