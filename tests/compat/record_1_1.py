"""Makes `release_1_1/` from commit fc08a77. Run it by path, with the Python that has that commit.

It uses that commit's inner names, and so does not run against today's source. It needs `ssh`.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from datetime import date
from pathlib import Path

import public_names

from cli.plain.commands import COMMANDS
from cli.settings import SettingsFile
from cli.skill.puzzles import of_the_day
from engine import RULE_SETS, Game, Move, Setup
from engine.bots import bot_for
from iota_net.codes import table_secret
from iota_net.protocol import messages as m
from iota_net.protocol import wire
from iota_net.protocol.charter import FEATURES, Charter, Player, Terms
from iota_net.protocol.entries import HeadStart, Resignation, SeatChange, TakeBack
from iota_net.protocol.log import Log
from iota_net.storage.home import Home

FOLDER = Path(__file__).with_name("release_1_1")
HOMES = FOLDER / "homes"
IOTA = Path(sys.executable).with_name("iota")
CODE = "482913057"
TABLE = ("host", "--port", "0", "--code", CODE, "--seed", "a", "--name", "Anna", "--pace", "0")
BOT = ("--autoplay", "medium", "--pace", "0")
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8", "bufsize": 1}
DAYS = ("2026-12-31", "2027-01-31", "2028-02-29", "2030-07-04")
SETTINGS = {
    "name": "Anna",
    "language": "en",
    "rules": "classic",
    "level": "7",
    "letters": True,
    "colours": False,
    "ascii": True,
    "mouse": False,
    "bell": True,
}


def messages():
    terms = Terms("classic", True, 4, 30.0, 60.0, False, True)
    anna = Player("Анна", "k" * 40, wins=2, features=FEATURES)
    vera = Player("Vera", "v" * 40, features=FEATURES)
    bots = (Player("5", bot="medium", level=5), Player("expert", bot="expert"))
    charter = Charter("a" * 32, 3, terms, (anna, *bots), anna.key, "зерно", "b" * 32)
    log = Log.begin(charter).amend(HeadStart(0, 100))
    log = log.play(Move(), own=True, aided=True).play(Move(), own=False).play(Move(), own=False)
    log = log.amend(TakeBack(0, 0)).amend(SeatChange(1, vera)).amend(Resignation(0))
    at = m.Address("192.168.1.5", 24464)
    chairs = (m.Chair(anna, at, resigning=True, ahead=100), *map(m.Chair, bots))
    question = m.Question(7, SeatChange(1, vera), (anna.key,), saw_cards=True)
    due = m.Due(log.digest, TakeBack(0, 0))
    roster = m.Roster(
        "a" * 32, 3, Terms(undo=False), anna.key, chairs, ("Sam",), ("Sam",), bots, question, due
    )
    turns = [m.Turns(charter, log.entries), m.Turns(log.digests[1], log.entries[1:])]
    hello = {"table": "a" * 32, "mark": log.mark, "features": FEATURES, "opening": log.digests[0]}
    by_sender = {
        "guest": [
            m.Hello(1, "Анна", "c" * 32, 24474, **hello),
            m.Ping(log.mark, again=True, next=True),
            m.Propose(log.digest, "Bs3@2,-1 J=Gt1@3,-1", aided=True),
            m.Ask(5, log.digest),
            m.Ask(6, log.digest, seat=1, name="Vera"),
            m.Answer(7, yes=True),
            m.Resign(log.digest),
            m.Rename("Зоя"),
            *turns,
        ],
        "host": [
            m.State(roster, log.mark),
            m.Refused(m.Refusal.STARTED, seats=bots),
            m.Refused(m.Refusal.NOT_HOSTING, host=at),
            m.Told(m.Outcome.DECLINED, "Анна", request=5),
            *map(m.Told, m.Outcome),
            *turns,
        ],
        "udp": [m.Query(1), m.Beacon(1, "a" * 32, "Анна", 24464, True, 2, False)],
    }
    return {who: [wire.encode(each).hex() for each in sent] for who, sent in by_sender.items()}


def bot_games():
    for rules in RULE_SETS:
        for first in (1, 2, 3):
            levels = [str(level) for level in range(first, 13, 3)]
            setup = {"seed": "release 1.1", "rules": rules, "players": len(levels)}
            game = Game.start(Setup(**setup))
            while not game.is_over:
                game = game.play(bot_for(levels[game.to_move])(game.view(game.to_move)))
            moves = [str(turn.move) for turn in game.turns]
            yield {"setup": setup, "levels": levels, "moves": moves, "digest": game.digest}


def start(home, *words):
    env = os.environ | {"IOTA_HOME": str(HOMES / home), "IOTA_BIND": "127.0.0.1"}
    return subprocess.Popen([IOTA, *words, "--lang", "en"], env=env, **PIPES)


def printed(home, *words, typed=""):
    return start(home, *words).communicate(typed, timeout=60)[0]


def expect(program, text):
    return next(line for line in program.stdout if text in line).strip()


def send(program, line):
    print(line, file=program.stdin)


def finish(*programs):
    for program in programs:
        program.communicate(timeout=60)


def ssh(port, name):
    with tempfile.NamedTemporaryFile("w", delete=False) as askpass:
        askpass.write(f"#!/bin/sh\nrm $0; echo {CODE}\n")
    Path(askpass.name).chmod(0o700)
    env = os.environ | {"SSH_ASKPASS": askpass.name, "SSH_ASKPASS_REQUIRE": "force"}
    trusting = ("-oStrictHostKeyChecking=no", f"-oUserKnownHostsFile={os.devnull}")
    words = ("-qT", "-F", os.devnull, *trusting, "-p", port, "-l", name, "127.0.0.1")
    return subprocess.Popen(["ssh", *words], env=env, **PIPES)


def finished_table():
    """A game with no amendment, which is saved in format 1."""
    host = start("host", *TABLE, "--seats", "3", "--bots", "5", "--short", *BOT)
    expect(host, "To join")
    spectator = start("spectator", "join", CODE, "--watch", "--name", "Sam", *BOT)
    expect(host, "Sam is watching")
    finish(start("guest", "join", CODE, "--name", "Борис", *BOT), host, spectator)


def amended_table():
    """An unfinished game with each kind of amendment, which is saved in format 2."""
    host = start("amended", *TABLE, "--seats", "3", "--bots", "5,easy", "--head-start", "Anna=40")
    send(host, "pass\nundo\nOx4@1,0")
    expect(host, "Anna lays")
    expect(host, "Your turn")
    late = start("latecomer", "join", CODE, "--take", "Easy bot", "--name", "Vera", "--pace", "0")
    expect(host, "Vera asks")
    send(host, "yes")
    expect(late, "Vera takes")
    send(host, "resign")
    expect(late, "Anna resigns")
    expect(late, "Your turn")
    finish(late, host)


def ssh_table(home, port, last_word):
    """Two guests by ssh, who have played a turn each when the host types this word."""
    host = start(home, *TABLE, "--ssh-port", port, "--seats", "3", "--short")
    fingerprint, guests = expect(host, "SHA256:"), {}
    for name in ("Boris", "Вера"):
        guests[name] = ssh(port, name)
        expect(host, f"{name} joins")
    send(host, "pass")
    for name, guest in guests.items():
        send(guest, "pass")
        expect(host, f"{name} passes")
    hands = {}
    for name, guest in guests.items():
        expect(guest, "Вера passes")
        send(guest, "hand")
        hands[name] = expect(guest, "Your hand")
    send(host, last_word)
    finish(host, *guests.values())
    return {"code": CODE, "port": port, "fingerprint": fingerprint, "hands": hands}


def own_games():
    """Games at one keyboard that count as skill, every setting changed, and a streak."""
    for rules in RULE_SETS:
        game = Game.start(Setup(seed="a", rules=rules, short=True))
        while not game.is_over:
            game = game.play(bot_for(("8", "4")[game.to_move])(game.view(game.to_move)))
        typed = "\n".join(str(turn.move) for turn in game.turns)
        words = ("--players", "Anna,Борис", "--seed", "a", "--rules", rules, "--short")
        printed("family", "play", *words, typed=typed)
    for number, day in enumerate(DAYS):
        typed = (
            "answer" if number == 2 else str(of_the_day(date.fromisoformat(day), "yotta").best.move)
        )
        printed("family", "puzzle", "--date", day, typed=typed)
    SettingsFile(Home(HOMES / "family")).change(**SETTINGS)
    stats = json.loads(printed("family", "stats", "--json"))
    return {"settings": SETTINGS, "streak": 1, "best streak": 2, "stats": stats}


def saves():
    shown = {}
    for home in sorted(HOMES.iterdir()):
        listed = json.loads(printed(home.name, "games", "--json"))[0]
        listed["path"] = Path(listed["path"]).name
        replay = json.loads(printed(home.name, "replay", "--json"))
        shown[home.name] = {"games": listed, "replay": replay}
    return shown


def answers():
    """What each of these prints, which no saved game affects."""
    position = ("--board", "Bt1@0,0 Bt2@1,0", "--hand", "J Bt3 Rs4")
    asked = [
        *(("puzzle", "--date", day, "--rules", rules) for day in DAYS for rules in RULE_SETS),
        *(("analyze", *position, "--rules", rules) for rules in RULE_SETS),
        *(("analyze", *position, "--move", move) for move in ("Bt3@2,0", "Rs4@2,0")),
        ("arena", "3", "medium", "--games", "2", "--short", "--seed", "a"),
    ]
    return [{"words": each, "json": json.loads(printed("host", *each, "--json"))} for each in asked]


def public():
    commands = re.findall(r"^    (\w+) ", printed("host", "--help"), re.MULTILINE)
    helps = {name: printed("host", *name.split(), "--help") for name in ("", *commands)}
    host = start("lobby", *TABLE)
    expect(host, "To join")
    (table,) = json.loads(printed("lobby", "tables", "--json"))
    host.communicate("quit", timeout=60)
    shutil.rmtree(HOMES / "lobby")
    return {
        "python": public_names.describe(),
        "flags": {name: sorted({*re.findall(r"--[a-z-]+", text)}) for name, text in helps.items()},
        "plain words": [command.words.split() for command in COMMANDS],
        "table secrets": {code: table_secret(code).decode() for code in (CODE, "")},
        "tables": table,
    }


if __name__ == "__main__":
    shutil.rmtree(FOLDER, ignore_errors=True)
    finished_table()
    amended_table()
    made = {
        "ssh": {
            "ssh": ssh_table("ssh", "24584", "quit"),
            "stranded": ssh_table("stranded", "24585", "resign"),
        },
        "family": own_games(),
        "saves": saves(),
        "answers": answers(),
        "messages": messages(),
        "bots": [*bot_games()],
        "public": public(),
    }
    for locks in [*HOMES.rglob("locks")]:
        shutil.rmtree(locks)
    for name, data in made.items():
        text = json.dumps(data, indent=1, ensure_ascii=False)
        (FOLDER / f"{name}.json").write_text(f"{text}\n", encoding="utf-8")
