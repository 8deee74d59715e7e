"""The saved games of a match, taken together."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cli.skill.records import identity
from iota_net.protocol.charter import Player
from iota_net.protocol.match import Match
from iota_net.storage.saves import SavedGame


@dataclass(frozen=True)
class SavedMatch:
    games: Sequence[SavedGame]
    """The latest first. A game that two people here have saved is in it twice."""
    standing: Match
    """As of the latest."""

    @property
    def players(self) -> list[Player]:
        """By the seats of the latest game, whoever played most of a seat's turns in the match."""
        return [self._player(seat) for seat in range(self.standing.games)]

    def _player(self, seat: int) -> Player:
        """Of two with as many, the earlier. A seat moves up by one place from game to game."""
        games = {save.id: save.summary for save in reversed(self.games)}
        turns = Counter[object]()
        players: dict[object, Player] = {}
        for game in games.values():
            games_since = self.games[0].summary.mark.game - game.mark.game
            then = (seat + games_since) % self.standing.games
            for player, count in zip(game.played_by[then], game.turns_played[then], strict=True):
                players.setdefault(identity(player), player)
                turns[identity(player)] += count
        return players[turns.most_common(1)[0][0]]


def by_match(saves: Iterable[SavedGame]) -> list[SavedGame | SavedMatch]:
    """In the same order, but for the games of a match, which join the first that is met."""
    groups: dict[object, list[SavedGame]] = {}
    for save in saves:
        match = None if save.owner.aside else save.summary.match
        groups.setdefault((save.summary.table, match.id) if match else save.file, []).append(save)
    return [_as_one(games) for games in groups.values()]


def _as_one(games: list[SavedGame]) -> SavedGame | SavedMatch:
    latest, *earlier = sorted(games, key=lambda save: save.summary.mark.rank, reverse=True)
    if latest.summary.match is None or latest.owner.aside:
        return latest
    return SavedMatch([latest, *earlier], latest.summary.match)
