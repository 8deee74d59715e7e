"""Turns the log and the roster into what the player is shown."""

from collections.abc import Collection, Iterator, Sequence
from typing import TypeVar

from iota_net.protocol.charter import LOCAL_KEY, Player
from iota_net.protocol.entries import HeadStart, Resignation, SeatChange, TakeBack
from iota_net.protocol.log import Happening, Log
from iota_net.protocol.messages import Chair, Roster
from iota_net.status import Event, Notice, OpenQuestion, Seat
from iota_net.storage.records import Owner

T = TypeVar("T")


def seats(
    me: Owner,
    resigning: Collection[str],
    log: Log | None,
    roster: Roster | None,
    *,
    wants_rematch: bool,
) -> tuple[Seat, ...]:
    """The log says who plays. The roster, which may lag behind it, says how they are."""
    chairs = {_identity(chair.player): chair for chair in roster.chairs} if roster else {}
    players = log.players if log else [chair.player for chair in chairs.values()]
    is_current = roster is not None and roster.game == (log.charter.game if log else 0)
    free = log.free_seats(me.key, roster.present) if log and roster else ()
    found = []
    for number, player in enumerate(players):
        mine = player.key == me.key
        chair = chairs.get(_identity(player), Chair(player, present=mine or bool(player.bot)))
        found.append(
            Seat(
                name=player.name,
                bot=player.exact_level,
                auto=player.auto,
                mine=mine,
                hosting=roster is not None and player.key == roster.host and not me.local,
                present=chair.present,
                covered=chair.covered,
                wins=log.wins[number] if log else player.wins,
                wants_rematch=wants_rematch if mine else chair.again and is_current,
                left=chair.left and is_current,
                resigned=player.key in resigning or bool(log and number in log.game.resigned),
                head_start=log.head_starts[number] if log else chair.ahead,
                was_mine=bool(log and log.former_seats.get(me.key) == number),
                is_free=number in free,
            )
        )
    return tuple(found)


def question(key: str, log: Log | None, roster: Roster | None) -> OpenQuestion | None:
    asked = roster.question if roster else None
    if not (asked and log and log.allows(asked.revision)):
        return None
    newcomer = asked.revision.player.name if isinstance(asked.revision, SeatChange) else ""
    return OpenQuestion(
        number=asked.number,
        seat=asked.revision.seat,
        newcomer=newcomer,
        saw_cards=asked.saw_cards,
        is_for_me=key in asked.waiting,
        is_agreed=not asked.waiting,
        waiting_for=log.names_of(asked.waiting),
    )


def amendments_since(before: Log | None, log: Log, own_key: str) -> Iterator[Notice]:
    """With no log before, only head starts and the loss of our own seat are news."""
    known = before.happenings if before else ()
    for number, each in enumerate(log.happenings):
        if known[number : number + 1] == (each,):
            continue
        if isinstance(each.revision, SeatChange) and each.player.key == own_key:
            if own_key in log.former_seats:
                yield Notice(Event.LOST_SEAT, each.revision.player.name)
        elif before or isinstance(each.revision, HeadStart):
            yield notice_of(each)


def notice_of(happening: Happening) -> Notice:
    name = happening.player.name
    match happening.revision:
        case TakeBack():
            return Notice(Event.TOOK_BACK, name)
        case SeatChange(_, player):
            bot = happening.player.exact_level
            return Notice(
                Event.TOOK_BOTS_SEAT if bot else Event.TOOK_SEAT, player.name, bot or name
            )
        case Resignation():
            return Notice(Event.RESIGNED, name)
        case HeadStart(_, points):
            return Notice(Event.HEAD_START, name, str(points))


def news(old: Roster, new: Roster, own_key: str) -> Iterator[Notice]:
    if old.host != new.host:
        yield Notice(Event.NEW_HOST, new.host_name)
    before = {_identity(chair.player): chair for chair in old.chairs}
    for chair in new.chairs:
        was, player = before.pop(_identity(chair.player), None), chair.player
        if was and was.player.name != player.name:
            yield Notice(Event.RENAMED, was.player.name, player.name)
        if not new.game and chair.ahead != (was.ahead if was else 0):
            yield Notice(Event.HEAD_START, player.name, str(chair.ahead))
        if player.key != own_key and (event := _change(was, chair, old, new)):
            yield _about(event, player)
    if not new.game:
        yield from (_about(Event.LEFT, chair.player) for chair in before.values())
    if old.game == new.game and (old.terms, old.changes) != (new.terms, new.changes):
        yield Notice(Event.CHANGED)
    if old.host == new.host:
        yield from _of_spectators(old, new)
    if old.next_bots is not None and new.next_bots is not None:
        yield from (_about(Event.JOINED, bot) for bot in _beyond(new.next_bots, old.next_bots))
        yield from (_about(Event.LEFT, bot) for bot in _beyond(old.next_bots, new.next_bots))


def _of_spectators(old: Roster, new: Roster) -> Iterator[Notice]:
    yield from (Notice(Event.WATCHING, name) for name in _beyond(new.spectators, old.spectators))
    yield from (Notice(Event.WANTS_NEXT, name) for name in _beyond(new.waiting, old.waiting))
    if all(old.chair_of(chair.player.key) for chair in new.chairs):  # or else they sat down
        yield from (Notice(Event.LEFT, name) for name in _beyond(old.spectators, new.spectators))


def _beyond(these: Sequence[T], those: Sequence[T]) -> list[T]:
    return [each for each in these if each not in those]


def _about(event: Event, player: Player) -> Notice:
    return Notice(event, player.name, player.exact_level)


def _identity(player: Player) -> str:
    return player.name if player.key in ("", LOCAL_KEY) else player.key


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
    return Event.WANTS_REMATCH if now.again and not was.again else None
