"""Writing a file whole while another program has it open, which Windows does not allow."""

import sys

import pytest

from iota_net.storage.files import write_whole


@pytest.fixture
def path(tmp_path):
    write_whole(tmp_path / "streak", b"old")
    return tmp_path / "streak"


def test_a_reader_does_not_make_a_change_fail(path, monkeypatch):
    with path.open("rb") as reader:
        monkeypatch.setattr("time.sleep", lambda _seconds: reader.close())
        write_whole(path, b"new")
    assert path.read_bytes() == b"new"


@pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")
def test_a_file_that_stays_open_is_reported_and_left_as_it_was(path):
    with path.open("rb"), pytest.raises(PermissionError):
        write_whole(path, b"new")
    assert (path.read_bytes(), list(path.parent.iterdir())) == (b"old", [path])
