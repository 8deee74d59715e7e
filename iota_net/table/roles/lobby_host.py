"""The host's role before the first game. A person has a seat for as long as they are connected."""

from iota_net.limits import MAX_NAME
from iota_net.protocol.messages import (
    AddBot,
    Chair,
    ChangeTerms,
    FromGuest,
    GiveHeadStart,
    Order,
    Recolour,
    Refusal,
    Refused,
    Remove,
    Rename,
    Roster,
    Start,
    Whereabouts,
)
from iota_net.status import Event
from iota_net.table.hosting.attendees import Attendee
from iota_net.table.hosting.rights import in_charge
from iota_net.table.new_game import Lobby
from iota_net.table.peer_state import PeerState
from iota_net.table.roles.host import Host
from iota_net.table.roles.role import Change, HostGame
from iota_net.text import clean_text, free_name


class LobbyHost(Host):
    def __init__(self, state: PeerState, lobby: Lobby) -> None:
        super().__init__(state, None)
        self._lobby, self._is_to_start = lobby, False
        self._first_to_sit = ""
        self.replica.note_guide_limit(lobby.guide_limit)
        for name in lobby.awaited:
            self.outbox.tell(Event.HEAD_START_WAITS, name)

    @property
    def roster(self) -> Roster:
        lobby, at, me = self._lobby, self.replica.addresses, self.state.me.key
        whereabouts, guides = self.attendees.whereabouts, self.attendees.guides
        chairs = tuple(
            Chair(
                player,
                at.get(player.key),
                ahead=lobby.head_start(player),
                whereabouts=whereabouts.get(player.key, Whereabouts.TABLE),
                guide=guides.get(player.key),
            )
            for player in lobby.players
        )
        seated = [player.key for player in lobby.players]
        return Roster(
            table=lobby.table,
            game=0,
            terms=lobby.terms,
            host=me,
            chairs=chairs,
            spectators=self.attendees.spectators,
            waiting=tuple(player.name for player in self.waiting),
            queue=self.replica.queue,
            opener=me,
            deputies=self.replica.deputies,
            in_charge=in_charge(me, self.replica.deputies, self.attendees.here, seated),
            removed=self.replica.removed,
            unclaimed_head_starts=lobby.unclaimed_head_starts,
            guide_limit=self.replica.guidance.limit,
            is_crowded=self._is_crowded,
        )

    @property
    def _is_crowded(self) -> bool:
        lobby, wanting = self._lobby, max(len(self.waiting), bool(self.attendees.have_knocked))
        return not lobby.terms.duplicate and len(lobby.players) + wanting > lobby.terms.sizes[-1]

    def obey(self, order: Order, sender: Attendee) -> None:
        lobby = self._lobby
        match order:
            case Start():
                self._is_to_start = True
            case AddBot(level, auto):
                lobby.add_bot(level, auto=auto)
            case Remove(name):
                lobby.remove_bot(name)
            case GiveHeadStart(name, points):
                lobby.give_head_start(name, points)
            case ChangeTerms() if order.applied_to(lobby.terms).capacity >= len(lobby.players):
                lobby.terms = order.applied_to(lobby.terms)
        super().obey(order, sender)

    def take_attendance(self) -> None:
        if self.state.me.local:
            return
        if not self._lobby.is_full and (waiting := self.waiting):
            for attendee in (self.attendees.host, *self.attendees):
                if attendee.key == waiting[0].key:
                    attendee.watching = False
                    if attendee.address:
                        self.replica.note_addresses({attendee.key: attendee.address})
        self._lobby.seat(self.attendees.players)
        if self.attendees.host.watching:
            self._appoint_the_first_to_sit()

    def _appoint_the_first_to_sit(self) -> None:
        """An opener who only watches may be far from the computer, and gets a deputy unasked.

        If that person leaves, the next has the right instead. If the opener takes it back, or has
        chosen a deputy already, nobody else is given it.
        """
        replica, seated = self.replica, [each for each in self._lobby.players if each.key]
        if self._first_to_sit in {each.key for each in seated}:
            return
        chosen = [each for each in replica.deputies if each.key != self._first_to_sit]
        was_dismissed = self._first_to_sit and len(chosen) == len(replica.deputies)
        if not (was_dismissed or chosen):
            self._first_to_sit = seated[0].key if seated else ""
            replica.note_rights(tuple(seated[:1]), replica.removed)

    def serve(self, attendee: Attendee, message: FromGuest | None) -> Refused | None:
        if not isinstance(message, Rename | Recolour):
            return super().serve(attendee, message)
        if not attendee.chat.take(self.state.now):
            return Refused(Refusal.TOO_FAST)
        if isinstance(message, Rename):
            self._rename(attendee, message.name)
        else:
            for each in (attendee, *self.attendees.with_key(attendee.key)):
                each.colour = message.colour
        return None

    def _rename(self, attendee: Attendee, wanted: str) -> None:
        others = [
            p.name
            for p in (*self._lobby.players, *self.attendees.spectators)
            if p.key != attendee.key
        ]
        name = free_name(clean_text(wanted, MAX_NAME) or attendee.name, others)
        if (limit := self.replica.guidance.limit).is_lifted_for(attendee.name):
            limit = limit.with_lifted(attendee.name, is_lifted=False)
            self.replica.note_guide_limit(limit.with_lifted(name, is_lifted=True))
        for each in (attendee, *self.attendees.with_key(attendee.key)):
            each.name = name

    def advance(self) -> Change | None:
        super().advance()
        lobby, was_asked, self._is_to_start = self._lobby, self._is_to_start, False
        is_due = lobby.terms.starts_by_itself and lobby.is_full
        if (was_asked and len(lobby.players) in lobby.terms.sizes) or is_due:
            return self._start()
        self.publish()
        return None

    def _start(self) -> Change:
        lobby = self._lobby
        for name in lobby.awaited:
            self.outbox.tell(Event.HEAD_START_UNUSED, name)
        self.replica.adopt(lobby.deal())
        return HostGame(self.attendees)
