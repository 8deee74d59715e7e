"""A request to join a table, as both consoles make it."""

from dataclasses import dataclass, field

from cli.context import Context
from cli.typed.join_line import Target
from iota_net.opening import join_table
from iota_net.session import BotOptions, Session


@dataclass(frozen=True)
class JoinRequest:
    target: Target = field(default_factory=Target)
    watch: bool = False
    any_name: bool = True
    bots: BotOptions = field(default_factory=BotOptions)

    async def send(self, context: Context) -> Session:
        """Raises `TableError`."""
        return await join_table(
            context.home,
            context.settings.player,
            self.bots,
            code=self.target.code or "",
            host=self.target.host,
            port=self.target.port,
            watch=self.watch,
            any_name=self.any_name,
        )
