"""The computer is kept awake while others play through it, and for a while afterwards."""

import time

import pytest
import wakepy

from cli.app.table import keep_awake
from tests.cli.app.seats import at_tables, play, until


@pytest.fixture(autouse=True)
def _short_times(monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")  # wakepy's own switch for tests
    monkeypatch.setattr(keep_awake, "LOOK_EVERY", 0.01)
    monkeypatch.setattr(keep_awake, "AWAKE_AFTERWARDS", 0.3)


def active_modes():
    return [mode.name for mode in wakepy.global_modes() if mode.active]


@at_tables
async def test_the_host_and_its_display_stay_awake_for_the_others_and_a_while_after(evening):
    await until(lambda: not wakepy.global_modes())
    anna = await evening.host()
    assert active_modes() == []
    boris = await evening.join(anna, "Boris")
    await until(lambda: active_modes() == ["keep.presenting"])
    boris.session.close()
    left_at = time.monotonic()
    await until(lambda: not active_modes())
    assert time.monotonic() - left_at > 0.25


@at_tables
async def test_a_system_that_refuses_disturbs_nobody(evening):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WAKEPY_FORCE_FAILURE", "1")
        anna, boris = await evening.table("Anna", "Boris")
        await until(wakepy.global_modes)
        await play(anna)
        await play(boris)
        assert (active_modes(), anna.following.done()) == ([], False)
