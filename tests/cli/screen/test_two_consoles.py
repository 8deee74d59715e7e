"""Consoles in one process keep their language, colours, settings and failures to themselves."""

import asyncio
import io
import time

import pyte
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from cli.app.menu import show_menu
from cli.context import Context
from cli.screen.front_end import run_screen
from cli.screen.table.board import Viewport
from cli.terminal import Terminal
from iota_net.storage.home import Home
from tests.programs import PATIENCE


class Person:
    def __init__(self, home, keys, **environment):
        self.output, self.press = (
            io.TextIOWrapper(io.BytesIO(), "utf-8", newline=""),
            keys.send_text,
        )
        screen = Vt100_Output(self.output, lambda: Size(24, 80))
        self.context = Context(
            Home(home),
            Terminal(self.output, self.output, environment, screen=lambda: (keys, screen)),
        )
        self.context.settings_file.change(name="Anna")
        self.task = asyncio.create_task(self._run())

    async def _run(self):
        self.context.choose_language()
        await run_screen(self.context, show_menu)

    async def sees(self, text):
        deadline = time.monotonic() + PATIENCE
        while True:
            screen = pyte.Screen(80, 24)
            pyte.ByteStream(screen).feed(self.output.buffer.getvalue())
            if text in "\n".join(screen.display):
                return
            assert time.monotonic() < deadline, screen.display
            await asyncio.sleep(0.02)


def test_a_russian_and_an_english_console_run_at_once(tmp_path, monkeypatch):
    monkeypatch.setattr(Viewport, "zoom", lambda self: 1 / 0)

    async def evening(first, second):
        russian = Person(tmp_path / "ru", first, LANG="ru_RU", NO_COLOR="1")
        english = Person(tmp_path / "en", second, LANG="en_GB", TERM="xterm-256color")
        for person, menu, form in (
            (russian, "Настройки", "Соперник"),
            (english, "Settings", "Opponent"),
        ):
            await person.sees(menu)
            person.press("\r")
            await person.sees(form)
            person.press("\r")
        await russian.sees("Ваш ход")
        await english.sees("Your turn")
        assert [b"48;5;" in each.output.buffer.getvalue() for each in (russian, english)] == [
            False,
            True,
        ]

        english.press("oz")
        (failure,) = await asyncio.gather(english.task, return_exceptions=True)
        assert isinstance(failure, ZeroDivisionError)
        assert b"The game is saved" in english.output.buffer.getvalue()
        assert [each.context.settings.mouse for each in (russian, english)] == [True, False]
        russian.press("m")
        await russian.sees("─ Ходы ─")
        russian.press("\x03")
        await russian.task
        assert "Партия сохранена" in russian.output.buffer.getvalue().decode()

    with (
        create_pipe_input() as first,
        create_pipe_input() as second,
        asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,
    ):
        runner.run(evening(first, second))
