"""The settings. Each takes effect, and is remembered, as it is changed."""

from collections.abc import Callable, Sequence

from cli.i18n import LANGUAGES, _
from cli.screen.form import Form, Row, choice, switch
from cli.screen.scene import Prompt
from iota_net.limits import MAX_NAME
from iota_net.text import clean_text


def name_row(form: Form) -> Row:
    settings = form.console.context.settings_file

    def accept(text: str) -> bool:
        if name := clean_text(text, MAX_NAME):
            settings.change(name=name)
        return True

    def ask() -> None:
        form.console.ask(Prompt(_("Name:"), accept))

    return Row(_("Your name"), _("Press Enter to type a name."), ask, settings.values.player)


class SettingsForm(Form):
    @property
    def heading(self) -> str:
        return _("Settings")

    def rows(self) -> Sequence[Row]:
        now = self.console.context.settings
        languages = {"auto": _("as the system"), **LANGUAGES}
        letters = _("Puts R, G, B or O on each card, for when colours are hard to tell apart.")
        return [
            name_row(self),
            choice(_("Language"), "English, Русский", languages, now.language, self._speak),
            switch(_("Colour letters"), letters, now.letters, self._setter("letters")),
            switch(
                _("Mouse"),
                _("Turn it off to select and copy text."),
                now.mouse,
                self._setter("mouse"),
            ),
            switch(_("Bell"), _("Rings when it is your turn."), now.bell, self._setter("bell")),
        ]

    def _setter(self, name: str) -> Callable[[bool], None]:
        return lambda value: self.console.context.settings_file.change(**{name: value})

    def _speak(self, language: str) -> None:
        self.console.context.settings_file.change(language=language)
        self.console.context.choose_language()
