"""The link's secret, and the guests who have come by it.

A guest is known by the token in their browser, or failing that by their name and address.
"""

import hmac
import secrets
from collections.abc import Callable

from cli.guests.notes import Note, PageGuest
from cli.guests.web import limits
from iota_net.storage.small_files import SmallFile

_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"  # no two of these look alike


class Link:
    def __init__(self, note: SmallFile[Note]) -> None:
        self._note, self.guests = note, note.value.page_guests
        if not note.value.secret:
            letters = (secrets.choice(_ALPHABET) for _ in range(limits.SECRET_LENGTH))
            note.value.secret = "".join(letters)
        self.secret = note.value.secret

    def is_right(self, typed: str) -> bool:
        return _is_same(typed.lower(), self.secret)

    def by_token(self, token: str) -> PageGuest | None:
        return next((guest for guest in self.guests if _is_same(token, guest.token)), None)

    def by_name(self, name: str, address: str) -> PageGuest | None:
        here = [guest for guest in reversed(self.guests) if guest.address == address]
        named = [guest for guest in here if guest.name_at_table.casefold() == name.casefold()]
        named += [guest for guest in here if guest.name.casefold() == name.casefold()]
        return named[0] if named else None

    def add(self, name: str, address: str, is_needed: Callable[[PageGuest], bool]) -> PageGuest:
        if len(self.guests) >= limits.MAX_TOKENS:
            self.guests.remove(next((g for g in self.guests if not is_needed(g)), self.guests[0]))
        self.guests.append(PageGuest(token=secrets.token_hex(16), name=name, address=address))
        self.save()
        return self.guests[-1]

    def note_arrival(self, guest: PageGuest, address: str) -> None:
        self.guests.sort(key=lambda each: each is guest)
        if guest.address != address:
            guest.address = address
            self.save()

    def save(self) -> None:
        self._note.save()


def _is_same(one: str, other: str) -> bool:
    return one.isascii() and hmac.compare_digest(one, other)
