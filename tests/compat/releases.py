"""What was recorded of each release, by running the program of that commit."""

import json
import shutil
from pathlib import Path

COMMITS = {"1.0": "9331dce", "1.1": "fc08a77", "1.2": "2ffb4ab"}


def recorded(version, name):
    return json.loads((_folder(version) / f"{name}.json").read_text(encoding="utf-8"))


def copy_home(version, name, target):
    """A copy to play in, with new dates on its files, as when a folder moves to a new computer."""
    return shutil.copytree(_folder(version) / "homes" / name, target, copy_function=shutil.copy)


def _folder(version):
    return Path(__file__).with_name(f"release_{version.replace('.', '_')}")
