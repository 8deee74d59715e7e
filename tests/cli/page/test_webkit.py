"""The engine of Safari: joining, a turn, and a return."""

import shutil
import sys
from importlib.util import find_spec

import pytest

_NEEDS_WEBKIT = pytest.mark.skipif(
    not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run") and find_spec("selenium")),
    reason="needs WebKitWebDriver, xvfb-run and Selenium",
)
pytestmark = [pytest.mark.browser, _NEEDS_WEBKIT]


def test_a_guest_joins_plays_and_returns(wifi):
    host = wifi.host("--watch")
    # In a namespace of processes too, so that the display and the browser end with the test.
    apart = ["unshare", "--pid", "--fork", "--kill-child", "--mount-proc", "timeout", "180"]
    command = [*apart, "xvfb-run", "-a", sys.executable, "-u", "-m", "tests.cli.page.webkit_guest"]
    guest = wifi.start("phones", host.link, command=command)
    guest.expect("Joined.")
    host.send("bot easy")
    host.send("start")

    assert guest.finish() == 0, guest.output
    dealt, *later = (line for line in guest.output.splitlines() if line.startswith("Hand:"))
    assert dealt == "Hand: red circle 2, blue cross 3, blue square 2, red circle 1"
    assert later == [later[0]] * 3 and later[0] != dealt
    host.expect("Vera lays red circle 2 at 1,0.")
    host.expect("Vera passes")
    assert "away" not in host.output
