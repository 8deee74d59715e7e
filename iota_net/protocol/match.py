"""A match: one game for each seat, so that everyone has each place in the order once.

A total belongs to its seat, as a score does, and includes the head start of each game. Whoever
resigns gives up the whole match. Each charter carries the earlier totals and is digested with them,
so two programs that have the same game have the same totals.
"""

from msgspec import Struct

from engine import Game
from iota_net.protocol.charter import Charter


class Match(Struct, frozen=True):
    """How a match stands in one of its games."""

    id: str
    """That of its first game."""
    game: int
    """From 1."""
    games: int
    totals: tuple[int, ...]
    """By this game's seats, with its scores so far."""
    winners: tuple[int, ...]
    """Empty until the match is over. Equal totals share the win."""

    @property
    def is_over(self) -> bool:
        return bool(self.winners)

    @staticmethod
    def of(charter: Charter, game: Game, *, is_deserted: bool) -> "Match | None":
        """`is_deserted` says that every person has resigned."""
        if (place := charter.match) is None:
            return None
        totals = tuple(map(sum, zip(place.carried, game.scores, strict=True)))
        running = {seat: total for seat, total in enumerate(totals) if seat not in game.resigned}
        is_last = place.number == len(totals) or len(running) == 1 or is_deserted
        leaders = tuple(seat for seat, total in running.items() if total == max(running.values()))
        return Match(
            id=f"{charter.table[:8]}-{charter.game - place.number + 1}",
            game=place.number,
            games=len(totals),
            totals=totals,
            winners=leaders if game.is_over and is_last else (),
        )
