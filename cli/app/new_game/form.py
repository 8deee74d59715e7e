"""What the forms for a new game have in common."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from cli.app.form import Form
from cli.app.front_end import FrontEnd
from cli.app.new_game.choices import Choices, RememberedChoices
from cli.app.rows import Row, choice, switch
from cli.i18n import _, ngettext
from cli.words.terms import RULES_NAMES, RULES_SUMMARIES
from cli.words.text import Text
from engine import MAX_PLAYERS, MIN_PLAYERS
from engine.length import turns_each
from iota_net.protocol.charter import Terms

PLAYERS = {count: str(count) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)}


class NewGameForm(Form[bool]):
    """Finishes with True when the game is to begin. Its choices are remembered under `name`."""

    def __init__(self, front_end: FrontEnd, name: str) -> None:
        super().__init__(front_end)
        self._remembered = RememberedChoices(self.profile.home, name)

    def footnote(self) -> Text:
        if self._remembered.file.fault:
            sentence = _("These choices will not be remembered: {path} cannot be used.")
            return Text(
                self.profile.without_paths(sentence.format(path=self._remembered.file.path)),
                "fault",
            )
        players, terms = self._chosen.players, self._terms
        turns = turns_each(terms.rules, players, short=terms.short)
        each = ngettext("About {n} turn each", "About {n} turns each", turns).format(n=turns)
        sentence = _("{turns}, in each of {games} games.") if terms.match else "{turns}."
        return Text(sentence.format(turns=each, games=players), "dim")

    @property
    def _chosen(self) -> Choices:
        return self._remembered.now

    @property
    def _terms(self) -> Terms:
        return self._chosen.terms(self.profile.settings.rules)

    def _choice(self, label: str, about: str, names: Mapping[Any, str], field: str) -> Row:
        change = partial(self._remembered.change, field)
        return choice(label, about, names, getattr(self._chosen, field), change)

    def _switch(self, label: str, about: str, field: str) -> Row:
        change = partial(self._remembered.change, field)
        return switch(label, about, getattr(self._chosen, field), change)

    def _start_row(self, label: str, about: str) -> Row:
        return Row(label, about, partial(self.finish, True), is_leading=True)

    def _match_row(self) -> Row:
        contests = {True: _("a match"), False: _("a single game")}
        fair = _("In a match everyone has each seat once, and the highest total wins.")
        return self._choice(_("We play"), fair, contests, self._chosen.match_field)

    def _rules_rows(self) -> list[Row]:
        settings = self.profile.settings_file
        rules, names = settings.values.rules, {name: _(text) for name, text in RULES_NAMES.items()}
        take_backs = _("A player may take a turn back, if the others agree.")
        return [
            choice(_("Rules"), _(RULES_SUMMARIES[rules]), names, rules, settings.setter("rules")),
            self._switch(_("Short game"), _("A short game, with half of the deck."), "short"),
            self._switch(_("Take-backs"), take_backs, "take_backs"),
        ]
