"""Each person's record, with a chart of how much they found, game by game."""

from collections.abc import Sequence
from functools import partial

from cli.failure import Failure
from cli.i18n import _
from cli.screen.console import Console
from cli.screen.scene import Action, Scene
from cli.screen.scenes.waiting import wait_for
from cli.screen.widgets.canvas import Canvas, wrapped
from cli.skill.records import Statistics, gather
from cli.words import statistics as words
from cli.words.listings import tell_unreadable
from cli.words.text import Text
from iota_net.background import in_background
from iota_net.errors import TableError

_RIVALS_SHOWN = 6


class StatsScene(Scene):
    def __init__(self, console: Console, statistics: Statistics) -> None:
        self._console, self._statistics = console, statistics
        self._pages, self._at = words.people_in(statistics), 0

    def draw(self, canvas: Canvas) -> None:
        player, rules, record = self._pages[self._at]
        beaten, page = self._statistics.beaten, canvas.centred(min(76, canvas.width - 2), 28)
        rivals = sorted(
            self._statistics.records, key=lambda p: -beaten[player, p] - beaten[p, player]
        )
        heading, *facts = words.tell_record(player, rules, record)
        facts += words.tell_head_to_head(beaten, ((player, p) for p in rivals[:_RIVALS_SHOWN]))
        canvas.put_right(0, f" {self._at + 1}/{len(self._pages)} ", "banner")
        y = page.write(1, [Text(heading, "title"), *map(Text, facts), Text("")])
        caption = wrapped([Text(_("Of the possible points, game by game:"), "dim")], page.width)
        rows = min(11, page.height - y - len(caption))
        if rows > 2 and (chart := words.chart(record, rows - 1, max(1, page.width - 6))):
            page.write(y, [*caption, *(Text(row, "key") for row in chart)])

    def scroll(self, rows: int) -> None:
        self._at = (self._at + rows) % len(self._pages)

    def actions(self) -> Sequence[Action]:
        return [
            Action(
                ("right", "down", "tab"),
                _("next"),
                partial(self.scroll, 1),
                len(self._pages) > 1,
                shown_as="→",
            ),
            Action(("left", "up"), "", partial(self.scroll, -1)),
            Action(("escape", "q"), _("back"), partial(self._console.finish, self)),
        ]


async def show_stats(console: Console) -> None:
    """Raises `Failure` if there is nothing to show."""
    label, skipped, so_far = _("Going through the saved games..."), list[TableError](), [""]

    def progress(done: int, total: int) -> None:
        so_far[0] = f"{done}/{total}"
        console.refresh()

    work = in_background(lambda: gather(console.context.home, skipped.append, progress))
    if (statistics := await wait_for(console, lambda: f"{label} {so_far[0]}", work)) is None:
        return
    if not words.people_in(statistics):
        nothing = _("There are no finished games yet, so there is nothing to count.")
        raise Failure(f"{nothing} {tell_unreadable(skipped)}".rstrip())
    console.complain(tell_unreadable(skipped))
    await console.show(StatsScene(console, statistics))
