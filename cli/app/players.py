"""Players as they are shown: by what name, and in which colour."""

from collections.abc import Sequence
from typing import NamedTuple

from cli.words.players import player_names, seat_state, short_name
from iota_net.protocol.charter import Player
from iota_net.protocol.colours import colours_of
from iota_net.status import Status


class PlayerView(NamedTuple):
    seat: int
    name: str
    short_name: str
    """For where there is little room. A bot's keeps its level."""
    colour: int
    state: str = ""
    """A word or two, such as that they are away."""
    is_away: bool = False
    """Or has resigned. The `state` then matters more than anything else about them."""
    is_mine: bool = False
    total: int | None = None
    """In a match, with this game so far."""

    @property
    def style(self) -> str:
        return f"player{self.colour}"


def player_views(players: Sequence[Player]) -> tuple[PlayerView, ...]:
    named = zip(players, player_names(players), colours_of(players), strict=True)
    return tuple(
        PlayerView(seat, name, short_name(name, player.exact_level), colour)
        for seat, (player, name, colour) in enumerate(named)
    )


def players_at(status: Status) -> tuple[PlayerView, ...]:
    """With how each seat is. Once the game is over, it goes by whoever has the credit for it."""
    if status.result:
        views = player_views(status.result.players)
    else:
        named = zip(status.seats, player_names(status.seats), strict=True)
        views = tuple(
            PlayerView(number, name, short_name(name, seat.bot), seat.colour)
            for number, (seat, name) in enumerate(named)
        )
    return tuple(
        view._replace(
            state=seat_state(seat),
            is_away=seat.resigned or seat.covered or not seat.present,
            is_mine=seat.mine,
            total=status.match.totals[view.seat] if status.match else None,
        )
        for view, seat in zip(views, status.seats, strict=True)
    )
