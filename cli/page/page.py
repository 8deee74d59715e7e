"""One guest's page, as the server uses it. Any task may call its methods."""

import asyncio
from collections.abc import Callable, Mapping
from contextvars import Context
from functools import partial
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from cli.failure import Failure
from cli.i18n import _
from cli.page.labels import labels
from cli.page.scenes.table import sit_at
from cli.page.snapshot import Choices, Panel, Paragraph, Screen, Snapshot
from cli.page.stage import Dialog, Stage
from cli.page.taps import Tap, capitalised
from cli.seat.profile import Profile
from iota_net.session import Session

T = TypeVar("T")


class Page:
    """`on_change` is called whenever a new snapshot is due.

    `hand_over` is called when the guest gives the device to someone else.
    """

    def __init__(
        self, profile: Profile, on_change: Callable[[], None], hand_over: Callable[[], None]
    ) -> None:
        self._profile, self._on_change = profile, on_change
        self._stage = Stage(profile, _looking, self._changed, hand_over)
        self._snapshot: Snapshot | None = None
        self._in_language = Context()
        self._in_language.run(profile.choose_language)

    def snapshot(self) -> bytes:
        """JSON, on one line."""
        if self._snapshot is None or self._snapshot.screen.seconds is not None:
            self._snapshot = self._in_language.copy().run(self._draw)
        return msgspec.json.encode(self._snapshot)

    def tap(self, tap: Tap) -> None:
        """One that is late, doubled or not on offer does nothing."""
        self._in_language.copy().run(self._take, tap)

    @property
    def unread(self) -> Dialog | None:
        """An open dialog that the guest must not miss."""
        dialog = self._stage.dialog
        return dialog if dialog and dialog.must_be_read else None

    @unread.setter
    def unread(self, dialog: Dialog | None) -> None:
        self._stage.dialog = dialog

    def speak(self, of_browser: str) -> None:
        """In the guest's own language, if they have chosen one."""
        language = of_browser if self._profile.settings.language == "auto" else None
        self._in_language.copy().run(self._profile.choose_language, language)
        self._changed()

    async def sit_at(self, session: Session) -> None:
        """Until the guest quits. Raises `Failure` if the table sends them away."""
        await sit_at(self._stage, session)

    async def choose(self, about: str, options: Mapping[str, T]) -> T:
        stage = self._stage
        chosen: asyncio.Future[T] = asyncio.get_running_loop().create_future()

        def finish(option: T) -> None:
            stage.scene = _looking
            chosen.set_result(option)

        def draw() -> Screen:
            buttons = [
                stage.controls.button(f"choose {n}", label, partial(finish, option), chosen)
                for n, (label, option) in enumerate(options.items())
            ]
            blocks = Paragraph(about), Choices(buttons)
            return Screen(banner=Paragraph(_("Join a table")), blocks=blocks)

        stage.scene = draw
        self._changed()
        return await chosen

    def _changed(self) -> None:
        self._snapshot = None
        self._on_change()

    def _take(self, tap: Tap) -> None:
        stage = self._stage
        self._draw()  # the table may have moved on, and not yet told us
        if stage.dialog:
            stage.dialog.fault = ""
        try:
            stage.controls.take(tap)
        except Failure as failure:
            if stage.dialog:
                stage.dialog.fault = str(failure)
            else:
                stage.tell(str(failure), "fault")
        self._changed()

    def _draw(self) -> Snapshot:
        stage = self._stage
        stage.controls.begin_snapshot()
        return Snapshot(
            number=stage.controls.number,
            name=self._profile.settings.player,
            language=self._profile.language,
            labels=labels(),
            screen=stage.scene(),
            dialog=self._draw_dialog(),
            news=tuple(stage.news),
        )

    def _draw_dialog(self) -> Panel | None:
        stage = self._stage
        if stage.dialog is None or not stage.dialog.is_wanted():
            stage.close()
            return None
        stage.controls.offer("close", lambda tap: stage.close(), stage.dialog)
        panel = stage.dialog.draw()
        return replace(panel, heading=capitalised(panel.heading), fault=stage.dialog.fault)


def _looking() -> Screen:
    return Screen(banner=Paragraph(_("Looking for the table...")))
