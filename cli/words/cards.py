"""Cards, and sets of them, in words."""

from collections.abc import Iterable

from cli.i18n import N_, _
from engine import Card, Face, Property
from engine.masks import WITH_TRAIT, Mask

_COLOURS = (N_("red"), N_("green"), N_("blue"), N_("orange"))
_SHAPES = (N_("circle"), N_("square"), N_("triangle"), N_("cross"))
_WANTED = (
    _COLOURS,
    (N_("a circle"), N_("a square"), N_("a triangle"), N_("a cross")),
    (N_("a 1"), N_("a 2"), N_("a 3"), N_("a 4")),
)


def card_name(card: Card) -> str:
    if isinstance(card, Face):
        return f"{_(_COLOURS[card.colour])} {_(_SHAPES[card.shape])} {card.number}"
    return _("joker as {card}").format(card=card_name(card.face)) if card.face else _("joker")


def trait_name(face: Face, property: Property) -> str:
    return (_(_COLOURS[face.colour]), _(_SHAPES[face.shape]), str(face.number))[property]


def card_names(cards: Iterable[Card]) -> str:
    return ", ".join(map(card_name, cards))


def wanted(mask: Mask) -> str:
    """What these faces have in common: "blue, a cross, a 3"."""
    parts = []
    for prop in Property:
        traits = [_(_WANTED[prop][n]) for n, faces in enumerate(WITH_TRAIT[prop]) if faces & mask]
        if len(traits) < len(WITH_TRAIT[prop]):
            parts.append(_(" or ").join(traits))
    return ", ".join(parts) or _("any card")
