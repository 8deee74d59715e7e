"""What a log holds: turns or rounds, and amendments, which record all else that changes a game."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from iota_net.limits import MAX_HEAD_START
from iota_net.protocol.charter import MAX_SEATS, Count, Digest, Player, SeatNumber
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


class Answer(Struct, frozen=True):
    """One player's turn in a round of a duplicate game. A digest covers only its move."""

    move: MoveText
    aided: bool = False
    guide: Guide | None = None


class ClosedRound(Struct, frozen=True, tag="round"):
    answers: Annotated[tuple[Answer | None, ...], Meta(max_length=MAX_SEATS)]
    """By seat."""
    laid: MoveText
    digest: Digest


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


class Latecomer(Struct, frozen=True, tag="latecomer"):
    """Someone takes a new seat in a duplicate game."""

    seat: SeatNumber
    player: Player


class RecoveredAnswer(Struct, frozen=True, tag="recovered-answer"):
    """One host had acknowledged it, and another closed its round without it."""

    seat: SeatNumber
    round: Count
    """From 0."""
    answer: Answer


Revision: TypeAlias = TakeBack | SeatChange | Resignation | HeadStart | Latecomer | RecoveredAnswer


class Amendment(Struct, frozen=True, tag="amendment"):
    revision: Revision
    digest: Digest


AnyEntry: TypeAlias = Entry | ClosedRound | Amendment
