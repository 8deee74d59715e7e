"""The real `iota` program in a process of its own: on pipes, or on a terminal that we can read."""

import io
import json
import os
import select
import signal
import struct
import subprocess
import sys
import threading
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle
from pathlib import Path

import pyte

IOTA = [sys.executable, "-m", "cli"]
ROOT = Path(__file__).parents[1]
PATIENCE = 40
ASK_FOR_FRAME, FRAME_DRAWN = b"\x1b[24;2~", b"\x1b]999;\x07"
"""F24, and what `piped_screen` answers. Neither means anything to the program or to pyte."""
_ERASE = b"\x1b[2J"
_FIRST_LASTING_PORT, _PORTS_FOR_A_WORKER = 12_000, 100
_port_numbers = cycle(range(_PORTS_FOR_A_WORKER))

KEYS = {
    "enter": "\r",
    "escape": "\x1b",
    "tab": "\t",
    "backspace": "\x7f",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "end": "\x1b[F",
    "ctrl-c": "\x03",
    "ctrl-l": "\x0c",
    "ctrl-z": "\x1a",
}


def environment(home=None, **more):
    unset = ("NO_COLOR", "COLORTERM", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "COLUMNS", "LINES")
    unset += ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")  # as a player has them
    env = {name: value for name, value in os.environ.items() if name not in unset}
    env |= {"LANG": "C.UTF-8", "TERM": "xterm-256color", "PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
    env |= {"IOTA_HOME": str(home)} if home else {}
    return {name: value for name, value in (env | more).items() if value is not None}


def start(command, streams, env, cwd=None, own_session=False):
    """Forks `python -m` where that makes no difference, and starts anything else afresh."""
    command = [*map(str, command)]
    is_in_namespace = command[:3] == ["ip", "netns", "exec"]
    namespace, program = (command[3], command[4:]) if is_in_namespace else (None, command)
    if _may_fork() and program[:2] == IOTA[:2] and not cwd and _starts_as_usual(env):
        from tests.forked import Forked

        return Forked(program[2], program[3:], streams, env, own_session, namespace)
    stdin, stdout, stderr = streams
    return subprocess.Popen(
        command,
        env=env,
        cwd=cwd,
        stdin=stdin,
        stdout=stdout,
        stderr=stderr,
        start_new_session=own_session,
    )


def _may_fork():
    """Benchmarks do not, since they time the start too."""
    is_test = "PYTEST_CURRENT_TEST" in os.environ
    return is_test and sys.platform == "linux" and not os.environ.get("IOTA_TEST_NO_FORK")


def _starts_as_usual(env):
    """Python reads some variables only as it starts."""
    changed = {name for name, _ in env.items() ^ environment().items()}
    return not any(name.startswith(("PYTHON", "TZ")) for name in changed)


def start_on_pipes(command, env, cwd=None, errors_apart=False):
    """The process, with `stdin` and `stdout` as files of bytes, and `stderr` if that is apart."""
    (its_input, our_input), (our_output, its_output) = os.pipe(), os.pipe()
    our_errors, its_errors = os.pipe() if errors_apart else (None, its_output)
    process = start(command, (its_input, its_output, its_errors), env, cwd)
    for end in {its_input, its_output, its_errors}:
        os.close(end)
    process.stdin, process.stdout = os.fdopen(our_input, "wb"), os.fdopen(our_output, "rb")
    process.stderr = os.fdopen(our_errors, "rb") if errors_apart else None
    return process


def run(*words, home=None, input="", cwd=None, **env):
    """As `subprocess.run`. What is printed is text if the input is."""
    process = start_on_pipes([*IOTA, *words], environment(home, **env), cwd, errors_apart=True)
    is_text = isinstance(input, str)

    def write():
        with suppress(OSError), _as_text(process.stdin) if is_text else process.stdin as stream:
            stream.write(input)

    def read(pipe):
        with _as_text(pipe) if is_text else pipe as stream:
            return stream.read()

    with ThreadPoolExecutor() as threads:
        threads.submit(write)
        printed = threads.map(read, (process.stdout, process.stderr))
        try:
            status = process.wait(PATIENCE)
        finally:
            process.kill()
        return subprocess.CompletedProcess(words, status, *printed)


def _as_text(pipe):
    return io.TextIOWrapper(pipe, "utf-8")


def run_json(*words, home=None):
    done = run(*words, "--json", home=home)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def lasting_port():
    """A port that a program can give up and take again, as a resumed table does.

    The system would choose among those that it also gives to other tests' connections meanwhile.
    """
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    return _FIRST_LASTING_PORT + worker * _PORTS_FOR_A_WORKER + next(_port_numbers)


def wait_until(condition, seconds=PATIENCE, what=lambda: ""):
    deadline, pause = time.monotonic() + seconds, 0.004
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting\n{what()}"
        time.sleep(pause)
        pause = min(2 * pause, 0.02)
    return result


def _end(process, ask_to_quit):
    """On Windows it is asked first, since each process that is killed may leave Wine slower."""
    if sys.platform == "win32" and process.poll() is None:
        with suppress(OSError, ValueError, subprocess.TimeoutExpired):
            ask_to_quit()
            process.wait(3)
    process.kill()
    process.wait()


class Piped:
    def __init__(self, *words, home=None, prefix=(), command=IOTA, **env):
        self.home, self.output = home, ""
        self.process = process = start_on_pipes(
            [*prefix, *command, *words], environment(home, **env)
        )
        process.stdin, process.stdout = _as_text(process.stdin), _as_text(process.stdout)
        self._seen = 0
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            self.output += line

    def send(self, line):
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()

    def expect(self, text, seconds=PATIENCE):
        """Waits for the text after what was last expected, and returns its line."""
        wait_until(lambda: text in self.output[self._seen :], seconds, lambda: self.output)
        at = self.output.index(text, self._seen)
        self._seen = at + len(text)
        return self.output[self.output.rfind("\n", 0, at) + 1 : self.output.index("\n", at)].strip()

    def join_words(self):
        return self.expect(" join ").partition(" join ")[2].split()

    def finish(self, seconds=PATIENCE):
        wait_until(lambda: self.process.poll() is not None, seconds, lambda: self.output)
        self._reader.join()
        return self.process.returncode

    def stop(self):
        _end(self.process, lambda: self.send("quit"))
        self._reader.join()
        self.process.stdout.close()
        with suppress(OSError):
            self.process.stdin.close()


class Screen:
    """What a terminal would show of a program's output."""

    def __init__(self, home, size):
        self.home, self.raw = home, b""
        self._screen, self._lines = pyte.Screen(*size), {}
        self._stream, self._shown = pyte.ByteStream(self._screen), 0

    @property
    def screen(self):
        """pyte is slow, so it gets the output only when someone looks."""
        self._stream.feed(self.raw[self._shown :])
        self._shown = len(self.raw)
        return self._screen

    def _report(self):
        crash = Path(self.home or os.environ.get("IOTA_HOME", "")) / "crash.txt"
        return self.text + (crash.read_text(encoding="utf-8") if crash.exists() else "")

    def redraw(self):
        """Waits for a whole frame that was drawn after all the keys so far."""
        self.read()
        seen = len(self.raw)
        self.press("ctrl-l")

        def is_drawn():
            assert self.process.poll() is None, self._report()
            return self.raw[seen:].partition(_ERASE)[2].count(b"\r\n") >= self._screen.lines - 1

        self.until(is_drawn)

    def paste(self, text):
        self.send(f"\x1b[200~{text}\x1b[201~".encode())

    @property
    def lines(self):
        self.read()
        screen = self.screen
        for y in screen.dirty:
            self._lines[y] = "".join(screen.buffer[y][x].data for x in range(screen.columns))
        screen.dirty.clear()
        return [self._lines[y] for y in range(screen.lines)]

    @property
    def text(self):
        return "\n".join(self.lines)

    def press(self, *keys):
        for key in keys:
            self.send(KEYS.get(key, key).encode())

    def until(self, condition, seconds=PATIENCE):
        return wait_until(lambda: self.read() or condition(), seconds, self._report)

    def expect(self, *texts, seconds=PATIENCE):
        """Waits for all of these to be on the screen at once."""

        def are_shown():
            has_ended, shown = self.process.poll() is not None, self.text
            found = all(text in shown for text in texts)
            assert found or not has_ended, self._report()
            return found

        self.until(are_shown, seconds)

    def expect_gone(self, text):
        self.until(lambda: text not in self.text)

    def find(self, text, rows=slice(None)):
        def search():
            found = ((line.find(text), y) for y, line in list(enumerate(self.lines))[rows])
            return next((place for place in found if place[0] >= 0), None)

        return self.until(search)

    def click(self, text, rows=slice(None)):
        x, y = self.find(text, rows)
        self.press(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def play_by_hints(self):
        """Take the hint on every turn, to the end of a game against bots."""
        while True:
            self.redraw()
            self.until(lambda: "p pass  h hint" in self.text or "Game over" in self.text)
            if "Game over" in self.text:
                return
            self.press("h", "h")
            self.expect("This is the best move")
            self.press("enter")

    def finish(self, seconds=PATIENCE):
        self.until(lambda: self.process.poll() is not None, seconds)
        self.read()
        return self.process.returncode


class OnPipes(Screen):
    def __init__(self, *words, home=None, size=(80, 24), **env):
        super().__init__(home, size)
        command = [sys.executable, "-m", "tests.piped_screen", *size, *words]
        self.process = start_on_pipes(command, environment(home, **env))
        self._chunks = deque()
        self._reader = threading.Thread(target=self._collect, daemon=True)
        self._reader.start()

    def redraw(self):
        """As above, but only what has changed is sent, which takes half the time."""
        self.read()
        seen = len(self.raw)
        self.send(ASK_FOR_FRAME)

        def is_drawn():
            assert self.process.poll() is None, self._report()
            return FRAME_DRAWN in self.raw[seen:]

        self.until(is_drawn)

    def _collect(self):
        self._chunks.extend(iter(lambda: self.process.stdout.read1(1 << 16), b""))

    def read(self):
        if self.process.poll() is not None:
            self._reader.join()
        while self._chunks:
            self.raw += self._chunks.popleft()

    def send(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def stop(self):
        _end(self.process, lambda: self.press("ctrl-c"))
        self._reader.join()
        self.process.stdout.close()
        with suppress(OSError):
            self.process.stdin.close()


class OnTerminal(Screen):
    def __init__(
        self, *words, home=None, size=(80, 24), prefix=(), command=IOTA, own_session=True, **env
    ):
        super().__init__(home, size)
        self.master, self.slave = os.openpty()
        self._set_size(*size)
        self.process = start(
            [*prefix, *command, *words],
            [self.slave] * 3,
            environment(home, **env),
            own_session=own_session,
        )

    def _set_size(self, columns, rows):
        import fcntl
        import termios

        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    @property
    def is_echoing(self):
        import termios

        return bool(termios.tcgetattr(self.slave)[3] & termios.ECHO)

    def hang_up(self):
        with Path(os.devnull).open() as null:
            os.dup2(null.fileno(), self.master)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._set_size(columns, rows)
        self.process.send_signal(signal.SIGWINCH)

    def read(self):
        while select.select([self.master], [], [], 0)[0]:
            self.raw += os.read(self.master, 1 << 16)

    def send(self, data):
        os.write(self.master, data)

    def stop(self):
        self.process.kill()
        self.process.wait()
        os.close(self.master)
        os.close(self.slave)
