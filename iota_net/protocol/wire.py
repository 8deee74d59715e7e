"""Messages and records to msgpack and back. Whatever bytes come in, only `Junk` comes out."""

from typing import Any, cast

import msgpack
import msgspec

from iota_net.errors import Junk
from iota_net.limits import MAX_MESSAGE, MAX_TURNS
from iota_net.protocol.messages import VERSION, FromGuest, FromHost, Hello

_MAX_STRING = 4096
_MAX_FIELDS = 32


def encode(message: msgspec.Struct) -> bytes:
    return cast(bytes, msgpack.packb(msgspec.to_builtins(message)))


def decode(data: bytes, expected: Any) -> Any:
    """The value of the `expected` type, which may be a union. Raises `Junk`."""
    return _convert(_unpack(data), expected)


def decode_from_guest(data: bytes) -> FromGuest:
    """A greeting in another version may have any other fields, and must still be answered."""
    match _unpack(data):
        case {"type": "hello", "version": int(version)} if version != VERSION:
            return Hello(version, name="", run="")
        case fields:
            return cast(FromGuest, _convert(fields, FromGuest))


def decode_from_host(data: bytes) -> FromHost:
    return cast(FromHost, decode(data, FromHost))


def _unpack(data: bytes) -> object:
    if len(data) > MAX_MESSAGE:
        raise Junk("too long")
    try:
        # Without these limits, a few kilobytes of nested headers allocate tens of megabytes.
        return msgpack.unpackb(
            data,
            max_str_len=_MAX_STRING,
            max_array_len=MAX_TURNS,
            max_map_len=_MAX_FIELDS,
            max_bin_len=0,
            max_ext_len=0,
            object_hook=_without_nils,
        )
    except (ValueError, TypeError, msgpack.UnpackException) as error:
        raise Junk("not msgpack") from error


def _without_nils(fields: dict[str, object]) -> dict[str, object]:
    """A field that is nil is the same as one that is left out."""
    return {name: value for name, value in fields.items() if value is not None}


def _convert(fields: object, expected: Any) -> Any:
    try:
        return msgspec.convert(fields, expected)
    except msgspec.ValidationError as error:
        raise Junk(str(error)) from error
