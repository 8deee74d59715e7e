"""The lessons of the tutorial. Each is a real position, judged by the real rules."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from cli.i18n import N_
from engine import Draft, Joker
from engine.bots.numbered_levels import crosses
from engine.rules import RULES_BY_NAME
from iota_net.protocol.guides import Guide


@dataclass(frozen=True)
class Lesson:
    heading: str
    board: str
    hand: str
    answer: str
    task: str
    is_done: Callable[[Draft], bool]
    praise: str
    rules: str | None = None
    """The one rule set that it is for, if not both."""
    pile: int = 40
    guide: Guide = Guide.CELLS
    """The one that teaches it best."""


def _line_of(size: int) -> Callable[[Draft], bool]:
    return lambda done: any(len(line.cells) == size for line in done.score.lines)


def _joker_makes_chain(done: Draft) -> bool:
    chains = {cell for line in done.score.lines if line.is_chain for cell in line.cells}
    return any(isinstance(card, Joker) and cell in chains for card, cell in done.laid)


def _swaps(done: Draft) -> bool:
    return len(done.steps) > len(done.laid)


_LESSONS = (
    Lesson(
        N_("A line"),
        "Bt1@0,0",
        "Rc3",
        "Rc3@1,0",
        N_("Any two cards side by side make a line."),
        _line_of(2),
        N_("A line scores the sum of its numbers."),
    ),
    Lesson(
        N_("Same or different"),
        "Rc1@0,0 Rs2@1,0",
        "Bt3 Rs4 Rt4",
        "Rt4@2,0",
        N_(
            "In a line, the colours are all the same or all different. So are the shapes, and so "
            "are the numbers. Only one of your cards makes this row three long. Try the others too!"
        ),
        _line_of(3),
        N_("All red, all different shapes, all different numbers."),
        guide=Guide.NONE,
    ),
    Lesson(
        N_("A crossing"),
        "Gc2@0,0 Gs3@1,0 Bc4@0,1",
        "Ox4",
        "Ox4@1,1",
        N_("A card can be in a row and a column at once. Find the cell where it is in both."),
        crosses,
        N_("Both lines score, so your card counted twice."),
        guide=Guide.POINTS,
    ),
    Lesson(
        N_("A chain"),
        "Rc1@0,0 Gs2@1,0 Bt3@2,0",
        "Ox3 Ox4 Rx4",
        "Ox4@3,0",
        N_(
            "A line of four is a chain, and no line is longer. Choose an end of the "
            "row to read what it needs, and complete it."
        ),
        _line_of(4),
        N_("A chain doubles your points."),
    ),
    Lesson(
        N_("Order matters"),
        "Bt1@0,0",
        "Bt2 Bt3 Bt4",
        "Bt4@1,0 Bt3@2,0 Bt2@3,0",
        N_(
            "You may lay several cards in a turn, and each scores its line as it lands. Make a "
            "chain of all three, in the order that scores 33."
        ),
        lambda done: done.score.points >= 33,
        N_("High cards go first, because each later card counts them again."),
        "yotta",
        guide=Guide.POINTS,
    ),
    Lesson(
        N_("One line, any order"),
        "Bt1@0,0",
        "Rc4 Gs4 Ot4 Bx4",
        "Rc4@0,1 Gs4@1,1 Ot4@2,1 Bx4@3,1",
        N_(
            "You may lay several cards in a turn, if they all go in one line. Their order does not "
            "matter. Lay all four in a line beside the card on the table."
        ),
        lambda done: len(done.laid) == 4,
        N_("The chain doubled the turn, and laying four cards doubled it again."),
        "classic",
    ),
    Lesson(
        N_("A joker"),
        "Gc4@0,0 Gs4@1,0 Gt4@2,0",
        "J",
        "J=Gx4@3,0",
        N_("A joker can stand for any card. Use yours to complete the chain."),
        _joker_makes_chain,
        N_("Jokers are precious: keep them for chains."),
    ),
    Lesson(
        N_("A swap"),
        "Oc1@0,0 J=Os2@1,0 Ot3@2,0",
        "Os2 Bx1",
        "Os2@1,0 Bx1@0,1",
        N_(
            "You hold the card that this joker stands for. Lay it on the joker to win the joker, "
            "and then lay any card."
        ),
        _swaps,
        N_("A swap scores nothing, but the joker is yours: lay it now or keep it."),
    ),
    Lesson(
        N_("A dead cell"),
        "Rc1@0,0 Gs2@1,0 Bt3@2,0 Ox4@3,0",
        "Bc2",
        "Bc2@0,1",
        N_(
            "No card can ever go at either end of this row. "
            "Try it to see why, and then lay your card somewhere else."
        ),
        lambda done: bool(done.laid),
        N_("A cell is dead beside a chain, or where its row and its column want different cards."),
    ),
    Lesson(
        N_("Passing and trading"),
        "Rc1@0,0 Rc2@1,0 Rs1@0,1 Rs2@1,1",
        "Gx4 Bt3",
        "pass Gx4",
        N_("Neither of your cards fits anywhere. Pass, and choose at least one card to trade."),
        lambda done: len(done.hand) < len(done.position.hand) and not done.laid,
        N_("You draw as many as you trade. You may pass on any turn, even if a card fits."),
    ),
    Lesson(
        N_("The end"),
        "Gc1@0,0 Gc2@1,0",
        "Gc3 Gc4",
        "Gc4@2,0 Gc3@3,0",
        N_(
            "You draw after each turn, until the pile is empty, as it is now. "
            "Lay both of your last cards."
        ),
        lambda done: not done.hand,
        N_(
            "With no pile, the game ends when someone has no cards, "
            "and the highest total wins. That is all!"
        ),
        pile=0,
    ),
)


def lessons(rules: str) -> list[Lesson]:
    chosen = [lesson for lesson in _LESSONS if lesson.rules in (None, rules)]
    if RULES_BY_NAME[rules].declares_jokers:
        return chosen
    bare = partial(re.sub, r"J=\w+", "J")
    return [replace(each, board=bare(each.board), answer=bare(each.answer)) for each in chosen]
