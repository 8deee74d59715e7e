"""What a browser sends, and the rule that a doubled or late tap does nothing.

A tap counts only if its control has been on offer, for the same subject, ever since the snapshot
that was tapped. Once it has counted, that snapshot can tap it no more.
"""

import time
from collections.abc import Callable
from typing import Annotated, NamedTuple

import msgspec

from cli.page.snapshot import Button, Emphasis
from engine import Cell
from iota_net.text import hide_joiners

_Coordinate = Annotated[int, msgspec.Meta(gt=-1000, lt=1000)]


class Tap(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    number: int
    """Of the snapshot that was on show."""
    id: str
    words: str = ""
    at: tuple[_Coordinate, _Coordinate] = (0, 0)

    @property
    def cell(self) -> Cell:
        return Cell(*self.at)


class _Control(NamedTuple):
    run: Callable[[Tap], object]
    subject: object
    since: int


class Controls:
    """Those of the latest snapshot."""

    def __init__(self) -> None:
        self.number = time.time_ns() // 1_000_000  # above those of the guest's earlier visits
        self._offered: dict[str, _Control] = {}
        self._before: dict[str, _Control] = {}
        self._scene: object = None

    def begin_snapshot(self, scene: object) -> None:
        """No control lasts from one scene to another."""
        self.number += 1
        self._before, self._offered = self._offered if scene is self._scene else {}, {}
        self._scene = scene

    def offer(self, id: str, run: Callable[[Tap], object], subject: object = None) -> str:
        before = self._before.get(id)
        since = before.since if before and before.subject == subject else self.number
        self._offered[id] = _Control(run, subject, since)
        return id

    def button(
        self,
        id: str,
        label: str,
        run: Callable[[], object],
        subject: object = None,
        *,
        style: Emphasis = "",
        icon: str = "",
        badge: int = 0,
        is_final: bool = False,
        may_be_a_name: bool = False,
    ) -> Button:
        self.offer(id, lambda tap: run(), subject)
        shown = label if may_be_a_name else capitalised(label)
        return Button(id, shown, icon=icon, style=style, badge=badge, is_final=is_final)

    def take(self, tap: Tap) -> None:
        id = hide_joiners(tap.id)  # it may hold a name
        control = self._offered.get(id)
        if control and control.since <= tap.number <= self.number:
            del self._offered[id]
            control.run(tap)


def capitalised(label: str) -> str:
    return label[:1].upper() + label[1:]
