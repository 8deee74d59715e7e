"""The passing state of one game's seats, as its host knows it. None of it is saved."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from iota_net import limits
from iota_net.protocol.charter import Player
from iota_net.protocol.log import Log
from iota_net.protocol.messages import Chair, Roster, Whereabouts
from iota_net.table.hosting.attendees import Attendees
from iota_net.table.replica import Replica


class Presence:
    """Each set holds keys. A new host starts with nobody covered."""

    def __init__(self, log: Log, inherited: Roster | None) -> None:
        self.log = log
        known = inherited.chairs if inherited and inherited.game == log.charter.game else ()
        self.has_end = {chair.player.key for chair in known if chair.has_end}
        self.left = {chair.player.key for chair in known if chair.left}
        self.again: set[str] = set()
        self._here: set[str] = set()
        """With those who have resigned, who may still want a rematch."""
        self.offering: set[str] = set()
        """Their seats, to those who wait."""
        self.covered: set[str] = set()
        self._idle: set[str] = set()
        """Those who are covered though they are connected."""
        self._waiting_since = ("", 0.0)
        """The digest that the turn follows, and when the wait for it began."""
        self._overdue = ""
        self.away_since: dict[str, float] = {}
        self._through = {chair.player.key: chair.player.through for chair in known}
        """As each has greeted us. A save of a format before 4 does not say."""

    def update(self, present: Mapping[str, Player], log: Log, now: float) -> None:
        self.log, people = log, log.keys
        self._through |= {key: player.through for key, player in present.items()}
        self._here = {each.key for each in log.players if each.key in present}
        away = [key for key in people if key not in present]
        self.away_since = {key: self.away_since.get(key, now) for key in away}
        self._idle = {key for key in self._idle if key in people and key not in away}
        self.covered.intersection_update([*away, *self._idle])
        self._time_the_turn(now)
        self.left.intersection_update(away)
        self.again.intersection_update(self._here)
        if not log.game.is_over:  # a fork may take an end back
            self.has_end.clear()
            self.again.clear()

    def _time_the_turn(self, now: float) -> None:
        mover = self.log.mover.key if self.log.mover else ""
        is_awaited = mover in self.present and mover not in self.covered and len(self.present) > 1
        if not is_awaited or self._waiting_since[0] != self.log.digest:
            self._waiting_since = self.log.digest, now
        self._overdue = mover if now - self._waiting_since[1] >= limits.LONG_TURN else ""

    def cover_unasked(self, now: float, *, has_creator: bool) -> None:
        """Of two halves of a split table, at most one may. The creator breaks a tie."""
        wait, here, away = self.log.charter.terms.cover_after, len(self.present), self.away_since
        if wait is not None and (here > len(away) or (here == len(away) and has_creator)):
            self.covered.update(key for key, since in away.items() if now - since >= wait)

    @property
    def present(self) -> Collection[str]:
        return [key for key in self.log.keys if key not in self.away_since]

    def cover(self, seat: int) -> bool:
        """Whether its player is away."""
        keys = {each.key for each in self.log.players[seat : seat + 1]} & self.away_since.keys()
        self.covered |= keys
        return bool(keys)

    def cover_idle(self, seat: int) -> None:
        key = self.log.players[seat].key
        self._idle.add(key)
        self.covered.add(key)

    def note_return(self, key: str) -> None:
        self._idle.discard(key)

    def note_end(self, key: str, *, again: bool, offers_seat: bool) -> None:
        self.has_end.add(key)
        for keys, is_one in ((self.again, again), (self.offering, again and offers_seat)):
            if is_one and key in self._here:
                keys.add(key)
            else:
                keys.discard(key)

    def note_start(self, key: str) -> None:
        """Whoever starts the next game wants to play it."""
        if key in self._here:
            self.again.add(key)

    def note_goodbye(self, key: str) -> None:
        """Between the games of a match, they are only away."""
        if key in self.has_end and (self.log.match is None or self.log.match.is_over):
            self.left.add(key)

    def is_ready(self, resigning: Collection[str], *, in_match: bool) -> bool:
        """Everyone wants the next game, but for those who have left.

        A match does not wait for those who are covered or have resigned it. A rematch waits for
        someone who resigned only if they have stayed.
        """
        playing = set(self.log.keys) - {*self.left, *resigning}
        awaited = playing - self.covered if in_match else playing | self._here
        return bool(self.again) and awaited <= self.again

    def chairs(self, replica: Replica, attendees: Attendees) -> tuple[Chair, ...]:
        whereabouts, guides = attendees.whereabouts, attendees.guides
        left = self.left | (self.log.resigned_keys - self._here)
        return tuple(
            Chair(
                replace(player, through=self._through.get(player.key, player.through)),
                replica.addresses.get(player.key),
                present=player.key not in self.away_since,
                covered=player.key in self.covered,
                has_end=player.key in self.has_end,
                again=player.key in self.again,
                left=player.key in left,
                resigning=player.key in replica.resigning,
                whereabouts=whereabouts.get(player.key, Whereabouts.TABLE),
                is_overdue=bool(player.key) and player.key == self._overdue,
                offers_seat=player.key in self.offering & self.again,
                guide=guides.get(player.key),
            )
            for player in self.log.players
        )
