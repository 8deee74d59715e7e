"""The releases: their programs, and what was recorded of them. Run it to list their commits."""

import json
import os
import shutil
from pathlib import Path

COMMITS = {"1.0": "9331dce", "1.1": "fc08a77"}


def program(version):
    """Its `iota`, in the folder that IOTA_RELEASES names, if it names one."""
    folder = os.environ.get("IOTA_RELEASES")
    return folder and str(Path(folder, COMMITS[version], "venv/bin/iota"))


def recorded(version, name):
    return json.loads((_folder(version) / f"{name}.json").read_text(encoding="utf-8"))


def copy_home(version, name, target):
    """A copy to play in, with new dates on its files, as when a folder moves to a new computer."""
    return shutil.copytree(_folder(version) / "homes" / name, target, copy_function=shutil.copy)


def _folder(version):
    return Path(__file__).with_name(f"release_{version.replace('.', '_')}")


if __name__ == "__main__":
    print(*COMMITS.values())
