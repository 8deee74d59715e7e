"""What the cards kept in hand are worth."""

from functools import cache

from engine.bots.weights import Weights
from engine.cards import HAND_SIZE, JOKER, Card
from engine.search.hand import Worth
from engine.view import View

_USUAL_POINTS = (0, 13, 23, 31, 37)
"""Roughly what a turn of so many cards scores. Each further card finds a worse place."""
_JOKER_NEEDS = 12
"""With fewer cards than this in the pile, there is less and less time to make a joker pay."""


def worth_for(view: View, weights: Weights) -> Worth:
    time_left = min(view.pile + HAND_SIZE, _JOKER_NEEDS)
    rivals = view.hand_sizes[view.to_move + 1 :] + view.hand_sizes[: view.to_move]

    def worth(kept: tuple[Card, ...]) -> int:
        jokers = kept.count(JOKER) * weights.joker * time_left // _JOKER_NEEDS
        pips = sum(2 * card.number - 5 for card in kept if card != JOKER) * weights.number // 2
        lead = _lead_after(len(kept), view.pile, rivals)
        return (jokers + pips + lead * weights.tempo // len(rivals) + 50) // 100

    return worth


@cache
def _lead_after(kept: int, pile: int, rivals: tuple[int, ...]) -> int:
    """How far we can yet outscore the rivals, if they always lay all that they hold.

    Our turns count once for each rival. Holding a card back can decide who gets the last turn.
    """
    drawn = min(HAND_SIZE - kept, pile)
    hand, pile = kept + drawn, pile - drawn
    if not hand:
        return 0
    lead, refilled = 0, []
    for laid in rivals:
        lead -= _USUAL_POINTS[laid]
        refilled.append(min(HAND_SIZE, pile))
        pile -= refilled[-1]
        if not refilled[-1]:
            return lead
    return lead + max(
        _USUAL_POINTS[laid] * len(rivals) + _lead_after(hand - laid, pile, tuple(refilled))
        for laid in range(1, hand + 1)
    )
