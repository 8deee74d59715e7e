"""Which colour each player is shown in. It does not depend on the seats, or on who is looking."""

from collections.abc import Collection, Sequence
from zlib import crc32

from iota_net.protocol.charter import COLOURS, Player
from iota_net.text import name_key


def colour_of_name(name: str) -> int:
    """For someone who has not been given one."""
    return crc32(name_key(name).encode()) % COLOURS


def next_free_colour(wanted: int, taken: Collection[int]) -> int:
    """That one or the next that is free, and that one after all if none is."""
    in_turn = ((wanted + step) % COLOURS for step in range(COLOURS))
    return next((colour for colour in in_turn if colour not in taken), wanted)


def colours_of(players: Sequence[Player]) -> tuple[int, ...]:
    """Each has their own. Of two who have the same, a bot gives way, or else the later name."""
    own = [colour_of_name(each.name) if each.colour is None else each.colour for each in players]
    shown: dict[int, int] = {}
    for seat in sorted(range(len(players)), key=lambda seat: players[seat].identity):
        is_free = own[seat] not in shown.values()
        shown[seat] = own[seat] if is_free else next_free_colour(own[seat], {*own, *shown.values()})
    return tuple(shown[seat] for seat in range(len(players)))
