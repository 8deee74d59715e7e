"""The ways in which a computer lets guests come to its table, as a seat knows them."""

from collections.abc import Mapping
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # the menu does not need it
    from iota_net.status import Status


class Way(StrEnum):
    WEB = "web"
    SSH = "ssh"


class Opening(NamedTuple):
    port: int
    detail: str
    """For the page, the link's path. For ssh, the host key's fingerprint."""


class WaysIn:
    """Those of one table. These let nobody in: `cli.guests` has the ones that do."""

    addresses_passed = 0
    """How often the next of this computer's addresses has been asked for."""

    @property
    def opened(self) -> Mapping[Way, Opening]:
        return {}

    def guests(self, way: Way | None = None) -> list[str]:
        """The names of those who are here now by this way, or by any."""
        return []

    @property
    def is_serving(self) -> bool:
        """Someone is here through this computer, or has a seat to come back to by an open way."""
        return bool(self.guests())

    @property
    def status_of_a_guest(self) -> "Status | None":
        """For an owner who has been sent away, and can follow the table in no other way."""
        return None

    async def begin(self, wanted: Mapping[Way, int | None], *, is_repeat: bool = False) -> None:
        """Opens these, on any usual port for None, and any that the table had before.

        A repeat of the last table gets its link again. Raises `Failure` or `TableError`.
        """

    async def switch(self, way: Way) -> None:
        """Opens it, or else shuts it so that it stays shut at a resume. Raises as `begin` does."""

    async def close(self) -> None:
        """Before the session is closed, or one of the guests would take over as the host."""
