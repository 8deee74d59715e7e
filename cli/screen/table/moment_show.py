"""Shows the latest turn card by card. Its cards are there from the start, only faint."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from cli.app.moments import Moment
from engine import Cell

CARD_TIME = 0.45
"""Seconds."""


class Still(NamedTuple):
    """One picture of the show."""

    faint: Sequence[Cell]
    scoring: Sequence[Cell]
    chains: Sequence[Cell]
    caption: str


class MomentShow:
    def __init__(self, turns: int) -> None:
        self._turns, self._began = turns, float("-inf")

    def skip(self) -> None:
        self._began = float("-inf")

    def still(self, moments: Sequence[Moment]) -> Still | None:
        """None once it is over. A later turn takes the place of one that is being shown."""
        turns = moments[-1].number if moments else 0
        if turns != self._turns:
            self._began = time.monotonic() if turns > self._turns else float("-inf")
            self._turns = turns
        place = (time.monotonic() - self._began) / CARD_TIME
        if not moments or place >= len(landings := moments[-1].landings):
            return None
        landed, to_come = landings[: int(place) + 1], landings[int(place) + 1 :]
        chains = [line for each in landed for line in each.lines if line.is_chain]
        return Still(
            faint=[each.cell for each in to_come],
            scoring=[cell for line in landed[-1].lines for cell in line.cells],
            chains=[cell for line in chains for cell in line.cells],
            caption=moments[-1].so_far(len(landed)),
        )
