"""Whether the host of a duplicate game has enough of the players with it to go on.

Someone who is away holds nobody up. But a host that has suddenly lost most of the players may be
the one that is cut off, and its rounds would then take the place of theirs. So it waits a while.
"""

from collections.abc import Collection

from iota_net import limits


class Quorum:
    """Players are given by key. A phone that is asleep can still be reached."""

    def __init__(self, expected: Collection[str], now: float, *, is_new_host: bool) -> None:
        self._expected, self._is_new_host = set(expected), is_new_host
        self._whole_at = self._looked_at = now

    def note_leaving(self, key: str) -> None:
        """Their program has closed its connection, so they are not playing on elsewhere."""
        self._expected.discard(key)

    def note_round(self, reached: Collection[str]) -> None:
        self._expected, self._is_new_host = set(reached), False

    def holds_up(self, reached: Collection[str], now: float) -> bool:
        if now - self._looked_at > limits.SILENCE:  # we have slept, and another may be hosting
            self._whole_at, self._is_new_host = now, True
        self._looked_at = now
        self._expected.update(reached)
        lost = len(self._expected) - len(reached)
        # Of two equal halves, the one that has kept its host goes on.
        has_most = len(reached) > lost or (len(reached) == lost and not self._is_new_host)
        if not lost or (has_most and not self._is_new_host):
            self._whole_at = now
            return False
        wait = limits.WAIT_FOR_PLAYERS if has_most else limits.WAIT_FOR_MOST_PLAYERS
        if now - self._whole_at >= wait:
            self.note_round(reached)
        return now - self._whole_at < wait
