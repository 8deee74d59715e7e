"""Players as they are shown: by what name, and in which colour."""

from collections.abc import Sequence
from typing import NamedTuple

from cli.words.guides import played_with
from cli.words.players import initials, player_names, seat_state, short_name
from iota_net.protocol.charter import Player
from iota_net.protocol.colours import colours_of
from iota_net.status import Seat, Status


class PlayerView(NamedTuple):
    seat: int
    name: str
    short_name: str
    """For where there is little room. A bot's keeps its level."""
    initial: str
    """One character or two, and different for each player."""
    colour: int
    state: str = ""
    """A word or two, such as that they are away."""
    is_away: bool = False
    """Or has resigned. The `state` then matters more than anything else about them."""
    is_mine: bool = False
    total: int | None = None
    """In a match, with this game so far."""
    guide: str = ""
    """As the setting spells it. A bot has none."""
    guide_in_words: str = ""

    @property
    def style(self) -> str:
        return f"player{self.colour}"


def player_views(players: Sequence[Player]) -> tuple[PlayerView, ...]:
    return _views(players, [each.exact_level for each in players], colours_of(players))


def _views(
    players: Sequence[Player | Seat], levels: Sequence[str], colours: Sequence[int]
) -> tuple[PlayerView, ...]:
    names = player_names(players)
    short = [*map(short_name, names, levels)]
    spelt = (  # bots are told apart by their numbers
        name[0] + "".join(filter(str.isdigit, brief)) if level else name
        for name, brief, level in zip(names, short, levels, strict=True)
    )
    shown = zip(names, short, initials([*spelt]), colours, strict=True)
    return tuple(PlayerView(seat, *each) for seat, each in enumerate(shown))


def players_at(status: Status) -> tuple[PlayerView, ...]:
    """With how each seat is. Once the game is over, it goes by whoever has the credit for it."""
    if status.result:
        views = player_views(status.result.players)
    else:
        seats = status.seats
        views = _views(seats, [each.bot for each in seats], [each.colour for each in seats])
    return tuple(
        view._replace(
            state=seat_state(seat),
            is_away=seat.resigned or seat.covered or not seat.present,
            is_mine=seat.mine,
            guide=seat.guide or "",
            guide_in_words=played_with(seat.guide) if seat.guide else "",
            total=status.match.totals[view.seat] if status.match else None,
        )
        for view, seat in zip(views, status.seats, strict=True)
    )
