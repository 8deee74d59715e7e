"""Turns the log and the roster into what the player is shown."""

from collections.abc import Iterator

from iota_net.protocol.log import Log
from iota_net.protocol.messages import Chair, Roster
from iota_net.status import Event, Notice, Seat
from iota_net.storage.records import Owner


def seats(
    me: Owner, log: Log | None, roster: Roster | None, *, wants_rematch: bool = False
) -> tuple[Seat, ...]:
    """The log says who plays. The roster, which may lag behind it, says how they are."""
    chairs = {chair.player.name: chair for chair in roster.chairs} if roster else {}
    players = log.charter.players if log else [chair.player for chair in chairs.values()]
    is_current = roster is not None and roster.game == (log.charter.game if log else 0)
    found = []
    for number, player in enumerate(players):
        mine = player.key == me.key and not me.watching
        chair = chairs.get(player.name, Chair(player, present=mine or bool(player.bot)))
        found.append(
            Seat(
                player.name,
                player.bot,
                mine=mine,
                hosting=roster is not None and player.key == roster.host and not me.local,
                present=chair.present,
                covered=chair.covered,
                wins=player.wins + (log is not None and number in log.game.winners),
                wants_rematch=wants_rematch if mine else chair.again and is_current,
                left=chair.left and is_current,
            )
        )
    return tuple(found)


def own_seat(me: Owner, log: Log) -> int | None:
    """Of several seats at one keyboard, the one that moves next."""
    players = log.charter.players
    order = ((log.game.to_move + step) % len(players) for step in range(len(players)))
    return None if me.watching else next((n for n in order if players[n].key == me.key), None)


def news(old: Roster | None, new: Roster, own_key: str) -> Iterator[Notice]:
    if old is None:
        return
    is_same_host = old.host == new.host
    if not is_same_host and (host := new.chair_of(new.host)):
        yield Notice(Event.NEW_HOST, host.player.name)
    before = {chair.player.name: chair for chair in old.chairs}
    for chair in new.chairs:
        was = before.pop(chair.player.name, None)
        # A new host has not met the others yet, which is no sign that they have gone.
        is_news = is_same_host or chair.present or chair.player.key == old.host
        if chair.player.key != own_key and is_news and (event := _change(was, chair)):
            yield Notice(event, chair.player.name, chair.player.bot)
    yield from (Notice(Event.LEFT, n, c.player.bot) for n, c in before.items() if not new.game)
    if is_same_host:
        yield from (Notice(Event.WATCHING, n) for n in new.spectators if n not in old.spectators)
        yield from (Notice(Event.LEFT, n) for n in old.spectators if n not in new.spectators)


def _change(was: Chair | None, now: Chair) -> Event | None:
    if was is None:
        return Event.JOINED
    if now.present != was.present:
        return Event.RETURNED if now.present else Event.LEFT if now.left else Event.AWAY
    if now.covered and not was.covered:
        return Event.COVERED
    return Event.WANTS_REMATCH if now.again and not was.again else None
