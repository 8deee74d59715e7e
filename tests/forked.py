"""Starts the program by forking a process that has already imported it.

Imports take a third of a second, which is more than most tests' programs go on to use. A fork
cannot show how Python itself starts and exits, so `programs.start` says when one will do.
"""

import ctypes
import gc
import multiprocessing
import os
import pkgutil
import runpy
import subprocess
import sys
from functools import cache
from multiprocessing.connection import Connection
from pathlib import Path

import cli

_CLONE_NEWNET = 0x40000000


class Forked:
    """`python -m MODULE WORDS` on three file descriptors, used as a `subprocess.Popen` is."""

    def __init__(self, module, words, streams, env, own_session, namespace):
        self.args = [module, *words]
        copies = [Connection(os.dup(stream)) for stream in streams]  # these can be sent
        args = (self.args, copies, env, own_session, namespace)
        self._process = _server().Process(target=_run, args=args)
        self._process.start()
        self.pid = self._process.pid
        for copy in copies:
            copy.close()

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self._process.terminate()

    def kill(self):
        """Waits, since the next fork starts sooner than a dying program lets go of its locks."""
        self._process.kill()
        self._process.join()


@cache
def _server():
    modules = [each.name for each in pkgutil.walk_packages(cli.__path__, "cli.")]
    modules.remove("cli.__main__")
    context = multiprocessing.get_context("forkserver")
    # Each fork imports the script that runs the tests, and so pytest.
    context.set_forkserver_preload([*modules, __name__, "pytest", "tests.programs"])
    return context


def _run(args, streams, env, own_session, namespace):
    gc.freeze()  # or the first collection would copy all that the server has imported
    if namespace:
        _enter_network(namespace)
    if own_session:
        os.setsid()
    for number, stream in enumerate(streams):
        os.dup2(stream.fileno(), number)
        stream.close()
    sys.stdin = sys.__stdin__ = _text_stream(0, "r", errors="surrogateescape")
    sys.stdout = sys.__stdout__ = _text_stream(1, "w", errors="surrogateescape")
    sys.stderr = sys.__stderr__ = _text_stream(2, "w", errors="backslashreplace", buffering=1)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = args
    runpy.run_module(args[0], run_name="__main__", alter_sys=True)


def _enter_network(namespace):
    """As `ip netns exec` does. Python has `os.setns` only from 3.12."""
    with Path("/run/netns", namespace).open() as file:
        if ctypes.CDLL(None, use_errno=True).setns(file.fileno(), _CLONE_NEWNET):
            raise OSError(ctypes.get_errno(), f"cannot enter {namespace}")


def _text_stream(number, mode, **options):
    return open(number, mode, encoding="utf-8", newline="\n", closefd=False, **options)
