"""Writing that survives a crash, to files that only their owner can read."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock

_LONGEST_WAIT = 5
"""Seconds. A change takes a moment, so a program that holds a file for longer has been stopped."""
_LONGEST_READ = 1
"""Seconds. A file that is refused for longer is not merely being read."""


def make_folder(path: Path) -> None:
    """On Windows a profile is private already, and mode 700 under an administrator's rights would
    lock the same user out afterwards."""
    path.mkdir(mode=0o777 if sys.platform == "win32" else 0o700, parents=True, exist_ok=True)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps other windows from changing a file of the home meanwhile. Raises `OSError`."""
    make_folder(path.parent)
    make_folder(path.parent / "locks")
    with FileLock(path.parent / "locks" / path.name, timeout=_LONGEST_WAIT):
        yield


def write_whole(path: Path, data: bytes) -> None:
    """Afterwards the file holds either all of `data`, or what it held before."""
    make_folder(path.parent)
    draft = path.with_name(f"{path.name}.{os.getpid()}-{threading.get_ident()}.new")
    try:
        _write(draft, os.O_CREAT | os.O_TRUNC, data)
        _replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)
    if sys.platform != "win32":  # which cannot open a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def set_aside(path: Path) -> Path:
    """Renames a damaged file, so that a new one can take its place. Raises `OSError`."""
    names = (path.with_name(f"{path.name}{'+' * n}.damaged") for n in count())
    return path.replace(next(name for name in names if not name.exists()))


def append(path: Path, data: bytes) -> None:
    _write(path, os.O_APPEND, data)


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses while anyone reads the file, such as another window or a virus scanner."""
    deadline = time.monotonic() + _LONGEST_READ
    while sys.platform == "win32" and time.monotonic() < deadline:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(0.01)
    draft.replace(path)


def _write(path: Path, flags: int, data: bytes) -> None:
    descriptor = os.open(path, flags | os.O_WRONLY | getattr(os, "O_BINARY", 0), 0o600)
    try:
        while data:
            data = data[os.write(descriptor, data) :]
        _sync(descriptor)
    finally:
        os.close(descriptor)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # where fsync leaves the data in the drive's own cache
        import fcntl

        with suppress(OSError):  # a network drive cannot do it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
