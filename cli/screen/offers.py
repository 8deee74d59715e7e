"""The model's offers as keys. One that has no key here is still in the bar, or in the list."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from cli.i18n import _
from cli.screen.scene import Action
from cli.seat.view import Offer

Keys = Mapping[str, tuple[str, ...]]

AT_A_TABLE: Keys = {
    "yes": ("yes",),
    "no": ("no",),
    "show-hand": ("enter", " "),
    "hint": ("h",),
    "cover": ("b",),
    "take-back": ("t",),
    "rematch": ("r",),
    "start": ("enter", "s"),
    "start-now": ("s",),
    "add-bot": ("b",),
    "head-start": ("a",),
    "rename": ("n",),
    "ssh": ("h",),
    "ssh-off": ("h",),
    "take-seat": ("s",),
    "play-next": ("n",),
    "chat": ("c",),
    "remove": ("x",),
    "unseen": ("u",),
    "moves": ("m",),
    "table": ("i",),
    "resign": ("r",),
    "quit": ("q",),
}
IN_AN_EXERCISE: Keys = {
    "next": ("enter", " ", "n"),
    "skip": ("n",),
    "hint": ("h",),
    "grade": ("g",),
}
IN_A_REVIEW: Keys = {
    "earlier": ("left", "up", "backspace"),
    "later": ("right", "down", " ", "enter"),
    "first": ("home",),
    "last": ("end",),
    "next-miss": ("n",),
    "try": ("t",),
    "best": ("b",),
}


def actions_for(
    offers: Iterable[Offer], keys: Keys, take: Callable[[Offer], object]
) -> list[Action]:
    answers = {"yes": _("y"), "no": _("n")}
    return [
        Action(
            keys.get(offer.id, ()),
            offer.label,
            partial(take, offer),
            in_bar=offer.is_prominent,
            shown_as=answers.get(offer.id, ""),
        )
        for offer in offers
    ]
