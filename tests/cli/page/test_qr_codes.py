"""A real reader finds the link in pictures of the host's terminal, and of a guest's page."""

import io

import pytest

pytestmark = pytest.mark.browser


@pytest.fixture
def scan():
    reader = pytest.importorskip("zxingcpp", reason="needs zxing-cpp")
    return lambda picture: [code.text for code in reader.read_barcodes(picture, try_invert=False)]


def test_the_code_on_a_terminal_of_80_by_24_and_on_a_page(scan, wifi):
    from PIL import Image

    from tests.tools.pictures import photograph

    host = wifi.host_on_screen()
    host.redraw()  # the link is at the top of a frame, and comes before the code does
    for theme in ("dark", "light"):
        assert scan(photograph(host.screen, theme)) == [host.link]

    phone = wifi.phone(host.link, "Vera", color_scheme="dark")
    phone.tap("Invite")
    assert scan(Image.open(io.BytesIO(phone.page.screenshot()))) == [host.link]
