"""ZeroMQ aborts the whole process when it cannot open a file, so we look before it does."""

import os
from contextlib import ExitStack


def can_open(count: int) -> bool:
    """No system has a call that tells, so this opens that many for a moment."""
    try:
        with ExitStack() as opened:
            for _ in range(count):
                opened.callback(os.close, os.open(os.devnull, os.O_RDONLY))
    except OSError:
        return False
    return True
