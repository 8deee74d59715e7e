"""What Windows and macOS do differently. Where it cannot be had, their behaviour is put in."""

import asyncio
import errno
import io
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import ifaddr
import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import DummyInput, create_pipe_input
from prompt_toolkit.output import DummyOutput

from cli.context import Context
from cli.main import main
from cli.screen.console import Console
from cli.screen.front_end import run_screen
from cli.screen.scene import Scene, TextEntry
from cli.terminal import Terminal, windows
from cli.words import invocation
from iota_net.errors import Problem, TableError
from iota_net.opening import join_table
from iota_net.session import BotOptions
from iota_net.storage import files
from iota_net.storage.home import Home
from iota_net.transport import discovery, interfaces
from tests.programs import IOTA, PATIENCE, environment, run

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")


def adapters(monkeypatch, **ips):
    listed = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in ips.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)


def test_without_the_local_network_permission_a_mac_is_told_so(monkeypatch, home):
    class Denied(socket.socket):
        def sendto(self, data, to):
            raise OSError(errno.EHOSTUNREACH, "No route to host")

    async def problems():
        monkeypatch.setattr(discovery.socket, "socket", Denied)  # so no packet is sent
        monkeypatch.setattr(discovery, "sys", type("Mac", (), {"platform": "darwin"}))
        monkeypatch.setattr(
            discovery, "interfaces", lambda: [interfaces.IPv4Interface("192.0.2.5/24")]
        )
        joining = join_table(Home(home), "A", BotOptions(), code="482913057")
        return await asyncio.gather(discovery.find_tables(), joining, return_exceptions=True)

    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        errors = runner.run(problems())
    assert [type(error) for error in errors] == [TableError] * 2
    assert {error.problem for error in errors} == {Problem.NO_PERMISSION}


def test_an_unplugged_adapter_is_not_offered_and_a_failing_list_is_survived(monkeypatch):
    monkeypatch.delenv("IOTA_BIND")  # nothing here sends
    monkeypatch.setattr(interfaces, "sys", type("Windows", (), {"platform": "win32"}))

    def bind(self, address):
        if address[0] != "127.0.0.1":
            raise OSError(errno.EADDRNOTAVAIL, "The requested address is not valid in its context")

    monkeypatch.setattr(socket.socket, "bind", bind)
    adapters(monkeypatch, Ethernet="192.0.2.5", Loopback="127.0.0.1")
    assert interfaces.own_ips() == ("127.0.0.1",)

    def fail():
        raise OSError(errno.EINVAL, "The parameter is incorrect")

    monkeypatch.setattr(ifaddr, "get_adapters", fail)
    assert interfaces.own_ips() == ("127.0.0.1",)


def test_a_folder_on_windows_keeps_the_rights_of_its_parent(monkeypatch, tmp_path):
    modes = []
    monkeypatch.setattr(files, "sys", type("Windows", (), {"platform": "win32"}))
    monkeypatch.setattr(Path, "mkdir", lambda path, mode, **options: modes.append(mode))
    files.make_folder(tmp_path)
    assert modes == [0o777]


@pytest.mark.parametrize(
    ("on_path", "script", "command"),
    [
        ("/pipx/iota.exe", "/venv/iota.exe", "iota"),
        (None, "/venv/iota.exe", "/venv/iota.exe"),
        (None, "/Anna B/iota.exe", 'cmd /c call "/Anna B/iota.exe"'),
        (None, "/iota-lan(1)/iota.exe", 'cmd /c call "/iota-lan(1)/iota.exe"'),
    ],
)
def test_advice_on_windows_names_the_program_as_both_shells_take_it(
    monkeypatch, on_path, script, command
):
    fake = {"platform": "win32", "prefix": "/venv", "base_prefix": "/python"}
    monkeypatch.setattr(invocation, "sys", type("Windows", (), fake))
    monkeypatch.setattr(
        invocation.shutil, "which", lambda name, path=None: script if path else on_path
    )
    assert invocation.program.__wrapped__() == command


def test_a_closed_pipe_is_no_crash_as_windows_reports_it(home):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    errors = io.StringIO()
    assert main(["rules"], Terminal(Closed(), errors, {"LANG": "en"})) == 0
    assert (errors.getvalue(), (home / "crash.txt").exists()) == ("", False)


def test_a_really_closed_pipe_is_no_crash():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*IOTA, "rules"], env=environment(), stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_the_null_device_is_no_terminal():
    with Path(os.devnull).open() as null:
        assert not windows.is_terminal(null)


def test_an_emoji_that_arrives_in_halves_is_put_together(home):
    async def typed():
        with create_app_session(DummyInput(), DummyOutput()):
            terminal, scene = Terminal(io.StringIO(), io.StringIO(), {}), Scene()
            console = Console(Context(Home(home), terminal), lambda: scene, str)
            console.ask(TextEntry("Say:", print))
            line = console.app.layout.current_buffer
            for key in ("a", "\ud83d", "\ude00", "b"):
                line.insert_text(key)
            return line.text

    assert asyncio.run(typed()) == "a😀b"


@on_windows
@pytest.mark.parametrize(("display", "language"), [(0x419, "ru"), (0x409, "en")])
def test_the_language_is_that_of_the_menus(monkeypatch, display, language):
    monkeypatch.setattr(windows._kernel, "GetUserDefaultUILanguage", lambda: display)
    assert Terminal(io.StringIO(), io.StringIO(), {}, is_local=True).language == language


@on_windows
def test_a_pipe_gets_utf_8_whatever_the_code_page():
    printed = run("rules", "--lang", "ru", input=b"", PYTHONUTF8=None).stdout
    assert "Карты" in printed.decode("utf-8")


@on_windows
@pytest.mark.parametrize(
    ("window", "is_old"), [("PseudoConsoleWindow", False), ("ConsoleWindowClass", True)]
)
def test_windows_terminal_is_known_by_its_window(monkeypatch, window, is_old):
    assert isinstance(windows._window_class(), str)
    monkeypatch.setattr(windows, "_window_class", lambda: window)
    assert windows.is_old_console({}) == is_old


CLOSING = """
import ctypes, sys, threading
from cli.main import main
from cli.terminal import windows

def close_the_window(handler, is_added):
    def run():
        sys.stdin.buffer.readline()
        handler(2)
        ctypes.windll.kernel32.TerminateProcess(ctypes.c_void_p(-1), 1)
    if is_added:
        threading.Thread(target=run, daemon=True).start()

windows._kernel.SetConsoleCtrlHandler = close_the_window
main()
"""


@on_windows
def test_closing_the_window_says_goodbye_first(piped, tmp_path):
    words = ("host", "--port", 0, "--seats", 3, "--autoplay", "easy")
    host = piped(*words, command=[sys.executable, "-c", CLOSING], home=tmp_path / "A")
    guest = piped("join", *host.join_words(), "--name", "B")
    guest.expect("At the table")
    host.send("close")
    guest.expect("The host has closed the table")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signal")
def test_a_guests_console_leaves_the_signal_of_a_new_size_to_the_hosts(home):
    async def is_heard_by_the_host():
        heard, loop = asyncio.Event(), asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGWINCH, heard.set)

        async def resize(_console):
            signal.raise_signal(signal.SIGWINCH)
            await asyncio.wait_for(heard.wait(), PATIENCE)

        with create_pipe_input() as keys:
            guest = Terminal(io.StringIO(), io.StringIO(), {}, screen=lambda: (keys, DummyOutput()))
            await run_screen(Context(Home(home), guest), resize)
        return heard.is_set()

    assert asyncio.run(is_heard_by_the_host())
