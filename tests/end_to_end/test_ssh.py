"""Guests with nothing installed, through the real OpenSSH client."""

import contextlib
import signal
import socket
import subprocess
import sys

import pytest

from cli.guests.ssh import limits
from tests.end_to_end.ssh_client import WHY_NOT, Invited
from tests.programs import ROOT, environment, run, run_json

pytestmark = pytest.mark.skipif(bool(WHY_NOT), reason=WHY_NOT or "")
HOST = (
    "host",
    "--port",
    0,
    "--ssh-port",
    0,
    "--seed",
    "a",
    "--name",
    "Anna",
    "--short",
    "--pace",
    0,
)
BOT = ("--autoplay", "easy", "--pace", 0)


@pytest.fixture
def table(piped, tmp_path):
    def open_table(*words, **options):
        host = piped(*HOST, *words, **options)
        return host, Invited(host, tmp_path)

    return open_table


def test_a_whole_game_with_an_installed_guest_and_two_by_ssh(table, piped, pty, tmp_path, home):
    host, ssh = table("--seats", 4)
    settings = (home / "settings.toml").read_bytes()
    russian = piped(
        **ssh.options("Вера", "-T", password=ssh.code.replace("-", "")), LANG="ru_RU.UTF-8"
    )
    russian.expect("Вы")
    english = pty(**ssh.options("../Anna"), LANG="en_GB.UTF-8", NO_COLOR="1")
    english.expect("../Anna (you)", "Вера")
    english.press("l")
    english.expect("Lesson 1")
    installed = piped("join", ssh.code, "--name", "Boris", *BOT, home=tmp_path / "B")
    for program in (host, russian):
        program.send("pass\n" * 30)
    english.expect("Pile")
    english.play_by_hints()
    russian.expect("Партия окончена")
    assert [each.finish() for each in (installed, host, english)] == [0, 0, 0]
    assert run_json("replay") == run_json("replay", home=tmp_path / "B")
    assert b"48;5;" not in english.raw and b"Scores: " in english.raw
    assert (
        str(tmp_path)
        not in russian.output + english.raw.decode() + host.output.partition("You are")[2]
    )
    assert str(ROOT) not in russian.output + english.raw.decode()
    assert (len(run_json("games")), (home / "settings.toml").read_bytes()) == (1, settings)


def boris_sits_and_drops(host, ssh, piped):
    """Returns the line with his hand."""
    guest = piped(**ssh.options("Boris", "-T"))
    host.send("pass")
    hand = guest.expect("Your hand")
    guest.process.kill()
    host.expect("Boris is away")
    return hand


def test_a_seat_comes_back_after_a_drop_and_after_a_resume(table, piped, tmp_path):
    host, ssh = table("--seats", 2)
    hand = boris_sits_and_drops(host, ssh, piped)
    guest = piped(**ssh.options("Boris", "-T"))
    assert guest.expect("Your hand") == hand
    host.send("quit")
    host.expect("will be cut off: Boris.")
    guest.expect("the same line brings you back")
    host.finish()
    again = Invited(piped("resume"), tmp_path)
    assert again.port == ssh.port
    assert piped(**ssh.options("Boris", "-T")).expect("Your hand") == hand


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_from_another_address_the_table_is_asked(table, piped):
    host, ssh = table("--seats", 2)
    hand = boris_sits_and_drops(host, ssh, piped)
    guest = piped(**ssh.options("Boris", "-T", "-b", "127.0.0.2"))
    host.expect("Boris asks to take their own seat")
    assert "Your hand" not in guest.output
    host.send("yes")
    assert guest.expect("Your hand") == hand


def test_guests_play_on_when_another_player_has_become_the_host(table, piped, tmp_path):
    host, ssh = table("--seats", 3)
    heir = piped("join", ssh.code, "--name", "Vera", *BOT, home=tmp_path / "V")
    host.expect("Vera joins")
    piped(**ssh.options("Boris", "-T")).expect("The players")
    heir.expect("The players")
    host.process.kill()
    heir.expect("Vera is now the host")
    piped("resume", *BOT).expect("SHA256:")
    guest = piped(**ssh.options("Boris", "-T"))
    guest.send("pass\n" * 30)
    guest.expect("Boris passes")
    heir.expect("The game is over")


def test_a_phone_plays_by_taps_and_changes_its_own_settings(table, pty):
    host, ssh = table("--open", "--seats", 2, "--lang", "ru")
    phone = pty(**ssh.options("Zoya"), size=(44, 30), LANG=None)
    phone.click("ещё")
    phone.click("настройки")
    phone.click("Язык")
    phone.expect("Settings")
    phone.click("Esc back")
    host.send("pass")
    phone.expect("Your turn")
    phone.click("1", slice(27, 28))
    phone.click("=", slice(3, 20))
    phone.click("end turn")
    host.expect("Zoya кладёт")
    phone.resize(100, 30)
    phone.expect("Pile: ", "cards", "│")


def test_it_gives_the_game_and_nothing_else(table, piped, tmp_path):
    host, ssh = table()
    target, marker = f"Eve@{ssh.address}", tmp_path / "marker"
    with socket.create_server(("127.0.0.1", 0)) as own:
        there = f"127.0.0.1:{own.getsockname()[1]}"
        for command in (
            ["ssh", *ssh.flags, target, f"touch {marker}"],
            ["ssh", *ssh.flags, "-s", target, "sftp"],
            ["scp", *ssh.flags, "-O", f"{target}:{ssh.askpass}", marker],
            ["scp", *ssh.flags, f"{target}:{ssh.askpass}", marker],
            ["ssh", *ssh.flags, "-W", there, target],
            ["ssh", *ssh.flags, "-oExitOnForwardFailure=yes", "-N", "-R", f"0:{there}", target],
        ):
            done = subprocess.run(
                command,
                env=environment(**ssh.environment()),
                input=b"",
                capture_output=True,
                timeout=40,
            )
            assert (done.returncode != 0, done.stdout, marker.exists()) == (True, b"", False), (
                command
            )
            assert b"Permission denied" not in done.stderr
    guest = piped(**ssh.options("Eve", "-T", "-Y"), DISPLAY="127.0.0.1:0")
    guest.expect("X11 forwarding request failed")
    host.expect("Eve joins")


def test_wrong_passwords_are_limited_and_so_are_unfinished_logins(table, piped):
    _, ssh = table()
    for _ in range(limits.PASSWORD_BURST // 3 + 1):
        assert piped(**ssh.options("Eve", "-T", password="000000000")).finish() == 255
    assert piped(**ssh.options("Eve", "-T", password="1")).expect("Too many wrong codes")
    with contextlib.ExitStack() as stack:
        calls = (
            socket.create_connection((ssh.address, int(ssh.port)), 40)
            for _ in range(limits.MAX_UNFINISHED_LOGINS + 1)
        )
        greetings = [stack.enter_context(call).recv(4) for call in calls]
    assert greetings[0] == b"SSH-" and greetings[-1] == b""


CRASHING = (
    "from cli.screen.table.board import Viewport; Viewport.zoom = lambda self: 1 / 0; "
    "from cli.main import main; main()"
)


@pytest.mark.parametrize("mischief", ["flood", "never read", "crash", "huge window"])
def test_one_guest_disturbs_nobody(table, pty, mischief, tmp_path):
    host, ssh = table("--seats", 2, "--bots", "easy", command=[sys.executable, "-c", CRASHING])
    eve = pty(**ssh.options("Eve"))
    eve.click("Only watch")
    eve.expect("You are watching")
    if mischief == "flood":
        with contextlib.suppress(OSError):
            for _ in range(200):
                eve.send(b"\t" * 500)
                if b"more input" in eve.text.encode() or eve.process.poll() is not None:
                    break
        eve.expect("more input than this table takes")
    elif mischief == "never read":
        eve.process.send_signal(signal.SIGSTOP)
    elif mischief == "crash":
        eve.press("z")
        eve.expect("Something went wrong")
        assert str(tmp_path).encode() not in eve.raw
    else:
        eve._set_size(60000, 60000)
        eve.process.send_signal(signal.SIGWINCH)
    host.send("pass\n" * 30)
    host.expect("The game is over")
    assert (host.finish(), "Traceback" in host.output) == (0, False)


def test_it_is_off_unless_asked_for_and_the_lobby_has_a_switch(terminal, piped, tmp_path):
    probe = "import sys; from cli.main import main; main(); print('asyncssh' in sys.modules)"
    plain = piped("host", "--port", 0, command=[sys.executable, "-c", probe])
    plain.send("quit")
    plain.expect("False")
    screen = terminal("host", "--port", 0)
    screen.expect("To join")
    screen.press("s", "2")
    screen.expect("NAME@", "ssh off")
    ssh = Invited(screen.text, tmp_path)
    screen.expect("SHA256:")
    piped(**ssh.options("Boris", "-T")).expect("At the table")
    screen.press("escape", "q")
    screen.expect("will be cut", "Boris")
    busy = run("host", "--port", 0, "--ssh-port", ssh.port, home=tmp_path / "other")
    assert (busy.returncode, "--ssh-port" in busy.stderr) == (1, True)
