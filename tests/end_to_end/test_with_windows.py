"""A Windows build and Linux at one table. `.ci/windows` sets that up."""

import os

import pytest

from tests.end_to_end import served_page
from tests.end_to_end.ssh_client import Invited
from tests.programs import ROOT, run_json

PYTHON = os.environ.get("IOTA_WINDOWS_PYTHON")
BOT = ("--autoplay", "medium", "--pace", 0)

pytestmark = pytest.mark.skipif(not PYTHON, reason="only .ci/windows has a Windows build")


@pytest.fixture
def start(piped, tmp_path):
    def start(system, command, *words):
        named = ("--name", system) if command in ("host", "join") else ()
        if system == "Linux":
            return piped(command, *named, *words, home=tmp_path / system)
        wine = {
            "command": ["wine", PYTHON, "-m", "cli"],
            "PYTHONPATH": f"Z:{ROOT}",
            "PYTHONUTF8": None,
        }
        return piped(command, *named, *words, home=f"Z:{tmp_path / system}", **wine)

    return start


def agree(tmp_path, *programs):
    assert [program.finish(120) for program in programs] == [0, 0]
    first, second = (run_json("replay", home=tmp_path / name) for name in ("Linux", "Windows"))
    return first["finished"] and first == second


@pytest.mark.parametrize(("first", "second"), [("Windows", "Linux"), ("Linux", "Windows")])
def test_a_whole_game(start, tmp_path, first, second):
    host = start(first, "host", "--port", 0, "--seats", 2, *BOT)
    code, _ = host.join_words()
    assert agree(tmp_path, host, start(second, "join", code, *BOT))


def test_windows_takes_over_from_linux(start, tmp_path):
    host = start("Linux", "host", "--port", 0, "--seats", 2, "--seed", "a", "--short")
    guest = start("Windows", "join", *host.join_words(), *BOT)
    guest.expect("The players")  # turns from before that are shown only as the board
    host.send("pass")
    guest.expect("Windows lays")
    host.process.kill()
    guest.expect("Windows is now the host")
    assert agree(tmp_path, start("Linux", "resume", *BOT), guest)


def test_windows_serves_a_guest_by_ssh(start, piped, tmp_path):
    host = start("Windows", "host", "--port", 0, "--ssh-port", 0, "--seats", 2, "--short", *BOT)
    guest = piped(**Invited(host, tmp_path).options("Boris", "-T"))
    guest.send("pass\n" * 40)
    guest.expect("The game is over")
    assert host.finish(120) == 0


def test_windows_serves_the_page(start):
    served_page.play_by_the_page(start("Windows", *served_page.HOST))
