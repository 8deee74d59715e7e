"""The standings, by week, by month and of all time.

Everyone is ranked among all who have played on this computer. At a table, and for a guest, only the
rows of that table's people are shown, with the same places.
"""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from cli.app.damaged_saves import restore_damaged_saves
from cli.app.form import Form
from cli.app.front_end import FrontEnd
from cli.app.popups import Sheet
from cli.app.rows import Row, choice
from cli.app.standings.record import Shown, show_own_record, show_record
from cli.app.waiting import Waiting
from cli.failure import Failure
from cli.i18n import N_, _
from cli.people.progress import Progress
from cli.people.records import Statistics, identity, person
from cli.people.standings import Standing, duplicate_standings, standings
from cli.words.listings import tell_unreadable
from cli.words.puzzles import tell_faults, tell_totals
from cli.words.standings import StandingsTable, explain_ranking, table_of, table_of_duplicates
from cli.words.statistics import tell_no_games
from cli.words.text import Text
from iota_net.background import in_background
from iota_net.errors import TableError
from iota_net.protocol.charter import Player
from iota_net.storage.home import Home
from iota_net.storage.index import Summary

_PERIODS = (N_("This week"), N_("This month"), N_("All"))


class Company(NamedTuple):
    """Whose rows are shown: these people, and whoever played in a game that `is_theirs`."""

    home: Home
    people: Sequence[Player]
    is_theirs: Callable[[Summary], bool]


class Period(NamedTuple):
    statistics: Statistics
    ranked: list[Standing]
    table: StandingsTable
    """Those who are `ranked`, and then anyone here who has yet to finish a game."""
    duplicates: StandingsTable


class Standings(Form[None]):
    def __init__(
        self, front_end: FrontEnd, periods: Sequence[Period], shown: Shown, *, is_at_table: bool
    ) -> None:
        super().__init__(front_end)
        self.is_at_table = is_at_table
        """The game goes on behind it, so a front end that cannot show both only reads it out."""
        self._periods, self._shown, self.period = periods, shown, len(periods) - 1
        self._progress, latest = Progress(self.profile.records), periods[-1].statistics.all_games
        self._has_duplicates = bool(periods[-1].duplicates.rows)
        self._shows_duplicates = self._has_duplicates and latest[0].summary.is_duplicate

    @property
    def heading(self) -> str:
        kind = f": {_('everyone at once')}" if self._shows_duplicates else ""
        return _("Standings") + kind

    @property
    def period_names(self) -> list[str]:
        return [_(name) for name in _PERIODS]

    @property
    def table(self) -> StandingsTable:
        period = self._periods[self.period]
        return period.duplicates if self._shows_duplicates else period.table

    @property
    def has_records(self) -> bool:
        """Whether each row leads to one."""
        return bool(self.table.rows) and not self._shows_duplicates

    def other_kind(self) -> Iterator[Row]:
        """Ordinary games and duplicate ones are ranked apart."""

        def switch() -> None:
            self._shows_duplicates = not self._shows_duplicates

        if self._has_duplicates:
            label = _("Ordinary games") if self._shows_duplicates else _("Everyone at once")
            yield Row(label, _("These games have standings of their own."), switch)

    def text(self) -> Sequence[Text]:
        since = self._periods[self.period].statistics.since
        return () if self.table.rows else [Text(tell_no_games(since))]

    def notes(self) -> list[str]:
        puzzles = tell_totals(self._progress, self._periods[self.period].statistics.since)
        return [*([self.table.note] if self.table.rows else []), *puzzles]

    def footnote(self) -> Text:
        return Text(" ".join(self.notes()), "dim")

    def rows(self) -> Sequence[Row]:
        periods = dict(enumerate(self.period_names))
        people = (
            Row(name, facts, partial(self.open_record, number), rating)
            for number, (name, rating, facts) in enumerate(self.table.summaries())
        )
        return [
            choice(_("Period"), "", periods, self.period, self.choose_period),
            *people,
            *self.other_kind(),
            *self.own_games(),
            Row(_("How people are ranked"), "", self.explain_ranking),
        ]

    def own_games(self) -> Iterator[Row]:
        """A guest's games away from the table are theirs alone, and so in no standings."""
        if self.profile.records != self.profile.served_from:
            about = _("Your own record, with the games that you played by yourself.")
            yield Row(_("All my games"), about, self.leading_to(show_own_record))

    def in_words(self) -> list[str]:
        period = self._periods[self.period]
        other = period.table if self._shows_duplicates else period.duplicates
        told = [*(each.text for each in self.text()), *self.table.sentences(), *self.notes()]
        has_both = period.ranked and period.duplicates.rows
        return [*told, *other.sentences(), other.note] if has_both else told

    def choose_period(self, period: int) -> None:
        self.period = period % len(self._periods)

    def open_record(self, number: int) -> None:
        statistics, ranked, *_tables = self._periods[self.period]
        for standing in ranked[number : number + 1] if self.has_records else ():
            flow = partial(
                show_record, statistics=statistics, player=standing.player, rivals=self._shown
            )
            self.cover_with(flow)

    def explain_ranking(self) -> None:
        text = [line for paragraph in explain_ranking() for line in (Text(paragraph), Text(""))]
        self.front_end.read(Sheet(_("How people are ranked"), tuple(text[:-1])))


def _people_of(company: Company, statistics: Statistics) -> Shown:
    every = (*statistics.games, *statistics.duplicates)
    games = (results for results in every if company.is_theirs(results[0].game))
    played = (result.player for results in games for result in results)
    return {*map(identity, played), *(identity(statistics.known_as(p)) for p in company.people)}


def _periods(statistics: Statistics, here: Sequence[Player], shown: Shown) -> Iterator[Period]:
    today = date.today()
    for since in (today - timedelta(today.weekday()), today.replace(day=1), None):
        own = statistics.only_since(since)
        ranked = [e for e in standings(own) if shown is None or identity(e.player) in shown]
        known = {identity(each.player) for each in ranked}
        newcomers = [each for each in map(statistics.known_as, here) if identity(each) not in known]
        at_once = [
            e for e in duplicate_standings(own) if shown is None or identity(e.player) in shown
        ]
        yield Period(own, ranked, table_of(ranked, newcomers), table_of_duplicates(at_once))


async def show_standings(front_end: FrontEnd, company: Company | None = None) -> None:
    """Raises `Failure` if there is nothing to show."""
    profile, skipped, restored = front_end.profile, list[TableError](), list[str]()
    is_at_table = company is not None
    if company is None and profile.is_remote:
        oneself = [person(profile.settings.player)]
        company = Company(profile.served_from, oneself, profile.came_through.has_served)
    waiting = Waiting[tuple[list[Period], Shown]](front_end, _("Going through the saved games..."))

    def rank() -> tuple[list[Period], Shown]:
        home = company.home if company else profile.home
        restored.extend(restore_damaged_saves(profile))
        statistics = Statistics.read(home, skipped.append, waiting.count)
        shown = _people_of(company, statistics) if company else None
        with statistics.analyses:
            return [*_periods(statistics, company.people if company else (), shown)], shown

    if (ranking := await waiting.until(in_background(rank))) is None:
        return
    progress = Progress(profile.records)
    unreadable = "" if profile.is_remote else tell_unreadable(skipped)
    faults = profile.without_paths(
        " ".join([*restored, unreadable, *tell_faults(progress)]).strip()
    )
    all_time = ranking[0][-1]
    if not (all_time.table.rows or all_time.duplicates.rows or progress.streak.solved):
        raise Failure(f"{tell_no_games(None)} {faults}".rstrip())
    front_end.tell(Text(faults, "fault"))
    await front_end.show(Standings(front_end, *ranking, is_at_table=is_at_table))
