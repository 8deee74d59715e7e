"""The hosting role: greets guests, judges proposals, and tells everyone what has changed.

Handlers only change state. `publish` then broadcasts the difference, so there is one place where
turns and rosters go out. The host's own player makes requests through the same handlers.
"""

from engine import IllegalMove, Move, NotationError
from iota_net import limits
from iota_net.errors import Junk
from iota_net.protocol.log import Charter, Log, Player
from iota_net.protocol.messages import (
    VERSION,
    Address,
    Chair,
    Cover,
    FromGuest,
    FromHost,
    Goodbye,
    Hello,
    Hint,
    Hinted,
    Ping,
    Propose,
    Refusal,
    Refused,
    Request,
    Roster,
    Said,
    Say,
    State,
    Turns,
)
from iota_net.status import Event
from iota_net.table.admission import admit
from iota_net.table.effects import Me, Origin, Outbox, ToGuests
from iota_net.table.lobby import Lobby, rematch
from iota_net.table.presence import Presence
from iota_net.table.rate_limit import RateLimit
from iota_net.table.replica import Replica
from iota_net.table.visitors import Visitor, Visitors
from iota_net.text import clean_text


class Host:
    """Begins with a `Lobby`, or with the `Presence` of the game in the replica."""

    def __init__(
        self, me: Me, replica: Replica, outbox: Outbox, stage: Lobby | Presence, now: float
    ) -> None:
        self._me, self._replica, self._outbox = me, replica, outbox
        self._stage = stage
        self._now = self._pinged = now
        self._visitors = Visitors()
        self._myself = Visitor(b"", me.key, me.run, me.name, watching=False, heard=now)
        self._removed: set[str] = set()
        self._strangers = RateLimit(limits.MESSAGE_RATE, limits.MESSAGE_BURST)
        self._told_of: set[Event] = set()
        self._published_mark = replica.mark
        self._published: Roster | None = None
        self._quitting = False

    def tick(self, now: float) -> None:
        self._now = now
        for visitor in self._visitors:
            if now - visitor.heard > limits.SILENCE:
                self._visitors.drop(visitor.connection)

    def receive(self, origin: Origin, message: FromGuest | None) -> None:
        """`message` is None for bytes that were no message. Raises `LeftOut`."""
        visitor = self._visitors.get(origin.connection)
        if visitor and not self._within_limit(visitor, message):
            return
        if isinstance(message, Hello):
            self._greet(origin, message)
        elif visitor:
            visitor.heard = self._now
            if refused := self._serve(visitor, message):
                self._send(origin.connection, refused)
        elif not isinstance(message, Goodbye) and self._strangers.take(self._now):
            self._send(origin.connection, Refused(Refusal.STRANGER if message else Refusal.JUNK))

    def disconnected(self, connection: bytes) -> None:
        self._visitors.drop(connection)

    def request(self, message: Request | Ping) -> None:
        """From the host's own player."""
        if refused := self._serve(self._myself, message):
            self._outbox.tell(Event.REFUSED, text=refused.reason)

    def add_bot(self, level: str) -> None:
        if isinstance(self._stage, Lobby):
            self._stage.add_bot(level)

    def remove(self, name: str) -> None:
        """A spectator at any time. A player or a bot only in the lobby."""
        stage = self._stage
        for visitor in self._visitors:
            if visitor.name == name and (visitor.watching or isinstance(stage, Lobby)):
                self._removed.add(visitor.key)
                self._dismiss(visitor, Refusal.REMOVED)
        if isinstance(stage, Lobby):
            stage.players = [each for each in stage.players if each.key or each.name != name]

    def start(self) -> None:
        """The first game, or a rematch for those who have asked, without waiting for the rest."""
        self._take_attendance()
        stage, log = self._stage, self._replica.log
        charter: Charter | None = None
        if isinstance(stage, Lobby):
            charter = stage.charter() if stage.can_start else None
        elif log and self._me.key in stage.again:
            charter = rematch(log, stage.again)
        if charter:
            self._replica.advance(Log.begin(charter))

    def publish(self) -> Roster:
        """Broadcasts new turns, and the roster if it has changed or a ping is due."""
        self._take_attendance()
        if self._stage.is_ready:
            self.start()
        roster = self._roster()
        if turns := self._replica.missing_from(self._published_mark):
            self._broadcast(turns)
            self._published_mark = self._replica.mark
        if roster != self._published or self._now - self._pinged >= limits.PING_EVERY:
            self._broadcast(State(roster, self._replica.mark))
            self._published, self._pinged = roster, self._now
        return roster

    def close(self, *, moving: bool = False) -> None:
        if not moving and isinstance(self._stage, Presence):
            self._quitting = True
            self._note_goodbye(self._me.key)
        self._broadcast(State(self._roster(), self._replica.mark))
        self._broadcast(Goodbye(moving))

    def _within_limit(self, visitor: Visitor, message: FromGuest | None) -> bool:
        cost = 1 + len(message.entries) if isinstance(message, Turns) else 1
        allowed = visitor.messages.take(self._now, cost)
        if not allowed and not visitor.warned:
            self._send(visitor.connection, Refused(Refusal.TOO_FAST))
        visitor.warned = not allowed
        return allowed

    def _greet(self, origin: Origin, hello: Hello) -> None:
        if hello.run == self._me.run:
            return  # we have dialled ourselves
        roster = self._roster()
        name = admit(hello, origin.key, roster, self._visitors, self._removed)
        is_ours = isinstance(name, str) or name.reason is Refusal.YOU_STAY
        if is_ours and not hello.watch:
            self._note_addresses(origin, hello, roster)
        if isinstance(name, Refused):
            self._send(origin.connection, name)
            event = Event.OLDER_GUEST if hello.version < VERSION else Event.NEWER_GUEST
            if name.reason is Refusal.VERSION and event not in self._told_of:
                self._told_of.add(event)
                self._outbox.tell(event)
            return
        if not self._visitors.get(origin.connection):
            self._visitors.add(
                Visitor(origin.connection, origin.key, hello.run, name, hello.watch, self._now)
            )
        if isinstance(self._stage, Lobby) and not hello.watch and not roster.chair_of(origin.key):
            self._stage.players.append(Player(name, origin.key))
        self._send(origin.connection, State(self._roster(), self._replica.mark))
        if turns := self._replica.missing_from(hello.mark):
            self._send(origin.connection, turns)

    def _note_addresses(self, origin: Origin, hello: Hello, roster: Roster) -> None:
        """The player's own, and by hearsay those that we lack."""
        lacking = {c.player.key for c in roster.chairs if not (c.address or c.player.bot)}
        news = {key: at.told_by(origin.ip) for key, at in hello.addresses.items() if key in lacking}
        if hello.port:
            news[origin.key] = Address(origin.ip, hello.port)
        self._replica.note_addresses(news)

    def _serve(self, visitor: Visitor, message: FromGuest | None) -> Refused | None:
        match message:
            case Ping():
                self._pong(visitor, message)
            case Goodbye():
                self._visitors.drop(visitor.connection)
                self._note_goodbye(visitor.key)
            case Say():
                return self._say(visitor, message)
            case None:
                return Refused(Refusal.JUNK)
            case _ if visitor.watching:
                return Refused(Refusal.NOT_A_PLAYER)
            case Propose():
                return self._judge(visitor, message)
            case Turns():
                return self._catch_up(message)
            case Cover():
                return self._cover(message.seat)
            case Hint():
                return self._hint(visitor)
        return None

    def _pong(self, visitor: Visitor, ping: Ping) -> None:
        if visitor is not self._myself:
            # Not at the greeting: one from a dead program may arrive late, but it cannot ping.
            for old in self._visitors.superseded_by(visitor):
                self._dismiss(old, Refusal.REPLACED)
            if turns := self._replica.missing_from(ping.mark):
                self._send(visitor.connection, turns)
        self._take_attendance()
        log, stage = self._replica.log, self._stage
        has_end = log and log.game.is_over and ping.mark == log.mark
        if has_end and isinstance(stage, Presence) and not visitor.watching:
            stage.has_end.add(visitor.key)
            if ping.again:
                stage.again.add(visitor.key)

    def _judge(self, visitor: Visitor, proposal: Propose) -> Refused | None:
        log = self._replica.log
        if log is None or proposal.after != log.digest:
            return Refused(Refusal.STALE)
        if log.mover is None or log.mover.key != visitor.key:
            return Refused(Refusal.NOT_YOUR_TURN)
        try:
            self._replica.advance(log.play(Move.parse(proposal.move), own=True))
        except (IllegalMove, NotationError) as error:
            return Refused(Refusal.ILLEGAL, error.reason)
        return None

    def _catch_up(self, turns: Turns) -> Refused | None:
        if self._replica.log is None:
            return Refused(Refusal.JUNK)
        try:
            self._replica.absorb(turns, self._replica.log.charter.table)
        except Junk:
            return Refused(Refusal.JUNK)
        return None

    def _say(self, visitor: Visitor, say: Say) -> Refused | None:
        if not visitor.chat.take(self._now):
            return Refused(Refusal.TOO_FAST)
        if text := clean_text(say.text, limits.MAX_CHAT):
            self._broadcast(Said(visitor.name, text))
            self._outbox.tell(Event.CHAT, visitor.name, text)
        return None

    def _hint(self, visitor: Visitor) -> Refused | None:
        if not self._roster().terms.hints:
            return Refused(Refusal.NO_HINTS)
        if not visitor.chat.take(self._now):
            return Refused(Refusal.TOO_FAST)
        self._broadcast(Hinted(visitor.name))
        self._outbox.tell(Event.HINTED, visitor.name)
        return None

    def _cover(self, seat: int) -> Refused | None:
        absent = [chair for chair in self._roster().chairs[seat : seat + 1] if not chair.present]
        if not absent or isinstance(self._stage, Lobby):
            return Refused(Refusal.NOT_AWAY)
        self._stage.covered.add(absent[0].player.key)
        return None

    def _note_goodbye(self, key: str) -> None:
        if isinstance(self._stage, Presence) and key in self._stage.has_end:
            self._stage.left.add(key)

    def _take_attendance(self) -> None:
        """Brings the stage into line with the log, and with who is connected."""
        log = self._replica.log
        if log and (isinstance(self._stage, Lobby) or self._stage.charter != log.charter):
            self._stage = Presence(log.charter)
            for visitor in self._visitors:
                if not visitor.watching and visitor.key not in log.charter.keys:
                    self._dismiss(visitor, Refusal.STARTED)
        present = self._visitors.players | (set() if self._quitting else {self._me.key})
        if isinstance(self._stage, Lobby):
            self._stage.players = [p for p in self._stage.players if p.bot or p.key in present]
            return
        self._stage.update(present, self._now)
        if log and log.game.is_over:
            self._stage.has_end.add(self._me.key)
        else:  # a fork may take an end back
            self._stage.has_end.clear()
            self._stage.again.clear()

    def _roster(self) -> Roster:
        self._take_attendance()
        stage, addresses = self._stage, self._replica.addresses
        spectators = tuple(self._visitors.spectators.values())
        if isinstance(stage, Lobby):
            chairs = tuple(Chair(player, addresses.get(player.key)) for player in stage.players)
            return Roster(stage.table, 0, stage.terms, self._me.key, chairs, spectators)
        charter, chairs = stage.charter, stage.chairs(addresses)
        return Roster(charter.table, charter.game, charter.terms, self._me.key, chairs, spectators)

    def _dismiss(self, visitor: Visitor, reason: Refusal) -> None:
        self._send(visitor.connection, Refused(reason))
        self._visitors.drop(visitor.connection)

    def _send(self, connection: bytes, message: FromHost) -> None:
        self._outbox.do(ToGuests((connection,), message))

    def _broadcast(self, message: FromHost) -> None:
        if connections := self._visitors.connections:
            self._outbox.do(ToGuests(connections, message))
