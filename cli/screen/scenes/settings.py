"""The settings. Each takes effect, and is remembered, as it is changed."""

from collections.abc import Sequence

from cli.i18n import LANGUAGES, N_, _
from cli.parsing.text import read_name
from cli.screen.console import Console
from cli.screen.form import Form, Row, choice, switch
from cli.screen.scene import Prompt


def name_row(form: Form) -> Row:
    settings = form.console.context.settings_file

    def accept(text: str) -> bool:
        if text.strip():
            settings.change(name=read_name(text))
        return True

    def ask() -> None:
        form.console.ask(Prompt(_("Name:"), accept))

    return Row(
        _("Your name"), _("Press Enter to type a name."), ask, settings.values.player, is_field=True
    )


class SettingsForm(Form):
    heading = N_("Settings")

    def __init__(self, console: Console, *, has_name: bool) -> None:
        super().__init__(console)
        self._has_name = has_name

    def rows(self) -> Sequence[Row]:
        now, setter = self.console.context.settings, self.console.context.settings_file.setter
        languages = {"auto": _("as the system"), **LANGUAGES}
        letters = _("Puts R, G, B or O on each card, for when colours are hard to tell apart.")
        mouse, copying = self.console.mouse, _("Turn it off to select and copy text.")
        return [
            *([name_row(self)] if self._has_name else []),
            choice(_("Language"), "English, Русский", languages, now.language, self._speak),
            switch(
                _("Colours"),
                _("Without them, each card carries the letter of its colour."),
                now.colours,
                setter("colours"),
            ),
            switch(
                _("Plain symbols"),
                _("Only ASCII, for when the shapes come out wrong."),
                now.ascii,
                self._draw_in_ascii,
            ),
            switch(_("Colour letters"), letters, now.letters, setter("letters")),
            switch(_("Mouse"), copying, mouse.is_on, lambda _is_on: mouse.toggle()),
            switch(_("Bell"), _("Rings when it is your turn."), now.bell, setter("bell")),
        ]

    def _draw_in_ascii(self, is_on: bool) -> None:
        self.console.context.settings_file.change(ascii=is_on)
        self.console.context.choose_symbols()

    def _speak(self, language: str) -> None:
        self.console.context.settings_file.change(language=language)
        self.console.context.choose_language()


async def show_settings(console: Console, *, has_name: bool = False) -> None:
    """At a table, the name is changed in the lobby instead."""
    await console.show(SettingsForm(console, has_name=has_name))


class NameForm(Form):
    """Finishes with True once there is a name."""

    heading = N_("What is your name?")

    def rows(self) -> Sequence[Row]:
        name = self.console.context.settings.player
        about = _("Type your name and press Enter. Enter alone keeps {name}.").format(name=name)
        return [Row(name, about, self.ask, is_field=True)]

    def ask(self) -> None:
        context = self.console.context

        def accept(text: str) -> bool:
            context.settings_file.change(
                name=read_name(text) if text.strip() else context.settings.player
            )
            self.console.finish(self, True)
            return True

        self.console.ask(Prompt(_("Name:"), accept))


async def has_name(console: Console) -> bool:
    """Asks the first time, since an account's name is seldom that of the child who uses it."""
    if console.context.settings.name:
        return True
    form = NameForm(console)
    form.ask()
    return bool(await console.show(form))
