"""The screen as a front end: a scene for each activity, and a dialog for each popup."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import Any

from prompt_toolkit.application import create_app_session

from cli.app.front_end import Activity, Flow, FrontEnd
from cli.app.menu import Menu
from cli.app.popups import Choice, Confirmation, Prompt, Sheet
from cli.app.rows import Row, switch
from cli.context import Context
from cli.i18n import _
from cli.screen.console import Console
from cli.screen.job_control import job_control
from cli.screen.scene import Scene, TextEntry
from cli.screen.scenes.form import FormScene
from cli.terminal import ReaderGone
from cli.words.text import Text


class ScreenFrontEnd(FrontEnd):
    """What the menu does not need is imported on first use, so that it comes up sooner."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context, self._scenes = context, dict[Activity[Any], Scene]()
        self.console = Console(context, self._scene_in_front, self._title)

    def choose(self, choice: Choice) -> None:
        from cli.screen.popups import open_choice

        open_choice(self.console, choice)

    def ask(self, prompt: Prompt) -> None:
        def accept(text: str) -> bool:
            prompt.accept(text)
            return True

        entry = TextEntry(prompt.label, accept, prompt.begun, None, prompt.advice, prompt.stands)
        self.console.ask(entry)

    def confirm(self, confirmation: Confirmation) -> None:
        from cli.screen.popups import open_confirmation

        open_confirmation(self.console, confirmation)

    def read(self, sheet: Sheet) -> None:
        from cli.screen.popups import open_sheet

        open_sheet(self.console, sheet)

    def tell(self, line: Text) -> None:
        if line.text:
            (self.console.complain if line.style == "fault" else self.console.tell)(line.text)
            self.refresh()

    def refresh(self) -> None:
        self.console.refresh()

    def say_at_exit(self, lines: Sequence[str]) -> None:
        self.console.last_words = lines

    def own_settings(self) -> Sequence[Row]:
        now, setter = self._context.settings, self._context.settings_file.setter
        colours = _("Without them, each card carries the letter of its colour.")
        symbols = _("Only ASCII, for when the shapes come out wrong.")
        letters = _("Puts R, G, B or O on each card, for when colours are hard to tell apart.")
        mouse, copying = self.console.mouse, _("Turn it off to select and copy text.")
        return [
            switch(_("Colours"), colours, now.colours, setter("colours")),
            switch(_("Plain symbols"), symbols, now.ascii, self._context.use_plain_symbols),
            switch(_("Colour letters"), letters, now.letters, setter("letters")),
            switch(_("Mouse"), copying, mouse.is_on, lambda _is_on: mouse.toggle()),
            switch(_("Bell"), _("Rings when it is your turn."), now.bell, setter("bell")),
        ]

    def _begin(self, activity: Activity[Any]) -> None:
        if isinstance(activity, Menu):
            self._scenes[activity] = FormScene(self.console, activity)
        else:
            from cli.screen.scenes.all import scene_for

            self._scenes[activity] = scene_for(self.console, activity)

    def _end(self, activity: Activity[Any]) -> None:
        self._scenes.pop(activity).close()

    def _scene_in_front(self) -> Scene | None:
        return self._scenes[self.in_sight] if self.in_sight else None

    def _title(self) -> str:
        return next((scene.title for scene in self._scenes.values() if scene.title), "")


async def run_screen(context: Context, flow: Flow) -> None:
    """However the flow or the screen ends, the terminal is restored."""
    terminal = context.terminal
    assert terminal.screen is not None, "the caller chooses plain mode where there is no screen"

    async def run_flow() -> None:
        await flow(front_end)
        app.end()

    def begin() -> None:
        app.create_background_task(run_flow())

    with create_app_session(*terminal.screen()), ExitStack() as stack:
        front_end = ScreenFrontEnd(context)
        console, app = front_end.console, front_end.console.app
        if terminal.is_local:
            console.suspend = stack.enter_context(job_control(app, terminal.drain))
        try:
            with suppress(EOFError):  # the terminal has gone
                await app.run_async(begin, set_exception_handler=False, handle_sigint=False)
        finally:
            with suppress(OSError, ReaderGone):
                app.output.clear_title()
                app.output.flush()
                terminal.say(*console.last_words)
