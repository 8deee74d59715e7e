"""Players as they are shown: by what name, and in which colour."""

from collections.abc import Sequence
from typing import NamedTuple

from cli.words.guides import played_with
from cli.words.players import initials, player_names, seat_state, short_name
from cli.words.turns import percent
from engine.duplicate import TABLE, DuplicateView
from iota_net.protocol.charter import Player
from iota_net.protocol.colours import colours_of
from iota_net.status import Seat, Status


class RankView(NamedTuple):
    """How a player stands in a duplicate game."""

    place: int
    """From 1. Equal scores share one."""
    share: str
    """Of the points that were possible. Empty before there were any."""
    gain: str = ""
    """In the round that has just closed, for as long as that is being looked at."""
    climb: int = 0
    """The places that it won them, or lost."""
    is_done: bool = False
    """Has answered, or in the pause, is ready."""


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
    rank: RankView | None = None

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
    if isinstance(game := status.view, DuplicateView):
        done = [seat.is_done and not (seat.bot and status.is_in_pause) for seat in status.seats]
        views = with_ranks(views, game, done, shows_round=status.is_in_pause or game.is_over)
    return tuple(
        view._replace(
            state=seat_state(seat),
            is_away=seat.resigned
            or seat.covered
            or not (seat.is_awake if status.round else seat.present),
            is_mine=seat.mine,
            guide=seat.guide or "",
            guide_in_words=played_with(seat.guide) if seat.guide else "",
            total=status.match.totals[view.seat] if status.match else None,
        )
        for view, seat in zip(views, status.seats, strict=True)
    )


def with_ranks(
    players: Sequence[PlayerView], game: DuplicateView, done: Sequence[bool], *, shows_round: bool
) -> tuple[PlayerView, ...]:
    """With `shows_round`, they say what the last round changed."""
    last = game.rounds[-1] if shows_round and game.rounds else None
    before = [score - (last.points_of(n) if last else 0) for n, score in enumerate(game.scores)]

    def rank(seat: int) -> RankView:
        place, was = (1 + sum(n > each[seat] for n in each) for each in (game.scores, before))
        gain = f"+{last.points_of(seat)}" if last and last.answer_of(seat) else ""
        climb = was - place if len(game.rounds) > 1 else 0
        return RankView(place, percent(game.share(seat)), gain, climb, done[seat])

    return tuple(each._replace(rank=rank(each.seat)) for each in players)


def in_shown_order(players: Sequence[PlayerView]) -> list[PlayerView]:
    """By seat, or in a duplicate game, the leader first."""
    return sorted(players, key=lambda each: each.rank.place if each.rank else 0)


def style_of(players: Sequence[PlayerView], seat: int) -> str:
    """Of a turn. Those that are laid in a duplicate game are nobody's."""
    return "title" if seat == TABLE else players[seat].style
