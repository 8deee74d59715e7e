"""Names and chat stay plain text: one line, of limited length, that cannot steer a terminal."""

import unicodedata
from collections.abc import Iterable
from itertools import count

from iota_net.limits import MAX_NAME

_INVISIBLE = {"Cc", "Cf", "Cs"}  # control, format (such as a change of direction), surrogate


def clean_text(text: str, limit: int) -> str:
    kept = (c for c in text if c.isspace() or unicodedata.category(c) not in _INVISIBLE)
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())[:limit].rstrip()


def require_clean(text: str, limit: int) -> None:
    if not text or text != clean_text(text, limit):
        raise ValueError("not plain text")


def numbered(name: str, number: int) -> str:
    """Anna, Anna 2, Anna 3 and so on, never longer than a name may be."""
    suffix = f" {number}" if number > 1 else ""
    return name[: MAX_NAME - len(suffix)].rstrip() + suffix


def free_name(name: str, taken: Iterable[str]) -> str:
    folded = {each.casefold() for each in taken}
    names = (numbered(name, number) for number in count(1))
    return next(each for each in names if each.casefold() not in folded)
