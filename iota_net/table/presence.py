"""The passing state of one game's seats, as its host knows it. None of it is saved."""

from collections.abc import Collection, Mapping

from iota_net.protocol.log import Charter, Log
from iota_net.protocol.messages import Address, Chair, Roster


class Presence:
    """Each set holds keys. A new host starts with nobody covered."""

    def __init__(self, charter: Charter, inherited: Roster | None = None) -> None:
        self.charter = charter
        known = inherited.chairs if inherited and inherited.game == charter.game else ()
        self.has_end = {chair.player.key for chair in known if chair.has_end}
        self.left = {chair.player.key for chair in known if chair.left}
        self.again: set[str] = set()
        self.covered: set[str] = set()
        self.away_since: dict[str, float] = {}

    def update(self, present: Collection[str], log: Log, now: float) -> None:
        people = self.charter.keys
        away = [key for key in people if key not in present]
        self.away_since = {key: self.away_since.get(key, now) for key in away}
        self.covered.intersection_update(away)
        self.left.intersection_update(away)
        self.again.difference_update(away)
        if not log.game.is_over:  # a fork may take an end back
            self.has_end.clear()
            self.again.clear()
        wait = self.charter.terms.cover_after
        # Of two halves of a split table, at most one may cover the other unasked.
        here = 2 * (len(people) - len(away)) + (self.charter.creator in present)
        if wait is not None and here > len(people):
            self.covered.update(key for key in away if now - self.away_since[key] >= wait)

    def cover(self, seat: int) -> bool:
        """Whether its player is away."""
        keys = {each.key for each in self.charter.players[seat : seat + 1]} & self.away_since.keys()
        self.covered |= keys
        return bool(keys)

    def note_end(self, key: str, *, again: bool) -> None:
        self.has_end.add(key)
        self.again |= {key} if again else set()

    def note_goodbye(self, key: str) -> None:
        self.left |= self.has_end & {key}

    @property
    def is_ready(self) -> bool:
        """Everyone who has not left wants a rematch."""
        return bool(self.again) and set(self.charter.keys) <= self.again | self.left

    def chairs(self, addresses: Mapping[str, Address]) -> tuple[Chair, ...]:
        return tuple(
            Chair(
                player,
                addresses.get(player.key),
                present=player.key not in self.away_since,
                covered=player.key in self.covered,
                has_end=player.key in self.has_end,
                again=player.key in self.again,
                left=player.key in self.left,
            )
            for player in self.charter.players
        )
