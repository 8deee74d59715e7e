import pytest

from tests.cli.page import phones


@pytest.fixture(scope="module")
def _network(tmp_path_factory):
    """For no longer than a module: while Playwright is open, no other event loop can run."""
    if reason := phones.why_not():
        pytest.skip(reason)
    with phones.network(tmp_path_factory.mktemp("browser")) as made:
        yield made


@pytest.fixture
def wifi(_network, tmp_path):
    wifi = phones.Wifi(*_network, tmp_path)
    yield wifi
    wifi.close()
