"""Names and chat stay plain text: one line, of limited length, that cannot steer a terminal."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import count

from iota_net.limits import CODE_POINTS_PER_CHARACTER, MAX_NAME

_INVISIBLE = {"Cc", "Cf", "Cs"}  # control, format (such as a change of direction), surrogate

# Emoji, Persian and the scripts of India need joiners and tags, which are format characters and so
# not plain text. They are kept as variation selectors that Unicode leaves unused, and the digests
# of saved games cover names in that form.
_TO_STAND_INS = {0x200C: 0xFE0C, 0x200D: 0xFE0D} | {0xE0020 + n: 0xE0190 + n for n in range(96)}
_FROM_STAND_INS = {stand_in: joiner for joiner, stand_in in _TO_STAND_INS.items()}
_STAND_IN = re.compile("[\ufe0c\ufe0d\U000e0190-\U000e01ef]")
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
_ALIKE = str.maketrans("авеёëкмнорстухіјѕ’‘ʼ`´", "abeeekmhopctyxijs'''''")
"""Small letters that look the same in Cyrillic and Latin, or whose capitals do, and apostrophes."""


def characters(text: str) -> list[str]:
    """As a reader counts them: a flag, a family or a letter with its accents is one."""
    if text.isascii():
        return list(text)
    from wcwidth import iter_graphemes  # it is slow to import

    return [hide_joiners(each) for each in iter_graphemes(show_joiners(text))]


def cut_to(text: str, limit: int) -> str:
    """At most so many `characters`, and never a part of one."""
    if len(text) <= limit:
        return text
    kept = characters(text[: limit * CODE_POINTS_PER_CHARACTER + 1])[:limit]
    return "".join(kept if sum(map(len, kept)) <= limit * CODE_POINTS_PER_CHARACTER else kept[:-1])


def clean_text(text: str, limit: int) -> str:
    """One line in NFC. Bound the length first, since a long run of accents is slow."""
    kept = (c for c in text if c.isspace() or unicodedata.category(c) not in _INVISIBLE)
    visible = text if text.isprintable() else "".join(kept)
    return cut_to(" ".join(unicodedata.normalize("NFC", visible).split()), limit).rstrip()


@lru_cache(maxsize=256)  # every name of every roster comes through here
def require_clean(text: str, limit: int) -> None:
    """It does not count `characters`, since another version of Unicode may count them otherwise."""
    most = limit if text.isascii() else limit * CODE_POINTS_PER_CHARACTER
    if not 0 < len(text) <= most or text != clean_text(text, most):
        raise ValueError("not plain text")


def hide_joiners(text: str) -> str:
    return text.translate(_TO_STAND_INS)


def show_joiners(text: str) -> str:
    return text.translate(_FROM_STAND_INS) if _STAND_IN.search(text) else text


def is_blank(text: str) -> bool:
    return all(unicodedata.category(c)[0] in "MZC" for c in _BLANKS.sub("", text))


def numbered(name: str, number: int) -> str:
    """Anna, Anna 2, Anna 3 and so on, never longer than a name may be."""
    suffix = f" {number}" if number > 1 else ""
    return cut_to(name, MAX_NAME - len(suffix)).rstrip() + suffix


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """Equal for two names that a reader would take for the same. Nothing else decides that."""
    visible = _BLANKS.sub("", name.translate(_ALIKE))
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().translate(_ALIKE).split())


def is_same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


def free_name(name: str, taken: Iterable[str]) -> str:
    others, names = set(map(name_key, taken)), (numbered(name, number) for number in count(1))
    return next(each for each in names if name_key(each) not in others)
