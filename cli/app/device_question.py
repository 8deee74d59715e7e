"""The question of whether to let a new device in."""

from dataclasses import dataclass

from iota_net.status import OpenQuestion


@dataclass(frozen=True, kw_only=True)
class DeviceQuestion(OpenQuestion):
    """This computer asks it, and not the table, but it is shown and answered like any other.

    `newcomer` is the name that the device has given. The numbers of these questions are negative,
    so that none is ever taken for one of the table's.
    """

    shown: int
    """The number on that device, by which two that ask at once are told apart."""
    is_known: bool
    """The name is that of someone whom this computer knows."""
    seat: int = 0
    saw_cards: bool = False
    is_for_me: bool = True
    is_agreed: bool = False
