"""What has changed in the log or the roster, as notices for the player."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from iota_net.protocol.charter import Player
from iota_net.protocol.entries import (
    HeadStart,
    Latecomer,
    RecoveredAnswer,
    Resignation,
    SeatChange,
    TakeBack,
)
from iota_net.protocol.guides import Guide, GuideLimit
from iota_net.protocol.log import Log, PastAmendment
from iota_net.protocol.messages import Chair, Roster
from iota_net.status import Event, Notice

T = TypeVar("T")


def amendments_since(before: Log | None, log: Log, own_key: str) -> Iterator[Notice]:
    """With no log before, only head starts and the loss of our own seat are news."""
    known = before.amendments if before else ()
    for number, each in enumerate(log.amendments):
        if known[number : number + 1] == (each,):
            continue
        if isinstance(each.revision, SeatChange) and each.player.key == own_key:
            if own_key in log.former_seats:
                yield Notice(Event.LOST_SEAT, each.revision.player.name)
        elif before or isinstance(each.revision, HeadStart):
            yield notice_of(each)


def notice_of(amendment: PastAmendment) -> Notice:
    name = amendment.player.name
    match amendment.revision:
        case TakeBack():
            return Notice(Event.TOOK_BACK, name)
        case SeatChange(_, player):
            bot = amendment.player.exact_level
            return Notice(
                Event.TOOK_BOTS_SEAT if bot else Event.TOOK_SEAT, player.name, bot or name
            )
        case Resignation():
            return Notice(Event.RESIGNED, name)
        case HeadStart(_, points):
            return Notice(Event.HEAD_START, name, str(points))
        case Latecomer():
            return Notice(Event.CAME_LATE, name)
        case RecoveredAnswer(_, number):
            return Notice(Event.RECOVERED, name, str(number + 1))


def news(old: Roster, new: Roster, own_key: str) -> Iterator[Notice]:
    if old.host != new.host:
        yield Notice(Event.NEW_HOST, new.host_name)
    before = {chair.player.chair_key: chair for chair in old.chairs}
    for chair in new.chairs:
        was, player = before.pop(chair.player.chair_key, None), chair.player
        if was and was.player.name != player.name:
            yield Notice(Event.RENAMED, was.player.name, player.name)
        if not new.game and chair.ahead != (was.ahead if was else 0):
            yield Notice(Event.HEAD_START, player.name, str(chair.ahead))
        if player.key != own_key and (event := _change(was, chair, old, new)):
            yield _about(event, player)
        if player.key != own_key and was and chair.guide and old.host == new.host:
            most = new.guide_limit.most_for(player.name)
            if (guide := chair.guide.at_most(most)) != (was.guide or Guide.CELLS).at_most(most):
                yield Notice(Event.GUIDE_CHOSEN, player.name, guide)
    if not new.game:
        yield from (_gone(chair.player, new) for chair in before.values())
    if old.game == new.game and (old.terms, old.changes) != (new.terms, new.changes):
        yield Notice(Event.CHANGED)
    if old.host == new.host:
        yield from _of_spectators(old, new)
    yield from _of_rights(old, new)
    yield from _of_guide_limit(old.guide_limit, new.guide_limit)
    if old.next_bots is not None and new.next_bots is not None:
        yield from (_about(Event.JOINED, bot) for bot in _beyond(new.next_bots, old.next_bots))
        yield from (_about(Event.LEFT, bot) for bot in _beyond(old.next_bots, new.next_bots))


def _of_spectators(old: Roster, new: Roster) -> Iterator[Notice]:
    before, now = ({each.key: each.name for each in it.spectators} for it in (old, new))
    yield from (Notice(Event.WATCHING, name) for key, name in now.items() if key not in before)
    yield from (Notice(Event.WANTS_NEXT, name) for name in _beyond(new.waiting, old.waiting))
    for each in old.spectators:
        if not new.person(each.key):
            yield _gone(each, new)
        elif not new.game and now.get(each.key, each.name) != each.name:
            yield Notice(Event.RENAMED, each.name, now[each.key])


def _gone(player: Player, roster: Roster) -> Notice:
    is_removed = any(each.key == player.key for each in roster.removed)
    return _about(Event.SENT_AWAY if is_removed else Event.LEFT, player)


def _of_rights(old: Roster, new: Roster) -> Iterator[Notice]:
    """Those of the opener go without saying, and so does their loss by someone who has left."""
    here = {*new.present, *(each.key for each in new.spectators)} - {new.opener}
    for event, keys in (
        (Event.IN_CHARGE, _beyond(new.in_charge, old.in_charge)),
        (Event.OUT_OF_CHARGE, _beyond(old.in_charge, new.in_charge)),
    ):
        yield from (Notice(event, name) for name in new.names_of(here.intersection(keys)))
    yield from (Notice(Event.READMITTED, each.name) for each in _beyond(old.removed, new.removed))


def _of_guide_limit(old: GuideLimit, new: GuideLimit) -> Iterator[Notice]:
    if old.most != new.most:
        yield Notice(Event.GUIDE_LIMITED, text=new.most)
    lifted, restored = _beyond(new.lifted, old.lifted), _beyond(old.lifted, new.lifted)
    if not (lifted and restored):  # or else it has followed a change of name
        yield from (Notice(Event.LIMIT_LIFTED, name) for name in lifted)
        yield from (Notice(Event.LIMIT_RESTORED, name) for name in restored)


def _beyond(these: Sequence[T], those: Sequence[T]) -> list[T]:
    return [each for each in these if each not in those]


def _about(event: Event, player: Player) -> Notice:
    return Notice(event, player.name, player.exact_level)


def _change(was: Chair | None, now: Chair, old: Roster, new: Roster) -> Event | None:
    if not now.present and old.host not in (new.host, now.player.key):
        return None  # a new host has not met the others yet, which is no sign that they have gone
    if was is None:
        return None if old.game == new.game != 0 else Event.JOINED  # the log tells of a seat taken
    if now.present and not was.present:
        return Event.RETURNED
    if was.present and not now.present:
        return Event.LEFT if now.left or now.resigning else Event.AWAY
    if now.covered and not was.covered:
        return Event.COVERED
    if was.covered and not now.covered and now.present and old.game == new.game:
        return Event.RETURNED
    if now.offers_seat and not was.offers_seat:
        return Event.OFFERS_SEAT
    return Event.WANTS_REMATCH if now.again and not was.again else None
