"""The ways in which a computer lets guests come to its table, as a seat knows them."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple


class Way(StrEnum):
    SSH = "ssh"


class Opening(NamedTuple):
    port: int
    detail: str
    """For ssh, the host key's fingerprint."""


class WaysIn:
    """Those of one table. These let nobody in: `cli.guests` has the ones that do."""

    @property
    def opened(self) -> Mapping[Way, Opening]:
        return {}

    def guests(self, way: Way | None = None) -> list[str]:
        """The names of those who are here now by this way, or by any."""
        return []

    async def begin(self, wanted: Mapping[Way, int | None]) -> None:
        """Opens these, on any usual port for None, and any that the table had before.

        Raises `Failure` or `TableError`.
        """

    async def switch(self, way: Way) -> None:
        """Opens it, or else shuts it so that it stays shut at a resume. Raises as `begin` does."""

    async def close(self) -> None:
        """Before the session is closed, or one of the guests would take over as the host."""
