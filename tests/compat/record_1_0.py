"""Makes `release_1_0/` from commit 9331dce. Run it by path, with the Python that has that commit.

It uses that commit's inner names, and so does not run against today's source.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import public_names

from cli.plain.commands import COMMANDS
from engine import RULE_SETS, Game, Move, Setup
from engine.bots import bot_for
from iota_net.codes import table_secret
from iota_net.protocol import messages as m
from iota_net.protocol import wire
from iota_net.protocol.log import Charter, Log, Player, Terms
from iota_net.storage.saves import read_save

FOLDER = Path(__file__).with_name("release_1_0")
IOTA = Path(sys.executable).with_name("iota")
CODE = "482913057"


def messages():
    terms = Terms("classic", True, 4, 30.0, 60.0, False, True)
    players = (Player("Анна", "k" * 40, wins=2), *(Player(n, bot=n) for n in ("easy", "expert")))
    charter = Charter("a" * 32, 3, terms, players, "k" * 40, "зерно", "b" * 32)
    log = Log.begin(charter).play(Move(), own=True).play(Move(), own=False)
    at = m.Address("192.168.1.5", 24464)
    chairs = (m.Chair(players[0], at, False, True, True, True, True), *map(m.Chair, players[1:]))
    roster = m.Roster("a" * 32, 3, terms, "k" * 40, chairs, ("Sam",))
    turns = [m.Turns(charter, log.entries), m.Turns(log.digests[1], log.entries[1:])]
    by_sender = {
        "guest": [
            m.Hello(1, "Анна", "c" * 32),
            m.Hello(1, "Анна", "c" * 32, 24474, "a" * 32, log.mark, True, True, {"k" * 40: at}),
            m.Ping(),
            m.Ping(log.mark, True),
            m.Propose(log.digest, "Bs3@2,-1 J=Gt1@3,-1"),
            m.Say("привет"),
            m.Cover(3),
            m.Hint(),
            m.Goodbye(),
            *turns,
        ],
        "host": [
            m.State(m.Roster("a" * 32, 0, Terms(), "k" * 40, chairs[1:])),
            m.State(roster, log.mark),
            m.Said("Анна", "привет"),
            m.Hinted("Анна"),
            m.Goodbye(True),
            m.Refused(m.Refusal.NAME_TAKEN, "Анна 2"),
            *map(m.Refused, m.Refusal),
            *turns,
        ],
        "udp": [m.Query(1), m.Beacon(1, "a" * 32, "Анна", 24464, True, 2, False)],
    }
    return {who: [wire.encode(each).hex() for each in sent] for who, sent in by_sender.items()}


def bot_games():
    for rules in RULE_SETS:
        for levels in (
            ["easy", "medium"],
            ["hard", "expert"],
            ["expert", "easy", "medium", "hard"],
        ):
            setup = {"seed": "released", "rules": rules, "players": len(levels)}
            game = Game.start(Setup(**setup))
            while not game.is_over:
                game = game.play(bot_for(levels[game.to_move])(game.view(game.to_move)))
            moves = [str(turn.move) for turn in game.turns]
            yield {"setup": setup, "levels": levels, "moves": moves, "digest": game.digest}


def start(home, *words):
    env = os.environ | {"IOTA_HOME": str(FOLDER / "homes" / home), "IOTA_BIND": "127.0.0.1"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen([IOTA, *words, "--lang", "en"], env=env, bufsize=1, **pipes)


def printed(home, *words):
    return start(home, *words).communicate(timeout=60)[0]


def expect(program, text):
    assert any(text in line for line in program.stdout), text


def homes():
    bot = ("--autoplay", "medium", "--pace", "0")
    table = ("host", "--port", "0", "--code", CODE, "--seed", "a", "--name", "Anna")
    host = start("host", *table, "--seats", "3", "--bots", "easy", *bot)
    expect(host, "To join")
    spectator = start("spectator", "join", CODE, "--watch", "--name", "Sam", *bot)
    expect(host, "Sam is watching")
    for program in (start("guest", "join", CODE, "--name", "Борис", *bot), host, spectator):
        program.communicate(timeout=60)

    local = start("local", "play", "--players", "Anna,Борис", "--rules", "classic", "--seed", "a")
    local.communicate("Ox4@1,0\npass\n", timeout=60)

    host = start("pending-host", *table, "--seats", "2", "--short")
    expect(host, "To join")
    guest = start("pending", "join", CODE, "--name", "Борис")
    print("pass", file=host.stdin)
    expect(guest, "Your turn")
    host.send_signal(signal.SIGSTOP)
    print("pass", file=guest.stdin)
    (save,), deadline = (FOLDER / "homes/pending/games").iterdir(), time.monotonic() + 3
    while not read_save(save).kept.pending:
        assert time.monotonic() < deadline
    for program in (guest, host):
        program.kill()
        program.wait()

    shown = {}
    for home in sorted((FOLDER / "homes").iterdir()):
        shutil.rmtree(home / "locks")
        (listed,) = json.loads(printed(home.name, "games", "--json"))
        listed["path"] = Path(listed["path"]).name
        replay = json.loads(printed(home.name, "replay", "--json"))
        shown[home.name] = {"games": listed, "replay": replay}
    return shown


def public():
    commands = re.findall(r"^    (\w+) ", printed("host", "--help"), re.MULTILINE)
    helps = {name: printed("host", *name.split(), "--help") for name in ("", *commands)}
    return {
        "python": public_names.describe(),
        "flags": {name: sorted({*re.findall(r"--[a-z-]+", text)}) for name, text in helps.items()},
        "plain words": [command.words.split() for command in COMMANDS],
        "table secrets": {code: table_secret(code).decode() for code in (CODE, "")},
    }


if __name__ == "__main__":
    shutil.rmtree(FOLDER, ignore_errors=True)
    made = {"saves": homes(), "messages": messages(), "bots": [*bot_games()], "public": public()}
    for name, data in made.items():
        text = json.dumps(data, indent=1, ensure_ascii=False)
        (FOLDER / f"{name}.json").write_text(f"{text}\n", encoding="utf-8")
