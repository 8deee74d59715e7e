"""Turns the log and the roster into what the player is shown."""

from collections.abc import Collection, Iterator

from iota_net.protocol.charter import LOCAL_KEY, Player
from iota_net.protocol.entries import HeadStart, Resignation, SeatChange, TakeBack
from iota_net.protocol.log import Happening, Log
from iota_net.protocol.messages import Chair, Roster
from iota_net.status import Event, Notice, OpenQuestion, Seat
from iota_net.storage.records import Owner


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
    found = []
    for number, player in enumerate(players):
        mine = player.key == me.key
        chair = chairs.get(_identity(player), Chair(player, present=mine or bool(player.bot)))
        found.append(
            Seat(
                player.name,
                player.exact_level,
                auto=player.auto,
                mine=mine,
                hosting=roster is not None and player.key == roster.host and not me.local,
                present=chair.present,
                covered=chair.covered,
                wins=player.wins + (log is not None and number in log.game.winners),
                wants_rematch=wants_rematch if mine else chair.again and is_current,
                left=chair.left and is_current,
                resigned=player.key in resigning or bool(log and number in log.game.resigned),
                head_start=log.head_starts[number] if log else chair.ahead,
                was_mine=bool(log and log.former_seats.get(me.key) == number),
                is_outdated=not (mine or chair.player.is_current),
            )
        )
    return tuple(found)


def own_seat(key: str, log: Log) -> int | None:
    """Of several seats at one keyboard, the one that moves next."""
    order = [(log.game.to_move + step) % len(log.players) for step in range(len(log.players))]
    own = [seat for seat in order if log.players[seat].key == key]
    return next((seat for seat in own if seat not in log.game.resigned), None)


def outdated(roster: Roster, but: int | None = None) -> list[str]:
    """Those whose program could not follow an amendment."""
    return [
        c.player.name for n, c in enumerate(roster.chairs) if not c.player.is_current and n != but
    ]


def question(key: str, log: Log | None, roster: Roster | None) -> OpenQuestion | None:
    asked = roster.question if roster else None
    if not (asked and log and log.allows(asked.revision)):
        return None
    newcomer = asked.revision.player.name if isinstance(asked.revision, SeatChange) else ""
    return OpenQuestion(
        asked.number,
        asked.revision.seat,
        newcomer,
        asked.saw_cards,
        key in asked.waiting,
        not asked.waiting,
    )


def amendments_since(before: Log | None, log: Log, own_key: str) -> Iterator[Notice]:
    """With no log before, only head starts and the loss of our own seat are news."""
    known = before.happenings if before else ()
    for number, each in enumerate(log.happenings):
        if known[number : number + 1] == (each,):
            continue
        if isinstance(each.revision, SeatChange) and each.player.key == own_key:
            yield from [Notice(Event.LOST_SEAT, each.revision.player.name)] * (
                own_key in log.former_seats
            )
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


def news(old: Roster | None, new: Roster, own_key: str) -> Iterator[Notice]:
    if old is None:
        return
    is_same_host = old.host == new.host
    if not is_same_host and (host := new.chair_of(new.host)):
        yield Notice(Event.NEW_HOST, host.player.name)
    before = {_identity(chair.player): chair for chair in old.chairs}
    for chair in new.chairs:
        was, player = before.pop(_identity(chair.player), None), chair.player
        if was and was.player.name != player.name:
            yield Notice(Event.RENAMED, was.player.name, player.name)
        if not new.game and chair.ahead != (was.ahead if was else 0):
            yield Notice(Event.HEAD_START, player.name, str(chair.ahead))
        # A new host has not met the others yet, which is no sign that they have gone.
        is_news = is_same_host or chair.present or player.key == old.host
        is_in_the_log = was is None and old.game == new.game != 0
        if (
            player.key != own_key
            and is_news
            and not is_in_the_log
            and (event := _change(was, chair))
        ):
            yield Notice(event, player.name, player.exact_level)
    yield from (
        Notice(Event.LEFT, c.player.name, c.player.exact_level)
        for c in before.values()
        if not new.game
    )
    if is_same_host:
        has_sat = {c.player.key for c in new.chairs} - {c.player.key for c in old.chairs}
        yield from (Notice(Event.WATCHING, n) for n in new.spectators if n not in old.spectators)
        yield from (Notice(Event.WANTS_NEXT, n) for n in new.waiting if n not in old.waiting)
        yield from (
            Notice(Event.LEFT, n) for n in old.spectators if not (n in new.spectators or has_sat)
        )
    if old.next_bots is not None and new.next_bots is not None:
        yield from (
            Notice(Event.JOINED, b.name, b.exact_level)
            for b in new.next_bots
            if b not in old.next_bots
        )
        yield from (
            Notice(Event.LEFT, b.name, b.exact_level)
            for b in old.next_bots
            if b not in new.next_bots
        )


def _identity(player: Player) -> str:
    return player.name if player.key in ("", LOCAL_KEY) else player.key


def _change(was: Chair | None, now: Chair) -> Event | None:
    if was is None:
        return Event.JOINED
    if now.present != was.present:
        return (
            Event.RETURNED
            if now.present
            else Event.LEFT
            if now.left or now.resigning
            else Event.AWAY
        )
    if now.covered and not was.covered:
        return Event.COVERED
    return Event.WANTS_REMATCH if now.again and not was.again else None
