"""Files that are read and written whole: what a person has achieved, and caches."""

import json
from contextlib import suppress
from typing import Generic, Self, TypeVar
from zlib import crc32

import msgspec

from iota_net.storage.files import write_whole
from iota_net.storage.home import Home

T = TypeVar("T")


class SmallFile(Generic[T]):
    """Holds `value` as JSON. Without a sound file, that is the empty value of its kind."""

    def __init__(self, home: Home, name: str, kind: type[T]) -> None:
        self.path, self._kind, self.value = home.path / name, kind, kind()
        self._written = self._encode()
        with suppress(OSError, ValueError, RecursionError, msgspec.MsgspecError):
            self._written = self.path.read_bytes()
            self.value = self._decode(self._written)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.save()

    def save(self) -> None:
        if (data := self._encode()) != self._written:
            with suppress(OSError):
                write_whole(self.path, data)
                self._written = data

    def _encode(self) -> bytes:
        return msgspec.json.encode(self.value)

    def _decode(self, data: bytes) -> T:
        return msgspec.convert(json.loads(data), self._kind, strict=False)


class Cache(SmallFile[T]):
    """Of what can be worked out again, which it is if the file fails its checksum."""

    def _encode(self) -> bytes:
        payload = msgspec.msgpack.encode(self.value)
        return crc32(payload).to_bytes(4) + payload

    def _decode(self, data: bytes) -> T:
        if crc32(data[4:]).to_bytes(4) != data[:4]:
            raise ValueError("a wrong checksum")
        return msgspec.msgpack.decode(data[4:], type=self._kind)
