"""The table code, and the key that it stands for."""

import hashlib
import secrets
import unicodedata
from functools import lru_cache

from zmq.utils import z85

DIGITS = 9


def new_code() -> str:
    return f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"


def parse_code(text: str) -> str | None:
    """The nine digits, however they were spaced or dashed. None if the text is something else."""
    separators = ("Pd", "Zs", "Cf", "Cc")
    kept = [c for c in text if unicodedata.category(c) not in separators and c not in "−_"]
    if len(kept) == DIGITS and all(c.isdecimal() for c in kept):
        return "".join(str(int(c)) for c in kept)
    return None


def format_code(code: str) -> str:
    return "-".join(code[start : start + 3] for start in range(0, len(code), 3))


@lru_cache(maxsize=4)  # every guest by ssh needs the same one
def table_secret(code: str) -> bytes:
    """The host's CURVE secret key. scrypt makes each guess at the code cost some 30 ms."""
    raw = hashlib.scrypt(code.encode(), salt=b"iota-lan table", n=1 << 14, r=8, p=1, dklen=32)
    return bytes(z85.encode(raw))
