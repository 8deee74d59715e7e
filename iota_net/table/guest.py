"""The guest's role: one connection to a host, whose every word is checked."""

from iota_net import limits
from iota_net.errors import Junk
from iota_net.protocol.log import Mark
from iota_net.protocol.messages import (
    Address,
    FromGuest,
    Hinted,
    Ping,
    Refusal,
    Refused,
    Roster,
    Said,
    State,
    Turns,
)
from iota_net.status import Event
from iota_net.table.effects import Me, Outbox, ToHost
from iota_net.table.replica import Replica

_WORTH_TELLING = (Refusal.ILLEGAL, Refusal.TOO_FAST, Refusal.NOT_AWAY, Refusal.NO_HINTS)


class Guest:
    def __init__(
        self,
        me: Me,
        replica: Replica,
        outbox: Outbox,
        call: int,
        address: Address,
        roster: Roster,
        now: float,
    ) -> None:
        self._me, self._replica, self._outbox = me, replica, outbox
        self.call, self.address, self.roster = call, address, roster
        self._now = self._heard = self._level_at = now
        self._ping_at = now
        self._last_ping = Ping()
        self._host_mark: Mark | None = None

    @property
    def is_silent(self) -> bool:
        return self._now - self._heard > limits.SILENCE

    @property
    def has_caught_up(self) -> bool:
        ours, theirs = self._replica.mark, self._host_mark
        return theirs is None or (ours is not None and ours.rank >= theirs.rank)

    @property
    def is_kept_behind(self) -> bool:
        """The host goes on talking of turns that it never sends."""
        return self._heard - self._level_at > limits.CATCH_UP_WITHIN

    def tick(self, now: float) -> None:
        self._now = now

    def send(self, message: FromGuest) -> None:
        self._outbox.do(ToHost(self.call, message))

    def keep_in_touch(self, ping: Ping) -> None:
        """Pings when due, or at once with news of the end. A move goes again with each ping."""
        log = self._replica.log
        has_news = log and log.game.is_over and ping != self._last_ping
        if has_news or self._now >= self._ping_at:
            self._ping_at, self._last_ping = self._now + limits.PING_EVERY, ping
            self.send(ping)
            if self._replica.pending:
                self.send(self._replica.pending)

    def receive(self, message: State | Turns | Said | Hinted | Refused) -> None:
        """Raises `Junk` or `LeftOut`."""
        self._heard = self._now
        if self.has_caught_up:
            self._level_at = self._now
        match message:
            case State():
                self._compare(message)
            case Turns():
                self._replica.absorb(message, self.roster.table)
            case Said():
                self._outbox.tell(Event.CHAT, message.name, message.text)
            case Hinted():
                self._outbox.tell(Event.HINTED, message.name)
            case Refused(reason) if reason in _WORTH_TELLING:
                # Other refusals only mean that one of us is behind, so the move must stand.
                if reason is Refusal.ILLEGAL:
                    self._replica.set_pending(None)
                self._outbox.tell(Event.REFUSED, text=reason)

    def _compare(self, state: State) -> None:
        roster, replica = state.roster, self._replica
        if roster.game:
            replica.recall(roster.table)
        if roster.table != (replica.log.charter.table if replica.log else self.roster.table):
            raise Junk("another table")
        self.roster, self._host_mark = roster, state.mark
        ip = self.address.ip
        addresses = {c.player.key: c.address.told_by(ip) for c in roster.chairs if c.address}
        addresses[roster.host] = self.address
        replica.note_addresses(addresses)
        if (turns := replica.missing_from(state.mark)) and not self._me.watching:
            self.send(turns)
