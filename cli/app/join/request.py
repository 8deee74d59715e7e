"""A request to join a table."""

from dataclasses import dataclass, field

from cli.app.profile import Profile
from cli.app.table import needs
from cli.app.table.actions import ACTIONS
from cli.app.table.state import SeatState
from cli.failure import Failure
from cli.i18n import _
from cli.parsing.join_line import Target
from iota_net.opening import Served, join_table
from iota_net.session import BotOptions, Session


@dataclass(frozen=True)
class JoinRequest:
    target: Target = field(default_factory=Target)
    watch: bool = False
    any_name: bool = True
    bots: BotOptions = field(default_factory=BotOptions)
    take: str | None = None
    """The name of a seat to ask for."""
    next_game: bool = False
    is_undecided: bool = False
    """They come as a spectator, and may then ask for a seat."""
    served: Served | None = None

    async def send(self, profile: Profile) -> Session:
        """Raises `TableError` or `Failure`."""
        asks_at_once = self.take is not None or self.next_game
        for_a_seat = asks_at_once or self.is_undecided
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
        if asks_at_once and (why_not := self._ask_for_a_seat(session, profile)):
            session.close()
            raise Failure(why_not)
        return session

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
