"""The application's offers as keys. One that has no key here is still in the bar, or in the list.

A letter has one meaning on every screen. Only an offer's first key is shown.
`keys.py` says which letters must not be shown side by side.
"""

from collections.abc import Iterable, Mapping
from functools import partial

from cli.app.offers import Group, Offer
from cli.i18n import _
from cli.screen.scene import Shortcut

Keys = Mapping[str, tuple[str, ...]]

AT_A_TABLE: Keys = {
    "yes": ("yes",),
    "no": ("no",),
    "withdraw": ("-",),
    "come-back": ("enter",),
    "offer-seat": ("+",),
    "guide": ("g",),
    "big-screen": ("#",),
    "bravo": ("5",),
    "wow": ("6",),
    "haha": ("7",),
    "show-hand": ("enter", " "),
    "duplicate": ("+",),
    "ready": ("enter", " "),
    "hint": ("h", "f"),
    "cover": ("b",),
    "close-round": ("b",),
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
    "leave-queue": ("-",),
    "chat": ("c",),
    "remove": ("x",),
    "unseen": ("u",),
    "moves": ("m",),
    "table": ("i",),
    "learn": ("l",),
    "review": ("w",),
    "quit": ("q",),
}
AFTER_A_GAME: Keys = {id: keys for id, keys in AT_A_TABLE.items() if keys != ("g",)}
"""On the Russian layout, g types a letter that looks like the n of a rematch."""
WHILE_ASKED: Keys = {id: keys for id, keys in AFTER_A_GAME.items() if keys not in [("t",), ("l",)]}
"""On the Russian layout, t looks like the letter on the key for no, and l types the one for yes."""
IN_A_LOBBY: Keys = {"next-address": ("tab",)}
WHEN_CONFIRMING: Keys = {"resign": ("r",)}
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
    "first": ("home",),
    "hint": ("h", "f"),
    "grade": ("+",),
    "share": ("s",),
    "calendar": ("d",),
}
IN_A_FORM: Keys = {"delete": ("d", "backspace")}
IN_A_REVIEW: Keys = {
    "earlier": ("left", "up", "backspace"),
    "later": ("right", "down", " "),
    "first": ("home",),
    "last": ("end",),
    "best": ("tab",),
    "try": ("enter",),
    "next-miss": ("n",),
    "turns": ("m",),
    "other-player": ("p",),
}


_OF_THE_TABLE = (Group.CHAT, Group.REACTION, Group.GUESTS)


def shortcuts_for(offers: Iterable[Offer], keys: Keys) -> list[Shortcut]:
    # In Russian a hint is f, since the key h types a letter that looks like the p of a pass.
    letters = {"yes": _("y"), "no": _("n"), "hint": _("h")}
    return [
        Shortcut(
            keys=keys.get(offer.id, ()),
            label=offer.label,
            run=partial(offer.take, ""),
            in_bar=offer.is_prominent,
            shown_as=letters.get(offer.id, ""),
            group=Group.TABLE if offer.group in _OF_THE_TABLE else offer.group,
        )
        for offer in offers
    ]
