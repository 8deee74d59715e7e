"""The guest's role: one connection to a host, whose every word is checked."""

from iota_net import limits
from iota_net.errors import Junk, Problem, TableError
from iota_net.protocol.log import Mark
from iota_net.protocol.messages import (
    Acknowledged,
    Chat,
    FromGuest,
    FromHost,
    Goodbye,
    Hello,
    Hinted,
    Ping,
    Refusal,
    Refused,
    Request,
    State,
    Told,
    Turns,
)
from iota_net.status import Event, Link
from iota_net.table.events import (
    GuestSent,
    HangUp,
    HostGone,
    HostSent,
    Input,
    Origin,
    ToGuests,
    ToHost,
)
from iota_net.table.hosting.authorship import mover_may_write
from iota_net.table.peer_state import PeerState
from iota_net.table.roles.role import DISMISSALS, Change, HostLost, Leave, Role, TryAgain, Welcomed

_WORTH_TELLING = (
    Refusal.ILLEGAL,
    Refusal.TOO_FAST,
    Refusal.NOT_AWAY,
    Refusal.NO_HINTS,
    Refusal.NOT_IN_CHARGE,
)

_TOLD_AT_ONCE = ("next", "deputies", "lacks", "whereabouts", "guide", "laid_out", "ready_for")
"""Of a ping's fields. The rest can wait until the next one is due."""


class Guest(Role):
    link = Link.CONNECTED

    def __init__(self, state: PeerState, change: Welcomed) -> None:
        super().__init__(state)
        self.call, self.address, self._roster = change.call, change.address, change.message.roster
        self._heard = self._level_at = self._ping_at = state.now
        self._last_ping = Ping()
        self._sent: list[Request] = []
        self._host_mark: Mark | None = None
        state.conflict.met()

    def receive(self, event: Input) -> Change | None:
        match event:
            case HostSent(self.call, message):
                try:
                    return self._hear(message)
                except Junk:
                    return self._leave_bad_host()
            case HostGone(self.call):
                return self._lose_host(Event.HOST_LOST)
            case GuestSent(origin, Hello(table=self._roster.table) as hello):
                self._redirect(origin, hello)
            case _ if isinstance(event, Request):
                self.send(event)
            case _:
                return super().receive(event)
        return None

    def advance(self) -> Change | None:
        """Pings when due, or at once with news of the end. Requests go again with each ping."""
        now, ping, log = self.state.now, self.state.ping(), self.replica.log
        if now - self._heard > limits.SILENCE:
            return self._lose_host(Event.HOST_LOST)
        if self._heard - self._level_at > limits.CATCH_UP_WITHIN:
            return self._leave_bad_host()
        requests, last = self.state.standing_requests(), self._last_ping
        has_news = any(getattr(ping, each) != getattr(last, each) for each in _TOLD_AT_ONCE)
        if (
            now >= self._ping_at
            or has_news
            or (log and log.game.is_over and ping != self._last_ping)
        ):
            self._ping_at, self._last_ping, self._sent = now + limits.PING_EVERY, ping, []
            self.send(ping)
        for request in requests:
            if request not in self._sent:
                self.send(request)
        self._sent = requests
        return None

    def leave(self, change: Change) -> None:
        if isinstance(change, Leave):
            self.send(self.state.ping())
            self.send(Goodbye())
        self.outbox.do(HangUp(self.call))
        self.state.round.deadline = None

    def send(self, message: FromGuest) -> None:
        self.outbox.do(ToHost(self.call, message))

    @property
    def _has_caught_up(self) -> bool:
        ours, theirs = self.replica.mark, self._host_mark
        return theirs is None or (ours is not None and ours.rank >= theirs.rank)

    def _redirect(self, caller: Origin, hello: Hello) -> None:
        """The caller may never have heard of our host, who took a seat while they were away.

        A firewall may keep someone who has lost their seat or resigned from our host, so they get
        the news from us.
        """
        log, to = self.replica.log, (caller.connection,)
        is_out = log and caller.key in log.hosts and caller.key not in log.keys
        if is_out and (turns := self.replica.next_missing_from(hello.mark)):
            self.outbox.do(ToGuests(to, turns))
        self.outbox.do(ToGuests(to, Refused(Refusal.NOT_HOSTING, host=self.address)))

    def _hear(self, message: FromHost | None) -> Change | None:
        self._heard = self.state.now
        if self._has_caught_up:
            self._level_at = self._heard
        match message:
            case None:
                raise Junk("no message")
            case State():
                self._compare(message)
            case Turns():
                self.replica.absorb(message, self._roster.table)
            case Acknowledged(submission) if submission == self.replica.answers.sending:
                self.replica.note_answers(self.replica.answers.with_acknowledged(submission))
            case Chat(lines):
                self.replica.hear_chat(lines)
            case Hinted(name):
                self.outbox.tell(Event.HINTED, name)
            case Told():
                self.state.hear(message)
            case Goodbye() if not self._roster.game and not self.replica.log:
                return Leave(Event.TABLE_CLOSED)
            case Goodbye(moving):
                follows = moving and not self.state.conflict.host_moved(self._heard)
                return self._lose_host(wait=2 * limits.LOOK_BEFORE_HOSTING if follows else 0)
            case Refused(Refusal.STRANGER | Refusal.NOT_HOSTING | Refusal.NO_GAME):
                return self._lose_host()
            case Refused(reason) if reason in DISMISSALS:
                return DISMISSALS[reason]
            case Refused(reason) if reason in _WORTH_TELLING:
                # Other refusals only mean that one of us is behind, so the move must stand.
                if reason is Refusal.ILLEGAL:
                    self.replica.set_pending(None)
                self.outbox.tell(Event.REFUSED, text=reason)
        if self.state.roster or self._has_caught_up:
            self.state.see(self._roster)
        return None

    def _compare(self, message: State) -> None:
        roster, ip = message.roster, self.address.ip
        if roster.game:
            self.replica.recall(roster.table)
        if roster.table != (self.state.table or self._roster.table):
            raise Junk("another table")
        self._roster, self._host_mark = roster, message.mark
        self.state.round.hear_clock(message.seconds_left, self.state.now)
        addresses = {c.player.key: c.address.told_by(ip) for c in roster.chairs if c.address}
        self.replica.note_addresses(addresses | {roster.host: self.address})
        log, due, key = self.replica.log, roster.due, self.state.me.key
        if log and message.mark and log.extends(message.mark):
            self.replica.note_resigning([c.player.key for c in roster.chairs if c.resigning])
        if (
            log
            and due
            and due.after == log.digest
            and mover_may_write(self.replica, log, key, due.revision)
        ):
            self.replica.append(due.revision)
        is_believed = self.state.may_host or roster.chair_of(key)
        if is_believed and (turns := self.replica.next_missing_from(message.mark)):
            self.send(turns)
        if earlier := self.replica.earlier_game(message.lacks):
            self.send(earlier)

    def _leave_bad_host(self) -> Change:
        self.state.avoid(self.address, TableError(Problem.BAD_HOST))
        return self._lose_host(Event.BAD_HOST)

    def _lose_host(
        self, news: Event | None = None, wait: float = limits.LOOK_BEFORE_HOSTING
    ) -> Change:
        if news and self.state.roster:
            self.outbox.tell(news)
        return HostLost(wait) if self.state.has_table else TryAgain()
