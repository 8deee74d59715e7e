"""The ways in which a computer lets guests come to its table, as the application knows them."""

import asyncio
from collections.abc import Mapping
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # the menu does not need it
    from cli.app.device_question import DeviceQuestion
    from iota_net.status import Status
    from iota_net.storage.index import Summary
    from iota_net.storage.people import Person


BIG_SCREEN = "screen"
"""After the link and a slash, it shows the table to the room."""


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

    @property
    def is_owner_on_a_device(self) -> bool:
        """They have played at this table through a way in, so this computer hides their hand."""
        return False

    def question_for(self, person: "Person | None") -> "DeviceQuestion | None":
        """For a guest, or with None for this computer's owner."""
        return None

    def answer(self, question: int, *, yes: bool) -> None:
        """One that `question_for` gave."""

    async def next_change(self) -> None:
        """Of those questions, of the warnings, or of `is_owner_on_a_device`."""
        await asyncio.Event().wait()

    def take_warnings(self) -> list[str]:
        """What has gone wrong for the guests, for this computer's owner. Each is given once."""
        return []

    def rename(self, person: "Person", name: str) -> None:
        """Raises `Failure` if someone else here has that name."""

    def has_served(self, game: "Summary") -> bool:
        """Whether that game was played at this table, or at an earlier one with its link."""
        return False

    async def begin(self, wanted: Mapping[Way, int | None], *, is_repeat: bool = False) -> None:
        """Opens these, on any usual port for None, and any that the table had before.

        A repeat of the last table gets its link again. Raises `Failure` or `TableError`.
        """

    async def switch(self, way: Way) -> None:
        """Opens it, or else shuts it so that it stays shut at a resume. Raises as `begin` does."""

    async def close(self) -> None:
        """Before the session is closed, or one of the guests would take over as the host."""
