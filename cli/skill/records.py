"""Who has played, who has won, and against whom. Only finished games count, and each once."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum
from functools import cached_property
from itertools import permutations
from statistics import fmean

from cli.skill.analysis import Analyses, Effort
from iota_net.errors import TableError
from iota_net.protocol.charter import Player
from iota_net.storage.home import Home
from iota_net.storage.index import Summary
from iota_net.storage.saves import Progress, SavedGame, Skip, each_save
from iota_net.table.new_game import bot_player


class Outcome(Enum):
    """With what it is worth."""

    WIN = 1.0
    DRAW = 0.5
    LOSS = 0.0


@dataclass(frozen=True)
class Result:
    """A seat's, which goes to whoever played most of its turns."""

    player: Player
    game: Summary
    seat: int

    @property
    def outcome(self) -> Outcome:
        if self.seat not in self.game.winners:
            return Outcome.LOSS
        return Outcome.WIN if len(self.game.winners) == 1 else Outcome.DRAW

    @property
    def score(self) -> int | None:
        """Without the head start. None unless it is all this player's."""
        return self.game.earned(self.seat) if self.game.is_one_players(self.seat) else None

    def against(self, other: "Result", *, with_head_starts: bool = True) -> Outcome:
        own, theirs = self._rank(with_head_starts), other._rank(with_head_starts)
        return Outcome.WIN if own > theirs else Outcome.DRAW if own == theirs else Outcome.LOSS

    def _rank(self, with_head_start: bool) -> int:
        """Those who resign share the last place, whatever a bot went on to score for them."""
        if self.seat in self.game.resigned:
            return -1
        return self.game.scores[self.seat] if with_head_start else self.game.earned(self.seat)


def wins_in(results: Iterable[Result]) -> int:
    """A shared win is one too."""
    return sum(result.outcome is not Outcome.LOSS for result in results)


def mean_score(results: Iterable[Result]) -> float | None:
    scores = [result.score for result in results if result.score is not None]
    return fmean(scores) if scores else None


@dataclass(frozen=True)
class Record:
    """Of one player under one rule set, the latest game first."""

    player: Player
    rules: str
    results: list[Result]
    games: list[SavedGame]
    """All that they had a seat in, if only for a while."""
    analyses: Analyses

    def history(self) -> Iterator[tuple[float, Effort]]:
        """Each game's date and effort. A game is searched only when it is reached."""
        for save in self.games:
            if self.player.key and (effort := self.analyses.of(save, self.player.name)):
                yield save.date, effort


def identity(player: Player) -> tuple[str, str]:
    """The same at every table: a bot's level, or a person's name in either case."""
    return player.exact_level, "" if player.bot else player.name.casefold()


def has_played(name: str, game: Summary) -> bool:
    players = (player for seat in game.played_by for player in seat)
    return ("", name.casefold()) in map(identity, players)


def finished_games(
    saves: Iterable[SavedGame | TableError], skip: Skip = lambda error: None
) -> Iterator[SavedGame]:
    seen = set()
    for save in saves:
        if isinstance(save, TableError):
            skip(save)
        elif (
            save.summary.is_over
            and not save.owner.aside
            and (game := (save.summary.table, save.id)) not in seen
        ):
            seen.add(game)
            yield save


class Statistics:
    """Of finished games, given with the latest first, or of those since a day."""

    def __init__(
        self, games: Sequence[SavedGame], analyses: Analyses, since: date | None = None
    ) -> None:
        self.all_games, self.analyses, self.since = games, analyses, since
        self._known: dict[tuple[str, str], Player] = {}
        self.games: list[list[Result]] = []
        """Each one's results, by seat."""
        self.records = defaultdict[Player, dict[str, Record]](dict)
        for save in games:
            if self.is_in_period(save):
                self._add(save)

    @staticmethod
    def read(home: Home) -> "Statistics":
        """Quickly, since no game is searched until a record's history is asked for."""
        return Statistics(list(finished_games(each_save(home))), Analyses(home))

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
        return Statistics(games, analyses, since)

    @property
    def people(self) -> list[Player]:
        return [player for player in self.records if player.key]

    def is_in_period(self, save: SavedGame) -> bool:
        return self.since is None or date.fromtimestamp(max(0, save.date)) >= self.since

    def only_since(self, day: date | None) -> "Statistics":
        return Statistics(self.all_games, self.analyses, day)

    def known_as(self, player: Player) -> Player:
        """As `records` has them. A person's name is spelled as in their latest game."""
        if (key := identity(player)) not in self._known:
            level = player.exact_level
            self._known[key] = bot_player(level) if level else Player(player.name, key="-")
        return self._known[key]

    def meetings(self, one: Player, other: Player) -> Counter[Outcome]:
        return self._meetings.get((one, other), Counter())

    def rivals(self, player: Player) -> list[Player]:
        """Those whom they have met most often come first."""
        met = (other for other in self.records if self.meetings(player, other))
        return sorted(met, key=lambda other: -self.meetings(player, other).total())

    def pairs(self) -> Iterator[tuple[Result, Result]]:
        """Each result with that of every other player in the same game."""
        for results in self.games:
            yield from (
                pair for pair in permutations(results, 2) if pair[0].player != pair[1].player
            )

    @cached_property
    def _meetings(self) -> dict[tuple[Player, Player], Counter[Outcome]]:
        meetings = defaultdict[tuple[Player, Player], Counter[Outcome]](Counter)
        for one, other in self.pairs():
            meetings[one.player, other.player][one.against(other)] += 1
        return meetings

    def _add(self, save: SavedGame) -> None:
        game = save.summary
        seats = [[self.known_as(each) for each in seat] for seat in game.played_by]
        results = [Result(players[0], game, seat) for seat, players in enumerate(seats)]
        self.games.append(results)
        people = (player for players in seats for player in players if player.key)
        for player in dict.fromkeys([*(result.player for result in results), *people]):
            if game.rules not in self.records[player]:
                record = Record(player, game.rules, results=[], games=[], analyses=self.analyses)
                self.records[player][game.rules] = record
            record = self.records[player][game.rules]
            record.games.append(save)
            record.results.extend(result for result in results if result.player == player)
