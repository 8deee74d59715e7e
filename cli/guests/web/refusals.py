"""Each reason for which a request is refused, with its status and its sentence."""

from http import HTTPStatus
from typing import NamedTuple

from cli.i18n import N_


class HttpRefusal(NamedTuple):
    status: HTTPStatus
    sentence: str

    @property
    def may_pass(self) -> bool:
        """Whether the same request is worth making again later."""
        return self.status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)


class RequestRefused(Exception):
    def __init__(self, refusal: HttpRefusal) -> None:
        self.refusal = refusal


WRONG_LINK = HttpRefusal(
    HTTPStatus.NOT_FOUND,
    N_("This link leads to no table. Scan the QR code on the host's screen again."),
)
TOO_MANY_WRONG_LINKS = HttpRefusal(
    HTTPStatus.TOO_MANY_REQUESTS,
    N_("Too many wrong links were tried from this device. Wait a minute, and scan again."),
)
NOT_AN_ADDRESS = HttpRefusal(
    HTTPStatus.FORBIDDEN,
    N_("Open the link as the host's screen shows it, with the computer's address in numbers."),
)
OTHER_SITE = HttpRefusal(HTTPStatus.FORBIDDEN, N_("Another site may not act at this table."))
UNKNOWN_TOKEN = HttpRefusal(
    HTTPStatus.UNAUTHORIZED, N_("This table does not know you yet. Type your name to join.")
)
TOO_FAST = HttpRefusal(
    HTTPStatus.TOO_MANY_REQUESTS, N_("That was too much at once. Wait a moment, and try again.")
)
TOO_MANY_CONNECTIONS = HttpRefusal(
    HTTPStatus.SERVICE_UNAVAILABLE,
    N_("Too many connections are open to this table. Close its other tabs, and try again."),
)
TOO_LONG = HttpRefusal(
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE, N_("That is too long to send, so it was not read.")
)
TOO_SLOW = HttpRefusal(HTTPStatus.REQUEST_TIMEOUT, N_("That took too long to arrive. Try again."))
NONSENSE = HttpRefusal(
    HTTPStatus.BAD_REQUEST, N_("The table did not understand that. Reload the page.")
)
NOT_AT_TABLE = HttpRefusal(
    HTTPStatus.CONFLICT, N_("You are not at the table now. Reload the page.")
)
