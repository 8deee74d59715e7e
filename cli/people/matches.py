"""The saved games of a match, taken together."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from iota_net.protocol.charter import Share
from iota_net.protocol.result import Match, Result
from iota_net.storage.saves import SavedGame


@dataclass(frozen=True)
class SavedMatch:
    games: Sequence[SavedGame]
    """The latest first. A game that two people here have saved is in it twice."""
    standing: Match
    """As of the latest."""

    @property
    def result(self) -> Result:
        """A save of format 3 does not carry who played the earlier games, so those are added up."""
        latest, result = self.games[0].summary, self.standing.result
        if latest.previous is not None:
            return result
        games = {save.id: save.summary for save in reversed(self.games)}.values()

        def shares(seat: int) -> Iterator[Share]:
            for game in games:  # a seat moves up by one place from game to game
                then = (seat + latest.mark.game - game.mark.game) % self.standing.games
                yield from game.result.placings[then].shares

        seats = range(self.standing.games)
        resigned = [seat for seat in seats if result.placings[seat].has_resigned]
        return Result.of(result.scores, resigned, map(shares, seats), is_final=result.is_final)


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
