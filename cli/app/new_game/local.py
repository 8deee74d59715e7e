"""A game on one device: against bots, or among people who take turns at it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from msgspec import structs

from cli.app.front_end import FrontEnd
from cli.app.new_game.form import PLAYERS, NewGameForm
from cli.app.popups import Choice, Prompt
from cli.app.rows import Row, choice
from cli.app.settings import has_name, name_row
from cli.app.storage_limit import check_room_for_a_game
from cli.app.table.options import players_under, table_options
from cli.app.table.table import sit_at
from cli.app.waiting import wait_for
from cli.app.ways_in import Way
from cli.failure import Failure
from cli.i18n import _
from cli.parsing.text import read_name
from cli.people.auto_level import AUTO
from cli.words.head_start import Advice, tell_head_start
from cli.words.players import level_choices, level_name, numbered_level_choices
from engine import MAX_PLAYERS
from iota_net.background import in_background
from iota_net.opening import play_locally
from iota_net.protocol.charter import Terms
from iota_net.session import BotOptions
from iota_net.table.new_game import TableOptions
from iota_net.text import free_name

_HEAD_STARTS = (0, 25, 50, 100, 150, 200, 300)


class _LocalForm(NewGameForm):
    def __init__(self, front_end: FrontEnd, name: str) -> None:
        super().__init__(front_end, name)
        self._advice: dict[object, Advice] = {}

    @property
    def people(self) -> list[str]:
        raise NotImplementedError

    def options(self) -> TableOptions:
        """It may have to search the saved games."""
        head_starts = {self.people[self._helped]: self._chosen.head_start}
        return table_options(self.profile, self.people[0], self._terms, self._bots, head_starts)

    @property
    def _bots(self) -> tuple[str, ...]:
        return ()

    @property
    def _helped(self) -> int:
        """Which of the people gets the head start."""
        return min(self._chosen.head_start_for, len(self.people) - 1)

    def _more_row(self) -> Row:
        about = _("A head start, a match, the rules, a short game and take-backs.")
        return self.group(_("More choices"), about, self._more_rows)

    def _more_rows(self) -> list[Row]:
        raise NotImplementedError

    def _head_start_row(self) -> Row:
        """The saves are read for a suggestion only once this row is asked for."""
        name, key = self.people[self._helped], (self._terms, *self.people, *self._bots)
        if (name, key) not in self._advice:
            self._advice[name, key] = Advice(None, "")
            self.beside(self._advise(name, key))
        suggested, sentence = self._advice[name, key]
        about = f"{_('Points that {name} starts with.').format(name=name)} {sentence}"
        offered = sorted({*_HEAD_STARTS, self._chosen.head_start, suggested or 0})
        points = {n: str(n) if n else _("off") for n in offered}
        return self._choice(_("Head start"), about.rstrip(), points, "head_start")

    async def _advise(self, name: str, key: object) -> None:
        def advise() -> Advice:
            options = self.options()
            seated, terms = players_under(options, self.people), options.terms
            return tell_head_start(self.profile.records, name, seated, terms, self.profile.guide)

        self._advice[name, key] = await in_background(advise)
        self.front_end.refresh()


class BotsForm(_LocalForm):
    def __init__(self, front_end: FrontEnd) -> None:
        super().__init__(front_end, "bots")

    @property
    def heading(self) -> str:
        return _("Play against bots")

    @property
    def people(self) -> list[str]:
        return [self.profile.settings.player]

    def rows(self) -> Sequence[Row]:
        limit = _("A game has two to four players, bots included.")
        if self._chosen.duplicate:
            limit = _("When all play at once, a game has 1 to 16 players, bots included.")
        counts = {players: str(players - 1) for players in self._terms.sizes}
        return [
            self._start_row(_("Start"), _("Deal the cards.")),
            self._opponent_row(),
            self._choice(_("Bots"), limit, counts, self._players_field),
            self._more_row(),
        ]

    @property
    def _players_field(self) -> str:
        return "players_at_once" if self._chosen.duplicate else "players"

    @property
    def _bots(self) -> tuple[str, ...]:
        players: int = getattr(self._chosen, self._players_field)
        return (self.profile.settings.level,) * (players - 1)

    def _more_rows(self) -> list[Row]:
        name, clock = name_row(self.front_end), [self._clock_row()] * self._chosen.duplicate
        return [self._head_start_row(), self._contest_row(), *self._rules_rows(), *clock, name]

    def _opponent_row(self) -> Row:
        level, usual = self.profile.settings.level, level_choices()
        described = {own: shown for shown, own in (numbered_level_choices() | usual).items()}
        names = {
            own: _("auto") if own == AUTO else level_name(own) for own in (*usual.values(), level)
        }
        even = _("The level that should give you an even game, going by your recent turns.")
        about, choose = (
            even if level == AUTO else described[level],
            self.profile.settings_file.setter("level"),
        )
        row = choice(_("Opponent"), about, names, level, choose)
        return replace(row, press=partial(self._list_levels, usual), has_own_list=True)

    def _list_levels(self, levels: dict[str, str]) -> None:
        now, choose = self.profile.settings.level, self.profile.settings_file.setter("level")
        options = {shown: partial(choose, own) for shown, own in levels.items()}
        if AUTO in levels.values():
            options[_("By level, 1 to 12…")] = partial(self._list_levels, numbered_level_choices())
        at = next((n for n, own in enumerate(levels.values()) if own == now), len(options) - 1)
        self.front_end.choose(Choice(_("Opponent"), options, at=at))


class SharedForm(_LocalForm):
    def __init__(self, front_end: FrontEnd) -> None:
        super().__init__(front_end, "shared")

    @property
    def heading(self) -> str:
        is_phone = self.profile.came_by is Way.WEB
        return _("Share this device") if is_phone else _("Share this keyboard")

    @property
    def people(self) -> list[str]:
        numbered = (_("Player {n}").format(n=n) for n in range(2, MAX_PLAYERS + 1))
        names = [self.profile.settings.player, *numbered]
        for place, name in enumerate(self._chosen.names):
            with suppress(Failure):  # empty, unless it was typed here
                names[place] = read_name(name)
        for place, name in enumerate(names):
            names[place] = free_name(name, names[:place])
        return names[: self._chosen.players]

    def rows(self) -> Sequence[Row]:
        rows = [
            self._start_row(_("Start"), _("Each hand stays hidden until its player is ready.")),
            self._choice(_("People"), _("Two to four people can play."), PLAYERS, "players"),
        ]
        for place, name in enumerate(self.people):
            label, about = _("Player {n}").format(n=place + 1), _("Choose this to type a name.")
            prompt = Prompt(_("Name:"), partial(self._rename, place), label)
            rows.append(Row(label, about, partial(self.front_end.ask, prompt), name, is_field=True))
        return [*rows, self._more_row()]

    def _more_rows(self) -> list[Row]:
        choose = partial(self._remembered.change, "head_start_for")
        people, about = dict(enumerate(self.people)), _("Who gets the head start.")
        helped = choice(_("For whom"), about, people, self._helped, choose)
        return [self._head_start_row(), helped, self._contest_row(), *self._rules_rows()]

    @property
    def _terms(self) -> Terms:
        """People who answer one after another cannot share a clock."""
        return structs.replace(super()._terms, turn_time=None)

    def _rename(self, place: int, text: str) -> None:
        if text.strip():
            names = [*self._chosen.names, *[""] * MAX_PLAYERS][:MAX_PLAYERS]
            names[place] = read_name(text)
            self._remembered.change("names", tuple(names))


async def play_against_bots(front_end: FrontEnd) -> None:
    await _play(front_end, BotsForm(front_end))


async def play_together(front_end: FrontEnd) -> None:
    await _play(front_end, SharedForm(front_end))


async def _play(front_end: FrontEnd, form: _LocalForm) -> None:
    profile = front_end.profile
    check_room_for_a_game(profile)
    if not (await has_name(front_end) and await front_end.show(form)):
        return
    if options := await wait_for(front_end, _("Dealing..."), in_background(form.options)):
        session = await play_locally(
            profile.records, form.people, options, BotOptions(), known_at=profile.served_from
        )
        await sit_at(front_end, session)
