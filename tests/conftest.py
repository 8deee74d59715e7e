"""Keeps every test on the loopback interface and out of the tester's own folders."""

import os

import pytest
from hypothesis import settings

os.environ["IOTA_BIND"] = "127.0.0.1"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _private_home(tmp_path, monkeypatch):
    monkeypatch.setenv("IOTA_HOME", str(tmp_path / "home"))
