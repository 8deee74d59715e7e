"""Keeps every test on the loopback interface and out of the tester's own folders."""

import os
import signal
import socket
import sys
from contextlib import ExitStack

import pytest
from hypothesis import settings

from tests.programs import OnPipes, OnTerminal, Piped

os.environ["IOTA_BIND"] = "127.0.0.1"

# A test run in the background ignores these, and the programs that it starts would inherit that.
for name in ("SIGHUP", "SIGQUIT", "SIGINT"):
    if (number := getattr(signal, name, None)) and signal.getsignal(number) is signal.SIG_IGN:
        signal.signal(number, signal.SIG_DFL)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _private_home(tmp_path, monkeypatch):
    monkeypatch.setenv("IOTA_HOME", str(tmp_path / "home"))


@pytest.fixture(autouse=True)
def _private_discovery(monkeypatch):
    """The TCP port is held so that no other test picks the same number."""
    with socket.create_server(("127.0.0.1", 0)) as held:
        monkeypatch.setenv("IOTA_TEST_DISCOVERY_PORT", str(held.getsockname()[1]))
        yield


@pytest.fixture
def loopback_broadcast():
    """Of two tables on one machine, only a broadcast reaches both."""
    with (
        socket.socket(type=socket.SOCK_DGRAM) as listener,
        socket.socket(type=socket.SOCK_DGRAM) as sender,
    ):
        sender.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        listener.settimeout(1)
        try:
            sender.bind(("127.0.0.1", 0))
            listener.bind(("127.255.255.255", 0))
            sender.sendto(b"?", listener.getsockname())
            listener.recv(1)
        except OSError:
            pytest.skip("this system has no broadcast on the loopback interface")


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def piped():
    yield from _starter(Piped)


@pytest.fixture
def terminal():
    yield from _starter(OnPipes)


@pytest.fixture
def pty():
    if sys.platform == "win32":
        pytest.skip("needs a pseudo-terminal")
    yield from _starter(OnTerminal)


def _starter(kind):
    """A function that starts the program. Whatever it started is stopped after the test."""
    with ExitStack() as started:

        def start(*words, **options):
            program = kind(*words, **options)
            started.callback(program.stop)
            return program

        yield start
