"""Who runs the table. That is a right, and has nothing to do with whose program hosts.

It stays with whoever opened the table, and with the deputies whom they choose. While the opener is
away it passes to someone who is here. So does the right of a deputy who is away, if the opener has
no seat and so may not be looking.
"""

from collections.abc import Collection, Mapping

from iota_net.protocol.charter import Player


def in_charge(
    opener: str, deputies: Collection[Player], here: Mapping[str, Player], seated: Collection[str]
) -> tuple[str, ...]:
    """Their keys. `here` is by key, and has at least the host."""
    chosen = [each.key for each in deputies if each.key in here]
    involved = {*seated, *(each.through for each in here.values())}

    def precedence(person: Player) -> tuple[object, ...]:
        """A computer comes before a phone, which may be asleep though it counts as here."""
        key = person.key
        return key not in involved, bool(person.through), key not in chosen, person.name

    first = opener if opener in here else min(here.values(), key=precedence).key
    if deputies and not chosen and first not in seated:
        chosen = [key for key in seated if key in here][:1]
    return tuple(dict.fromkeys([first, *chosen]))
