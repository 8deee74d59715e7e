"""The bytes of a save: a signature and a format number, then framed records.

A frame is the payload's length, the CRC-32 of those four bytes, the payload's CRC-32, and the
payload. The length has its own checksum so that damage to it is never taken for a torn end.

From format 4 on a payload is scrambled, since every hand follows from the seed in it. That keeps
the hands from an editor or a search. It needs no key, so that no save can be lost along with one,
and it therefore stops nobody who writes a program.
"""

import struct
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from hashlib import shake_256
from typing import Annotated, NamedTuple, TypeAlias
from zlib import crc32

from msgspec import Meta, Struct

from iota_net.errors import Junk, Problem, TableError
from iota_net.limits import CHAT_KEPT, MAX_NAME, MAX_SAVE
from iota_net.protocol import wire
from iota_net.protocol.answers import Answers
from iota_net.protocol.charter import Charter, ColourNumber, Count, Key, Player, Previous
from iota_net.protocol.duplicate_log import begin_log
from iota_net.protocol.entries import Amendment, AnyEntry, ClosedRound, Entry, MoveText
from iota_net.protocol.guides import Guidance
from iota_net.protocol.log import Log
from iota_net.protocol.messages import (
    Address,
    Changes,
    Deputies,
    Keys,
    Port,
    Propose,
    Removed,
    Said,
)
from iota_net.text import require_clean

FORMAT = 4
_FIRST_SCRAMBLED_FORMAT = 4
_SIGNATURE = b"IOTA-SAVE\n"
PREAMBLE = _SIGNATURE + FORMAT.to_bytes(2, "big")
_FRAME = struct.Struct(">III")


class Owner(Struct, frozen=True, tag="owner"):
    """Who a program plays as, and so whose save this is."""

    name: str
    key: Key
    holder: Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]
    """Names the key file, and the lock that a program holds while it may write this save."""
    code: Annotated[str, Meta(pattern=r"\A([0-9]{9})?\Z")] = ""
    port: Port = 0
    watching: bool = False
    local: bool = False
    aside: bool = False
    """This version of the game lost a fork. It can be looked at, but not played."""
    order: Annotated[int, Meta(ge=0, lt=1 << 62)] = 0
    """Higher for a game that was played later, whatever the clock said."""
    date: Annotated[int, Meta(ge=0, lt=1 << 34)] = 0
    colour: ColourNumber | None = None
    through: Key = ""
    """As for a `Player`."""

    def __post_init__(self) -> None:
        require_clean(self.name, MAX_NAME)

    @property
    def player(self) -> Player:
        return Player(self.name, self.key, colour=self.colour, through=self.through)


class Pending(Struct, frozen=True, tag="pending"):
    proposal: Propose | None = None


class Addresses(Struct, frozen=True, tag="addresses"):
    """All that is saved of the table besides its log. The latest one counts."""

    by_key: dict[Key, Address]
    lacking_end: tuple[Key, ...] = ()
    resigning: tuple[Key, ...] = ()
    hinted: tuple[Count, ...] = ()
    changes: Changes | None = None
    deputies: Deputies = ()
    removed: Removed = ()
    queue: Keys = ()
    guidance: Guidance = Guidance()


class LaidOut(Struct, frozen=True, tag="laid-out"):
    """The latest one counts."""

    move: MoveText


Record: TypeAlias = Owner | Charter | AnyEntry | Pending | Answers | Addresses | LaidOut | Said


@dataclass(frozen=True)
class SavedState:
    """All that outlives the program."""

    log: Log
    pending: Propose | None = None
    """Our next move. Once sent, it is the only one we may ever make for that turn."""
    addresses: Mapping[str, Address] = field(default_factory=dict)
    lacking_end: tuple[str, ...] = ()
    """The players who may not know that the game is over."""
    resigning: tuple[str, ...] = ()
    """The players who have resigned, though the log does not say so yet."""
    hinted: tuple[int, ...] = ()
    """The turns, counted from 0, for which our player has taken a hint."""
    changes: Changes | None = None
    """For the next game, once this one is over."""
    deputies: Deputies = ()
    removed: Removed = ()
    queue: Keys = ()
    guidance: Guidance = field(default_factory=Guidance)
    laid_out: str = ""
    """The cards that our player has laid for their next turn, in the notation."""
    chat: tuple[Said, ...] = ()
    answers: Answers = field(default_factory=Answers)


class Version(NamedTuple):
    """Which version of a game is saved, and which version of the one before it follows from."""

    digest: str
    previous: Previous | None


def frame(record: Record) -> bytes:
    payload = _scrambled(wire.encode(record))
    return (
        _FRAME.pack(len(payload), crc32(len(payload).to_bytes(4, "big")), crc32(payload)) + payload
    )


def read(data: bytes) -> tuple[Owner, SavedState]:
    """Everything up to the last whole record. Raises `TableError`, or `Junk` for damage."""
    match list(_records(data)):
        case [Owner() as owner, Charter() as charter, *rest]:
            log, pending, others = begin_log(charter), None, Addresses({})
        case _:
            raise Junk("no game")
    laid_out, chat, answers = "", list[Said](), Answers()
    for record in rest:
        match record:
            case Entry() | ClosedRound() | Amendment():
                log, pending = log.replay([record]), None
            case Pending(proposal) if proposal is None or proposal.after == log.digest:
                pending = proposal
            case Answers():
                answers = record
            case Addresses():
                others = record
            case LaidOut(move):
                laid_out = move
            case Said():
                chat.append(record)
            case _:
                raise Junk("a record out of place")
    return owner, SavedState(
        log=log,
        pending=pending,
        addresses=others.by_key,
        lacking_end=others.lacking_end,
        resigning=others.resigning,
        hinted=others.hinted,
        changes=others.changes,
        deputies=others.deputies,
        removed=others.removed,
        queue=others.queue,
        guidance=others.guidance,
        laid_out=laid_out,
        chat=tuple(chat[-CHAT_KEPT:]),
        answers=answers,
    )


def read_owner(data: bytes) -> Owner:
    """Much quicker than `read`, and raises the same."""
    if not isinstance(owner := next(_records(data), None), Owner):
        raise Junk("no game")
    return owner


def is_cut_short(data: bytes) -> bool:
    """Whether it ends in the middle of a record, which `read` leaves out. Raises as that does."""
    return len(PREAMBLE) + sum(_FRAME.size + len(each) for each in _payloads(data)) != len(data)


def _records(data: bytes) -> Iterator[Record]:
    for payload in _payloads(data):
        is_scrambled = _format_of(data) >= _FIRST_SCRAMBLED_FORMAT
        yield wire.decode(_scrambled(payload) if is_scrambled else payload, Record)


def _format_of(data: bytes) -> int:
    return int.from_bytes(data[len(_SIGNATURE) : len(PREAMBLE)], "big")


def _payloads(data: bytes) -> Iterator[bytes]:
    if not _SIGNATURE.startswith(data[: len(_SIGNATURE)]):
        raise TableError(Problem.SAVE_FOREIGN)
    if (version := _format_of(data)) > FORMAT:
        raise TableError(Problem.SAVE_NEWER)
    if len(data) > MAX_SAVE or not version:
        raise Junk("too long, or of no format")
    start = len(PREAMBLE)
    written = len(data.rstrip(b"\0"))  # a power cut can leave zeros where a record was going
    while start + _FRAME.size <= written:
        length, length_sum, payload_sum = _FRAME.unpack_from(data, start)
        if crc32(data[start : start + 4]) != length_sum:
            raise Junk("a damaged length")
        end = start + _FRAME.size + length
        payload = data[start + _FRAME.size : end]
        if crc32(payload) != payload_sum or end > len(data):
            if end > written:
                return
            raise Junk("a damaged record")
        yield payload
        start = end


def _scrambled(payload: bytes) -> bytes:
    """Doing this twice gives the payload back."""
    size = len(payload)
    mask = shake_256(_SIGNATURE).digest(size)
    return (int.from_bytes(payload) ^ int.from_bytes(mask)).to_bytes(size)
