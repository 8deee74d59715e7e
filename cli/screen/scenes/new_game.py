"""The choices for a new game: against bots, at a shared keyboard, or at a table that we host."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from cli.i18n import N_, _
from cli.parsing.text import read_name
from cli.screen.console import Console
from cli.screen.form import Form, Row, choice, switch
from cli.screen.scene import Prompt
from cli.screen.scenes.settings import name_row
from cli.skill.auto_level import resolve
from cli.words.table import RULES_NAMES, RULES_SUMMARIES, level_choices, seconds
from engine import MAX_PLAYERS, MIN_PLAYERS
from iota_net.codes import new_code
from iota_net.opening import host_table, play_locally
from iota_net.protocol.charter import Terms
from iota_net.session import BotOptions, Session
from iota_net.table.new_game import TableOptions
from iota_net.text import free_name

_LEVEL_SUMMARIES = {
    "auto": N_("The level that should give you an even game, going by your recent turns."),
    "easy": N_("Plays like a beginner, a card or two at a time."),
    "medium": N_("Finds good moves, but often not the best."),
    "hard": N_("Always finds the move with the most points."),
    "expert": N_("Plays to win: saves its jokers, and leaves you little."),
}
_HEAD_STARTS = (0, 25, 50, 100, 150, 200, 300)
_TURN_TIMES = (None, 30.0, 60.0, 120.0, 300.0)


class NewGameForm(Form):
    """Finishes with True, and then `open` makes the session."""

    has_ssh = False

    def __init__(self, console: Console) -> None:
        super().__init__(console)
        self._short, self._undo, self._ahead = False, True, 0

    async def open(self) -> Session:
        raise NotImplementedError

    def _set(self, name: str) -> Callable[[object], None]:
        return partial(setattr, self, name)

    def _start_row(self, label: str, about: str) -> Row:
        return Row(label, about, self.finishing(True))

    def _deal_rows(self) -> list[Row]:
        settings = self.console.context.settings_file
        rules, names = settings.values.rules, {name: _(text) for name, text in RULES_NAMES.items()}
        about, short = _(RULES_SUMMARIES[rules]), _("A short game, with half of the deck.")
        return [
            choice(_("Rules"), about, names, rules, settings.setter("rules")),
            switch(_("Short game"), short, self._short, self._set("_short")),
            switch(
                _("Take-backs"),
                _("A player may take a turn back, if the others agree."),
                self._undo,
                self._set("_undo"),
            ),
        ]

    def _head_start_row(self, name: str) -> Row:
        about = _("Points that {name} starts with.").format(name=name)
        points = {n: str(n) if n else _("off") for n in _HEAD_STARTS}
        return choice(_("Head start"), about, points, self._ahead, self._set("_ahead"))

    def _terms(self) -> Terms:
        return Terms(rules=self.console.context.settings.rules, short=self._short, undo=self._undo)


class BotsForm(NewGameForm):
    heading = N_("Play against bots")
    _bots = 1

    def rows(self) -> Sequence[Row]:
        settings = self.console.context.settings_file
        level, levels = (
            settings.values.level,
            {own: shown for shown, own in level_choices().items()},
        )
        about = _LEVEL_SUMMARIES.get(
            level,
            N_("Overlooks cards, crossings and better orders, the less the higher its level."),
        )
        counts = {count: str(count) for count in range(1, MAX_PLAYERS)}
        choose = settings.setter("level")
        start = _("Deal the cards. In the game, ? shows the keys and the rules.")
        limit = _("A game has two to four players, bots included.")
        return [
            self._start_row(_("Start"), start),
            choice(_("Opponent"), _(about), levels, level, choose),
            choice(_("Bots"), limit, counts, self._bots, self._set("_bots")),
            self._head_start_row(settings.values.player),
            *self._deal_rows(),
            name_row(self),
        ]

    async def open(self) -> Session:
        context, settings = self.console.context, self.console.context.settings
        (level,) = resolve([settings.level], context.home, settings.player, settings.rules)
        options = TableOptions(
            terms=self._terms(),
            bots=(settings.level,) * self._bots,
            head_starts={settings.player: self._ahead},
            auto_level=level,
        )
        return await play_locally(context.home, [settings.player], options, BotOptions())


class SharedForm(NewGameForm):
    heading = N_("Share this keyboard")

    def __init__(self, console: Console) -> None:
        super().__init__(console)
        self._count = MIN_PLAYERS
        self._names = [console.context.settings.player]
        for number in range(2, MAX_PLAYERS + 1):
            self._names.append(free_name(_("Player {n}").format(n=number), self._names))

    def rows(self) -> Sequence[Row]:
        counts = {count: str(count) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)}
        limit, rename = _("Two to four people can play."), _("Press Enter to type a name.")
        return [
            self._start_row(_("Start"), _("Each hand stays hidden until its player is ready.")),
            choice(_("People"), limit, counts, self._count, self._set("_count")),
            *(
                Row(
                    _("Player {n}").format(n=n + 1),
                    rename,
                    partial(self._rename, n),
                    name,
                    is_field=True,
                )
                for n, name in enumerate(self._names[: self._count])
            ),
            self._head_start_row(self._names[self._count - 1]),
            *self._deal_rows(),
        ]

    async def open(self) -> Session:
        home = self.console.context.home
        return await play_locally(
            home,
            self._names[: self._count],
            TableOptions(self._terms(), head_starts={self._names[self._count - 1]: self._ahead}),
            BotOptions(),
        )

    def _rename(self, place: int) -> None:
        def accept(text: str) -> bool:
            if text.strip():
                name = read_name(text)
                self._names[place] = free_name(name, self._names[:place] + self._names[place + 1 :])
            return True

        self.console.ask(Prompt(_("Name:"), accept))


class HostForm(NewGameForm):
    heading = N_("Host a table")
    _needs_code = _hints = True
    _turn_time: float | None = None

    def rows(self) -> Sequence[Row]:
        entries = {True: _("code needed"), False: _("no code")}
        entry = _("With a code, only those you tell can join. At home you may not need one.")
        times = {time: seconds(time) if time else _("off") for time in _TURN_TIMES}
        clock = _("When the time runs out, the player passes.")
        hints = _("A hint shows the best move, and everyone is told.")
        return [
            self._start_row(_("Open the table"), _("Next you see who joins, add bots, and start.")),
            choice(_("Entry"), entry, entries, self._needs_code, self._set("_needs_code")),
            *self._deal_rows(),
            choice(_("Turn clock"), clock, times, self._turn_time, self._set("_turn_time")),
            switch(_("Hints"), hints, self._hints, self._set("_hints")),
            switch(
                _("Guests by ssh"),
                _("They need nothing installed: a terminal, or an ssh app on a phone."),
                self.has_ssh,
                self._set("has_ssh"),
            ),
            name_row(self),
        ]

    async def open(self) -> Session:
        context = self.console.context
        options = TableOptions(replace(self._terms(), turn_time=self._turn_time, hints=self._hints))
        code = new_code() if self._needs_code else ""
        return await host_table(
            context.home, context.settings.player, options, BotOptions(), code=code
        )
