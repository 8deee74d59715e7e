"""Who has played, who has won, and against whom. Only finished games count, and each once."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import permutations

from cli.skill.analysis import Analyses, Effort
from iota_net.errors import TableError
from iota_net.protocol.charter import Player
from iota_net.storage.home import Home
from iota_net.storage.index import Summary
from iota_net.storage.saves import SavedGame, count_saves, each_save


@dataclass
class Record:
    """Of one player under one rule set."""

    games: int = 0
    wins: int = 0
    points: int = 0
    """Without head starts."""
    effort: Effort = field(default_factory=Effort)
    history: list[tuple[float, Effort]] = field(default_factory=list)
    """Each game's date and effort, the latest first."""


@dataclass
class Statistics:
    records: dict[Player, dict[str, Record]]
    beaten: Counter[tuple[Player, Player]]


def identity(player: Player) -> Player:
    """The same at every table: a person by their name, and a bot by its level."""
    if player.bot:
        return Player(player.exact_level, bot=player.bot, level=player.level)
    return Player(player.name, key="-")


def finished_games(
    saves: Iterable[SavedGame | TableError], skip: Callable[[TableError], None]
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


def head_to_head(home: Home) -> Counter[tuple[Player, Player]]:
    """How often the first has finished ahead of the second. It needs no search."""
    games = finished_games(each_save(home), lambda error: None)
    return Counter(pair for save in games for pair in _beaten(save.summary))


def gather(
    home: Home, skip: Callable[[TableError], None], progress: Callable[[int, int], None]
) -> Statistics:
    records = defaultdict[Player, dict[str, Record]](lambda: defaultdict(Record))
    beaten, total = Counter[tuple[Player, Player]](), count_saves(home)

    def saves() -> Iterator[SavedGame | TableError]:
        for done, save in enumerate(each_save(home)):
            progress(done, total)
            yield save

    with Analyses(home) as analyses:
        for save in finished_games(saves(), skip):
            game = save.summary
            try:
                efforts = analyses.of(save)
            except TableError as error:
                skip(error)
                continue
            beaten.update(_beaten(game))
            for seat, player in enumerate(game.players):
                record = records[identity(player)][game.rules]
                record.games += 1
                record.wins += seat in game.winners
                record.points += game.earned[seat]
            for name, effort in efforts.items():
                record = records[identity(Player(name, "-"))][game.rules]
                record.effort += effort
                record.history.append((save.date, effort))
    return Statistics(dict(records), beaten)


def _beaten(game: Summary) -> Iterator[tuple[Player, Player]]:
    results = [(seat not in game.resigned, score) for seat, score in enumerate(game.scores)]
    players = [identity(player) for player in game.players]
    for one, other in permutations(range(len(players)), 2):
        if results[one] > results[other] and players[one] != players[other]:
            yield players[one], players[other]
