"""The README's test command beside that of the last release, each in a fresh copy of its commit.

Both use this Python's packages, and so leave out the installing.
"""

import io
import os
import re
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

from tests.compat.releases import COMMITS
from tests.programs import ROOT


def seconds_for(commit):
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        readme = Path(folder, "README.md").read_text(encoding="utf-8")
        flags = re.search(r"\.venv/bin/pytest (.*)", readme)[1].split()
        flags += ["-m", "not browser"]  # that command installs no browser
        env = {name: value for name, value in os.environ.items() if not name.startswith("IOTA_")}
        command, start = [sys.executable, "-m", "pytest", "-q", *flags], time.perf_counter()
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
        seconds = time.perf_counter() - start
    print(f"{commit}: {seconds:.0f} s ({done.stdout.splitlines()[-1]})", flush=True)
    if done.returncode:
        sys.exit(done.stdout)
    return seconds


if __name__ == "__main__":
    today, released = seconds_for("HEAD"), seconds_for(COMMITS["1.2"])
    print(f"{today / released:.2f} of the time")
