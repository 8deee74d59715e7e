"""The settings. Each takes effect, and is remembered, as it is changed."""

from collections.abc import Sequence
from functools import partial

from cli.app.form import Form, answer_to
from cli.app.front_end import FrontEnd
from cli.app.popups import Prompt
from cli.app.rows import Row, choice
from cli.i18n import LANGUAGES, _
from cli.parsing.text import read_name
from cli.words.guides import guide_names, guide_summary


def name_row(front_end: FrontEnd) -> Row:
    def accept(text: str) -> None:
        if text.strip():
            front_end.profile.rename(read_name(text))

    label, name = _("Your name"), front_end.profile.settings.player
    ask = partial(front_end.ask, Prompt(_("Name:"), accept, label))
    return Row(label, _("Choose this to type a name."), ask, name, is_field=True)


class SettingsForm(Form[None]):
    def __init__(self, front_end: FrontEnd, *, has_name: bool) -> None:
        super().__init__(front_end)
        self._has_name = has_name

    @property
    def heading(self) -> str:
        return _("Settings")

    def rows(self) -> Sequence[Row]:
        profile, languages = self.profile, {"auto": _("as the system"), **LANGUAGES}
        spoken, guide_about = ", ".join(LANGUAGES.values()), f"{guide_summary(profile.guide)}."
        return [
            *([name_row(self.front_end)] if self._has_name else []),
            choice(_("Language"), spoken, languages, profile.settings.language, profile.speak),
            choice(_("Guide"), guide_about, guide_names(), profile.guide, profile.choose_guide),
            *self.front_end.own_settings(),
        ]


async def show_settings(front_end: FrontEnd, *, has_name: bool = True) -> None:
    await front_end.show(SettingsForm(front_end, has_name=has_name))


async def has_name(front_end: FrontEnd) -> bool:
    """Asks the first time, since an account's name is seldom that of the child who uses it."""
    profile = front_end.profile
    if not profile.settings.name:
        usual = profile.settings.player
        name = await answer_to(
            front_end,
            _("What is your name?"),
            _("Type your name and press Enter. Enter alone keeps {name}.").format(name=usual),
            _("Name:"),
            lambda text: read_name(text) if text.strip() else usual,
        )
        if name:
            profile.rename(name)
    return bool(profile.settings.name)
