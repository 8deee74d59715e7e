"""The standings, and each person's own page with a chart of their skill."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import partial

from cli.failure import Failure
from cli.i18n import N_, _
from cli.screen.console import Console
from cli.screen.dialogs import Dialog
from cli.screen.scene import Action, Scene
from cli.screen.scenes.waiting import wait_for
from cli.screen.widgets.canvas import Canvas, width_of, wrapped
from cli.skill.progress import Progress
from cli.skill.records import Statistics
from cli.skill.standings import standings
from cli.words import statistics as words
from cli.words.listings import tell_unreadable
from cli.words.puzzles import tell_faults, tell_totals
from cli.words.standings import explain_ranking, table_of
from cli.words.table import player_names
from cli.words.text import Text
from iota_net.background import in_background
from iota_net.errors import TableError
from iota_net.protocol.charter import Player

_PAGE_WIDTH, _PAGE_HEIGHT = 86, 30
_ROWS_FOR_RIVALS, _RIVAL_WIDTH = 5, 38
_MOST_CHART_ROWS = 11
_PERIODS = (N_("This week"), N_("This month"), N_("All"))


class StandingsScene(Scene):
    def __init__(self, console: Console, statistics: Statistics, progress: Progress) -> None:
        self._console, self._statistics, self._progress = console, statistics, progress
        self._choose_period(len(_PERIODS) - 1)

    def draw(self, canvas: Canvas) -> None:
        page = _page(canvas)
        page.put(0, 0, _("Standings"), "title")
        self._draw_periods(page.part(0, 1, height=1))
        body = page.part(0, 3)
        notes = [Text(each, "dim") for each in self._notes]
        if len(wrapped(notes, body.width)) + min(len(self._ranked), 5) + 2 > body.height:
            notes = []
        room = body.height - len(wrapped(notes, body.width)) - 1
        if self._ranked:
            y = self._draw_table(body.part(0, 0, height=room))
        else:
            y = body.write(0, [Text(words.tell_no_games(self._statistics.since))])
        body.write(y + 1, notes)

    def _draw_periods(self, row: Canvas) -> None:
        x = 0
        for number, name in enumerate(_PERIODS):
            tab = row.part(x, 0, width_of(_(name)) + 2)
            tab.put(0, 0, f" {_(name)} ", "chosen" if number == self._period else "dim")
            tab.on_click(partial(self._choose_period, number))
            x += tab.width + 1

    def _draw_table(self, canvas: Canvas) -> int:
        """Returns the row after it."""
        heading, *lines = self._table.lines(canvas.width - 2)
        canvas.put_name(2, 0, heading, "dim")
        first = max(0, self._at - canvas.height + 2)
        shown = lines[first : first + canvas.height - 1]
        for number, line in enumerate(shown, first):
            row = canvas.part(0, number - first + 1, height=1)
            is_chosen = number == self._at
            row.put_name(0, 0, f"{'›' if is_chosen else ' '} {line}", "key" if is_chosen else "")
            row.on_click(partial(self._open, number), partial(self._point, number))
        return len(shown) + 1

    def scroll(self, rows: int) -> None:
        self._point((self._at + rows) % max(1, len(self._ranked)))

    def actions(self) -> Sequence[Action]:
        later, earlier = (partial(self._choose_period, self._period + step) for step in (1, -1))
        has_rows = bool(self._ranked)
        return [
            Action(("down",), _("move"), partial(self.scroll, 1), has_rows, shown_as="↑↓"),
            Action(("up",), "", partial(self.scroll, -1)),
            Action(("enter", " "), _("details"), partial(self._open, self._at), has_rows),
            Action(("right", "tab"), _("period"), later, shown_as="←→"),
            Action(("left", "s-tab"), "", earlier),
            Action(("?",), _("help"), self._explain),
            Action(("escape", "q"), _("back"), partial(self._console.finish, self)),
        ]

    def _choose_period(self, period: int) -> None:
        today = date.today()
        self._period, self._at = period % len(_PERIODS), 0
        since = (today - timedelta(today.weekday()), today.replace(day=1), None)[self._period]
        self._statistics = self._statistics.only_since(since)
        self._ranked = standings(self._statistics)
        self._table = table_of(self._ranked)
        self._notes = [self._table.note] if self._ranked else []
        if puzzles := tell_totals(self._progress, since):
            self._notes += ["", *puzzles]

    def _point(self, number: int) -> None:
        self._at = number

    def _open(self, number: int) -> None:
        person = PersonScene(self._console, self._statistics, self._ranked[number].player)
        self._console.spawn(self._console.show(person))

    def _explain(self) -> None:
        text = [line for paragraph in explain_ranking() for line in (Text(paragraph), Text(""))]
        Dialog(self, _("How people are ranked"), text[:-1])


class PersonScene(Scene):
    """A page for each rule set that they have played."""

    def __init__(self, console: Console, statistics: Statistics, player: Player) -> None:
        self._console, self._records = console, list(statistics.records[player].values())
        self._rivals = []
        for other in statistics.rivals(player):
            score, draws = words.score_against(statistics.meetings(player, other))
            self._rivals.append(f"{score:>5} {player_names([player, other])[1]} {draws}".rstrip())

    def draw(self, canvas: Canvas) -> None:
        record, page = self._records[0], _page(canvas)
        heading, *facts = words.tell_record(record)
        y = page.write(0, [Text(heading, "title"), *map(Text, facts), Text("")])
        caption = wrapped([Text(_("Of the possible points, game by game:"), "dim")], page.width)
        rows = min(_MOST_CHART_ROWS, page.height - y - len(caption) - 1 - _ROWS_FOR_RIVALS)
        if rows > 2 and (chart := words.chart(record, rows, max(1, page.width - 6))):
            y = page.write(y, caption)
            for row in chart:
                page.put(0, y, row, "key" if row is not chart[-1] else "dim")
                page.put(0, y, row[: words.AXIS], "dim")
                y += 1
            y += 1
        self._draw_rivals(page.part(0, y))

    def _draw_rivals(self, canvas: Canvas) -> None:
        """As many as fit, from those who were met most often."""
        if self._rivals and canvas.height > 1:
            canvas.put(0, 0, _("Head to head:"), "dim")
            columns = max(1, canvas.width // _RIVAL_WIDTH)
            for number, rival in enumerate(self._rivals[: columns * (canvas.height - 1)]):
                y, column = divmod(number, columns)
                canvas.part(column * _RIVAL_WIDTH, y + 1, _RIVAL_WIDTH).put_name(0, 0, rival)

    def actions(self) -> Sequence[Action]:
        turn, has_more = self._records.reverse, len(self._records) > 1
        return [
            Action(("right", "left", "tab"), _("other rules"), turn, has_more, shown_as="←→"),
            Action(("escape", "q", "enter"), _("back"), partial(self._console.finish, self)),
        ]


def _page(canvas: Canvas) -> Canvas:
    return canvas.centred(min(_PAGE_WIDTH, canvas.width - 2), min(_PAGE_HEIGHT, canvas.height - 1))


async def show_stats(console: Console) -> None:
    """Raises `Failure` if there is nothing to show."""
    home, skipped, so_far = console.context.home, list[TableError](), ""

    def count(done: int, total: int) -> None:
        nonlocal so_far
        so_far = f"{done}/{total}"
        console.refresh()

    label = _("Going through the saved games...")
    work = in_background(lambda: Statistics.gather(home, skipped.append, count))
    if (statistics := await wait_for(console, lambda: f"{label} {so_far}", work)) is None:
        return
    progress = Progress(home)
    faults = " ".join([tell_unreadable(skipped), *tell_faults(progress)]).strip()
    if not statistics.games and not progress.streak.solved:
        raise Failure(f"{words.tell_no_games(None)} {faults}".rstrip())
    console.complain(faults)
    await console.show(StandingsScene(console, statistics, progress))
