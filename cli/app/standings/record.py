"""One person's record: their results, their skill game by game, and who beats whom."""

from collections.abc import Collection, Sequence

from cli.app.form import Form
from cli.app.front_end import FrontEnd
from cli.app.practice.practice import practice_of
from cli.app.practice.puzzles import solve
from cli.app.rows import Row
from cli.app.waiting import wait_for
from cli.failure import Failure
from cli.i18n import _
from cli.people.puzzles import SavedMiss
from cli.people.records import Statistics, identity, person
from cli.words import statistics as words
from cli.words.players import player_names
from cli.words.text import Text
from iota_net.background import in_background
from iota_net.protocol.charter import Player

Shown = Collection[tuple[str, str]] | None
"""The `identity` of each person who may be named, or None for everyone."""


class RecordForm(Form[None]):
    """It shows one rule set at a time."""

    def __init__(
        self,
        front_end: FrontEnd,
        statistics: Statistics,
        player: Player,
        rivals: Shown,
    ) -> None:
        super().__init__(front_end)
        self._records = list(statistics.records[player].values())
        own = identity(person(self.profile.settings.player))
        self._may_practise = not self.profile.is_remote or identity(player) == own
        self.rivals: list[str] = []
        """Those who were met most often come first."""
        for other in statistics.rivals(player):
            if rivals is None or other.bot or identity(other) in rivals:
                score, draws = words.score_against(statistics.meetings(player, other))
                self.rivals.append(
                    f"{score:>5} {player_names([player, other])[1]} {draws}".rstrip()
                )

    @property
    def heading(self) -> str:
        return next(words.tell_record(self._records[0]))

    @property
    def facts(self) -> list[str]:
        return [*words.tell_record(self._records[0])][1:]

    def chart(self, rows: int, width: int) -> list[str]:
        return words.chart(self._records[0], rows, width)

    def text(self) -> Sequence[Text]:
        text = [*map(Text, self.facts), *map(Text, words.tell_trend(self._records[0]))]
        if self.rivals:
            text += [Text(_("Head to head:"), "title"), *(Text(e.strip()) for e in self.rivals)]
        return text

    def rows(self) -> Sequence[Row]:
        return [*self.other_rules(), *self.practice()]

    def other_rules(self) -> list[Row]:
        row = Row(_("other rules").capitalize(), "", self._records.reverse)
        return [row] if len(self._records) > 1 else []

    def practice(self) -> list[Row]:
        """A guest is shown no hand of anyone else's."""
        if not (self._may_practise and (costliest := self._records[0].costliest_miss())):
            return []
        turns = self._records[0].recent_turns()
        misses = [SavedMiss(save, turn) for save, turn in turns if turn.miss is costliest[0]]

        async def practise(front_end: FrontEnd) -> None:
            await solve(front_end, practice_of(self.profile.records, misses))

        return [Row(_("Try those misses again"), "", self.leading_to(practise))]


async def show_record(
    front_end: FrontEnd,
    statistics: Statistics,
    player: Player,
    rivals: Shown = None,
) -> None:
    def search() -> bool:
        """Every game of theirs, which is slow only the first time."""
        with statistics.analyses:
            for record in statistics.records[player].values():
                list(record.history())
        return True

    if await wait_for(front_end, _("Going through the saved games..."), in_background(search)):
        await front_end.show(RecordForm(front_end, statistics, player, rivals))


async def show_own_record(front_end: FrontEnd) -> None:
    """From the games in the person's own folder. Raises `Failure` if none is finished."""
    profile = front_end.profile
    reading = in_background(lambda: Statistics.read(profile.records))
    if statistics := await wait_for(front_end, _("Going through the saved games..."), reading):
        player = statistics.known_as(person(profile.settings.player))
        if player not in statistics.records:
            raise Failure(words.tell_no_games(None))
        await show_record(front_end, statistics, player)
