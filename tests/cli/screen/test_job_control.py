"""Stopping, continuing and closing the terminal, under a real shell."""

import os
import shlex
import shutil
import signal

import pytest

from tests.programs import IOTA, wait_until

pytestmark = pytest.mark.skipif(not shutil.which("setsid"), reason="needs setsid and bash")
SHELL = ["setsid", "--ctty", "bash", "--norc", "--noprofile", "-i"]
GAME = shlex.join([*IOTA, "play", "--seed", "a", "--name", "Anna"])


@pytest.fixture
def shell(pty):
    screen = pty(command=SHELL, own_session=False, PS1="ready> ", HISTFILE="")
    screen.expect("ready>")
    screen.press(GAME, "enter")
    screen.expect("Your turn")
    screen.game = os.tcgetpgrp(screen.master)
    return screen


def is_given_back(screen):
    return all(
        screen.raw.rfind(mode + b"l") > screen.raw.rfind(mode + b"h")
        for mode in (b"?1049", b"?1000")
    )


@pytest.mark.parametrize("how", ["ctrl-z", "SIGTSTP", "SIGSTOP", "bg"])
def test_the_game_is_stopped_and_comes_back_whole(shell, how):
    if how.startswith("SIG"):
        os.kill(shell.game, getattr(signal, how))
    else:
        shell.press("ctrl-z")
    shell.expect("Stopped")
    assert how == "SIGSTOP" or is_given_back(shell)
    shell.press("bg; " * (how == "bg") + "clear; echo $((6 * 7))", "enter")
    shell.expect("42")
    shell.press("fg", "enter")
    shell.expect("Your turn", "Pile")
    shell.until(lambda: not shell.is_echoing)
    shell.press("m")
    shell.expect("No moves yet")


def test_a_stopped_game_can_be_killed(shell):
    shell.press("ctrl-z")
    shell.expect("Stopped")
    shell.press("kill %1", "enter")
    shell.until(lambda: b"The game is saved" in shell.raw)
    assert is_given_back(shell)


def test_ctrl_l_draws_the_screen_anew(terminal):
    screen = terminal("play")
    screen.expect("Choose a card", "quit")
    screen.screen.reset()
    screen.press("ctrl-l")
    screen.expect("Your turn")


@pytest.mark.parametrize("mode", [(), ("--plain",)])
def test_closing_the_terminal_is_no_crash_and_the_guests_are_told(pty, piped, home, tmp_path, mode):
    host = pty(
        "host", "--port", 0, "--code", "482913057", *mode, prefix=SHELL[:2], own_session=False
    )
    host.expect("To join")
    guest = piped("join", "482913057", home=tmp_path / "B")
    guest.expect("At the table")
    host.hang_up()
    guest.expect("The host has closed the table")
    assert wait_until(lambda: host.process.poll() is not None) and host.process.returncode == 0
    assert not (home / "crash.txt").exists()


@pytest.mark.parametrize(("mode", "end"), [((), "Game over"), (("--plain",), "The game is over")])
def test_a_terminal_that_takes_no_output_does_not_stop_the_table(pty, piped, tmp_path, mode, end):
    termios = pytest.importorskip("termios")
    bot = ("--autoplay", "easy", "--pace", 0)
    host = pty("host", "--port", 0, "--code", "482913057", "--seats", 2, "--short", *bot, *mode)
    host.expect("To join")
    termios.tcflow(host.slave, termios.TCOOFF)
    assert piped("join", "482913057", *bot, home=tmp_path / "B").finish() == 0
    termios.tcflow(host.slave, termios.TCOON)
    host.expect(end)
