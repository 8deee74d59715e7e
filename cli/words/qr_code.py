"""A link as a QR code, for a front end to draw."""

from functools import lru_cache

QUIET_ZONE = 4
"""Modules of white that a reader needs on each side."""


@lru_cache(maxsize=8)
def qr_modules(link: str) -> tuple[tuple[bool, ...], ...]:
    """By rows, true for black, without the quiet zone. A screen needs little error correction."""
    import segno

    return tuple(tuple(map(bool, row)) for row in segno.make_qr(link, error="L").matrix)
