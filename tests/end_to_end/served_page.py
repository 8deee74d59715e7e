"""What a build of the program must do for a phone, however it was installed."""

from cli.page import STATIC
from tests.cli.guests.phone import Link, Phone

HOST = ("host", "--port", 0, "--web-port", 0, "--seats", 2, "--short", "--seed", "a")
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def play_by_the_page(host):
    """Fetches each of the page's files from a `Piped` that runs `HOST`, plays, and quits."""
    phone = Phone(Link.shown_by(host))
    assert b"<script" in phone.ask().body
    files = [path for path in STATIC.iterdir() if path.suffix in _TYPES]
    assert {path.suffix for path in files} == set(_TYPES)
    for path in files:
        answer = phone.ask(f"/static/{path.name}")
        assert answer.body == path.read_bytes(), path.name
        assert answer.headers["Content-Type"].startswith(_TYPES[path.suffix])
    phone.join("Борис")
    for _ in range(3):
        host.expect("Your turn")
        host.send("pass")
        phone.expect("Your turn")
        phone.pass_turn()
    host.expect("The game is over")
    phone.sleep()
    host.send("quit")  # it stays for a guest by the page, even one whose phone is asleep
    host.expect("will be cut off: Борис")
    assert host.finish(120) == 0
