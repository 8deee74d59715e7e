"""Each command is imported only when it is run, so that none waits for what the others need."""

from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from cli.app.ways_in import WaysIn
from cli.context import Context

if TYPE_CHECKING:
    from iota_net.session import Session


def command_for(name: str | None) -> Callable[[Namespace, Context], None]:
    match name:
        case "play" | "host" | "join" | "resume":
            from cli.commands.table import host, join, play, resume

            return {"play": play, "host": host, "join": join, "resume": resume}[name]
        case "tables":
            from cli.commands.listings import tables as run
        case "games":
            from cli.commands.listings import games as run
        case "stats":
            from cli.commands.stats import run
        case "puzzle":
            from cli.commands.puzzle import run
        case "replay":
            from cli.commands.replay import run
        case "analyze":
            from cli.commands.analyze import run
        case "arena":
            from cli.commands.arena import run
        case "rules":
            from cli.commands.rules import run
        case "learn":
            from cli.commands.menu import learn as run
        case _:
            from cli.commands.menu import run
    return run


def let_guests_in(context: Context) -> None:
    """Hands the front ends what they need of `cli.guests`, which is imported on first use."""

    def ways_in_to(session: "Session") -> WaysIn:
        from cli.guests.ways_in import ServedWaysIn

        return ServedWaysIn(context, session)

    def tables_with_guests() -> set[str]:
        from cli.app import guest_folders

        return guest_folders.tables_with_guests(context.home)

    def delete_guests_copies(game_id: str) -> None:
        from cli.app import guest_folders
        from cli.guests.notes import clear_notes

        guest_folders.delete_copies(context.home, game_id)
        clear_notes(context.home)

    context.ways_in_to, context.tables_with_guests = ways_in_to, tables_with_guests
    context.delete_guests_copies = delete_guests_copies
