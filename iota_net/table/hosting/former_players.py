"""Telling those who play no longer that the game went on without them.

A firewall may keep them from calling anyone, and they would then wait for ever. So a host that
lacks nobody calls each, hands over the turns that they missed, and forgets their address.
"""

from iota_net.protocol.log import Mark
from iota_net.protocol.messages import Address, Goodbye, Refusal, Refused, State
from iota_net.table.events import ToHost
from iota_net.table.hosting.attendees import Attendees
from iota_net.table.peer_state import PeerState

_PASSING = (Refusal.NOT_HOSTING, Refusal.STRANGER, Refusal.YOU_STAY, Refusal.TOO_FAST)


class FormerPlayers:
    def __init__(self, state: PeerState, attendees: Attendees) -> None:
        self._state, self._replica, self._attendees = state, state.replica, attendees

    @property
    def to_call(self) -> list[Address]:
        here = {self._state.me.key, *(each.key for each in self._attendees if each.is_level)}
        return [at for key, at in self._replica.addresses.items() if key not in here]

    def called_on(self, call: int) -> str | None:
        """The key of the former player whom this call is to."""
        address, log = self._state.dialler.address_of(call), self._replica.log
        there = (key for key, at in self._replica.addresses.items() if at == address)
        return next((key for key in there if log and key not in log.keys), None)

    def answered(self, call: int, key: str, answer: State | Refused) -> None:
        state, replica, ours = self._state, self._replica, self._replica.mark
        match answer:
            case State(_, mark, lacks) if turns := (
                replica.missing_from_their_game(mark) or replica.earlier_game(lacks)
            ):
                state.outbox.do(ToHost(call, turns))
            case State(roster, Mark() as mark) if (
                ours
                and mark.rank > ours.rank
                and (mark.game <= ours.game or roster.chair_of(state.me.key))
            ):
                pass  # their version is the better one, and is on its way
            case State():
                state.outbox.do(ToHost(call, Goodbye()))
                replica.forget_address(key)
            case Refused(reason) if reason not in _PASSING:
                replica.forget_address(key)
