"""The choices for a new game: against bots, at a shared keyboard, or at a table that we host."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from cli.failure import Failure
from cli.i18n import N_, _, ngettext
from cli.parsing.text import read_name
from cli.screen.choices import Choices, RememberedChoices
from cli.screen.console import Console
from cli.screen.dialogs import ListDialog
from cli.screen.form import Form, Row, choice, switch
from cli.screen.last_table import Table
from cli.screen.scene import Prompt
from cli.screen.scenes.settings import name_row
from cli.screen.scenes.table import sit_at
from cli.seat.ways_in import Way
from cli.skill.auto_level import AUTO, resolve
from cli.words.head_start import Advice, tell_head_start
from cli.words.table import RULES_NAMES, RULES_SUMMARIES, level_choices, level_name, seconds
from cli.words.text import Text
from engine import MAX_PLAYERS, MIN_PLAYERS
from engine.length import turns_each
from iota_net.background import in_background
from iota_net.codes import new_code
from iota_net.opening import play_locally
from iota_net.protocol.charter import LOCAL_KEY, Player, Terms
from iota_net.session import BotOptions
from iota_net.table.new_game import Lobby, TableOptions
from iota_net.text import free_name

_HEAD_STARTS = (0, 25, 50, 100, 150, 200, 300)
_TURN_TIMES = (0, 30, 60, 120, 300)
_PLAYERS = {count: str(count) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)}


class NewGameForm(Form):
    """Finishes with True, and then `play` goes to the table."""

    name: str
    """Its choices are remembered under this."""

    def __init__(self, console: Console) -> None:
        super().__init__(console)
        self._remembered = RememberedChoices(console.context.home, self.name)

    async def play(self) -> None:
        raise NotImplementedError

    def footnote(self) -> Text:
        if self._remembered.file.fault:
            sentence = _("These choices will not be remembered: {path} cannot be used.")
            return Text(sentence.format(path=self._remembered.file.path), "fault")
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
        return self._chosen.terms(self.console.context.settings.rules)

    def _choice(self, label: str, about: str, names: Mapping[Any, str], field: str) -> Row:
        change = partial(self._remembered.change, field)
        return choice(label, about, names, getattr(self._chosen, field), change)

    def _switch(self, label: str, about: str, field: str) -> Row:
        change = partial(self._remembered.change, field)
        return switch(label, about, getattr(self._chosen, field), change)

    def _start_row(self, label: str, about: str) -> Row:
        return Row(label, about, self.finishing(True))

    def _deal_rows(self) -> list[Row]:
        settings = self.console.context.settings_file
        rules, names = settings.values.rules, {name: _(text) for name, text in RULES_NAMES.items()}
        contests = {True: _("a match"), False: _("a single game")}
        fair = _("In a match everyone has each seat once, and the highest total wins.")
        take_backs = _("A player may take a turn back, if the others agree.")
        return [
            self._choice(_("We play"), fair, contests, self._chosen.match_field),
            choice(_("Rules"), _(RULES_SUMMARIES[rules]), names, rules, settings.setter("rules")),
            self._switch(_("Short game"), _("A short game, with half of the deck."), "short"),
            self._switch(_("Take-backs"), take_backs, "take_backs"),
        ]


class _LocalForm(NewGameForm):
    def __init__(self, console: Console) -> None:
        super().__init__(console)
        self._advice: dict[object, Advice] = {}

    @property
    def _people(self) -> list[str]:
        raise NotImplementedError

    @property
    def _bots(self) -> tuple[str, ...]:
        return (self.console.context.settings.level,) * (self._chosen.players - len(self._people))

    @property
    def _helped(self) -> int:
        """Which of the people gets the head start."""
        return min(self._chosen.head_start_for, len(self._people) - 1)

    async def play(self) -> None:
        home = self.console.context.home
        await sit_at(
            self.console, await play_locally(home, self._people, self._options(), BotOptions())
        )

    def _options(self) -> TableOptions:
        context, terms = self.console.context, self._terms
        levels = resolve(self._bots[:1], context.home, self._people[0], terms.rules)
        return TableOptions(
            terms=terms,
            bots=self._bots,
            head_starts={self._people[self._helped]: self._chosen.head_start},
            auto_level=levels[0] if levels else "",
        )

    def _head_start_row(self, place: int) -> Row:
        """The saves are read for a suggestion only once the row, at this place, is pointed at."""
        name, key = self._people[self._helped], (self._terms, *self._people, *self._bots)
        if self.at == place and (name, key) not in self._advice:
            self._advice[name, key] = Advice(None, "")
            self.console.spawn(self._advise(name, key))
        suggested, sentence = self._advice.get((name, key), Advice(None, ""))
        about = f"{_('Points that {name} starts with.').format(name=name)} {sentence}"
        offered = sorted({*_HEAD_STARTS, self._chosen.head_start, suggested or 0})
        points = {n: str(n) if n else _("off") for n in offered}
        return self._choice(_("Head start"), about.rstrip(), points, "head_start")

    async def _advise(self, name: str, key: object) -> None:
        def advise() -> Advice:
            options, people = self._options(), [Player(each, LOCAL_KEY) for each in self._people]
            home, terms = self.console.context.home, options.terms
            seated = Lobby(options, people).players
            return tell_head_start(home, name, seated, terms.rules, terms.short)

        self._advice[name, key] = await in_background(advise)
        self.console.refresh()


class BotsForm(_LocalForm):
    heading, name = N_("Play against bots"), "bots"

    @property
    def _people(self) -> list[str]:
        return [self.console.context.settings.player]

    def rows(self) -> Sequence[Row]:
        start = _("Deal the cards. In the game, ? shows the keys and the rules.")
        limit = _("A game has two to four players, bots included.")
        counts = {players: str(players - 1) for players in _PLAYERS}
        rows = [
            self._start_row(_("Start"), start),
            self._opponent_row(),
            self._choice(_("Bots"), limit, counts, "players"),
        ]
        return [*rows, self._head_start_row(len(rows)), *self._deal_rows(), name_row(self)]

    def _opponent_row(self) -> Row:
        settings = self.console.context.settings_file
        level, choose = settings.values.level, settings.setter("level")
        described = {own: shown for shown, own in level_choices().items()}
        names = {own: _("auto") if own == AUTO else level_name(own) for own in described}
        even = _("The level that should give you an even game, going by your recent turns.")
        row = choice(
            _("Opponent"), even if level == AUTO else described[level], names, level, choose
        )
        items = {shown: partial(choose, own) for own, shown in described.items()}
        return row._replace(
            press=partial(ListDialog, self, row.label, items, at=[*names].index(level))
        )


class SharedForm(_LocalForm):
    heading, name = N_("Share this keyboard"), "shared"

    @property
    def _people(self) -> list[str]:
        return self._names[: self._chosen.players]

    @property
    def _names(self) -> list[str]:
        numbered = (_("Player {n}").format(n=n) for n in range(2, MAX_PLAYERS + 1))
        names = [self.console.context.settings.player, *numbered]
        for place, name in enumerate(self._chosen.names):
            with suppress(Failure):  # empty, unless it was typed here
                names[place] = read_name(name)
        for place, name in enumerate(names):
            names[place] = free_name(name, names[:place])
        return names

    def rows(self) -> Sequence[Row]:
        rows = [
            self._start_row(_("Start"), _("Each hand stays hidden until its player is ready.")),
            self._choice(_("People"), _("Two to four people can play."), _PLAYERS, "players"),
        ]
        for place, name in enumerate(self._people):
            label, about = _("Player {n}").format(n=place + 1), _("Press Enter to type a name.")
            rows.append(Row(label, about, partial(self._rename, place), name, is_field=True))
        choose = partial(self._remembered.change, "head_start_for")
        people, about = dict(enumerate(self._people)), _("Who gets the head start.")
        helped = choice(_("For whom"), about, people, self._helped, choose)
        return [*rows, self._head_start_row(len(rows)), helped, *self._deal_rows()]

    def _rename(self, place: int) -> None:
        def accept(text: str) -> bool:
            if text.strip():
                names = [*self._chosen.names, *[""] * MAX_PLAYERS][:MAX_PLAYERS]
                names[place] = read_name(text)
                self._remembered.change("names", tuple(names))
            return True

        self.console.ask(Prompt(_("Name:"), accept))


class HostForm(NewGameForm):
    heading, name = N_("Host a table"), "host"

    def rows(self) -> Sequence[Row]:
        expected = _("How many you expect, bots included. Up to four can sit down all the same.")
        roles = {True: _("play"), False: _("only watch")}
        role = _("Without a seat, this screen shows the board to the room.")
        page = _("Guests scan a QR code, and play in their browser with nothing installed.")
        ssh = _("They need nothing installed: a terminal, or an ssh app on a phone.")
        entries = {True: _("code needed"), False: _("no code")}
        entry = _("With a code, only those you tell can join. At home you may not need one.")
        times = sorted({*_TURN_TIMES, self._chosen.turn_time or 0})
        clocks = {time or None: seconds(time) if time else _("off") for time in times}
        clock = _("When the time runs out, the player passes.")
        hints = _("A hint shows the best move, and everyone is told.")
        return [
            self._start_row(_("Open the table"), _("Next you see who joins, add bots, and start.")),
            self._choice(_("Players"), expected, _PLAYERS, "players"),
            *self._deal_rows(),
            self._choice(_("Turn clock"), clock, clocks, "turn_time"),
            self._switch(_("Hints"), hints, "hints"),
            self._switch(_("Page for phones"), page, "has_page"),
            self._switch(_("Guests by ssh"), ssh, "has_ssh"),
            self._choice(_("Entry"), entry, entries, "needs_code"),
            self._choice(_("You will"), role, roles, "has_seat"),
            name_row(self),
        ]

    async def play(self) -> None:
        chosen = self._chosen
        is_open = {Way.WEB: chosen.has_page, Way.SSH: chosen.has_ssh}
        table = Table(
            code=new_code() if chosen.needs_code else "",
            terms=self._terms,
            ways=tuple(way for way in Way if is_open[way]),
            has_seat=chosen.has_seat,
        )
        await host(self.console, table)


async def host(console: Console, table: Table, *, is_repeat: bool = False) -> None:
    session = await table.open(console.context)
    await sit_at(console, session, dict.fromkeys(table.ways), is_repeat=is_repeat)
