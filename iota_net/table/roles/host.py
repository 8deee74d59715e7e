"""What a host does both in the lobby and in a game: greets guests, serves them, and tells the news.

Handlers only change state. `publish` then broadcasts the difference, so there is one place where
turns and rosters go out. The host's own player makes requests through the same handlers.
"""

from msgspec.structs import replace

from iota_net import limits
from iota_net.protocol.charter import Charter, Player
from iota_net.protocol.log import Log, Mark
from iota_net.protocol.messages import (
    Address,
    Announce,
    Chat,
    Cover,
    ForeignHello,
    FromGuest,
    Goodbye,
    Hello,
    Hint,
    Hinted,
    LiftGuideLimit,
    LimitGuide,
    Order,
    Outcome,
    Ping,
    Propose,
    Readmit,
    Recover,
    Refusal,
    Refused,
    Remove,
    Request,
    Roster,
    Said,
    Say,
    State,
    Submission,
    Told,
    Turns,
)
from iota_net.status import Event, Link
from iota_net.table.events import GuestGone, GuestSent, Input, Origin
from iota_net.table.hosting.admission import Admitted, admit
from iota_net.table.hosting.attendees import Attendee, Attendees
from iota_net.table.peer_state import PeerState
from iota_net.table.roles.role import Change, HostGame, Leave, Role
from iota_net.text import clean_text

_OUT_OF_PLACE: dict[type, Refusal] = {
    Propose: Refusal.STALE,
    Submission: Refusal.STALE,
    Recover: Refusal.STALE,
    Cover: Refusal.NOT_AWAY,
}


class Host(Role):
    link = Link.HOSTING

    def __init__(self, state: PeerState, attendees: Attendees | None) -> None:
        super().__init__(state)
        me = state.me
        myself = Attendee(b"", me.key, state.run, me.name, state.is_watching, heard=state.now)
        myself.colour, myself.through = me.colour, me.through
        self.attendees = attendees or Attendees(
            state.outbox, myself, state.replica.mark, state.hear
        )
        self._published: Roster | None = None
        self._pinged = state.now
        state.return_to(state.replica.queue)

    @property
    def waiting(self) -> list[Player]:
        """For a seat in the next game, the longest waiting first."""
        return self.attendees.waiting_in(self.replica.queue)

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
                self.attendees.drop(connection)
            case _ if isinstance(event, Request):
                self.request(event)
            case _:
                return super().receive(event)
        self.take_attendance()
        return None

    def advance(self) -> Change | None:
        state = self.state
        self.attendees.host.whereabouts = state.whereabouts
        self.attendees.host.guide = self.replica.guidance.chosen
        self._note_wish_for_a_seat(state.me.key, is_wanted=state.wants_seat)
        for attendee in self.attendees:
            if self.state.now - attendee.heard > limits.SILENCE:
                self.attendees.drop(attendee.connection)
        self.take_attendance()
        return None

    def leave(self, change: Change) -> None:
        if not isinstance(change, HostGame):
            self._broadcast_turns()
            self.attendees.broadcast(self._state_of(self.roster))
            self.attendees.broadcast(Goodbye(moving=not isinstance(change, Leave)))

    def request(self, message: Request) -> None:
        """From the host's own player."""
        if refused := self.serve(self.attendees.host, message):
            self.outbox.tell(Event.REFUSED, text=refused.reason)

    def publish(self) -> Roster:
        """Broadcasts new turns, and the roster if it has changed or a ping is due."""
        roster, now, attendees = self.roster, self.state.now, self.attendees
        self._broadcast_turns()
        if roster != self._published or now - self._pinged >= limits.PING_EVERY:
            attendees.broadcast(self._state_of(roster))
            self._published, self._pinged = roster, now
        self.state.see(roster)
        return roster

    def serve(self, attendee: Attendee, message: FromGuest | None) -> Refused | None:
        match message:
            case _ if isinstance(message, Order):
                if attendee.key not in self.roster.in_charge:
                    return Refused(Refusal.NOT_IN_CHARGE)
                self.obey(message, attendee)
            case Ping():
                attendee.whereabouts, attendee.guide = message.whereabouts, message.guide
                attendee.laid_out, attendee.ready_for = message.laid_out, message.ready_for
                if message.next is not None:
                    self._note_wish_for_a_seat(attendee.key, is_wanted=message.next)
                if message.deputies != self.replica.deputies and attendee.key == self.roster.opener:
                    self.replica.note_rights(message.deputies, self.replica.removed)
                # Not at the greeting: one from a dead program may arrive late, but it cannot ping.
                for old in self.attendees.superseded_by(attendee):
                    self.attendees.dismiss(old, Refusal.REPLACED)
                self._send_missing(attendee.connection, message.mark)
            case Goodbye():
                self.attendees.drop(attendee.connection)
            case Hint() if attendee.watching or not self.roster.terms.hints:
                return Refused(Refusal.NOT_A_PLAYER if attendee.watching else Refusal.NO_HINTS)
            case Say() | Hint() | Announce() if not attendee.chat.take(self.state.now):
                return Refused(Refusal.TOO_FAST)
            case Say(text):
                if text := clean_text(text, limits.MAX_CHAT):
                    number = (
                        self.replica.chat[-1].number % limits.CHAT_NUMBERS + 1
                        if self.replica.chat
                        else 1
                    )
                    chat = Chat((Said(number, attendee.name, text),))
                    self.attendees.broadcast(chat)
                    self.replica.hear_chat(chat.lines)
            case Hint():
                self.attendees.broadcast(Hinted(attendee.name))
                self.outbox.tell(Event.HINTED, attendee.name)
            case Announce(by_ssh):
                outcome = Outcome.BACK_BY_SSH if by_ssh else Outcome.OTHER_DEVICE
                self.attendees.tell_all(Told(outcome, attendee.name))
            case _ if message and attendee.watching:
                return Refused(Refusal.NOT_A_PLAYER)
            case _:
                return Refused(_OUT_OF_PLACE.get(type(message), Refusal.JUNK))
        return None

    def obey(self, order: Order, sender: Attendee) -> None:
        """The sender runs the table. An order that does not apply just now does nothing."""
        replica, removed, limit = self.replica, self.replica.removed, self.replica.guidance.limit
        match order:
            case LimitGuide(most):
                replica.note_guide_limit(replace(limit, most=most))
            case LiftGuideLimit(name, is_lifted):
                replica.note_guide_limit(limit.with_lifted(name, is_lifted=is_lifted))
            case Remove(name):
                people = [
                    each for each in self.roster.removable_by(sender.key) if each.name == name
                ]
                for attendee in (v for each in people for v in self.attendees.with_key(each.key)):
                    self.attendees.dismiss(attendee, Refusal.REMOVED)
                replica.note_rights(replica.deputies, (*removed, *people)[-limits.MAX_REMOVED :])
            case Readmit(name):
                replica.note_rights(replica.deputies, tuple(p for p in removed if p.name != name))

    def _note_wish_for_a_seat(self, key: str, *, is_wanted: bool) -> None:
        """Someone who is gone keeps their place in the queue, unless it is full."""
        queue = self.replica.queue
        if is_wanted and key not in queue:
            is_full = len(queue) >= limits.MAX_SPECTATORS
            ahead = [each.key for each in self.waiting] if is_full else queue
            self.replica.note_queue((*ahead, key))
        elif key in queue and not is_wanted:
            self.replica.note_queue(tuple(each for each in queue if each != key))

    def _state_of(self, roster: Roster) -> State:
        return State(roster, self.replica.mark, self.replica.history.lacking)

    def _hear(self, origin: Origin, message: FromGuest | None) -> None:
        attendees, now = self.attendees, self.state.now
        attendee = attendees.get(origin.connection)
        if attendee and not attendees.is_within_limit(attendee, message, now):
            return
        if isinstance(message, Hello):
            self._greet(origin, message)
        elif attendee:
            attendee.heard = now
            if refused := self.serve(attendee, message):
                attendees.send(origin.connection, refused)
        elif not isinstance(message, Goodbye) and attendees.strangers.take(now):
            attendees.send(
                origin.connection, Refused(Refusal.STRANGER if message else Refusal.JUNK)
            )

    def _greet(self, origin: Origin, hello: Hello) -> None:
        if hello.run == self.state.run:
            return  # we have dialled ourselves
        attendees = self.attendees
        answer = admit(hello, origin.key, self.roster, self.replica.log)
        if isinstance(answer, Refused) and answer.reason is Refusal.STARTED and hello.mark:
            answer = self._see_off(origin, hello, hello.mark) or answer
        address = Address(origin.ip, hello.port) if hello.port else None
        if isinstance(answer, Refused):
            self._turn_away(origin, hello, answer, address)
            return
        if not answer.watching:
            self._note_addresses(origin, hello)
        attendee = Attendee(
            connection=origin.connection,
            key=origin.key,
            run=hello.run,
            name=answer.name,
            watching=answer.watching,
            heard=self.state.now,
            colour=hello.colour,
            through=hello.through,
            address=address,
        )
        is_new = attendees.get(origin.connection) is None
        attendees.add(attendee)
        self.take_attendance()
        attendees.send(origin.connection, self._state_of(self.roster))
        if is_new and self.replica.chat:
            attendees.send(origin.connection, Chat(self.replica.chat))
        log = self.replica.log
        is_in_match = log and log.match and not answer.watching  # which does not wait for everyone
        if is_in_match and hello.mark and (end := self._end_of_their_game(hello.mark)):
            attendees.send(origin.connection, end)
        self._send_missing(origin.connection, hello.mark)

    def _see_off(self, origin: Origin, hello: Hello, mark: Mark) -> Admitted | Refused | None:
        """Someone whom the table has left behind gets the end of their game.

        If they have another version of it, they are let in to watch, and so learn that it lost.
        """
        if (end := self._end_of_their_game(mark)) is None:
            return None
        if isinstance(end.after, Charter):
            return admit(replace(hello, watch=True), origin.key, self.roster, self.replica.log)
        self.attendees.send(origin.connection, end)
        return None

    def _turn_away(
        self, origin: Origin, hello: Hello, refused: Refused, at: Address | None
    ) -> None:
        attendees, now, log = self.attendees, self.state.now, self.replica.log
        name = clean_text(hello.name, limits.MAX_NAME)
        match refused.reason:
            case Refusal.YOU_STAY:
                self._note_addresses(origin, hello)
            case Refusal.STARTED | Refusal.FULL if not (
                hello.mark
                or hello.run in attendees.have_knocked
                or origin.key in self.replica.queue
            ):
                if attendees.knocks.take(now):
                    attendees.have_knocked.add(hello.run)
                    attendees.tell_all(Told(Outcome.KNOCKED, name))
            case Refusal.OTHER_TABLE if at and log and _may_have_gone_further(hello, log):
                self.state.dialler.add_lead(at, now)
        attendees.send(origin.connection, refused)

    def _note_addresses(self, origin: Origin, hello: Hello) -> None:
        """The player's own, and by hearsay those that we lack."""
        lacking = {c.player.key for c in self.roster.chairs if not (c.address or c.player.bot)}
        news = {key: at.told_by(origin.ip) for key, at in hello.addresses.items() if key in lacking}
        if hello.port:
            news[origin.key] = Address(origin.ip, hello.port)
        self.replica.note_addresses(news)

    def _broadcast_turns(self) -> None:
        if turns := self.replica.missing_from(self.attendees.mark):
            self.attendees.broadcast(turns)
            self.attendees.mark = self.replica.mark

    def _end_of_their_game(self, mark: Mark) -> Turns | None:
        """If that is an earlier one, which has to be read from the disk."""
        is_earlier = mark.game < self.roster.game
        is_due = is_earlier and self.attendees.strangers.take(self.state.now, limits.COST_OF_A_LOG)
        return self.replica.missing_from_their_game(mark) if is_due else None

    def _send_missing(self, connection: bytes, mark: Mark | None) -> None:
        if turns := self.replica.missing_from(mark):
            self.attendees.send(connection, turns)


def _may_have_gone_further(hello: Hello, log: Log) -> bool:
    """In this game, where they may have taken a seat unknown to us, or in an earlier one."""
    is_earlier = hello.table == log.charter.table and hello.mark and hello.mark.game < log.mark.game
    return bool(is_earlier) or hello.opening == log.digests[0]
