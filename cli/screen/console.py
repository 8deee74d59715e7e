"""The full-screen application: shows one scene at a time, and passes it keys and clicks."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from prompt_toolkit.application import Application, create_app_session
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import DynamicCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.layout import (
    BufferControl,
    CompletionsMenu,
    ConditionalContainer,
    Float,
    FloatContainer,
    FormattedTextControl,
    Layout,
    Window,
)
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import DynamicStyle

from cli.context import Context
from cli.failure import Failure
from cli.i18n import _
from cli.parsing.text import join_surrogates, tidy
from cli.screen import key_bar
from cli.screen.job_control import job_control
from cli.screen.keys import key_bindings
from cli.screen.scene import Prompt, Scene, draw_complaint
from cli.screen.theme import colour_depth, theme
from cli.screen.widgets.canvas import Canvas, Frame
from cli.screen.widgets.canvas_container import CanvasContainer
from cli.terminal import ReaderGone
from iota_net.text import show_joiners

_WHEEL = {MouseEventType.SCROLL_UP: -1, MouseEventType.SCROLL_DOWN: 1}


class _Application(Application[None]):
    """A failure ends this console alone. The event loop's own handler serves the whole process."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        keys = vars(self.key_processor)  # every key, click and typed line goes through this
        keys["process_keys"] = self.ending_on_failure()(self.key_processor.process_keys)

    def end(self, error: Exception | None = None) -> None:
        if self.future and not self.future.done():
            self.exit(exception=error) if error else self.exit()

    @contextmanager
    def ending_on_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.end(error)

    def create_background_task(self, coroutine: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
        async def guarded() -> None:
            with self.ending_on_failure():
                await coroutine

        task = super().create_background_task(guarded())
        task.add_done_callback(lambda _task: coroutine.close())  # in case it never began
        return task


class Console:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.last_words: list[str] = []
        """Printed once the screen has been given back."""
        self._shown: list[tuple[Scene, asyncio.Future[Any]]] = []
        self._frame: Frame | None = None
        self._prompt: Prompt | None = None
        self._title = self._complaint = ""
        self.suspend: Callable[[], None] = lambda: None
        self._line = Buffer(
            multiline=False,
            accept_handler=self._accept,
            completer=DynamicCompleter(lambda: self._prompt.completer if self._prompt else None),
            complete_while_typing=True,
            on_text_insert=self._keep_whole,
        )
        self._idle = Window(FormattedTextControl(focusable=True, show_cursor=False))
        always = {
            "c-c": lambda: self.app.end(),
            "<sigint>": lambda: self.app.end(),
            "c-z": lambda: self.suspend(),
            "c-l": lambda: self.app.renderer.clear(),
        }
        self.app: _Application = _Application(
            self._layout(),
            DynamicStyle(lambda: theme(self._depth)),
            include_default_pygments_style=False,
            key_bindings=key_bindings(
                self._press, self._paste, self._is_typing, self.stop_typing, always
            ),
            full_screen=True,
            color_depth=lambda: self._depth,
            mouse_support=Condition(lambda: context.settings.mouse),
        )
        self.app.ttimeoutlen = 0.05

    @property
    def _depth(self) -> ColorDepth:
        has_colours = self.context.settings.colours
        return colour_depth(self.context.terminal) if has_colours else ColorDepth.DEPTH_1_BIT

    @property
    def letters(self) -> bool:
        """Colour is a rule of the game, so without it cards must say theirs."""
        is_bare = self.context.terminal.ascii or self._depth is ColorDepth.DEPTH_1_BIT
        return is_bare or self.context.settings.letters

    async def show(self, scene: Scene) -> Any:
        """Shows the scene over any other, and returns what it finishes with."""
        entry = (scene, asyncio.get_running_loop().create_future())
        self._shown.append(entry)
        self.refresh()
        try:
            return await entry[1]
        finally:
            self._shown.remove(entry)
            self.stop_typing()

    def finish(self, scene: Scene, result: object = None) -> None:
        for shown, future in self._shown:
            if shown is scene and not future.done():
                future.set_result(result)

    def refresh(self) -> None:
        self.app.invalidate()

    def spawn(self, work: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
        """Runs beside the screen. If it fails, the console ends."""
        return self.app.create_background_task(work)

    def ask(self, prompt: Prompt) -> None:
        self._prompt = prompt
        self._line.reset(Document(prompt.text))
        self.app.layout.focus(self._line)
        if prompt.completer:
            self._line.start_completion()

    def stop_typing(self) -> None:
        self._prompt, self._complaint = None, ""
        self._line.reset()
        self.app.layout.focus(self._idle)
        self.refresh()

    def complain(self, sentence: str) -> None:
        """Shown until the next key or click."""
        self._complaint = sentence

    def ring(self) -> None:
        if self.context.settings.bell:
            self.app.output.write_raw("\a")

    def toggle_mouse(self) -> None:
        self.context.settings_file.change(mouse=not self.context.settings.mouse)

    def _layout(self) -> Layout:
        label = BeforeInput(lambda: f" {self._prompt.label} " if self._prompt else "", "class:key")
        line = Window(BufferControl(self._line, [label]), height=1)
        floats = [
            Float(self._idle, left=0, bottom=0, width=1, height=1, transparent=True),
            Float(
                ConditionalContainer(line, Condition(self._is_typing)), left=0, right=0, bottom=0
            ),
            Float(CompletionsMenu(max_height=6), xcursor=True, ycursor=True),
        ]
        canvas = CanvasContainer(self.context.terminal, self._draw, self._mouse)
        return Layout(FloatContainer(canvas, floats), self._idle)

    def _layers(self) -> list[Scene]:
        layers = [self._shown[-1][0]] if self._shown else []
        while layers and (overlay := layers[-1].overlay):
            if overlay.is_outdated():
                layers[-1].overlay = None
            else:
                layers.append(overlay)
        return layers

    def _draw(self, canvas: Canvas) -> None:
        self._frame, layers = canvas.frame, self._layers()
        page = canvas.part(0, 0, height=canvas.height - key_bar.rows_for(canvas.width))
        with self.app.ending_on_failure():
            for layer in layers:
                canvas.frame.zones.clear()
                layer.draw(page)
            if layers and not self._prompt:
                key_bar.draw_key_bar(canvas.part(0, page.height), layers[-1].actions())
            if self._complaint:
                draw_complaint(page, self._complaint)
        title = " - ".join(filter(None, [layers[0].title if layers else "", _("Iota")]))
        if title != self._title:
            self._title = title
            self.app.output.set_title(self.context.terminal.text(title))

    def _press(self, *names: str) -> None:
        self._complaint = ""
        for layer in self._layers()[-1:]:
            actions = [action for action in layer.actions() if action.enabled]
            if action := next((a for name in names for a in actions if name in a.keys), None):
                action.run()

    def _paste(self, text: str) -> None:
        try:
            line = show_joiners(tidy(text))
        except Failure as failure:
            self._complaint = str(failure)
            return
        if not self._prompt and self._shown:
            self._layers()[-1].open_field(line)
        if self._prompt:
            self._line.insert_text(line)

    def _keep_whole(self, line: Buffer) -> None:
        """Puts the halves of an emoji together as soon as both are there."""
        self._complaint = ""
        with suppress(UnicodeError):
            before = join_surrogates(line.document.text_before_cursor[-2:])
            if len(before) == 1 < line.cursor_position:
                line.delete_before_cursor(2)
                line.insert_text(before, fire_event=False)

    def _mouse(self, event: MouseEvent) -> Any:
        zone = self._frame.zone_at(*event.position) if self._frame else None
        is_click = (event.event_type, event.button) == (MouseEventType.MOUSE_DOWN, MouseButton.LEFT)
        if event.event_type in _WHEEL and self._shown:
            self._layers()[-1].scroll(_WHEEL[event.event_type])
        elif event.event_type is MouseEventType.MOUSE_MOVE and zone and zone.hover:
            zone.hover()
        elif is_click and zone:
            self._complaint = ""
            zone.click()
        else:
            return NotImplemented  # nothing to repaint
        return None

    def _is_typing(self) -> bool:
        return self._prompt is not None

    def _accept(self, line: Buffer) -> bool:
        prompt = self._prompt
        try:
            if prompt and prompt.accept(line.text) and self._prompt is prompt:
                self.stop_typing()
        except Failure as failure:
            self._complaint = str(failure)
        return True


async def run_console(context: Context, flow: Callable[[Console], Awaitable[None]]) -> None:
    """Runs `flow` with the screen. However either ends, the terminal is restored."""
    terminal = context.terminal
    assert terminal.screen is not None, "the caller chooses plain mode where there is no screen"

    async def run_flow() -> None:
        await flow(console)
        console.app.end()

    def begin() -> None:
        console.spawn(run_flow())

    with create_app_session(*terminal.screen()), ExitStack() as stack:
        console = Console(context)
        if terminal.is_local:
            console.suspend = stack.enter_context(job_control(console.app, terminal.drain))
        try:
            with suppress(EOFError):  # the terminal has gone
                await console.app.run_async(begin, set_exception_handler=False, handle_sigint=False)
        finally:
            with suppress(OSError, ReaderGone):
                console.app.output.clear_title()
                console.app.output.flush()
                terminal.say(*console.last_words)
