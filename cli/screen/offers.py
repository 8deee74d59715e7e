"""The model's offers as keys. One that has no key here is still in the bar, or in the list.

A letter has one meaning on every screen. Only an offer's first key is shown.
`keys.py` says which letters must not be shown side by side.
"""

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
    "hint": ("h", "f"),
    "cover": ("b",),
    "take-back": ("t",),
    "rematch": ("n",),
    "next-game": ("n",),
    "change": ("=",),
    "start": ("enter",),
    "start-now": ("enter",),
    "add-bot": ("b",),
    "head-start": ("a",),
    "rename": ("e",),
    "take-seat": ("enter",),
    "play-next": ("n",),
    "next-address": ("tab",),
    "chat": ("c",),
    "remove": ("x",),
    "unseen": ("u",),
    "moves": ("m",),
    "table": ("i",),
    "quit": ("q",),
}
WHEN_QUITTING: Keys = {"resign": ("r",)}
AMONG_WAYS_IN: Keys = {
    "web": ("1",),
    "web-off": ("1",),
    "ssh": ("2",),
    "ssh-off": ("2",),
    "next-address": ("tab",),
}
IN_AN_EXERCISE: Keys = {
    "next": ("enter", " ", "n"),
    "skip": ("n",),
    "hint": ("h", "f"),
    "grade": ("+",),
}
IN_A_REVIEW: Keys = {
    "earlier": ("left", "up", "backspace"),
    "later": ("right", "down", " "),
    "first": ("home",),
    "last": ("end",),
    "best": ("tab",),
    "try": ("enter",),
    "next-miss": ("n",),
    "turns": ("m",),
}


def actions_for(
    offers: Iterable[Offer], keys: Keys, take: Callable[[Offer], object]
) -> list[Action]:
    # In Russian a hint is f, since the key h types a letter that looks like the p of a pass.
    letters = {"yes": _("y"), "no": _("n"), "hint": _("h")}
    return [
        Action(
            keys=keys.get(offer.id, ()),
            label=offer.label,
            run=partial(take, offer),
            in_bar=offer.is_prominent,
            shown_as=letters.get(offer.id, ""),
            group=offer.group,
        )
        for offer in offers
    ]
