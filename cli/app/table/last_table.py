"""The table that was hosted last, kept so that the same code and link work another day."""

from msgspec import Struct
from msgspec.structs import replace

from cli.app.profile import LAST_TABLE, Profile
from cli.app.table.options import table_options
from cli.app.ways_in import Way, WaysIn
from cli.failure import Failure
from cli.i18n import _
from cli.people.auto_level import AUTO
from engine.bots.levels import LADDER
from iota_net.codes import parse_code
from iota_net.errors import Problem, TableError
from iota_net.opening import host_table
from iota_net.protocol.charter import Terms
from iota_net.session import BotOptions, Session
from iota_net.storage.home import Home
from iota_net.storage.small_files import SmallFile


class TablePlan(Struct, frozen=True, kw_only=True):
    """All that it takes to open one."""

    code: str = ""
    port: int | None = None
    terms: Terms = Terms()
    ways: tuple[Way, ...] = ()
    has_seat: bool = True
    bots: tuple[str, ...] = ()
    head_starts: dict[str, int] = {}

    async def open(self, profile: Profile) -> Session:
        """On another port if its own is taken. Raises `TableError`."""
        home, name = profile.home, profile.settings.player
        options = table_options(profile, name, self.terms, self.bots, self.head_starts)
        try:
            return await host_table(
                home,
                name,
                options,
                BotOptions(),
                code=self.code,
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
    table = file.value
    is_sound = not table.code or parse_code(table.code) == table.code
    if file.fault or not is_sound or not {*table.bots} <= {AUTO, *LADDER}:
        raise Failure(_("{path} cannot be read. Host a new table instead.").format(path=file.path))
    return table


class TableKeeper:
    """Follows what the host of a new table chooses, in its lobby and between its games."""

    def __init__(self, session: Session, profile: Profile) -> None:
        self._home, self._session, self._kept = profile.home, session, TablePlan()
        status = session.status
        self._is_ours = status.rights.is_opener and not (status.view or profile.is_remote)

    def note(self, ways_in: WaysIn) -> None:
        status, invitation = self._session.status, self._session.invitation
        if not (self._is_ours and invitation):
            return
        table = replace(
            self._kept, code=invitation.code, port=invitation.port, ways=tuple(ways_in.opened)
        )
        if status.view is None:
            table = replace(
                table,
                terms=status.terms,
                has_seat=table.has_seat if ways_in.is_owner_on_a_device else not status.is_watching,
                bots=tuple(AUTO if seat.auto else seat.bot for seat in status.seats if seat.bot),
                head_starts={
                    seat.name: seat.head_start for seat in status.seats if seat.head_start
                },
            )
        elif status.has_changes:
            terms = replace(status.next_terms, seats=table.terms.seats)
            table = replace(table, terms=terms, head_starts=dict(status.next_head_starts))
        if table != self._kept:
            file = SmallFile(self._home, LAST_TABLE, TablePlan)
            self._kept = file.value = table
            file.save()  # of two windows, the later is the last table
