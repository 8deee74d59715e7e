"""Players as they are shown: by what name, and in which colour."""

from collections.abc import Sequence

from cli.seat.view import PlayerView
from cli.words import table
from iota_net.protocol.charter import Player
from iota_net.protocol.colours import colours_of
from iota_net.status import Status


def player_views(players: Sequence[Player]) -> tuple[PlayerView, ...]:
    named = zip(players, table.player_names(players), colours_of(players), strict=True)
    return tuple(
        PlayerView(seat, name, table.short_name(name, player.exact_level), colour)
        for seat, (player, name, colour) in enumerate(named)
    )


def players_at(status: Status) -> tuple[PlayerView, ...]:
    """With how each seat is. Once the game is over, it goes by whoever has the credit for it."""
    if status.result:
        views = player_views(status.result.players)
    else:
        named = zip(status.seats, table.player_names(status.seats), strict=True)
        views = tuple(
            PlayerView(number, name, table.short_name(name, seat.bot), seat.colour)
            for number, (seat, name) in enumerate(named)
        )
    return tuple(
        view._replace(
            state=table.seat_state(seat),
            is_mine=seat.mine,
            total=status.match.totals[view.seat] if status.match else None,
        )
        for view, seat in zip(views, status.seats, strict=True)
    )
