"""News is not withheld, and the advice that comes with it works."""

import os
import re
import sys
import time

import pytest

from iota_net.storage import records, saves
from iota_net.storage.home import Home
from iota_net.storage.store import next_order
from tests.programs import IOTA, run, run_json
from tests.saved_games import with_a_flipped_bit

GAME = ("play", "--pace", 0, "--seed")


def saved_game(home, seed="a"):
    game_id = run(*GAME, seed).stdout.split()[-1]
    (path,) = (home / "games").glob(f"{game_id}*")
    return game_id, path


def test_damaged_and_stray_files_do_not_stand_in_the_way(home, terminal):
    (good, _), (_, bad) = saved_game(home), saved_game(home, "b")
    bad.write_bytes(with_a_flipped_bit(bad))
    (home / "games" / "._x.iota").write_bytes(b"\0\5\26\7")
    for command in ("replay", "games", "resume"):
        done = run(command)
        assert (done.returncode, done.stderr.count("\n"), bad.name in done.stderr) == (0, 1, True)
    assert good in run("resume").stdout
    screen = terminal()
    screen.click("Resume or replay")
    screen.expect("cannot be read", "resume: ")
    bad.unlink()
    assert run("resume").stderr == ""


def test_a_damaged_key_is_kept_and_a_new_table_can_be_opened(home, piped):
    run("host", "--port", 0, input="quit")
    (key,) = (home / "keys").iterdir()
    key.write_bytes(b"oops")
    piped("host", "--port", 0).expect("a new one was made")
    assert key.with_suffix(".damaged").read_bytes() == b"oops"


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_quitting_with_turns_unsaved_says_so(piped):
    program = piped(
        *GAME, "a", command=["prlimit", "--fsize=600", *IOTA], PYTHONDONTWRITEBYTECODE="1"
    )
    program.send("pass\npass\nquit")
    program.finish()
    assert program.output.endswith("The latest turns could not be saved on this machine.\n")


def test_the_latest_game_does_not_rest_on_the_clock(home, monkeypatch):
    next_year = time.time() + 365 * 86400
    with monkeypatch.context() as clock:
        clock.setattr(time, "time_ns", lambda: int(next_year * 1e9))
        next_order(Home(home))
    (first, path), (second, _) = saved_game(home), saved_game(home, "b")
    os.utime(path, (next_year, next_year))
    assert [game["id"] for game in run_json("games")] == [second, first]
    assert second in run("resume").stdout
    run("resume", f"iota resume {first.upper()}.")
    assert first in run("resume").stdout


def test_a_save_is_replayed_for_a_listing_only_when_it_has_changed(home, monkeypatch):
    saved_game(home), saved_game(home, "b")
    listed, replayed = run_json("games"), []
    monkeypatch.setattr(
        saves, "_replayed", lambda data: replayed.append(data) or records.read(data)
    )
    run("resume", input="pass")
    assert [save.summary.turns for save in saves.each_save(Home(home))] == [2, 0]
    assert len(replayed) == 1
    (home / "cache" / "games").write_bytes(b"\xc1 junk")
    assert [game["id"] for game in run_json("games")] == [game["id"] for game in listed]


@pytest.mark.parametrize("words", [(), ("replay",), ("resume",), ("replay", "x")])
def test_the_command_that_a_failure_suggests_works(words):
    advice = re.findall(
        r"iota(?:\.exe|\.EXE)?'? ([a-z-]+(?: --[a-z]+)?)|-m cli ([a-z-]+)", run(*words).stderr
    )
    assert run(*"".join(advice[0]).split()).returncode == 0
