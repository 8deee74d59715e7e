"""The real `iota` program in a process of its own: on pipes, or on a terminal that we can read."""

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
from contextlib import suppress
from pathlib import Path

import pyte

IOTA = [sys.executable, "-m", "cli"]
ROOT = Path(__file__).parents[1]
PATIENCE = 40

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


def run(*words, home=None, input="", cwd=None, **env):
    return subprocess.run(
        [*IOTA, *map(str, words)],
        input=input,
        env=environment(home, **env),
        cwd=cwd,
        capture_output=True,
        encoding="utf-8" if isinstance(input, str) else None,
        timeout=PATIENCE,
    )


def run_json(*words, home=None):
    done = run(*words, "--json", home=home)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def wait_until(condition, seconds=PATIENCE, what=lambda: ""):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting\n{what()}"
        time.sleep(0.01)
    return result


class Piped:
    def __init__(self, *words, home=None, prefix=(), command=IOTA, **env):
        self.home, self.output = home, ""
        self.process = subprocess.Popen(
            [*prefix, *command, *map(str, words)],
            env=environment(home, **env),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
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
        self.process.kill()
        self.process.wait()
        self._reader.join()
        self.process.stdout.close()
        with suppress(OSError):
            self.process.stdin.close()


class Screen:
    """What a terminal would show of a program's output."""

    def __init__(self, home, size):
        self.home, self.raw = home, b""
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)

    def _show(self, data):
        self.raw += data
        self._stream.feed(data)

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
            return self.raw[seen:].partition(b"\x1b[2J")[2].count(b"\r\n") >= self.screen.lines - 1

        self.until(is_drawn)

    def paste(self, text):
        self.send(f"\x1b[200~{text}\x1b[201~".encode())

    @property
    def lines(self):
        self.read()
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return ["".join(row[x].data for x in range(self.screen.columns)) for row in rows]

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
            self.press("h")
            self.expect("This is the best move")
            self.press("enter")

    def finish(self, seconds=PATIENCE):
        self.until(lambda: self.process.poll() is not None, seconds)
        self.read()
        return self.process.returncode


class OnPipes(Screen):
    def __init__(self, *words, home=None, size=(80, 24), **env):
        super().__init__(home, size)
        self.process = subprocess.Popen(
            [sys.executable, "-m", "tests.piped_screen", *map(str, (*size, *words))],
            env=environment(home, **env),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        self._chunks = deque()
        self._reader = threading.Thread(target=self._collect, daemon=True)
        self._reader.start()

    def _collect(self):
        self._chunks.extend(iter(lambda: self.process.stdout.read(1 << 16), b""))

    def read(self):
        if self.process.poll() is not None:
            self._reader.join()
        while self._chunks:
            self._show(self._chunks.popleft())

    def send(self, data):
        self.process.stdin.write(data)

    def stop(self):
        if sys.platform == "win32":  # each process that is killed may leave Wine slower
            with suppress(OSError, subprocess.TimeoutExpired):
                self.press("ctrl-c")
                self.process.wait(3)
        self.process.kill()
        self.process.wait()
        self._reader.join()
        self.process.stdin.close()
        self.process.stdout.close()


class OnTerminal(Screen):
    def __init__(
        self, *words, home=None, size=(80, 24), prefix=(), command=IOTA, own_session=True, **env
    ):
        super().__init__(home, size)
        self.master, self.slave = os.openpty()
        self._set_size(*size)
        self.process = subprocess.Popen(
            [*prefix, *command, *map(str, words)],
            env=environment(home, **env),
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            start_new_session=own_session,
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
            self._show(os.read(self.master, 1 << 16))

    def send(self, data):
        os.write(self.master, data)

    def stop(self):
        self.process.kill()
        self.process.wait()
        os.close(self.master)
        os.close(self.slave)
