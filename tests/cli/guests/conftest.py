import subprocess
import sys
from contextlib import suppress

import pytest

from tests.cli.guests.phone import Link, Phone
from tests.programs import lasting_port

SEED = "a seed that no guest may see"
HOST = ("host", "--port", 0, "--web-port", 0, "--seed", SEED, "--name", "Anna", "--pace", 0)
ELSEWHERE = "127.0.0.2"
needs_two_addresses = pytest.mark.skipif(
    sys.platform != "linux", reason="needs a second loopback address"
)


def quit_table(host):
    host.send("quit")
    assert host.finish() == 0


@pytest.fixture
def piped(piped):
    """Each process that is killed with its sockets open leaves Wine slower, so these quit."""
    started = []

    def start(*words, **options):
        started.append(piped(*words, **options))
        return started[-1]

    yield start
    if sys.platform == "win32":
        for program in reversed(started):
            with suppress(OSError, ValueError, subprocess.TimeoutExpired):
                program.send("quit")
                program.process.wait(5)


@pytest.fixture
def table(piped):
    """Starts a host, and gives it with its link."""

    def open_table(*words, **options):
        host = piped(*HOST, "--web-port", lasting_port(), *words, **options)
        host.link = Link.shown_by(host)
        return host

    return open_table


@pytest.fixture
def phone():
    made = []

    def make(link, **options):
        made.append(Phone(link, **options))
        return made[-1]

    yield make
    for each in made:
        if each.stream:
            each.sleep()


@pytest.fixture
def game(table, phone):
    """Anna hosts and is to move, and Boris has come by the page."""

    def start(*words, **options):
        host = table("--seats", 2, *words, **options)
        boris = phone(host.link).join("Boris")
        host.expect("The players")
        return host, boris, boris.hand()

    return start
