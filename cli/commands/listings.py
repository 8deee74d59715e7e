"""`iota tables` and `iota games`."""

from argparse import Namespace

from cli.commands.event_loop import run_until_stopped
from cli.context import Context
from cli.i18n import _
from cli.words.listings import save_facts, saved_at, table_facts
from cli.words.problems import tell_problem
from iota_net.errors import Problem, TableError
from iota_net.storage.saves import each_save
from iota_net.transport.discovery import FoundTable, find_tables


def tables(args: Namespace, context: Context) -> None:
    async def search() -> None:
        found = await find_tables()
        if args.json:
            context.terminal.say_json([_table_json(table) for table in found])
        elif found:
            context.terminal.say(*(f"{each.beacon.host}: {table_facts(each)}" for each in found))
        else:
            context.terminal.say(tell_problem(TableError(Problem.NOT_FOUND)))

    run_until_stopped(search())


def _table_json(table: FoundTable) -> dict[str, object]:
    beacon = table.beacon
    return {
        "host": beacon.host,
        "address": table.address.ip,
        "port": table.address.port,
        "needs_code": beacon.needs_code,
        "players": beacon.players,
        "started": beacon.started,
    }


def games(args: Namespace, context: Context) -> None:
    saves = []
    for save in each_save(context.home):
        if isinstance(save, TableError):
            context.terminal.warn(tell_problem(save))
        else:
            saves.append(save)
    if args.json:
        facts = [
            {"id": s.id, "path": str(s.path), "player": s.player, "finished": s.game.is_over}
            for s in saves
        ]
        context.terminal.say_json(facts)
    elif saves:
        context.terminal.say(*(f"{s.id}  {saved_at(s)}  {save_facts(s)}" for s in saves))
    else:
        context.terminal.say(_("There are no saved games yet: start one with iota play."))
