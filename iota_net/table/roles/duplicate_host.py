"""The host's role in a duplicate game. `hosting/rounds.py` decides what happens and when."""

from msgspec.structs import replace

from iota_net.protocol.entries import AnyEntry
from iota_net.protocol.messages import (
    CloseRound,
    Cover,
    FromGuest,
    Goodbye,
    Hint,
    Order,
    Recover,
    Refusal,
    Refused,
    Resign,
    Roster,
    State,
    Submission,
    Turns,
)
from iota_net.table.events import GuestGone, Input
from iota_net.table.hosting.attendees import Attendee
from iota_net.table.hosting.rounds import Rounds
from iota_net.table.peer_state import PeerState
from iota_net.table.roles.game_host import GameHost
from iota_net.table.roles.role import Change, HostGame


class DuplicateHost(GameHost):
    def __init__(self, state: PeerState, change: HostGame) -> None:
        super().__init__(state, change)
        self._rounds = Rounds(state, self.attendees, is_new_host=change.attendees is None)

    @property
    def roster(self) -> Roster:
        roster = super().roster
        if self._log.charter != self._charter or (now := self._rounds.state) is None:
            return roster
        chairs = (replace(e, is_done=self._rounds.is_done(e.player)) for e in roster.chairs)
        return replace(roster, chairs=tuple(chairs), round=now)

    def receive(self, event: Input) -> Change | None:
        if isinstance(event, GuestGone) and (attendee := self.attendees.get(event.connection)):
            self._rounds.quorum.note_leaving(attendee.key)
        return super().receive(event)

    def serve(self, attendee: Attendee, message: FromGuest | None) -> Refused | None:
        match message:
            case Submission():
                return self._rounds.take(attendee, message)
            case Recover(submission) if submission.name in self._log.names_of([attendee.key]):
                self._rounds.recover(submission)
                return None
            case Turns() if not self.replica.is_lacking(message):
                return self._catch_up(attendee, message)  # they may have sat down at another host
            case Hint():
                return Refused(Refusal.NO_HINTS)
            case Cover() | Resign():
                return Refused(Refusal.JUNK)
            case Goodbye():
                self._rounds.quorum.note_leaving(attendee.key)
        return super().serve(attendee, message)

    def obey(self, order: Order, sender: Attendee) -> None:
        if isinstance(order, CloseRound):
            self._rounds.close_early(order.round)
        else:
            super().obey(order, sender)

    def leave(self, change: Change) -> None:
        super().leave(change)
        self.state.round.deadline = None

    def _play_on(self) -> None:
        state, host = self.state, self.attendees.host
        host.laid_out, host.ready_for = state.round.laid_out, state.round.ready_for
        before = self._log
        self._rounds.advance()
        if self._log is not before:
            self.take_attendance()
        state.round.deadline = self._rounds.deadline if self._rounds.state else None
        if not self._rounds.is_held_up:
            self._start_rematch_if_wanted()

    def _start_rematch_if_wanted(self) -> None:
        """Another duplicate game waits for nobody who is away or asleep, since they can join it."""
        again = self._presence.again
        if not self._is_next_duplicate:
            super()._start_rematch_if_wanted()
        elif again and again >= self.attendees.awake.intersection(self._presence.present):
            self._start_rematch()

    def _may_come_from_a_guest(self, entry: AnyEntry) -> bool:
        return False

    def _state_of(self, roster: Roster) -> State:
        deadline = self._rounds.deadline if roster.round else None
        left = None if deadline is None else max(0.0, deadline - self.state.now)
        return replace(super()._state_of(roster), seconds_left=left)


def host_of_game(state: PeerState, change: HostGame) -> GameHost:
    """The role for whichever kind of game is in our log."""
    log = state.replica.log
    return (DuplicateHost if log and log.charter.terms.duplicate else GameHost)(state, change)
