"""Files that are read and written whole: settings, what a person has achieved, and caches."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Generic, Self, TypeVar
from zlib import crc32

import msgspec

from iota_net.storage.files import locked, set_aside, write_whole
from iota_net.storage.home import Home

T = TypeVar("T")


class SmallFile(Generic[T]):
    """Holds `value` as JSON, which begins as the empty value of its kind."""

    def __init__(self, home: Home, name: str, kind: type[T]) -> None:
        self.path, self._kind, self.value = home.path / name, kind, kind()
        self.fault: Exception | None = None
        """Why the file cannot be used: an `OSError`, or what is wrong with its contents."""
        self._written = self._encode()
        self._load()

    @property
    def is_damaged(self) -> bool:
        return self.fault is not None and not isinstance(self.fault, OSError)

    def set_aside_if_damaged(self) -> Path | None:
        """Where it went. The next save then makes a new one."""
        if not self.is_damaged:
            return None
        try:
            kept = set_aside(self.path)
        except OSError:
            return None
        self.fault = None
        return kept

    @contextmanager
    def changing(self) -> Iterator[T]:
        """The value as other windows have left it. A file that is not sound is kept as it is."""
        with ExitStack() as stack:
            try:
                stack.enter_context(locked(self.path))
                self._load()
            except OSError as error:
                self.fault = error
            yield self.value
            if not self.fault:
                self.save()

    def _load(self) -> None:
        self.fault = None
        try:
            self._written = self.path.read_bytes()
            self.value = self._decode(self._written)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, ValueError, RecursionError, msgspec.MsgspecError) as error:
            self.fault = error

    def save(self) -> None:
        """Unless it is damaged. It takes no lock, and so is for a file with one writer."""
        try:
            if not self.is_damaged and (data := self._encode()) != self._written:
                write_whole(self.path, data)
                self._written = data
        except OSError as error:
            self.fault = error

    def _encode(self) -> bytes:
        return msgspec.json.encode(self.value)

    def _decode(self, data: bytes) -> T:
        return msgspec.convert(json.loads(data), self._kind, strict=False)


class Cache(SmallFile[T]):
    """Of what can be worked out again, so it needs no lock, and is rebuilt if it is not sound."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.save()

    @property
    def is_damaged(self) -> bool:
        return False

    def _encode(self) -> bytes:
        payload = msgspec.msgpack.encode(self.value)
        return crc32(payload).to_bytes(4) + payload

    def _decode(self, data: bytes) -> T:
        if crc32(data[4:]).to_bytes(4) != data[:4]:
            raise ValueError("a wrong checksum")
        return msgspec.msgpack.decode(data[4:], type=self._kind)
