"""Guests with nothing installed, through the real OpenSSH client."""

import contextlib
import signal
import socket
import subprocess
import sys

import pytest

from cli.app import guest_folders
from cli.guests.ssh import limits
from iota_net.storage.home import Home
from tests.cli.guests.limited import with_limits
from tests.end_to_end.ssh_client import WHY_NOT, Invited
from tests.programs import ROOT, environment, lasting_port, run, run_json, wait_until

pytestmark = pytest.mark.skipif(bool(WHY_NOT), reason=WHY_NOT or "")
HOST = ("host", "--port", 0, "--seed", "a", "--name", "Anna", "--short", "--pace", 0)
BOT = ("--autoplay", "easy", "--pace", 0)


@pytest.fixture
def table(piped, tmp_path):
    def open_table(*words, **options):
        host = piped(*HOST, "--ssh-port", lasting_port(), *words, **options)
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
    host.expect("Boris has come back by ssh.")
    host.send("quit")
    host.expect("will be cut off: Boris.")
    guest.expect("the same line brings you back")
    host.finish()
    again = Invited(piped("resume"), tmp_path)
    assert again.port == ssh.port
    assert piped(**ssh.options("Boris", "-T")).expect("Your hand") == hand


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_from_another_address_the_owner_is_asked(table, piped):
    host, ssh = table("--seats", 2)
    hand = boris_sits_and_drops(host, ssh, piped)
    guest = piped(**ssh.options("Boris", "-T", "-b", "127.0.0.2"))
    guest.expect("Are you the Boris who is known here?")
    guest.send("yes")
    host.expect("says they are Boris")
    assert "Your hand" not in guest.output
    host.send("yes")
    assert guest.expect("Your hand") == hand


@pytest.mark.skipif(sys.platform != "linux", reason="needs more loopback addresses")
@pytest.mark.parametrize("first", ["installed and away", "by ssh and here", "by ssh and away"])
def test_the_second_vera_is_never_offered_the_seat_of_the_first(table, piped, tmp_path, first):
    host, ssh = table("--seats", 3)
    if "installed" in first:
        vera = piped("join", ssh.code, "--name", "Vera", home=tmp_path / "V")
    else:
        vera = piped(**ssh.options("Vera", "-T"))
    host.expect("Vera joins")
    second = piped(**ssh.options("Vera", "-T", "-b", "127.0.0.2"))
    second.send("no")
    second.expect("The players")
    second.send("hand")
    hand = second.expect("Your hand")
    second.process.kill()
    host.expect("Vera 2 is away")
    if "away" in first:
        vera.process.kill()
        host.expect("Vera is away")
    second = piped(**ssh.options("Vera", "-T", "-b", "127.0.0.3"))
    for name, answer in (("Vera", "no"), ("Vera 2", "yes")):
        second.expect(f"Are you the {name} who")
        second.send(answer)
    host.expect("says they are Vera 2")
    host.send("yes")
    second.send("hand")
    assert second.expect("Your hand") == hand


@pytest.mark.parametrize("quits", [False, True])
def test_guests_finish_the_game_of_a_host_who_resigned(table, piped, tmp_path, home, quits):
    host, ssh = table("--seats", 3)
    guests = [piped(**ssh.options(name, "-T")) for name in ("Boris", "Vera")]
    host.expect("Your turn")
    host.send("resign\nyes")
    guests[0].expect("Anna")
    guests[0].expect("resign")
    if quits:
        host.send("quit")
        assert [each.finish() for each in (host, *guests)] == [0, 0, 0]
        host = piped("resume", "--pace", 0)
        assert Invited(host, tmp_path).port == ssh.port
        guests = [piped(**ssh.options(name, "-T")) for name in ("Boris", "Vera")]
    for guest in guests:
        guest.send("pass\n" * 60)
    for each in (*guests, host):
        each.expect("The game is over")
    assert host.finish() == 0
    assert (run("resume").returncode, guest_folders.needed(Home(home))) == (1, set())


def test_a_table_with_the_same_code_has_the_same_line(table, piped, tmp_path):
    host, ssh = table("--code", "123456789")
    host.send("quit")
    host.finish()
    again = piped("host", "--port", 0, "--ssh", "--code", "123456789")
    assert Invited(again, tmp_path).port == ssh.port
    piped(**ssh.options("Boris", "-T")).expect("At the table")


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


def test_guests_answer_a_duplicate_game_on_the_screen_and_in_plain_mode(table, piped, pty):
    host, ssh = table("--duplicate", "--seats", 3, "--turn-time", 0)
    screen = pty(**ssh.options("Zoya"))
    host.expect("Zoya joins")
    plain = piped(**ssh.options("Boris", "-T"))
    screen.expect("Find the best turn")
    plain.expect("Round 1.")
    plain.send("Ox4@1,0")
    plain.expect("Your answer is in: 5 points.")
    host.send("Rt4@0,1")
    host.expect("Your answer is in")
    screen.press("/", "Bt1@1,0", "enter")
    screen.redraw()
    screen.press("enter")
    screen.expect("The round is over", "Nobody found the best turn.")
    screen.press("enter")
    plain.expect("Round 2.")
    (closed,) = run_json("replay")["rounds"]
    assert [each["move"] for each in closed["answers"]] == ["Rt4@0,1", "Bt1@1,0", "Ox4@1,0"]


def test_a_phone_plays_by_taps_and_changes_its_own_settings(table, pty):
    host, ssh = table("--open", "--seats", 2, "--lang", "ru")
    phone = pty(**ssh.options("Zoya"), size=(44, 30), LANG=None)
    phone.click("ещё")
    phone.click("настройки")
    phone.click("Язык")
    phone.expect("Settings")
    phone.click("Esc back")
    phone.expect("Anna to move")
    host.send("pass")
    phone.expect("Your turn")
    phone.click("1", slice(27, 28))
    phone.click("░", slice(3, 20))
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
        for _ in range(limits.MAX_UNFINISHED_LOGINS):
            stack.enter_context(socket.create_connection((ssh.address, int(ssh.port)), 40)).recv(4)
        piped(**ssh.options("Eve", "-T")).expect("Finish or close your other logins")


@pytest.mark.parametrize(
    ("limit", "sentence"),
    [
        ({"ssh": {"MAX_CONNECTIONS": 1}}, "as many connections as it can take"),
        ({"any": {"ARRIVAL_BURST": 1, "ARRIVAL_RATE": 0}}, "connected too often"),
        ({"any": {"MAX_GUESTS": 1}}, "не может принять больше гостей"),
    ],
)
def test_one_too_many_is_refused_with_a_sentence(table, piped, limit, sentence):
    host, ssh = table(**with_limits(**limit))
    piped(**ssh.options("Boris", "-T"))
    host.expect("Boris joins")
    refused = piped(**ssh.options("Вера", "-T"), LANG="ru_RU.UTF-8")
    refused.expect(sentence)
    assert refused.finish() != 0
    assert "\\3" not in refused.output  # how the client shows what is not ASCII


def test_guests_who_have_left_take_no_room(table, piped):
    host, ssh = table(**with_limits(any={"MAX_GUESTS": 1}))
    for name in ("One", "Two", "Three"):
        guest = piped(**ssh.options(name, "-T"))
        host.expect(f"{name} joins")
        guest.send("quit")
        assert guest.finish() == 0


def test_running_out_of_files_refuses_a_guest_and_ends_no_game(table, piped):
    limited = ["sh", "-c", 'ulimit -n 160; exec "$@"', "sh"]
    host, ssh = table("--seats", 2, prefix=limited)
    guests = []
    while not (guests and "short of open files" in guests[-1].output):
        assert len(guests) < 16
        guests.append(guest := piped(**ssh.options(f"Guest {len(guests)}", "-T")))
        wait_until(lambda: "The players" in guest.output or guest.process.poll() is not None)
        assert guest.process.poll() is None or guest.finish() == 1
    assert len(guests) > 5
    for player in (host, guests[0]):
        player.send("pass\n" * 30)
    host.expect("The game is over")


def test_a_terminal_with_no_name_gets_plain_mode(table, pty):
    _, ssh = table()
    guest = pty(**ssh.options("Boris") | {"TERM": ""})
    guest.expect("Type help for the commands.")
    assert b"\x1b[?1049h" not in guest.raw


def test_a_low_limit_on_files_is_raised_where_that_is_allowed(table, piped):
    _, ssh = table(prefix=["sh", "-c", 'ulimit -Sn 100; exec "$@"', "sh"])
    piped(**ssh.options("Boris", "-T")).expect("At the table")


def test_the_line_as_it_is_shown_asks_for_a_name(table, piped, pty):
    host, ssh = table("--seats", 3)
    typed = pty(**ssh.options("NAME"))
    typed.expect("What is your name?")
    typed.press("enter")
    typed.expect("at least one letter")
    typed.press("Верх", "backspace", "left", "а")
    typed.expect("Вера")
    typed.press("enter")
    host.expect("Вера joins")
    typed.expect("Вера (you)")
    giving_up = pty(**ssh.options("NAME"))
    giving_up.expect("What is your name?")
    giving_up.press("ctrl-c")
    assert giving_up.finish() == 1
    piped(**ssh.options("NAME", "-T")).send("Boris\nsay hello")
    host.expect("Boris: hello")
    typed.process.kill()
    host.expect("Вера is away")
    piped(**ssh.options("Вера", "-T"))
    host.expect("Вера is here")


def test_a_dumb_terminal_gets_plain_mode_and_sees_what_it_types(table, pty):
    host, ssh = table()
    guest = pty(**ssh.options("Boris"), TERM="dumb")
    guest.expect("At the table")
    guest.press("say hellp", "backspace", "o")
    guest.expect("say hello")
    guest.press("enter")
    host.expect("Boris: hello")
    guest.press("ctrl-c")
    assert (guest.finish(), b"\x1b" in guest.raw) == (0, False)


def test_a_guest_s_console_leaves_the_host_s_window_its_signal(pty, tmp_path):
    host = pty(*HOST, "--ssh-port", 0, "--open", "--seats", 2, size=(120, 40))
    host.expect("NAME@")
    pty(**Invited(host.text, tmp_path).options("Boris")).expect("Pile")
    host.expect("Pile")
    host.redraw()
    seen = len(host.raw)
    host.process.send_signal(signal.SIGWINCH)
    host.until(lambda: b"Pile" in host.raw[seen:])


CRASHING = (
    "from cli.screen.table.board import Viewport; Viewport.zoom = lambda self: 1 / 0; "
    "from cli.main import main; main()"
)


@pytest.mark.parametrize("mischief", ["flood", "never read", "crash", "huge window"])
def test_one_guest_disturbs_nobody(table, pty, mischief, tmp_path):
    program = {"command": [sys.executable, "-c", CRASHING]} if mischief == "crash" else {}
    host, ssh = table("--seats", 2, "--bots", "easy", **program)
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
