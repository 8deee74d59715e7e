"""Which of two hosts gives way. The lower seat stays, unless firewalls say otherwise."""

from iota_net import limits
from iota_net.protocol.messages import Address

_MOVES_OF_A_CIRCLE = 3


class HostConflict:
    def __init__(self) -> None:
        self._promised: dict[Address, float] = {}
        self._moves = self._stays = 0
        self._stay_until = float("-inf")

    def will_come(self, rival: Address, now: float) -> None:
        self._promised.setdefault(rival, now)

    def must_go_to(self, rival: Address, now: float) -> bool:
        """The rival should have come to us by now, so something keeps it out."""
        waited = now - self._promised.get(rival, now)
        if waited >= 2 * limits.WAIT_FOR_RIVAL:  # nor did we get there, so it starts over
            del self._promised[rival]
            return False
        return waited >= limits.WAIT_FOR_RIVAL

    def host_moved(self, now: float) -> bool:
        """Whether we should host instead of following.

        Hosts that each keep out another pass the table round for ever. Only a machine that all can
        reach can end that, and it may be ours, so we try staying put. Each try waits one move
        longer than the last, or else two players could spoil each other's tries for ever.
        """
        self._moves += 1
        if self._moves < _MOVES_OF_A_CIRCLE + self._stays:
            return False
        self._moves, self._stays = 0, self._stays + 1
        self._stay_until = now + limits.STAY_PUT
        return True

    def stays_put(self, now: float) -> bool:
        return now < self._stay_until

    def met(self) -> None:
        self._promised.clear()

    def all_together(self) -> None:
        self._promised.clear()
        self._moves = self._stays = 0
