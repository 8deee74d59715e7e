"""One guest's page as a front end. Any task may call its methods."""

from collections.abc import Callable, Sequence
from contextvars import Context
from functools import partial
from itertools import count
from typing import Any

from msgspec.structs import replace

from cli.app.form import Form
from cli.app.front_end import Activity, FrontEnd
from cli.app.menu import Menu
from cli.app.popups import Choice, Confirmation, Prompt, Sheet
from cli.app.practice.calendar import Calendar
from cli.app.practice.exercise import Exercise
from cli.app.profile import Profile
from cli.app.review.replay import Replay
from cli.app.rows import Row, switch
from cli.app.table.table import Table
from cli.app.waiting import Waiting
from cli.failure import Failure
from cli.i18n import _
from cli.page import popups
from cli.page.labels import labels
from cli.page.scenes.calendar import draw_calendar
from cli.page.scenes.exercise import draw_exercise
from cli.page.scenes.form import draw_form, draw_waiting
from cli.page.scenes.review import draw_review
from cli.page.scenes.table import TablePage
from cli.page.snapshot import Panel, Paragraph, Screen, Snapshot, to_json
from cli.page.stage import OpenPanel, Stage
from cli.page.taps import Tap, capitalised
from cli.words.text import Text


class Page(FrontEnd):
    """`on_change` is called whenever a new snapshot is due.

    `hand_over` is called when the guest gives the device to someone else.
    """

    def __init__(
        self, profile: Profile, on_change: Callable[[], None], hand_over: Callable[[], None]
    ) -> None:
        super().__init__(profile)
        self._on_change, self._stage = on_change, Stage(self, hand_over)
        self._scenes: dict[Activity[Any], Callable[[], Screen]] = {}
        self._scene_ids = count(1)
        self._snapshot: Snapshot | None = None
        self._screen: Screen | None = None
        """It stands between two activities, so that nothing flickers."""
        self._in_language = Context()
        self._in_language.run(profile.choose_language)

    def snapshot(self) -> bytes:
        """JSON, on one line."""
        if self._snapshot is None or self._snapshot.screen.seconds is not None:
            self._snapshot = self._in_language.copy().run(self._draw)
        return to_json(self._snapshot)

    def tap(self, tap: Tap) -> None:
        """One that is late, doubled or not on offer does nothing."""
        self._in_language.copy().run(self._take, tap)

    def speak(self, of_browser: str) -> None:
        """In the guest's own language, if they have chosen one."""
        self.profile.usual_language = of_browser
        self._in_language.copy().run(self.profile.choose_language)
        self.refresh()

    def in_its_language(self, sentence: str) -> str:
        """For a sentence that was marked with `N_`."""
        return self._in_language.copy().run(_, sentence)

    @property
    def is_at_home(self) -> bool:
        return any(isinstance(each, Menu) for each in self._scenes)

    @property
    def unread(self) -> OpenPanel | None:
        """An open dialog that the guest must not miss."""
        dialog = self._stage.dialog
        return dialog if dialog and dialog.must_be_read else None

    @unread.setter
    def unread(self, dialog: OpenPanel | None) -> None:
        self._stage.dialog = dialog

    def choose(self, choice: Choice) -> None:
        self._stage.open(partial(popups.choice_panel, self._stage, choice), choice.stands)

    def ask(self, prompt: Prompt) -> None:
        self._stage.open(partial(popups.prompt_panel, self._stage, prompt), prompt.stands)

    def confirm(self, confirmation: Confirmation) -> None:
        draw = partial(popups.confirmation_panel, self._stage, confirmation)
        self._stage.open(draw, confirmation.stands)

    def read(self, sheet: Sheet) -> None:
        draw = partial(popups.sheet_panel, sheet)
        if sheet.must_be_read:
            self.unread = OpenPanel(draw, must_be_read=True)
        else:
            self._stage.open(draw)

    def tell(self, line: Text) -> None:
        if line.text:
            self._stage.tell(*line)
            self.refresh()

    def refresh(self) -> None:
        self._snapshot = None
        self._on_change()

    def say_at_exit(self, lines: Sequence[str]) -> None:
        """A guest is told instead when their visit ends."""

    def own_settings(self) -> Sequence[Row]:
        about, setter = _("For your turn, a chain and the end."), self.profile.settings_file.setter
        return [switch(_("Sound"), about, self.profile.settings.sound, setter("sound"))]

    def _begin(self, activity: Activity[Any]) -> None:
        draw, number, depth = self._scene_for(activity), next(self._scene_ids), len(self._scenes)

        def placed() -> Screen:
            screen = draw()
            return replace(screen, id=f"{number} {screen.id}", depth=depth)

        self._scenes[activity] = placed

    def _end(self, activity: Activity[Any]) -> None:
        del self._scenes[activity]

    def _scene_for(self, activity: Activity[Any]) -> Callable[[], Screen]:
        stage = self._stage
        match activity:
            case Table():
                return TablePage(stage, activity).draw
            case Exercise():
                return partial(draw_exercise, stage, activity)
            case Replay():
                return partial(draw_review, stage, activity)
            case Calendar():
                return partial(draw_calendar, stage, activity)
            case Form():
                return partial(draw_form, stage, activity)
            case Waiting():
                return partial(draw_waiting, stage, activity)
        raise TypeError(activity)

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
        self.refresh()

    def _draw(self) -> Snapshot:
        stage, activity = self._stage, self.in_sight
        stage.controls.begin_snapshot(activity)
        if activity:
            self._screen = self._with_reminder(self._scenes[activity]())
        return Snapshot(
            number=stage.controls.number,
            name=self.profile.settings.player,
            language=self.profile.language,
            labels=labels(),
            screen=self._screen or Screen(banner=Paragraph(_("Looking for the table..."))),
            is_busy=activity is None or isinstance(activity, Waiting),
            has_sound=self.profile.settings.sound,
            dialog=self._draw_dialog(),
            news=tuple(stage.news),
        )

    def _with_reminder(self, screen: Screen) -> Screen:
        if screen.question or (table := self.waiting_below) is None:
            return screen
        go = partial(self.call_back, table)
        button = self._stage.controls.button("called", _("to the table"), go, style="primary")
        reminder = Panel("", [Paragraph(_("You are needed at the table."))], [button])
        return replace(screen, question=reminder)

    def _draw_dialog(self) -> Panel | None:
        stage = self._stage
        if stage.dialog is None or not stage.dialog.is_wanted():
            stage.close()
            return None
        stage.controls.offer("close", lambda tap: stage.close(), stage.dialog)
        panel = stage.dialog.draw()
        return replace(panel, heading=capitalised(panel.heading), fault=stage.dialog.fault)
