"""Who has played, who has won, and against whom. Only finished games count, and each once."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum
from functools import cached_property
from itertools import islice, permutations
from statistics import fmean

from cli.people.analysis import Analyses, JudgedTurn, JudgedTurns, missed_by_kind
from cli.people.misses import MissKind
from iota_net.errors import TableError
from iota_net.protocol.charter import LOCAL_KEY, Player
from iota_net.storage.home import Home
from iota_net.storage.index import Summary
from iota_net.storage.people import People
from iota_net.storage.saves import Progress, SavedGame, Skip, each_save
from iota_net.table.new_game import bot_player
from iota_net.text import name_key

RECENT_GAMES = 20
"""Those in which a person's misses are looked for."""


class GameOutcome(Enum):
    """With what it is worth."""

    WIN = 1.0
    DRAW = 0.5
    LOSS = 0.0


@dataclass(frozen=True)
class SeatResult:
    """What one seat of a game adds to the record of whoever has the credit for it."""

    player: Player
    game: Summary
    seat: int

    @property
    def outcome(self) -> GameOutcome:
        winners = self.game.result.winners
        if self.seat not in winners:
            return GameOutcome.LOSS
        return GameOutcome.WIN if len(winners) == 1 else GameOutcome.DRAW

    @property
    def score(self) -> int | None:
        """Without the head start. None unless it is all this player's."""
        return self.game.earned(self.seat) if self.game.is_one_players(self.seat) else None

    def against(self, other: "SeatResult", *, with_head_starts: bool = True) -> GameOutcome:
        own, theirs = self._rank(with_head_starts), other._rank(with_head_starts)
        return (
            GameOutcome.WIN
            if own > theirs
            else GameOutcome.DRAW
            if own == theirs
            else GameOutcome.LOSS
        )

    def _rank(self, with_head_start: bool) -> int:
        """The higher the better. Without head starts too, those who resign share the last place."""
        placing = self.game.result.placings[self.seat]
        if with_head_start:
            return -placing.place
        return -1 if placing.has_resigned else self.game.earned(self.seat)


def wins_in(results: Iterable[SeatResult]) -> int:
    """A shared win is one too."""
    return sum(result.outcome is not GameOutcome.LOSS for result in results)


def mean_score(results: Iterable[SeatResult]) -> float | None:
    scores = [result.score for result in results if result.score is not None]
    return fmean(scores) if scores else None


@dataclass(frozen=True)
class Record:
    """Of one player under one rule set, the latest game first."""

    player: Player
    rules: str
    results: list[SeatResult]
    games: list[tuple[SavedGame, str]]
    """All that they had a seat in, if only for a while, with the name that they had then."""
    analyses: Analyses

    def judged_games(self) -> Iterator[tuple[SavedGame, JudgedTurns]]:
        """A game is searched only when it is reached."""
        for save, name in self.games:
            if self.player.key and (judged := self.analyses.of(save, name)):
                yield save, judged

    def history(self) -> Iterator[tuple[float, JudgedTurns]]:
        """Each game's date, and those of its turns that show skill."""
        for save, judged in self.judged_games():
            if skilled := [turn for turn in judged if turn.shows_skill]:
                yield save.date, skilled

    def recent_turns(self) -> list[tuple[SavedGame, JudgedTurn]]:
        recent = islice(self.judged_games(), RECENT_GAMES)
        return [(save, turn) for save, judged in recent for turn in judged]

    def costliest_miss(self) -> tuple[MissKind, float] | None:
        """In their recent games, with its share of all the points that they missed."""
        missed = missed_by_kind(turn for _save, turn in self.recent_turns())
        return next(((kind, n / missed.total()) for kind, n in missed.most_common(1)), None)


def person(name: str) -> Player:
    """As the statistics know them, who go by names and not by computers."""
    return Player(name, LOCAL_KEY)


def identity(player: Player) -> tuple[str, str]:
    """The same at every table: a bot's level, or a person's name."""
    return player.exact_level, "" if player.bot else name_key(player.name)


def name_in(game: Summary, names: Collection[str]) -> str | None:
    """The one of these under which a person had a seat there."""
    shares = (share for placing in game.result.placings for share in placing.shares)
    seated = {identity(share.player) for share in shares}
    return next((name for name in names if identity(person(name)) in seated), None)


def finished_games(
    saves: Iterable[SavedGame | TableError], skip: Skip = lambda error: None
) -> Iterator[SavedGame]:
    seen = set()
    for save in saves:
        if isinstance(save, TableError):
            skip(save)
        elif save.fault:
            skip(save.fault)
        elif (
            save.summary.is_over
            and not save.owner.aside
            and (game := (save.summary.table, save.id)) not in seen
        ):
            seen.add(game)
            yield save


class Statistics:
    """Of finished games, given with the latest first, or of those since a day.

    `renamed` is what `People.renamed` gives, so that a guest's record follows a change of name.
    """

    def __init__(
        self,
        games: Sequence[SavedGame],
        analyses: Analyses,
        since: date | None = None,
        renamed: Mapping[tuple[str, str], str] = {},
    ) -> None:
        self.all_games, self.analyses, self.since = games, analyses, since
        self._renamed = renamed
        self._known: dict[tuple[str, str], Player] = {}
        self.games: list[list[SeatResult]] = []
        """Each one's results, by seat."""
        self.records = defaultdict[Player, dict[str, Record]](dict)
        self.duplicates: list[list[SeatResult]] = []
        """The same for duplicate games, which count in nothing else here."""
        for save in filter(self.is_in_period, games):
            if save.summary.is_duplicate:
                self.duplicates.append(self._results_of(save.summary))
            else:
                self._add(save)

    @staticmethod
    def read(
        home: Home, skip: Skip = lambda error: None, progress: Progress = lambda done, total: None
    ) -> "Statistics":
        """Quickly, since no game is searched until a record's history is asked for."""
        games = list(finished_games(each_save(home, progress=progress), skip))
        return Statistics(games, Analyses(home), renamed=People(home).renamed())

    @staticmethod
    def gather(
        home: Home, skip: Skip, progress: Progress, since: date | None = None
    ) -> "Statistics":
        """With every game searched already, which is slow the first time."""
        games = []
        with Analyses(home) as analyses:
            for save in finished_games(each_save(home, progress=progress), skip):
                analyses.of(save, save.summary.player)
                games.append(save)
        return Statistics(games, analyses, since, People(home).renamed())

    @property
    def people(self) -> list[Player]:
        return [player for player in self.records if player.key]

    def is_in_period(self, save: SavedGame) -> bool:
        return self.since is None or date.fromtimestamp(max(0, save.date)) >= self.since

    def only_since(self, day: date | None) -> "Statistics":
        return Statistics(self.all_games, self.analyses, day, self._renamed)

    def known_as(self, player: Player) -> Player:
        """As `records` has them. A person's name is spelled as in their latest game."""
        if name := self._renamed.get((player.key, name_key(player.name))):
            player = person(name)
        if (key := identity(player)) not in self._known:
            level = player.exact_level
            self._known[key] = bot_player(level) if level else person(player.name)
        return self._known[key]

    def meetings(self, one: Player, other: Player) -> Counter[GameOutcome]:
        return self._meetings.get((one, other), Counter())

    def rivals(self, player: Player) -> list[Player]:
        """Those whom they have met most often come first."""
        met = (other for other in self.records if self.meetings(player, other))
        return sorted(met, key=lambda other: -self.meetings(player, other).total())

    def pairs(self) -> Iterator[tuple[SeatResult, SeatResult]]:
        """Each result with that of every other player in the same game."""
        for results in self.games:
            yield from (
                pair for pair in permutations(results, 2) if pair[0].player != pair[1].player
            )

    @cached_property
    def _meetings(self) -> dict[tuple[Player, Player], Counter[GameOutcome]]:
        meetings = defaultdict[tuple[Player, Player], Counter[GameOutcome]](Counter)
        for one, other in self.pairs():
            meetings[one.player, other.player][one.against(other)] += 1
        return meetings

    def _results_of(self, game: Summary) -> list[SeatResult]:
        credited = map(self.known_as, game.result.players)
        return [SeatResult(player, game, seat) for seat, player in enumerate(credited)]

    def _add(self, save: SavedGame) -> None:
        game = save.summary
        results = self._results_of(game)
        self.games.append(results)
        shares = (share for placing in game.result.placings for share in placing.shares)
        people = {self.known_as(s.player): s.player.name for s in shares if s.player.key}
        for player in dict.fromkeys([*(result.player for result in results), *people]):
            if game.rules not in self.records[player]:
                record = Record(player, game.rules, results=[], games=[], analyses=self.analyses)
                self.records[player][game.rules] = record
            record = self.records[player][game.rules]
            record.games.append((save, people.get(player, player.name)))
            record.results.extend(result for result in results if result.player == player)
