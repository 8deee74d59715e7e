"""The four ways to a table: play here, host, join and resume. Each may raise `TableError`."""

import secrets
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from iota_net.errors import Problem, TableError
from iota_net.protocol.log import Player
from iota_net.protocol.messages import Address
from iota_net.session import BotOptions, Session
from iota_net.storage.home import Claim, Home
from iota_net.storage.records import Owner
from iota_net.storage.saves import SavedGame, each_save, is_file, read_save, saves_of
from iota_net.storage.store import FileStore
from iota_net.table.charters import Lobby, TableOptions
from iota_net.table.destination import Destination
from iota_net.table.peer import Peer
from iota_net.transport.interfaces import resolve
from iota_net.transport.network import Network

DEFAULT_PORT = 24464
_HOST_PORTS = (*range(DEFAULT_PORT, DEFAULT_PORT + 10), 0)
_GUEST_PORTS = (*range(DEFAULT_PORT + 10, DEFAULT_PORT + 20), 0)
"""Apart from the hosts', so that a guest never takes the port of a table that is about to open."""
_LOCAL_KEY = "local"
_RECENT_SAVES = 8


async def play_locally(
    home: Home, names: Sequence[str], options: TableOptions, bots: BotOptions
) -> Session:
    """Opens no socket."""
    claim = home.claim(secrets.token_hex(8))
    assert claim is not None, "nobody else has a random holder"
    full = replace(options, terms=replace(options.terms, seats=len(names) + len(options.bots)))
    lobby = Lobby(full, [Player(name, _LOCAL_KEY) for name in names])
    owner = Owner(names[0], _LOCAL_KEY, claim.holder, local=True)
    return await _open(home, claim, owner, bots, None, lobby)


async def host_table(
    home: Home,
    name: str,
    options: TableOptions,
    bots: BotOptions,
    *,
    code: str,
    port: int | None = None,
) -> Session:
    """Without a port: the usual one, or the next that is free. Port 0 is any."""
    name, claim = home.claim_name(name)
    ports = _HOST_PORTS if port is None else [port]
    return await _open(home, claim, Owner(name, "", claim.holder, code), bots, ports, options)


async def join_table(
    home: Home,
    name: str,
    bots: BotOptions,
    *,
    code: str,
    host: str | None = None,
    port: int = DEFAULT_PORT,
    watch: bool = False,
    any_name: bool = False,
) -> Session:
    """Without a `host`, finds the table that the code opens. The same call rejoins.

    With `any_name`, a taken name is changed, and a seat that we had under another is taken back.
    """
    address = await resolve(host, port) if host else None
    unfinished = _unfinished_at(home, code, address, watch)
    for save in unfinished if any_name else ():
        if claim := home.claim(save.owner.holder):
            name = save.player
            break
    else:
        name, claim = home.claim_name(name, watching=watch)
    ours = [save.state for save in unfinished if save.owner.holder == claim.holder]
    destination = Destination(
        address,
        has_code=bool(code),
        may_rename=any_name,
        tables=frozenset(state.log.charter.table for state in ours),
        elsewhere=frozenset(each for state in ours[:1] for each in state.addresses.values()),
    )
    owner = Owner(name, "", claim.holder, code, watching=watch)
    return await _open(home, claim, owner, bots, _GUEST_PORTS, destination)


def _unfinished_at(home: Home, code: str, address: Address | None, watch: bool) -> list[SavedGame]:
    """Recent games that this join line may mean. Seats that we joined come before those we made."""
    saves = [
        save
        for save in islice(each_save(home), _RECENT_SAVES)
        if isinstance(save, SavedGame)
        and (save.owner.code, save.owner.watching, save.owner.local) == (code, watch, False)
        and not (save.game.is_over or save.is_aside)
        # Open tables all share one code, so only the address can say which of them is meant.
        and (code or address in save.state.addresses.values())
    ]
    return sorted(saves, key=lambda save: save.owner.key == save.state.log.charter.creator)


async def resume_game(home: Home, bots: BotOptions, game: str | None = None) -> Session:
    """The game with this id or path, or else the latest unfinished one whose seat is free."""
    problem = TableError(Problem.NO_UNFINISHED_GAMES)
    for save in _resumable(home, game):
        if claim := home.claim(save.owner.holder):
            break
        problem = TableError(Problem.GAME_IN_USE, save.id)
    else:
        raise problem
    table, owner = save.state.log.charter.table, replace(save.owner, name=save.player)
    ports = (owner.port, *_GUEST_PORTS)  # the others will look for us where we were
    return await _open(home, claim, owner, bots, ports, table)


def _resumable(home: Home, game: str | None) -> Iterator[SavedGame]:
    if game is not None:
        chosen = read_save(Path(game)) if is_file(game) else None
        saves = saves_of(home, chosen.id if chosen else game)
        if saves[0].is_aside:
            raise TableError(Problem.SET_ASIDE, saves[0].id)
        saves = [each for each in saves if not chosen or each.owner.holder == chosen.owner.holder]
        yield from sorted(saves, key=lambda save: save.owner.watching)
        return
    watched = []
    for save in each_save(home):
        if isinstance(save, TableError):
            raise save  # it may be the very game that was meant
        if not save.game.is_over and not save.is_aside:
            if save.owner.watching:
                watched.append(save)
            else:
                yield save
    yield from watched


async def _open(
    home: Home,
    claim: Claim,
    owner: Owner,
    bots: BotOptions,
    ports: Iterable[int] | None,
    start: TableOptions | Lobby | Destination | str,
) -> Session:
    with ExitStack() as on_failure:
        on_failure.callback(claim.release)
        network = None
        if not owner.local:
            keys = home.keys(claim, expected=owner.key or None)
            network = Network(keys, owner.code, None if owner.watching else ports)
            owner = replace(owner, key=keys.public.decode(), port=network.port)
        if isinstance(start, TableOptions):
            start = Lobby(start, [Player(owner.name, owner.key)])
        peer = Peer(owner, secrets.token_hex(16), FileStore(home, owner), time.monotonic(), start)
        session = Session(peer, network, claim, bots)
        on_failure.callback(session.close)
        if peer.state.replica.log is None:
            await session.arrival()
        on_failure.pop_all()
    return session
