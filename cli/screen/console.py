"""The full-screen application: draws the scene that is in front, and passes it keys and clicks."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import DynamicCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import merge_key_bindings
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
from cli.screen.application import ConsoleApplication
from cli.screen.keys import key_bindings, meant_by
from cli.screen.mouse import MouseSwitch, mouse_bindings
from cli.screen.scene import Scene, Shortcut, TextEntry, draw_notice
from cli.screen.theme import colour_depth, theme
from cli.screen.widgets.canvas import Canvas, Frame
from cli.screen.widgets.canvas_container import CanvasContainer
from cli.words.text import Text
from iota_net.text import show_joiners

_WHEEL = {MouseEventType.SCROLL_UP: -1, MouseEventType.SCROLL_DOWN: 1}


class Console:
    def __init__(
        self, context: Context, front: Callable[[], Scene | None], title: Callable[[], str]
    ) -> None:
        self.context, self._front, self._news_for_title = context, front, title
        self.last_words: Sequence[str] = ()
        """Printed once the screen has been given back."""
        self._frame: Frame | None = None
        self._prompt: TextEntry | None = None
        self._prompted_by: Scene | None = None
        self._repaint: asyncio.TimerHandle | None = None
        self._line_width = 0
        self._title, self._notice = "", Text("")
        self.mouse = MouseSwitch(context.settings_file, self.tell)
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
        keys = key_bindings(self._press, self._paste, self.is_typing, self.stop_typing, always)
        self.app: ConsoleApplication = ConsoleApplication(
            self._layout(),
            DynamicStyle(lambda: theme(self._depth)),
            include_default_pygments_style=False,
            key_bindings=merge_key_bindings([keys, mouse_bindings()]),
            takes_keys=front,
            full_screen=True,
            color_depth=lambda: self._depth,
            mouse_support=Condition(lambda: self.mouse.is_on),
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

    @property
    def top_layer(self) -> Scene | None:
        return next(reversed(self._layers()), None)

    def refresh(self) -> None:
        prompt = self._prompt
        if prompt and not (self._prompted_by is self._front() and prompt.stands()):
            self._close_prompt()
        if self.app.has_keys_waiting and self.app.loop:
            self.app.loop.call_soon(self.app.process_keys, context=self.app.context)
        self.app.invalidate()

    def refresh_in(self, seconds: float) -> None:
        if self._repaint:
            self._repaint.cancel()
        self._repaint = asyncio.get_running_loop().call_later(seconds, self.refresh)

    def ask(self, prompt: TextEntry) -> None:
        self._prompt, self._prompted_by = prompt, self._front()
        self._line.reset(Document(prompt.text))
        self.app.layout.focus(self._line)
        if prompt.completer:
            self._line.start_completion()

    def stop_typing(self) -> None:
        self._notice = Text("")
        self._close_prompt()
        self.refresh()

    def _close_prompt(self) -> None:
        self._prompt = None
        self._line.reset()
        self.app.layout.focus(self._idle)

    def complain(self, sentence: str) -> None:
        """Shown until the next key or click."""
        self._notice = Text(sentence, "fault")

    def tell(self, sentence: str) -> None:
        """Shows a sentence that is no fault, until the next key or click."""
        self._notice = Text(sentence, "title")
        self.refresh()

    def is_typing(self) -> bool:
        return self._prompt is not None

    def ring(self) -> None:
        if self.context.settings.bell:
            self.app.output.write_raw("\a")

    def _layout(self) -> Layout:
        label = BeforeInput(lambda: f" {self._prompt.label} " if self._prompt else "", "class:key")
        line = Window(BufferControl(self._line, [label]), height=1)
        typing = ConditionalContainer(line, Condition(self.is_typing))
        floats = [
            Float(self._idle, left=0, bottom=0, width=1, height=1, transparent=True),
            Float(typing, left=0, bottom=0, width=lambda: self._line_width),
            Float(CompletionsMenu(max_height=6), xcursor=True, ycursor=True),
        ]
        canvas = CanvasContainer(self.context.terminal, self._draw, self._mouse)
        return Layout(FloatContainer(canvas, floats), self._idle)

    def _layers(self) -> list[Scene]:
        layers = [scene] if (scene := self._front()) else []
        while layers and (overlay := layers[-1].overlay):
            if overlay.is_outdated():
                layers[-1].overlay = None
            else:
                layers.append(overlay)
        return layers

    def _actions(self) -> list[Shortcut]:
        """A mouse that is off can be turned on anywhere."""
        actions = [action for layer in self._layers()[-1:] for action in layer.actions()]
        if self.mouse.is_on or any("o" in action.keys for action in actions):
            return actions
        return [*actions, self.mouse.action]

    def _draw(self, canvas: Canvas) -> None:
        self._frame = canvas.frame
        page = canvas.part(0, 0, height=canvas.height - key_bar.rows_for(canvas.width))
        with self.app.ending_on_failure():
            for layer in self._layers():
                canvas.frame.zones.clear()
                layer.draw(page)
            notice = self._notice
            if self._prompt:
                self._draw_prompt_keys(canvas.part(0, page.height))
                notice = notice if notice.text else Text(self._prompt.advice, "tip")
            else:
                key_bar.draw_key_bar(canvas.part(0, page.height), self._actions())
            if notice.text:
                draw_notice(page, notice)
            self._set_title()

    def _draw_prompt_keys(self, bar: Canvas) -> None:
        """Beside the line, or on a narrow screen above it."""
        keys = [
            Shortcut(("enter",), _("done"), self._line.validate_and_handle),
            Shortcut(("escape",), _("cancel"), self.stop_typing),
        ]
        beside = 0 if bar.height > 1 else bar.width - key_bar.width_for(keys)
        self._line_width = beside or bar.width
        key_bar.draw_key_bar(bar.part(beside, 0, height=1), keys)

    def _set_title(self) -> None:
        news = self._news_for_title()
        title = f"{news} - {_('Iota')}" if news else _("Iota")
        if title != self._title:
            self._title = title
            self.app.output.set_title(self.context.terminal.text(title))

    def _press(self, key: str) -> None:
        self._notice, self.mouse.is_in_use = Text(""), False
        match meant_by(key, self._actions()):
            case [action]:
                self._attempt(action.run)
            case [one, other]:
                sentence = _("That letter could be {one} or {other}. Use the Latin layout for it.")
                self.complain(sentence.format(one=one.key_name, other=other.key_name))

    def _attempt(self, run: Callable[[], object]) -> None:
        try:
            run()
        except Failure as failure:
            self.complain(str(failure))

    def _paste(self, text: str) -> None:
        try:
            line = show_joiners(tidy(text))
        except Failure as failure:
            self.complain(str(failure))
            return
        if not self._prompt and self.top_layer:
            self._attempt(partial(self.top_layer.open_field, line))
        if self._prompt:
            self._line.insert_text(line)

    def _keep_whole(self, line: Buffer) -> None:
        """Puts the halves of an emoji together as soon as both are there."""
        self._notice = Text("")
        with suppress(UnicodeError):
            before = join_surrogates(line.document.text_before_cursor[-2:])
            if len(before) == 1 < line.cursor_position:
                line.delete_before_cursor(2)
                line.insert_text(before, fire_event=False)

    def _mouse(self, event: MouseEvent) -> Any:
        zone = self._frame.zone_at(*event.position) if self._frame else None
        is_click = (event.event_type, event.button) == (MouseEventType.MOUSE_DOWN, MouseButton.LEFT)
        if event.event_type in _WHEEL and self.top_layer:
            self.top_layer.scroll(_WHEEL[event.event_type])
        elif event.event_type is MouseEventType.MOUSE_MOVE and zone and zone.hover:
            zone.hover()
        elif is_click and zone:
            self._notice, self.mouse.is_in_use = Text(""), True
            self._attempt(zone.click)
        else:
            return NotImplemented  # nothing to repaint
        return None

    def _accept(self, line: Buffer) -> bool:
        prompt = self._prompt
        try:
            if prompt and prompt.accept(line.text) and self._prompt is prompt:
                self.stop_typing()
        except Failure as failure:
            self.complain(str(failure))
        return True
