"""What the forms for a new game have in common."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from cli.app.form import Form
from cli.app.front_end import FrontEnd
from cli.app.new_game.choices import Choices, RememberedChoices
from cli.app.rows import Row, choice, switch
from cli.i18n import _, ngettext
from cli.words.terms import RULES_NAMES, RULES_SUMMARIES, seconds, tell_duplicate, tell_length
from cli.words.text import Text
from engine import MAX_PLAYERS, MIN_PLAYERS
from engine.length import turns_each
from iota_net.protocol.charter import Terms

PLAYERS = {count: str(count) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)}
_TURN_TIMES = (0, 30, 60, 120, 300)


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
        if terms.duplicate:
            return Text(tell_length(terms), "dim")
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

    def _contest_row(self) -> Row:
        def choose(contest: str) -> None:
            self._remembered.change("duplicate", contest == "duplicate")
            if contest != "duplicate":
                self._remembered.change(self._chosen.match_field, contest == "match")

        contests = {"match": _("a match"), "single": _("a single game")}
        contests["duplicate"], terms = _("Everyone at once"), self._terms
        fair = _("In a match everyone has each seat once, and the highest total wins.")
        now = "duplicate" if terms.duplicate else "match" if terms.match else "single"
        about = tell_duplicate() if terms.duplicate else fair
        return choice(_("We play"), about, contests, now, choose)

    def _clock_row(self) -> Row:
        field = "round_time" if self._chosen.duplicate else "turn_time"
        times = sorted({*_TURN_TIMES, getattr(self._chosen, field) or 0})
        clocks = {time or None: seconds(time) if time else _("off") for time in times}
        about = _("When the time runs out, the cards that are laid are played, or else a pass.")
        if self._chosen.duplicate:
            about = _("When the time runs out, the cards that are laid count as the answer.")
        return self._choice(_("Turn clock"), about, clocks, field)

    def _rules_rows(self) -> list[Row]:
        settings = self.profile.settings_file
        rules, names = settings.values.rules, {name: _(text) for name, text in RULES_NAMES.items()}
        take_backs = _("A player may take a turn back, if the others agree.")
        undo = self._switch(_("Take-backs"), take_backs, "take_backs")
        return [
            choice(_("Rules"), _(RULES_SUMMARIES[rules]), names, rules, settings.setter("rules")),
            self._switch(_("Short game"), _("A short game, with half of the deck."), "short"),
            *([] if self._chosen.duplicate else [undo]),
        ]
