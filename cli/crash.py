"""What is kept of a failure that is our own fault."""

import traceback
from pathlib import Path

from iota_net.storage.files import write_whole
from iota_net.storage.home import Home


def write_crash_report(home: Home, error: Exception) -> Path:
    """Raises `OSError`."""
    path = home.path / "crash.txt"
    write_whole(path, "".join(traceback.format_exception(error)).encode(errors="replace"))
    return path
