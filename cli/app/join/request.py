"""A request to join a table, and what a latecomer can ask for instead."""

from dataclasses import dataclass, field, replace

from cli.app.profile import Profile
from cli.app.table import needs
from cli.app.table.actions import ACTIONS
from cli.app.table.state import SeatState
from cli.failure import Failure
from cli.i18n import _
from cli.parsing.join_line import Target
from cli.words.players import player_names
from iota_net.opening import Served, join_table
from iota_net.session import BotOptions, Session
from iota_net.table.finding.destination import NoSeat
from iota_net.text import is_same_name


@dataclass(frozen=True)
class JoinRequest:
    target: Target = field(default_factory=Target)
    watch: bool = False
    any_name: bool = True
    bots: BotOptions = field(default_factory=BotOptions)
    take: str | None = None
    """The name of a seat to ask for."""
    next_game: bool = False
    served: Served | None = None

    async def send(self, profile: Profile) -> Session:
        """Raises `TableError` or `Failure`."""
        for_a_seat = self.take is not None or self.next_game
        session = await join_table(
            profile.home,
            profile.settings.player,
            self.bots,
            code=self.target.code or "",
            host=self.target.host,
            port=self.target.port,
            watch=self.watch or for_a_seat,
            for_a_seat=for_a_seat,
            any_name=self.any_name,
            served=self.served,
        )
        if for_a_seat and (why_not := self._ask_for_a_seat(session, profile)):
            session.close()
            raise Failure(why_not)
        return session

    def offers(self, error: NoSeat, own_name: str) -> dict[str, "JoinRequest"]:
        """What a latecomer can do instead. A seat of their own name comes first."""
        seats = sorted(
            zip(player_names(error.seats), error.seats, strict=True),
            key=lambda pair: not is_same_name(pair[0], own_name),
        )
        found = {
            _("Take the seat of {name}").format(name=shown): replace(self, take=seat.name)
            for shown, seat in seats
        }
        found[_("Watch, and play the next game")] = replace(self, next_game=True)
        return found | {_("Only watch"): replace(self, watch=True)}

    def _ask_for_a_seat(self, session: Session, profile: Profile) -> str:
        seat = SeatState(session, profile)
        if not needs.ONLOOKER.holds(seat.status):
            return ""
        is_for_next = self.take is None or not seat.status.view  # a lobby's seat is had that way
        try:
            ACTIONS["play-next" if is_for_next else "take-seat"].do(seat, self.take or "")
        except Failure as failure:
            advice = _("To watch, and play the next game, join with --next.")
            return str(failure) if is_for_next or profile.is_remote else f"{failure} {advice}"
        return ""
