"""The effects of actions that open and shut this computer's ways in."""

import threading
import webbrowser
from functools import partial

from cli.app.table.invitation import big_screen_link
from cli.app.table.state import News, SeatState
from cli.app.ways_in import Way
from cli.failure import Failure
from cli.i18n import _
from iota_net.status import Link


def can_let_in(seat: SeatState) -> bool:
    return not seat.profile.is_remote and seat.status.link is not Link.LOCAL


def _check_can_let_in(seat: SeatState) -> None:
    if not can_let_in(seat):
        raise Failure(_("Only a table on the network can let guests in, from its own computer."))


def switch(seat: SeatState, way: Way) -> None:
    _check_can_let_in(seat)
    seat.start(way, lambda: seat.ways_in.switch(way))


def open_big_screen(seat: SeatState, _words: str) -> None:
    """The page is turned on for it. Nothing waits for the browser, which may never return."""

    async def show() -> None:
        if Way.WEB not in seat.ways_in.opened:
            await seat.ways_in.switch(Way.WEB)
        link = big_screen_link(seat)
        browse = partial(webbrowser.open, f"{link}?lang={seat.profile.language}")
        threading.Thread(target=browse, daemon=True).start()
        told = _("Opening the big screen. Any browser on this Wi-Fi can show it: {link}")
        seat.changed([News(told.format(link=link), is_urgent=False)])

    _check_can_let_in(seat)
    seat.start(Way.WEB, show)


def show_page(seat: SeatState, _words: str) -> None:
    if Way.WEB not in seat.ways_in.opened:
        switch(seat, Way.WEB)


def shut_page(seat: SeatState, _words: str) -> None:
    if Way.WEB in seat.ways_in.opened:
        switch(seat, Way.WEB)


def next_address(seat: SeatState, _words: str) -> None:
    if not (can_let_in(seat) and seat.ways_in.opened and len(seat.session.own_ips) > 1):
        raise Failure(_("This computer has no other address to try."))
    seat.ways_in.addresses_passed += 1
    seat.changed([])
