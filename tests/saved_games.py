"""Homes that hold games with a known history, and the program run on them in this process."""

import contextvars
import io
import json
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from cli.main import main
from cli.terminal import Terminal
from engine import Move
from engine.bots import bot_for
from iota_net.protocol.charter import LOCAL_KEY, Charter, Player, Terms
from iota_net.protocol.log import Log
from iota_net.storage import records
from iota_net.storage.files import write_whole
from iota_net.table.new_game import bot_player

ANNA, BORIS, VERA, GLEB = (Player(name, name.lower()) for name in ("Anna", "Boris", "Vera", "Gleb"))
NOON = 1_801_396_800
"""Of 31 January 2027, in Greenwich."""

_numbers = count(1)


def begin(*players, seed="a", rules="yotta", short=True):
    """A game at a table of its own. A level stands for its bot."""
    seated = tuple(each if isinstance(each, Player) else bot_player(each) for each in players)
    terms, table = Terms(rules=rules, short=short), f"{next(_numbers):08x}" * 4
    return Log.begin(Charter(table, 1, terms, seated, seated[0].key, seed, "0" * 32))


def play(log, *levels, turns=None, **marks):
    """So many more turns, or all. Each seat plays as the bot of its level would, or passes."""
    last = turns and len(log.played) + turns
    while not log.game.is_over and len(log.played) != last:
        level = levels[log.game.to_move]
        move = _move(level, log.game.view(log.game.to_move)) if level else Move()
        log = log.play(move, **{"own": not log.mover.bot} | marks)
    return log


@lru_cache(maxsize=1024)
def _move(level, view):
    return bot_for(level)(view)


def save(home, log, date=NOON, player=None, aside=False):
    """As the latest game of that player, or of the one who began in the first seat."""
    player, order = player or log.charter.players[0], next(_numbers)
    owner = records.Owner(
        player.name,
        player.key,
        "c" * 16,
        local=player.key == LOCAL_KEY,
        order=order,
        date=date,
        aside=aside,
    )
    frames = b"".join(map(records.frame, (owner, log.charter, *log.entries)))
    name = log.fork_id if aside else log.charter.id
    write_whole(home / "games" / f"{name}.{order}.iota", records.PREAMBLE + frames)
    return log


def with_a_flipped_bit(save):
    """The bytes of a save, damaged in its first record."""
    data = save.read_bytes()
    return data[:40] + bytes([data[40] ^ 1]) + data[41:]


class Done(NamedTuple):
    returncode: int
    stdout: str
    stderr: str


def iota(*words, input=""):
    output, errors = (io.TextIOWrapper(io.BytesIO(), "utf-8", newline="") for _ in range(2))
    terminal = Terminal(output, errors, {}, lambda: iter([input.encode()]))
    status = contextvars.copy_context().run(main, [str(word) for word in words], terminal)
    return Done(status, output.buffer.getvalue().decode(), errors.buffer.getvalue().decode())


def iota_json(*words):
    done = iota(*words, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
