"""The host's role during one game and after its end: judges moves, and looks for other hosts."""

from collections.abc import Collection

from engine import IllegalMove, Move, NotationError
from iota_net import limits
from iota_net.errors import Junk
from iota_net.protocol.entries import Amendment, AnyEntry, Resignation
from iota_net.protocol.log import Log
from iota_net.protocol.messages import (
    AddBot,
    Address,
    Ask,
    ChangeTerms,
    ComeBack,
    Cover,
    Due,
    FromGuest,
    GiveHeadStart,
    Goodbye,
    Hello,
    Order,
    Ping,
    Propose,
    Refusal,
    Refused,
    Remove,
    Resign,
    Roster,
    Start,
    State,
    Turns,
    Vote,
)
from iota_net.table.events import HostSent, Input, Play
from iota_net.table.hosting.attendees import Attendee
from iota_net.table.hosting.authorship import host_may_write, mover_may_write, next_revision
from iota_net.table.hosting.former_players import FormerPlayers
from iota_net.table.hosting.presence import Presence
from iota_net.table.hosting.questions import Questions
from iota_net.table.hosting.rights import in_charge
from iota_net.table.next_game import NextGame
from iota_net.table.peer_state import PeerState
from iota_net.table.roles.host import Host
from iota_net.table.roles.joining import Dialling
from iota_net.table.roles.role import Change, HostGame, Leave, Welcomed


class GameHost(Host, Dialling):
    def __init__(self, state: PeerState, change: HostGame) -> None:
        super().__init__(state, change.attendees)
        log = self._log
        self._charter, self._presence = log.charter, Presence(log, state.roster)
        self._questions = Questions(self.attendees, int(state.now * 1000))
        self._next = NextGame(log, state.roster, self.replica.changes)
        self._former = FormerPlayers(state, self.attendees)
        self._due: Due | None = None
        before = state.roster if change.attendees is None else None
        is_on_their_way = before and before.opener in {*before.in_charge} - {before.host}
        self._awaits_opener_until = state.now + (limits.WAIT_FOR_OPENER if is_on_their_way else 0)
        self._in_charge: tuple[str, ...] = ()
        self.take_attendance()

    @property
    def roster(self) -> Roster:
        charter, log = self._charter, self._presence.log
        return Roster(
            table=charter.table,
            game=charter.game,
            terms=charter.terms,
            host=self.state.me.key,
            chairs=self._presence.chairs(self.replica, self.attendees),
            spectators=self.attendees.spectators,
            waiting=tuple(player.name for player in self.waiting),
            queue=self.replica.queue,
            next_bots=self._next.bots(log) if self._may_change_bots(log) else None,
            question=self._questions.shown(log),
            due=self._due,
            changes=self._next.changes if log.game.is_over else None,
            opener=log.opener,
            deputies=self.replica.deputies,
            in_charge=self._in_charge,
            removed=self.replica.removed,
            guide_limit=self.replica.guidance.limit,
        )

    def receive(self, event: Input) -> Change | None:
        match event:
            case Play(_, move, own, aided, guide):
                self.replica.append(move, own=own, aided=aided, guide=guide)
                if own:
                    self._presence.note_return(self.state.me.key)
            case HostSent(call, State() | Refused() as answer) if (
                not self._presence.away_since and (key := self._former.called_on(call))
            ):
                self._former.answered(call, key, answer)
            case _:
                return super().receive(event) or self._change()
        return self._change()

    def obey(self, order: Order, sender: Attendee) -> None:
        log = self._log
        match order:
            case Start() if log.game.is_over:
                self._presence.note_start(sender.key)
                self._start_rematch()
            case AddBot(level, auto) if self._may_change_bots(log):
                self._next.add_bot(log, level, auto=auto)
            case Remove(name) if self._may_change_bots(log) and self._next.remove_bot(log, name):
                self._change_next_game(GiveHeadStart(name, 0))
            case ChangeTerms() | GiveHeadStart() if log.game.is_over:
                self._change_next_game(order)
            case _:
                super().obey(order, sender)

    def take_attendance(self) -> None:
        state, log = self.state, self._log
        if log.charter != self._charter:
            return
        self.replica.note_addresses(self.attendees.seat(log))
        self._presence.update(self.attendees.players, log, state.now)
        here = self.attendees.here
        self._presence.cover_unasked(state.now, has_creator=log.charter.creator in here)
        if state.now < self._awaits_opener_until and log.opener not in here:
            self._in_charge = (log.opener,)
        else:
            self._in_charge = in_charge(log.opener, self.replica.deputies, here, log.keys)
        if log.game.is_over:
            self._presence.note_end(
                state.me.key, again=state.wants_rematch, offers_seat=state.offers_seat
            )
        if cover := self._questions.update(log, self._presence.present, self._in_charge, state.now):
            self._presence.cover_idle(cover.seat)

    def advance(self) -> Change | None:
        state = self.state
        for request in state.standing_requests():
            self.request(request)
        super().advance()
        if self._log.charter == self._charter and not state.is_quitting:
            self._play_on()
        if change := self._change():
            return change
        absent = [chair for chair in self.publish().chairs if not chair.present]
        if absent and not state.conflict.stays_put(state.now):
            state.dialler.dial((c.address for c in absent if c.address), self._hello, state.now)
            state.dialler.search(state.now, limits.REDIAL_AFTER / 2)
        elif not absent and (former := self._former.to_call):
            state.dialler.dial(former, lambda _: state.hello(), state.now)
            state.dialler.search(state.now, limits.REDIAL_AFTER / 2)  # they may sit at another host
        else:
            state.dialler.stop()
        return None

    def _play_on(self) -> None:
        """Adds to the log whatever has fallen due."""
        self._amend()
        self._start_rematch_if_wanted()

    def _start_rematch_if_wanted(self) -> None:
        in_match = self._next.continues_match(self._log)
        if self._presence.is_ready(self.replica.resigning, in_match=in_match):
            self._start_rematch()

    def leave(self, change: Change) -> None:
        me, log = self.state.me.key, self._presence.log
        if isinstance(change, Welcomed):
            self.replica.note_addresses({change.message.roster.host: change.address})
        elif isinstance(change, Leave):
            guests = {key: each for key, each in self.attendees.players.items() if key != me}
            self._presence.update(guests, log, self.state.now)
            self._presence.note_goodbye(me)
        elif (new := self._log).charter.previous and new.charter.previous.digest == log.digest:
            for attendee in self.attendees:  # one who resigned goes on watching, as owners do
                if attendee.key in log.keys and attendee.key not in (
                    *new.hosts,
                    *new.never_left_out,
                ):
                    self.attendees.dismiss(attendee, Refusal.STARTED)
        super().leave(change)

    def serve(self, attendee: Attendee, message: FromGuest | None) -> Refused | None:
        log, presence = self._log, self._presence
        match message:
            case Ask():
                self._questions.ask(attendee, message, log, self.roster, self.state.now)
                return None
            case Vote():
                self._questions.count(attendee, message)
                return None
            case Cover(seat) if self.roster.may_cover(attendee.key):
                return None if presence.cover(seat) else Refused(Refusal.NOT_AWAY)
            case ComeBack():
                presence.note_return(attendee.key)
                return None
            case Turns() if self.replica.is_lacking(message):
                return self._absorb(message)
            case Turns() if not attendee.watching or attendee.key in log.hosts:
                return self._catch_up(attendee, message)
            case Ping(mark) if mark and log.extends(mark):
                attendee.is_level = True
                if earlier := self.replica.earlier_game(message.lacks):
                    attendee.messages.take(self.state.now, limits.COST_OF_A_LOG)
                    self.attendees.send(attendee.connection, earlier)
                    return super().serve(attendee, message)  # they do not have the whole end yet
        match None if attendee.watching else message:
            case Propose(after) as proposal if after == log.digest:
                return self._judge(attendee, proposal)
            case Resign(after) if after in log.digests:
                self.replica.note_resigning([attendee.key])
                return None
            case Ping(mark, again, changes=seen, offers_seat=offers_seat) if (
                log.game.is_over and mark == log.mark
            ):
                again = again and seen == self._next.changes
                presence.note_end(attendee.key, again=again, offers_seat=offers_seat)
            case Goodbye():
                presence.note_goodbye(attendee.key)
        return super().serve(attendee, message)

    @property
    def _log(self) -> Log:
        assert self.replica.log is not None, "this role is taken only with a game"
        return self.replica.log

    def _judge(self, attendee: Attendee, proposal: Propose) -> Refused | None:
        mover = self._log.mover
        if mover is None or mover.key != attendee.key or mover.key in self.replica.resigning:
            return Refused(Refusal.NOT_YOUR_TURN)
        try:
            move = Move.parse(proposal.move)
            self.replica.append(move, own=True, aided=proposal.aided, guide=proposal.guide)
        except (IllegalMove, NotationError) as error:
            return Refused(Refusal.ILLEGAL, error.reason)
        self._presence.note_return(attendee.key)
        return None

    def _catch_up(self, attendee: Attendee, turns: Turns) -> Refused | None:
        """A guest who has been level with us can have no amendment but one that we asked for."""
        known = self._log.digests
        news = [each for each in turns.entries if each.digest not in known]
        if attendee.is_level and not all(map(self._may_come_from_a_guest, news)):
            return Refused(Refusal.JUNK)
        return self._absorb(turns)

    def _absorb(self, turns: Turns) -> Refused | None:
        try:
            self.replica.absorb(turns, self._charter.table)
        except Junk:
            return Refused(Refusal.JUNK)
        return None

    def _may_come_from_a_guest(self, entry: AnyEntry) -> bool:
        if not isinstance(entry, Amendment):
            return True
        if isinstance(revision := entry.revision, Resignation):
            players = self._log.players[revision.seat : revision.seat + 1]
            return any(each.key in self.replica.resigning for each in players)
        return revision in self._questions.ever_agreed

    def _amend(self) -> None:
        """Writes what is due if we may, and otherwise leaves it in the roster for the mover."""
        replica, me = self.replica, self.state.me.key
        while revision := next_revision(replica, log := self._log, self._questions.agreed):
            mover = self.roster.chairs[log.game.to_move]
            if not (
                mover_may_write(replica, log, me, revision)
                or host_may_write(log, me, mover, revision)
            ):
                break
            replica.append(revision)
            self.take_attendance()
        self._due = Due(log.digest, revision) if revision else None

    def _may_change_bots(self, log: Log) -> bool:
        return log.game.is_over and not self._next.continues_match(log)

    def _change_next_game(self, order: ChangeTerms | GiveHeadStart) -> None:
        """Everyone must see a change, and agree anew."""
        before = self._next.changes
        self._next.change(self._log, order)
        if self._next.changes != before:
            self._presence.again.clear()
            self.publish()

    def _start_rematch(self) -> None:
        if log := self._next.deal(self._log, self.roster, self._staying, self.waiting):
            self.replica.adopt(log)

    @property
    def _staying(self) -> Collection[str]:
        """For a rematch: those who have asked, or everyone here if it will wait for nobody."""
        return self._presence.present if self._is_next_duplicate else self._presence.again

    @property
    def _is_next_duplicate(self) -> bool:
        return self._next.terms(self._charter).duplicate

    def _change(self) -> Change | None:
        return HostGame(self.attendees) if self._log.charter != self._charter else None

    def _hello(self, address: Address) -> Hello:
        return self.state.hello(hosting=not self.state.conflict.must_go_to(address, self.state.now))
