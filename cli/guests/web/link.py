"""The link's secret, which is all that it takes to come to the page."""

import hmac
import re
import secrets

from cli.app.ways_in import BIG_SCREEN
from cli.guests.notes import Note
from cli.guests.web import limits
from iota_net.storage.small_files import SmallFile

_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"  # no two of these look alike
_WITH_LITTER = re.compile(
    rf"/+([a-z0-9]{{{limits.SECRET_LENGTH}}})(/{BIG_SCREEN})?[^a-z0-9]*", re.ASCII
)


def secret_in(note: SmallFile[Note]) -> str:
    """The secret of the table's link, which is made here if there is none yet."""
    if not note.value.secret:
        note.value.secret = "".join(secrets.choice(_ALPHABET) for _ in range(limits.SECRET_LENGTH))
    return note.value.secret


def is_right(typed: str, secret: str) -> bool:
    return typed.isascii() and hmac.compare_digest(typed.lower(), secret)


def cleaned(path: str) -> str | None:
    """For a link that came with capitals, or with the punctuation of the message around it."""
    match = _WITH_LITTER.fullmatch(path.lower())
    clean = f"/{match[1]}{match[2] or ''}" if match else path
    return None if clean == path else clean
