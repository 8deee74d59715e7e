"""Who came where in a game or a match, and who gets the credit. Nothing else decides either.

A score belongs to its seat, and includes any head start. Whoever resigns comes last. A seat's place
is credited to whoever played most of its turns, and of two who played as many, to the earlier. The
turns of a bot that covered for someone, or played on after they resigned, count for nobody.

A match is one game for each seat, so that everyone has each place in the order once. Its result is
made in the same way from the totals and from the turns of all its games, which each charter carries
forward. Whoever resigns gives up the whole match.
"""

from collections.abc import Collection, Iterable, Sequence

from msgspec import Struct

from iota_net.protocol.charter import Charter, Player, Share


class Placing(Struct, frozen=True):
    """Of one seat."""

    place: int
    """From 1. Equal scores share one."""
    score: int
    has_resigned: bool
    shares: tuple[Share, ...]
    """Of everyone who has had the seat, the earliest first."""

    @property
    def player(self) -> Player:
        """Who gets the credit."""
        return max(self.shares, key=lambda share: share.turns).player

    @property
    def others(self) -> list[Player]:
        """Who had the seat too."""
        return [share.player for share in self.shares if share.player != self.player]


class Result(Struct, frozen=True):
    placings: tuple[Placing, ...]
    """By seat."""
    is_final: bool

    @staticmethod
    def of(
        scores: Sequence[int],
        resigned: Collection[int],
        shares: Iterable[Iterable[Share]],
        *,
        is_final: bool,
    ) -> "Result":
        """Each argument is by seat. A seat's shares may name a player more than once."""
        ranks = [-1 if seat in resigned else score for seat, score in enumerate(scores)]
        placings = (
            Placing(
                place=1 + sum(other > ranks[seat] for other in ranks),
                score=scores[seat],
                has_resigned=seat in resigned,
                shares=_added_up(own),
            )
            for seat, own in enumerate(shares)
        )
        return Result(tuple(placings), is_final)

    @property
    def players(self) -> list[Player]:
        """Who gets the credit for each seat."""
        return [each.player for each in self.placings]

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(each.score for each in self.placings)

    @property
    def winners(self) -> tuple[int, ...]:
        """Their seats, once it is final."""
        first = (seat for seat, each in enumerate(self.placings) if each.place == 1)
        return tuple(first) if self.is_final else ()


class Match(Struct, frozen=True):
    """How a match stands in one of its games, by that game's seats."""

    id: str
    """That of its first game."""
    game: int
    """From 1."""
    result: Result

    @staticmethod
    def of(charter: Charter, game: Result, *, is_deserted: bool) -> "Match | None":
        """From this game's result so far. `is_deserted` says that every person has resigned."""
        if (place := charter.match) is None:
            return None
        seats = len(game.placings)
        resigned = [seat for seat, each in enumerate(game.placings) if each.has_resigned]
        is_last = place.number == seats or len(resigned) == seats - 1 or is_deserted
        earlier = zip(place.shares or [()] * seats, game.placings, strict=True)
        result = Result.of(
            scores=[*map(sum, zip(place.carried, game.scores, strict=True))],
            resigned=resigned,
            shares=((*shares, *placing.shares) for shares, placing in earlier),
            is_final=game.is_final and is_last,
        )
        return Match(f"{charter.table[:8]}-{charter.game - place.number + 1}", place.number, result)

    @property
    def games(self) -> int:
        return len(self.result.placings)

    @property
    def totals(self) -> tuple[int, ...]:
        return self.result.scores

    @property
    def is_over(self) -> bool:
        return self.result.is_final


def _added_up(shares: Iterable[Share]) -> tuple[Share, ...]:
    totals: dict[object, Share] = {}
    for share in shares:
        known = totals.get(share.player.identity)
        totals[share.player.identity] = (
            Share(known.player, known.turns + share.turns) if known else share
        )
    return tuple(totals.values())
