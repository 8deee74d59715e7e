"""Who has played, who has won, and against whom. Only finished games count, and each once."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import permutations

from cli.skill.analysis import Analyses, Effort
from iota_net.errors import TableError
from iota_net.protocol.charter import Player
from iota_net.storage.home import Home
from iota_net.storage.index import Summary
from iota_net.storage.saves import Progress, SavedGame, Skip, each_save
from iota_net.table.new_game import bot_player


@dataclass
class Record:
    """Of one player under one rule set."""

    games: int = 0
    wins: int = 0
    points: int = 0
    """Without head starts."""
    history: list[tuple[float, Effort]] = field(default_factory=list)
    """Each game's date and effort, the latest first."""

    @property
    def effort(self) -> Effort:
        return [turn for _date, effort in self.history for turn in effort]


@dataclass
class Statistics:
    records: dict[Player, dict[str, Record]]
    beaten: Counter[tuple[Player, Player]]


class Identities:
    """Who a player is at every table: a bot by its level, and a person by their name.

    Upper and lower case make no difference, and the spelling that is met first is kept.
    """

    def __init__(self) -> None:
        self._people: dict[str, Player] = {}

    def of(self, player: Player) -> Player:
        return bot_player(player.exact_level) if player.bot else self.named(player.name)

    def named(self, name: str) -> Player:
        return self._people.setdefault(name.casefold(), Player(name, key="-"))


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


def head_to_head(home: Home, who: Identities) -> Counter[tuple[Player, Player]]:
    """How often the first has finished ahead of the second. It needs no search."""
    games = finished_games(each_save(home))
    return Counter(pair for save in games for pair in _beaten(save.summary, who))


def gather(home: Home, skip: Skip, progress: Progress) -> Statistics:
    records = defaultdict[Player, dict[str, Record]](lambda: defaultdict(Record))
    beaten, who = Counter[tuple[Player, Player]](), Identities()
    with Analyses(home) as analyses:
        for save in finished_games(each_save(home, progress=progress), skip):
            game = save.summary
            try:
                efforts = analyses.of(save)
            except TableError as error:
                skip(error)
                continue
            beaten.update(_beaten(game, who))
            for seat, player in enumerate(game.players):
                record = records[who.of(player)][game.rules]
                record.games += 1
                record.wins += seat in game.winners
                record.points += game.earned[seat]
            for name, effort in efforts.items():
                records[who.named(name)][game.rules].history.append((save.date, effort))
    return Statistics(dict(records), beaten)


def _beaten(game: Summary, who: Identities) -> Iterator[tuple[Player, Player]]:
    results = [(seat not in game.resigned, score) for seat, score in enumerate(game.scores)]
    players = [who.of(player) for player in game.players]
    for one, other in permutations(range(len(players)), 2):
        if results[one] > results[other] and players[one] != players[other]:
            yield players[one], players[other]
