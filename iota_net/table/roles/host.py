"""What a host does both in the lobby and in a game: greets guests, serves them, and tells the news.

Handlers only change state. `publish` then broadcasts the difference, so there is one place where
turns and rosters go out. The host's own player makes requests through the same handlers.
"""

from iota_net import limits
from iota_net.protocol.log import Mark
from iota_net.protocol.messages import (
    Address,
    Cover,
    ForeignHello,
    FromGuest,
    Goodbye,
    Hello,
    Hint,
    Hinted,
    Outcome,
    Ping,
    Propose,
    Refusal,
    Refused,
    Request,
    Roster,
    Said,
    Say,
    State,
    Told,
)
from iota_net.status import Event, Link
from iota_net.table.events import GuestGone, GuestSent, Input, Origin, Remove
from iota_net.table.hosting.admission import admit
from iota_net.table.hosting.visitors import Visitor, Visitors
from iota_net.table.peer_state import PeerState
from iota_net.table.roles.role import Change, HostGame, Leave, Role
from iota_net.text import clean_text

_OUT_OF_PLACE: dict[type, Refusal] = {Propose: Refusal.STALE, Cover: Refusal.NOT_AWAY}


class Host(Role):
    link = Link.HOSTING

    def __init__(self, state: PeerState, visitors: Visitors | None) -> None:
        super().__init__(state)
        me = state.me
        myself = Visitor(b"", me.key, state.run, me.name, state.is_watching, heard=state.now)
        self.visitors = visitors or Visitors(state.outbox, myself, state.replica.mark, state.hear)
        self._published: Roster | None = None
        self._pinged = state.now

    @property
    def roster(self) -> Roster:
        raise NotImplementedError

    def take_attendance(self) -> None:
        """Brings the seats into line with who is connected."""
        raise NotImplementedError

    def receive(self, event: Input) -> Change | None:
        match event:
            case GuestSent(origin, message) if not isinstance(message, ForeignHello):
                self._hear(origin, message)
            case GuestGone(connection):
                self.visitors.drop(connection)
            case Remove(name):
                self.visitors.remove(name, seated_too=not self.replica.log)
            case _ if isinstance(event, Request):
                self.request(event)
            case _:
                return super().receive(event)
        self.take_attendance()
        return None

    def advance(self) -> Change | None:
        self.visitors.host.wants_next = self.state.wants_next
        for visitor in self.visitors:
            if self.state.now - visitor.heard > limits.SILENCE:
                self.visitors.drop(visitor.connection)
        self.take_attendance()
        return None

    def leave(self, change: Change) -> None:
        if not isinstance(change, HostGame):
            self._broadcast_turns()
            self.visitors.broadcast(State(self.roster, self.replica.mark))
            self.visitors.broadcast(Goodbye(moving=not isinstance(change, Leave)))

    def request(self, message: Request) -> None:
        """From the host's own player."""
        if refused := self.serve(self.visitors.host, message):
            self.outbox.tell(Event.REFUSED, text=refused.reason)

    def publish(self) -> Roster:
        """Broadcasts new turns, and the roster if it has changed or a ping is due."""
        roster, now, visitors = self.roster, self.state.now, self.visitors
        self._broadcast_turns()
        if roster != self._published or now - self._pinged >= limits.PING_EVERY:
            visitors.broadcast(State(roster, self.replica.mark))
            self._published, self._pinged = roster, now
        self.state.see(roster)
        return roster

    def serve(self, visitor: Visitor, message: FromGuest | None) -> Refused | None:
        match message:
            case Ping():
                visitor.wants_next = message.next
                # Not at the greeting: one from a dead program may arrive late, but it cannot ping.
                for old in self.visitors.superseded_by(visitor):
                    self.visitors.dismiss(old, Refusal.REPLACED)
                self._send_missing(visitor.connection, message.mark)
            case Goodbye():
                self.visitors.drop(visitor.connection)
            case Hint() if visitor.watching or not self.roster.terms.hints:
                return Refused(Refusal.NOT_A_PLAYER if visitor.watching else Refusal.NO_HINTS)
            case Say() | Hint() if not visitor.chat.take(self.state.now):
                return Refused(Refusal.TOO_FAST)
            case Say(text):
                if text := clean_text(text, limits.MAX_CHAT):
                    self.visitors.broadcast(Said(visitor.name, text))
                    self.outbox.tell(Event.CHAT, visitor.name, text)
            case Hint():
                self.visitors.broadcast(Hinted(visitor.name))
                self.outbox.tell(Event.HINTED, visitor.name)
            case _ if message and visitor.watching:
                return Refused(Refusal.NOT_A_PLAYER)
            case _:
                return Refused(_OUT_OF_PLACE.get(type(message), Refusal.JUNK))
        return None

    def _hear(self, origin: Origin, message: FromGuest | None) -> None:
        visitors, now = self.visitors, self.state.now
        visitor = visitors.get(origin.connection)
        if visitor and not visitors.is_within_limit(visitor, message, now):
            return
        if isinstance(message, Hello):
            self._greet(origin, message)
        elif visitor:
            visitor.heard = now
            if refused := self.serve(visitor, message):
                visitors.send(origin.connection, refused)
        elif not isinstance(message, Goodbye) and visitors.strangers.take(now):
            visitors.send(origin.connection, Refused(Refusal.STRANGER if message else Refusal.JUNK))

    def _greet(self, origin: Origin, hello: Hello) -> None:
        if hello.run == self.state.run:
            return  # we have dialled ourselves
        visitors = self.visitors
        answer = admit(hello, origin.key, self.roster, self.replica.log, visitors)
        address = Address(origin.ip, hello.port) if hello.port else None
        if isinstance(answer, Refused):
            self._turn_away(origin, hello, answer, address)
            return
        if not answer.watching:
            self._note_addresses(origin, hello)
        visitor = Visitor(
            connection=origin.connection,
            key=origin.key,
            run=hello.run,
            name=answer.name,
            watching=answer.watching,
            heard=self.state.now,
            address=address,
        )
        visitors.add(visitor)
        self.take_attendance()
        visitors.send(origin.connection, State(self.roster, self.replica.mark))
        if (log := self.replica.log) and log.match and hello.mark and not answer.watching:
            self._send_end(origin.connection, hello.mark)  # a match does not wait for everyone
        self._send_missing(origin.connection, hello.mark)

    def _turn_away(
        self, origin: Origin, hello: Hello, refused: Refused, at: Address | None
    ) -> None:
        visitors, now, log = self.visitors, self.state.now, self.replica.log
        name = clean_text(hello.name, limits.MAX_NAME)
        match refused.reason:
            case Refusal.YOU_STAY:
                self._note_addresses(origin, hello)
            case Refusal.STARTED if hello.mark:
                self._send_end(origin.connection, hello.mark)
            case Refusal.STARTED | Refusal.FULL if (
                not hello.mark and hello.run not in visitors.have_knocked
            ):
                if visitors.knocks.take(now):
                    visitors.have_knocked.add(hello.run)
                    visitors.tell_all(Told(Outcome.KNOCKED, name))
            case Refusal.OTHER_TABLE if at and log and hello.opening == log.digests[0]:
                self.state.dialler.add_lead(at, now)  # they may have taken a seat unknown to us
        visitors.send(origin.connection, refused)

    def _note_addresses(self, origin: Origin, hello: Hello) -> None:
        """The player's own, and by hearsay those that we lack."""
        lacking = {c.player.key for c in self.roster.chairs if not (c.address or c.player.bot)}
        news = {key: at.told_by(origin.ip) for key, at in hello.addresses.items() if key in lacking}
        if hello.port:
            news[origin.key] = Address(origin.ip, hello.port)
        self.replica.note_addresses(news)

    def _broadcast_turns(self) -> None:
        if turns := self.replica.missing_from(self.visitors.mark):
            self.visitors.broadcast(turns)
            self.visitors.mark = self.replica.mark

    def _send_end(self, connection: bytes, mark: Mark) -> None:
        """Of an earlier game, which has to be read from the disk."""
        is_earlier = mark.game < self.roster.game
        is_due = is_earlier and self.visitors.strangers.take(self.state.now, limits.COST_OF_A_LOG)
        if is_due and (turns := self.replica.missing_from_their_game(mark)):
            self.visitors.send(connection, turns)

    def _send_missing(self, connection: bytes, mark: Mark | None) -> None:
        if turns := self.replica.missing_from(mark):
            self.visitors.send(connection, turns)
