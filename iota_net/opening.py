"""The four ways to a table: play here, host, join and resume. Each may raise `TableError`."""

import secrets
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from iota_net.errors import KeyElsewhere, Problem, TableError
from iota_net.limits import FILES_FOR_A_PEER, FILES_FOR_A_SHARING_PEER
from iota_net.protocol.charter import LOCAL_KEY, Player
from iota_net.protocol.messages import Address
from iota_net.session import BotOptions, Session
from iota_net.status import Event
from iota_net.storage.home import Claim, Home
from iota_net.storage.index import Summary
from iota_net.storage.people import People
from iota_net.storage.records import Owner
from iota_net.storage.saves import (
    SavedGame,
    as_file,
    each_save,
    read_save,
    readable_saves,
    saves_of,
)
from iota_net.storage.store import FileStore
from iota_net.table.events import ServeGuests
from iota_net.table.finding.destination import Destination
from iota_net.table.new_game import Lobby, TableOptions
from iota_net.table.peer import Peer
from iota_net.text import is_same_name
from iota_net.transport.interfaces import resolve
from iota_net.transport.network import Network
from iota_net.transport.open_files import can_open
from iota_net.transport.sockets import Hub

DEFAULT_PORT = 24464
_HOST_PORTS = (*range(DEFAULT_PORT, DEFAULT_PORT + 10), 0)
_GUEST_PORTS = (*range(DEFAULT_PORT + 10, DEFAULT_PORT + 20), 0)
"""Apart from the hosts', so that a guest never takes the port of a table that is about to open."""
_RECENT_SAVES = 8
_GUESTS_HOLDER = "0" * 16
"""A guest's folder is theirs alone, so their key need not go by their name."""


class Served(NamedTuple):
    """How a guest by the page or by ssh comes to a table."""

    owner: Session
    """Of the computer that serves them."""
    colour: int


async def play_locally(
    home: Home,
    names: Sequence[str],
    options: TableOptions,
    bots: BotOptions,
    *,
    known_at: Home | None = None,
) -> Session:
    """Opens no socket. `known_at` is the folder that has these people's colours, if not `home`."""
    claim = home.claim(secrets.token_hex(8))
    assert claim is not None, "nobody else has a random holder"
    full = replace(options, terms=replace(options.terms, seats=len(names) + len(options.bots)))
    people = People(known_at or home)
    lobby = Lobby(full, [Player(name, LOCAL_KEY, colour=people.colour_of(name)) for name in names])
    owner = Owner(names[0], LOCAL_KEY, claim.holder, local=True)
    return await _open(home, claim, owner, bots, (), lobby)


async def host_table(
    home: Home,
    name: str,
    options: TableOptions,
    bots: BotOptions,
    *,
    code: str,
    port: int | None = None,
    watch: bool = False,
) -> Session:
    """Without a port: the usual one, or the next that is free. Port 0 is any.

    With `watch`, the table has no seat for its owner.
    """
    name, claim = home.claim_name(name)
    ports = _HOST_PORTS if port is None else [port]
    owner = Owner(name, "", claim.holder, code, watching=watch, colour=People(home).colour_of(name))
    return await _open(home, claim, owner, bots, ports, options)


async def join_table(
    home: Home,
    name: str,
    bots: BotOptions,
    *,
    code: str,
    host: str | None = None,
    port: int = DEFAULT_PORT,
    watch: bool = False,
    for_a_seat: bool = False,
    any_name: bool = False,
    served: Served | None = None,
) -> Session:
    """Without a `host`, finds the table that the code opens. The same call rejoins.

    With `any_name`, a taken name is changed, and a seat that we had under another is taken back.
    `for_a_seat` is for a spectator who will ask for one, and so comes with a player's key.
    """
    address = await resolve(host, port) if host else None
    unfinished = _unfinished_at(home, code, address, watch and not for_a_seat)
    if served:
        claim = _claim_of_guest(home, name, served.owner.table)
    else:
        name, claim = _own_claim(home, name, unfinished, any_name, watch and not for_a_seat)
    ours = [save for save in unfinished if save.owner.holder == claim.holder]
    destination = Destination(
        address,
        has_code=bool(code),
        may_rename=any_name,
        tables=frozenset(save.table for save in ours),
        elsewhere=frozenset(ours[0].addresses if ours else ()),
    )
    colour, through = (
        (served.colour, served.owner.key) if served else (People(home).colour_of(name), "")
    )
    owner = Owner(name, "", claim.holder, code, watching=watch, colour=colour, through=through)
    hub = served.owner.hub if served else None
    return await _open(home, claim, owner, bots, _GUEST_PORTS, destination, hub)


def _own_claim(
    home: Home, name: str, unfinished: Iterable[Summary], any_name: bool, is_watching: bool
) -> tuple[str, Claim]:
    """That of a seat of ours, with the name that we have in it, or else that of the name."""
    for save in unfinished:
        is_ours = any_name or is_same_name(save.player, name)
        if is_ours and (claim := home.claim(save.owner.holder)):
            return save.player, claim
    return home.claim_name(name, watching=is_watching)


def _claim_of_guest(home: Home, name: str, table: str) -> Claim:
    """The one that they have played with here. It is in use only if they are at two tables."""
    saves = (save.summary for save in readable_saves(home, f"{table[:8]}-"))
    seats = [save.owner.holder for save in saves if save.role != "spectator"]
    return home.claim(seats[0] if seats else _GUESTS_HOLDER) or home.claim_name(name)[1]


def _unfinished_at(home: Home, code: str, address: Address | None, watch: bool) -> list[Summary]:
    """Recent games that this join line may mean. Seats that we joined come before those we made."""
    recent = [each.summary for each in islice(readable_saves(home), _RECENT_SAVES)]
    latest = {(s.table, s.owner.holder): s for s in reversed(recent) if not s.owner.aside}
    saves = [
        save
        for save in recent
        if latest.get((save.table, save.owner.holder)) is save
        and (save.owner.code, save.role == "spectator", save.owner.local) == (code, watch, False)
        and not (save.match.is_over if save.match else save.is_over)
        # Open tables all share one code, so only the address can say which of them is meant.
        and (code or address in save.addresses)
    ]
    return sorted(saves, key=lambda save: save.owner.key == save.creator)


async def resume_game(
    home: Home,
    bots: BotOptions,
    game: str | None = None,
    skip: Callable[[TableError], None] = lambda error: None,
    serving: Collection[str] = (),
) -> Session:
    """The game with this id or path, or else the latest that is still open and can be played.

    `skip` is told of each later one that had to be passed over. `serving` has the tables whose
    guests play through this computer and have not finished. They are open, whatever has become of
    our own seat.
    """
    problem = None
    for save in _named(home, game) if game is not None else _open_games(home, skip, serving):
        if problem and problem.problem is Problem.BAD_KEY:
            skip(problem)
        if (claim := home.claim(save.owner.holder)) is None:
            problem = TableError(Problem.GAME_IN_USE, save.id)
            continue
        owner = replace(save.owner, name=save.summary.player)
        ports = (owner.port, *_GUEST_PORTS)  # the others will look for us where we were
        try:
            session = await _open(home, claim, owner, bots, ports, save)
        except TableError as error:
            if error.problem is not Problem.BAD_KEY:
                raise
            problem = KeyElsewhere(
                error.detail, owner.code, owner.name, save.summary.role == "player"
            )
        else:
            if session.table in serving:
                session.do(ServeGuests())
            return session
    raise problem or TableError(Problem.NO_UNFINISHED_GAMES)


def _named(home: Home, game: str) -> list[SavedGame]:
    saves = [read_save(path)] if (path := as_file(game)) else saves_of(home, game)
    if saves[0].owner.aside:
        raise TableError(Problem.SET_ASIDE, saves[0].file)
    return sorted(saves, key=lambda save: save.summary.role != "player")


def _open_games(
    home: Home, skip: Callable[[TableError], None], serving: Collection[str]
) -> Iterator[SavedGame]:
    """Of each table only the latest game, and those that we merely watched come last."""
    watched, seen = [], set()
    for save in each_save(home):
        if isinstance(save, TableError):
            skip(save)
            continue
        summary = save.summary
        is_served = summary.table in serving
        is_watched = summary.role == "spectator" and save.owner.key != summary.creator
        seat = (summary.table, summary.player, is_watched)  # a seat taken anew has two saves
        if save.owner.aside or seat in seen:
            continue
        seen.add(seat)
        if is_watched and summary.is_open and not is_served:
            watched.append(save)
        elif summary.is_open or is_served:
            yield save
    yield from watched


async def _open(
    home: Home,
    claim: Claim,
    owner: Owner,
    bots: BotOptions,
    ports: Iterable[int],
    start: TableOptions | Lobby | Destination | SavedGame,
    hub: Hub | None = None,
) -> Session:
    with ExitStack() as on_failure:
        on_failure.callback(claim.release)
        network = damaged_key = None
        if not owner.local:
            if not can_open(FILES_FOR_A_SHARING_PEER if hub else FILES_FOR_A_PEER):
                raise TableError(Problem.OUT_OF_FILES)
            damaged_key = None if owner.key else home.set_damaged_key_aside(claim)
            keys = home.keys(claim, expected=owner.key or None)
            network = Network(keys, owner.code, ports, hub)
            owner = replace(owner, key=keys.public.decode(), port=network.port)
        store = FileStore(home, owner)
        if isinstance(start, TableOptions):
            start = Lobby(start, [] if owner.watching else [owner.player], owner.key)
        begin = store.furthest(start) if isinstance(start, SavedGame) else start
        peer = Peer(owner, secrets.token_hex(16), store, time.monotonic(), begin)
        if damaged_key:
            peer.state.outbox.tell(Event.NEW_KEY, text=str(damaged_key))
        session = Session(peer, network, claim, bots)
        on_failure.callback(session.close)
        if peer.state.replica.log is None:
            await session.arrival()
        on_failure.pop_all()
    return session
