"""The bots that look no further than this turn. The weaker ones overlook some of their cards."""

from engine.bots.dice import Dice
from engine.cards import HAND_SIZE, JOKER
from engine.moves import Move
from engine.search.finder import Finder
from engine.view import View


def easy(view: View) -> Move:
    return _casual(view, cards=(1, 2), choices=6)


def medium(view: View) -> Move:
    return _casual(view, cards=(3, 3, 3, 4), choices=5)


def hard(view: View) -> Move:
    return _casual(view, cards=(HAND_SIZE,), choices=1)


def fresh_hand(view: View) -> Move:
    """A pass that trades all it can, but for jokers."""
    return Move(traded=tuple(card for card in view.hand if card != JOKER)[: view.pile])


def _casual(view: View, cards: tuple[int, ...], choices: int) -> Move:
    """Notices so many cards of the hand, and plays one of the few best turns that they allow."""
    dice, finder = Dice.of(view), Finder(view.rules, view.board)
    noticed = tuple(dice.shuffled(view.hand)[: dice.pick(cards)])
    turns = finder.best(noticed, view.pile, choices) or finder.best(view.hand, view.pile, choices)
    return dice.pick(turns).move if turns else fresh_hand(view)
