"""The right table is reached, and the end of a game reaches everyone."""

import signal
import socket
import sys
import threading

import pytest

from tests.programs import run, run_json, wait_until

CODE = "715204938"
"""No other file's, for a guest asks at ports that tests running beside this one may have taken."""


@pytest.fixture
def start(piped, tmp_path):
    def start(name, command, *words):
        named = ("--name", name) if command in ("host", "join") else ()
        return piped(command, *named, *words, home=tmp_path / name)

    return start


@pytest.fixture
def new_table(start):
    """Anna's, while Vera still sits at the old one with the same code, where Boris has a seat."""
    anna = start("Anna", "host", "--port", 0, "--code", CODE, "--seats", 3)
    where = anna.join_words()
    boris, vera = start("Boris", "join", *where), start("Vera", "join", *where)
    for program in (boris, vera):
        program.expect("The players")
    for program in (boris, anna):
        program.send("quit")
        program.finish()
    vera.expect("Vera is now the host")
    return start("Anna", "host", "--port", 0, "--code", CODE)


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
def test_an_address_that_answers_wins_however_slow(start, new_table):
    where = new_table.join_words()
    new_table.process.send_signal(signal.SIGSTOP)
    threading.Timer(3, new_table.process.send_signal, [signal.SIGCONT]).start()  # the slowness
    assert start("Boris", "join", *where).expect("At the table") == "At the table: Anna, Boris."


@pytest.mark.usefixtures("loopback_broadcast")
def test_with_the_code_alone_a_pipe_is_told_and_a_person_chooses(new_table, terminal, tmp_path):
    _, address = new_table.join_words()
    done = run("join", CODE, home=tmp_path / "Boris")
    assert (done.returncode, "another table" in done.stderr) == (1, True)
    assert f"Anna: {address}" in done.stdout and "Vera: " in done.stdout
    screen = terminal("join", CODE, home=tmp_path / "Boris")
    screen.expect("Which table?", "back")
    screen.click(f"Anna: {address}")
    new_table.expect("Boris joins")


@pytest.mark.parametrize("first", ["A", "B"])
def test_the_end_reaches_a_player_who_was_gone_for_the_last_turn(start, tmp_path, first):
    b = start("B", "host", "--port", 0, "--seats", 2, "--seed", "a")
    a = start("A", "join", *b.join_words())
    b.send("pass\n" * 3)
    a.send("pass\n" * 2)
    for _ in range(3):
        a.expect("Your turn")
    b.process.kill()
    a.send("pass")
    a.expect("The game is over")
    a.process.kill()
    wait_until(lambda: a.process.poll() is not None)
    again = {name: start(name, "resume") for name in sorted("AB", key=first.__ne__)}
    again["B"].expect("The game is over")
    assert [program.finish() for program in again.values()] == [0, 0]
    assert run_json("replay", home=tmp_path / "B")["finished"]
    assert "no unfinished game" in run("resume", home=tmp_path / "A").stderr


@pytest.mark.parametrize(
    "greeting",
    [
        b"",
        b"HTTP/1.0 400\r\n\r\n",
        b"\xff" + bytes(8) + b"\x7f\x03\x00" + b"CURVE".ljust(52, b"\0"),
    ],
    ids=["nothing", "http", "zeromq"],
)
def test_a_listener_that_drops_the_call_is_not_taken_for_a_wrong_code(piped, greeting):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        guest = piped("join", CODE, f"127.0.0.1:{listener.getsockname()[1]}")
        listener.settimeout(0.05)

        def drop_a_call():
            try:
                with listener.accept()[0] as call:
                    call.sendall(greeting)
            except OSError:
                pass
            return guest.process.poll() is not None

        wait_until(drop_a_call)
    guest.expect("takes the connection and then drops it")
