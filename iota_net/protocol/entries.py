"""What a log holds: turns, and amendments, which record all else that changes a game."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from iota_net.limits import MAX_HEAD_START
from iota_net.protocol.charter import Count, Digest, Player, SeatNumber
from iota_net.protocol.guides import Guide

MoveText = Annotated[str, Meta(max_length=200)]
Points = Annotated[int, Meta(ge=0, le=MAX_HEAD_START)]


class Entry(Struct, frozen=True, tag="turn"):
    move: MoveText
    own: bool
    """A person played it for their own seat. False for a bot, a covering one too."""
    digest: Digest
    aided: bool = False
    """By a hint, by autoplay or by the clock. Only statistics ask, so no digest covers it."""
    guide: Guide | None = None
    """The most help that a person had for it. No digest covers this either. None for a bot's
    turn, and in a save of a format before 4."""


class TakeBack(Struct, frozen=True, tag="take-back"):
    seat: SeatNumber
    turns: Count
    """How many still stand."""


class SeatChange(Struct, frozen=True, tag="seat-change"):
    seat: SeatNumber
    player: Player


class Resignation(Struct, frozen=True, tag="resignation"):
    seat: SeatNumber


class HeadStart(Struct, frozen=True, tag="head-start"):
    seat: SeatNumber
    points: Points


Revision: TypeAlias = TakeBack | SeatChange | Resignation | HeadStart


class Amendment(Struct, frozen=True, tag="amendment"):
    revision: Revision
    digest: Digest
