"""Why a move was refused, or could not be read. A refusal should teach the rule."""

from collections import Counter

from cli.i18n import N_, _
from cli.parsing.text import excerpt
from cli.words.cards import card_name
from engine import (
    Cell,
    Flaw,
    IllegalMove,
    ImpossiblePosition,
    Misread,
    NotationError,
    Property,
    Reason,
)

_REASONS = {
    Reason.NOT_IN_HAND: N_("You have no {card}."),
    Reason.OCCUPIED: N_("There is already a card at {cell}."),
    Reason.NOT_TOUCHING: N_("A card must touch one that is on the table, side to side."),
    Reason.TOO_LONG: N_("A line holds four cards at most."),
    Reason.NOT_ONE_LINE: N_("All the cards of a turn must go in one row or one column."),
    Reason.GAP: N_("The cards of a turn must make one line with no gap in it."),
    Reason.JOKER_UNDECLARED: N_("Say which card the joker stands for, like this: J=Bs3@{cell}"),
    Reason.JOKER_DECLARED: N_("Under these rules a joker is not declared: write J@{cell}"),
    Reason.JOKER_CONFLICT: N_("Then no card could stand for the joker in both of its lines."),
    Reason.WRONG_SWAP: N_("Only the card that this joker stands for can win it: {wanted}."),
    Reason.LATE_SWAP: N_("Swap for a joker before you lay any card."),
    Reason.PASS_AFTER_LAYING: N_("You cannot both lay cards and pass."),
    Reason.PILE_TOO_SMALL: N_("You cannot trade more cards than the pile holds."),
    Reason.GAME_OVER: N_("The game is over."),
    Reason.NO_PASSING: N_("Nobody passes in this game: an answer lays at least one card."),
}
_NAMING_A_CELL = (Reason.OCCUPIED, Reason.JOKER_UNDECLARED, Reason.JOKER_DECLARED)
_RULES = {
    Property.COLOUR: N_("colours must be all the same or all different"),
    Property.SHAPE: N_("shapes must be all the same or all different"),
    Property.NUMBER: N_("numbers must be all the same or all different"),
}
_ONE = (
    (N_("one is red"), N_("one is green"), N_("one is blue"), N_("one is orange")),
    (N_("one is a circle"), N_("one is a square"), N_("one is a triangle"), N_("one is a cross")),
    (N_("one is a 1"), N_("one is a 2"), N_("one is a 3"), N_("one is a 4")),
)
_SEVERAL = (
    (
        N_("{cards} are red"),
        N_("{cards} are green"),
        N_("{cards} are blue"),
        N_("{cards} are orange"),
    ),
    (
        N_("{cards} are circles"),
        N_("{cards} are squares"),
        N_("{cards} are triangles"),
        N_("{cards} are crosses"),
    ),
    (N_("{cards} are 1s"), N_("{cards} are 2s"), N_("{cards} are 3s"), N_("{cards} are 4s")),
)
_HOW_MANY = {2: N_("two cards"), 3: N_("three cards")}
_MISREADINGS = {
    Misread.EMPTY: N_("There is nothing to read. A card on a cell looks like this: Bs3@2,-1"),
    Misread.NOT_A_CARD: N_('"{word}" is not a card. Write Bs3, or blue square 3, or J.'),
    Misread.NOT_A_CELL: N_('"{word}" is not a cell. Write the column and the row, like 2,-1.'),
    Misread.NO_CELL: N_('"{word}" needs a cell, like this: {word}@2,-1'),
    Misread.CELL_TWICE: N_('"{word}" is on a cell that already has a card.'),
}
_FLAWS = {
    Flaw.UNKNOWN_RULES: N_("The rules must be yotta or classic."),
    Flaw.HAND_SIZE: N_("A hand holds one to four cards."),
    Flaw.NEGATIVE_PILE: N_("The pile cannot hold fewer than 0 cards."),
    Flaw.TOO_MANY: N_("The deck does not have that many of this card: {card}."),
    Flaw.BAD_BOARD: N_("That board breaks the rules at {cells}. {fault}"),
}


def explain(error: IllegalMove | NotationError | ImpossiblePosition) -> str:
    if isinstance(error, NotationError):
        return _(_MISREADINGS[error.reason]).format(word=excerpt(error.word))
    if isinstance(error, ImpossiblePosition):
        return _(_FLAWS[error.reason]).format(
            card=error.card and card_name(error.card),
            cells=error.fault and " ".join(map(str, error.fault.cells)),
            fault=error.fault and explain(error.fault),
        )
    if error.property is not None:
        return _mismatch(error, error.property)
    declared = next((card.face for card in error.line if card.face), None)
    return _(_REASONS[error.reason]).format(
        card=error.card and card_name(error.card),
        cell=error.cells and error.cells[0],
        wanted=declared and card_name(declared),
    )


def cells_named(error: IllegalMove) -> tuple[Cell, ...]:
    """Those whose coordinates `explain` gives."""
    return tuple(error.cells[:1]) if error.reason in _NAMING_A_CELL else ()


def _mismatch(error: IllegalMove, prop: Property) -> str:
    traits = Counter(card.face.traits[prop] for card in error.line if card.face)
    *others, last = (
        _(_SEVERAL[prop][n]).format(cards=_(_HOW_MANY[count])) if count > 1 else _(_ONE[prop][n])
        for n, count in traits.most_common()
    )
    facts = _("{these} and {that}").format(these=", ".join(others), that=last)
    is_row = error.cells[0].y == error.cells[1].y
    sentence = _("In this row {facts}: {rule}.") if is_row else _("In this column {facts}: {rule}.")
    return sentence.format(facts=facts, rule=_(_RULES[prop]))
