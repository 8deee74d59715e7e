"""The table that was hosted last, kept so that the same code and link work another day."""

from msgspec import Struct
from msgspec.structs import replace

from cli.app.profile import LAST_TABLE, Profile
from cli.app.table.options import table_options
from cli.app.table.state import News, SeatState
from cli.app.ways_in import Way
from cli.failure import Failure
from cli.i18n import _
from cli.people.auto_level import AUTO
from cli.words.problems import tell_set_aside
from engine.bots.levels import LADDER
from iota_net.codes import parse_code
from iota_net.errors import Problem, TableError
from iota_net.limits import MAX_NAME
from iota_net.opening import host_table
from iota_net.protocol.charter import Terms
from iota_net.protocol.guides import GuideLimit
from iota_net.protocol.messages import HeadStarts
from iota_net.session import BotOptions, Session
from iota_net.storage.home import Home
from iota_net.storage.small_files import SmallFile
from iota_net.text import require_clean


class TablePlan(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """All that it takes to open one."""

    code: str | None = None
    """Empty for a table that needs none. None only until one has been opened."""
    table: str = ""
    """The one that was opened, so that it is still followed after a resume."""
    port: int | None = None
    terms: Terms = Terms()
    ways: tuple[Way, ...] = ()
    has_seat: bool = True
    bots: tuple[str, ...] = ()
    head_starts: HeadStarts = {}
    guide_limit: GuideLimit = GuideLimit()

    def __post_init__(self) -> None:
        if self.code and parse_code(self.code) != self.code:
            raise ValueError("no code")
        if not {*self.bots} <= {AUTO, *LADDER}:
            raise ValueError("no such level")
        for name in self.head_starts:
            require_clean(name, MAX_NAME)

    async def open(self, profile: Profile) -> Session:
        """On another port if its own is taken. Raises `TableError`."""
        home, name = profile.home, profile.settings.player
        options = table_options(
            profile, name, self.terms, self.bots, self.head_starts, guide_limit=self.guide_limit
        )
        try:
            return await host_table(
                home,
                name,
                options,
                BotOptions(),
                code=self.code or "",
                port=self.port,
                watch=not self.has_seat,
            )
        except TableError as error:
            if self.port is None or error.problem is not Problem.PORT_BUSY:
                raise
            return await replace(self, port=None).open(profile)


def last_table(home: Home) -> TablePlan:
    """Raises `Failure`."""
    file = SmallFile(home, LAST_TABLE, TablePlan)
    if file.fault or file.value.code is None:
        raise Failure(_("{path} cannot be read. Host a new table instead.").format(path=file.path))
    return file.value


class TableKeeper:
    """Follows what the opener of a new table chooses, in its lobby and between its games."""

    def __init__(self, seat: SeatState) -> None:
        self._seat, self._kept = seat, TablePlan()
        self._is_ours = seat.status.view is None and seat.status.rights.is_opener
        if seat.profile.is_remote:
            self._is_ours = False
        elif seat.status.view and (last := self._file().value).table == seat.session.table:
            self._is_ours, self._kept = True, last

    def note(self) -> list[News]:
        """Returns the news of a damaged file, if one had to make way."""
        if not self._is_ours or (plan := self._plan()) == self._kept:
            return []
        file = self._file()
        kept = file.set_aside_if_damaged()
        self._kept = file.value = plan
        file.save()  # of two windows, the later is the last table
        return [News(tell_set_aside(file.path, kept), is_urgent=True)] if kept else []

    def _file(self) -> SmallFile[TablePlan]:
        return SmallFile(self._seat.profile.home, LAST_TABLE, TablePlan)

    def _plan(self) -> TablePlan:
        session, ways_in, plan = self._seat.session, self._seat.ways_in, self._kept
        status = session.status
        if not status.seated:
            return plan
        if status.view is None and session.invitation:
            has_seat = plan.has_seat if ways_in.is_owner_on_a_device else not status.is_watching
            plan = replace(plan, port=session.invitation.port, has_seat=has_seat)
        bots = [(seat.bot, seat.auto) for seat in status.seats if seat.bot]
        if status.next_bots is not None:
            bots = [(bot.exact_level, bot.auto) for bot in status.next_bots]
        seats = status.next_terms.seats and max(status.next_terms.seats, len(bots) + 1)
        return replace(
            plan,
            code=session.code,
            table=session.table,
            terms=replace(
                status.next_terms, seats=seats and min(seats, status.next_terms.sizes[-1])
            ),
            ways=tuple(ways_in.opened),
            bots=tuple(AUTO if is_auto else level for level, is_auto in bots),
            head_starts=dict(status.next_head_starts),
            guide_limit=status.guide_limit,
        )
