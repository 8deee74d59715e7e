"""What a peer knows, whichever role it has."""

from msgspec.structs import replace

from iota_net.errors import TableError
from iota_net.protocol.log import Log
from iota_net.protocol.messages import VERSION, Address, Hello, Ping, Roster
from iota_net.storage.records import Owner
from iota_net.table.destination import Attempt, Destination
from iota_net.table.dialler import Dialler
from iota_net.table.events import Outbox
from iota_net.table.host_conflict import HostConflict
from iota_net.table.replica import Replica, Store
from iota_net.table.report import news


class PeerState:
    def __init__(self, me: Owner, run: str, store: Store, now: float) -> None:
        self.me, self.run, self.now = me, run, now
        self.outbox, self.conflict = Outbox(), HostConflict()
        self.replica, self.dialler = Replica(me, store, self.outbox), Dialler(self.outbox)
        self.attempt = Attempt(Destination(), now)
        self.roster: Roster | None = None
        """The latest that we have seen. None until we first reach the table."""
        self.rematch_after: Log | None = None

    @property
    def table(self) -> str | None:
        return self.replica.log.charter.table if self.replica.log else None

    @property
    def has_table(self) -> bool:
        return bool(self.roster or self.replica.log)

    @property
    def wants_rematch(self) -> bool:
        return self.rematch_after is not None and self.rematch_after is self.replica.log

    def hello(self, *, hosting: bool = False) -> Hello:
        me, mark = self.me, self.replica.mark
        known = dict(self.replica.addresses) if mark else {}
        return Hello(
            VERSION, me.name, self.run, me.port, self.table, mark, me.watching, hosting, known
        )

    def ping(self) -> Ping:
        return Ping(self.replica.mark, again=self.wants_rematch)

    def avoid(self, address: Address, why: TableError) -> None:
        self.dialler.shun(address, self.now)
        self.attempt.blocked(address, why, self.now)

    def see(self, roster: Roster) -> None:
        if self.replica.lacking_end and self.replica.mark and self.replica.mark.game == roster.game:
            self.replica.note_ends([chair.player.key for chair in roster.chairs if chair.has_end])
        if roster != self.roster:
            self.outbox.notices += news(self.roster, roster, self.me.key)
            self.roster = roster
            if all(chair.present for chair in roster.chairs):
                self.conflict.all_together()
            if (chair := roster.chair_of(self.me.key)) and not self.me.watching:
                self.me = replace(self.me, name=chair.player.name)
