"""The folder for saves, keys and settings, and the locks that keep programs out of each other's."""

import os
from dataclasses import dataclass
from hashlib import sha256
from itertools import count
from pathlib import Path

import platformdirs
import zmq
from filelock import FileLock, Timeout

from iota_net.errors import Problem, TableError
from iota_net.storage.files import make_folder, set_aside, write_whole
from iota_net.text import clean_text, numbered, show_joiners


@dataclass(frozen=True)
class Claim:
    """The right to use one key and write its saves, until `release`."""

    holder: str
    _lock: FileLock

    def release(self) -> None:
        self._lock.release()


@dataclass(frozen=True)
class KeyPair:
    public: bytes
    secret: bytes

    @staticmethod
    def of(secret: bytes) -> "KeyPair":
        return KeyPair(zmq.curve_public(secret), secret)


@dataclass(frozen=True)
class Home:
    path: Path

    @staticmethod
    def default() -> "Home":
        chosen = os.environ.get("IOTA_HOME", "")
        usual = platformdirs.user_data_path("iota-lan", appauthor=False)
        try:
            return Home(Path(chosen).expanduser() if chosen else usual)
        except RuntimeError:  # there is no such user, and the shell too would take ~ as it is
            return Home(Path(chosen))

    @property
    def games(self) -> Path:
        return self.path / "games"

    def claim(self, holder: str) -> Claim | None:
        """None while another program holds it. The system releases it if that program dies."""
        lock = FileLock(self.path / "locks" / holder, thread_local=False)
        try:
            make_folder(self.path / "locks")
            lock.acquire(blocking=False)
        except Timeout:
            return None
        except OSError as error:
            raise self._unusable(error) from error
        return Claim(holder, lock)

    def claim_name(self, name: str, *, watching: bool = False) -> tuple[str, Claim]:
        """The first of Anna, Anna 2 and so on that no running program uses."""
        for number in count(1):
            free = numbered(name, number)
            role = "spectator" if watching else "player"
            known_as = clean_text(show_joiners(free), len(free)).casefold()  # names stored keys
            if claim := self.claim(sha256(f"{role} {known_as}".encode()).hexdigest()[:16]):
                return free, claim
        raise AssertionError("count() has no end")

    def keys(self, claim: Claim, *, expected: str | None = None) -> KeyPair:
        """The holder's key pair. One is made and saved if need be, unless one is `expected`."""
        path = self.path / "keys" / claim.holder
        try:
            if not path.exists() and expected is None:
                write_whole(path, zmq.curve_keypair()[1])
            pair = KeyPair.of(path.read_bytes().strip())
        except (FileNotFoundError, ValueError, zmq.ZMQError) as error:
            raise TableError(Problem.BAD_KEY, str(path)) from error
        except OSError as error:
            raise self._unusable(error) from error
        if expected not in (None, pair.public.decode()):
            raise TableError(Problem.BAD_KEY, str(path))
        return pair

    def set_damaged_key_aside(self, claim: Claim) -> Path | None:
        """Where it went, if it was damaged. The next call of `keys` then makes a new one."""
        try:
            self.keys(claim)
        except TableError as error:
            if error.problem is not Problem.BAD_KEY:
                raise
            try:
                return set_aside(Path(error.detail))
            except OSError as cause:
                raise self._unusable(cause) from cause
        return None

    def _unusable(self, error: OSError) -> TableError:
        return TableError(Problem.BAD_HOME, str(self.path), error)
