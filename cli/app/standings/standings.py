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
from cli.people.standings import Standing, standings
from cli.words.listings import tell_unreadable
from cli.words.puzzles import tell_faults, tell_totals
from cli.words.standings import StandingsTable, explain_ranking, table_of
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


class Standings(Form[None]):
    def __init__(
        self, front_end: FrontEnd, periods: Sequence[Period], shown: Shown, *, is_at_table: bool
    ) -> None:
        super().__init__(front_end)
        self.is_at_table = is_at_table
        """The game goes on behind it, so a front end that cannot show both only reads it out."""
        self._periods, self._shown, self.period = periods, shown, len(periods) - 1
        self._progress = Progress(self.profile.records)

    @property
    def heading(self) -> str:
        return _("Standings")

    @property
    def period_names(self) -> list[str]:
        return [_(name) for name in _PERIODS]

    @property
    def table(self) -> StandingsTable:
        return self._periods[self.period].table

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
            *self.own_games(),
            Row(_("How people are ranked"), "", self.explain_ranking),
        ]

    def own_games(self) -> Iterator[Row]:
        """A guest's games away from the table are theirs alone, and so in no standings."""
        if self.profile.records != self.profile.served_from:
            about = _("Your own record, with the games that you played by yourself.")
            yield Row(_("All my games"), about, self.leading_to(show_own_record))

    def in_words(self) -> list[str]:
        return [*(each.text for each in self.text()), *self.table.sentences(), *self.notes()]

    def choose_period(self, period: int) -> None:
        self.period = period % len(self._periods)

    def open_record(self, number: int) -> None:
        statistics, ranked, _table = self._periods[self.period]
        for standing in ranked[number : number + 1]:
            flow = partial(
                show_record, statistics=statistics, player=standing.player, rivals=self._shown
            )
            self.cover_with(flow)

    def explain_ranking(self) -> None:
        text = [line for paragraph in explain_ranking() for line in (Text(paragraph), Text(""))]
        self.front_end.read(Sheet(_("How people are ranked"), tuple(text[:-1])))


def _people_of(company: Company, statistics: Statistics) -> Shown:
    games = (results for results in statistics.games if company.is_theirs(results[0].game))
    played = (result.player for results in games for result in results)
    return {*map(identity, played), *(identity(statistics.known_as(p)) for p in company.people)}


def _periods(statistics: Statistics, here: Sequence[Player], shown: Shown) -> Iterator[Period]:
    today = date.today()
    for since in (today - timedelta(today.weekday()), today.replace(day=1), None):
        own = statistics.only_since(since)
        ranked = [e for e in standings(own) if shown is None or identity(e.player) in shown]
        known = {identity(each.player) for each in ranked}
        newcomers = [each for each in map(statistics.known_as, here) if identity(each) not in known]
        yield Period(own, ranked, table_of(ranked, newcomers))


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
    if not (ranking[0][-1].table.rows or progress.streak.solved):
        raise Failure(f"{tell_no_games(None)} {faults}".rstrip())
    front_end.tell(Text(faults, "fault"))
    await front_end.show(Standings(front_end, *ranking, is_at_table=is_at_table))
