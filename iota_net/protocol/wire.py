"""Messages and records to msgpack and back. Whatever bytes come in, only `Junk` comes out."""

from typing import Any, cast

import msgpack
import msgspec

from iota_net.errors import Junk
from iota_net.limits import MAX_MESSAGE, MAX_TURNS
from iota_net.protocol.messages import VERSION, ForeignHello, FromGuest, FromHost, Refusal, Refused

_MAX_STRING = 4096
_MAX_FIELDS = 32


def encode(message: msgspec.Struct) -> bytes:
    return cast(bytes, msgpack.packb(msgspec.to_builtins(message)))


def decode(data: bytes, expected: Any) -> Any:
    """The value of the `expected` type, which may be a union. Raises `Junk`."""
    return _convert(_unpack(data), expected)


def decode_from_guest(data: bytes) -> FromGuest | ForeignHello:
    """This is the one place where the protocol's version is checked."""
    match _unpack(data):
        case {"type": "hello", "version": int(version)} if version != VERSION:
            return ForeignHello(version)
        case fields:
            return cast(FromGuest, _convert(fields, FromGuest))


def decode_from_host(data: bytes) -> FromHost:
    """A host of another version may add any fields to its refusal, so only the version is read."""
    match _unpack(data):
        case {"type": "refused", "reason": "version", "detail": str(version)}:
            refusal = {"reason": Refusal.VERSION, "detail": version}
            return cast(Refused, _convert(refusal, Refused))
        case fields:
            return cast(FromHost, _convert(fields, FromHost))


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
        )
    except (ValueError, TypeError, msgpack.UnpackException) as error:
        raise Junk("not msgpack") from error


def _convert(fields: object, expected: Any) -> Any:
    try:
        return msgspec.convert(fields, expected)
    except msgspec.ValidationError as error:
        raise Junk(str(error)) from error
