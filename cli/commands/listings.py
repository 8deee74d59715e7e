"""`iota tables` and `iota games`."""

from argparse import Namespace

from cli.commands.event_loop import run_until_stopped
from cli.context import Context
from cli.words.listings import save_facts, table_line, when
from cli.words.problems import tell_problem
from iota_net.errors import Problem, TableError
from iota_net.storage.saves import each_save
from iota_net.table.events import Found
from iota_net.transport.discovery import find_tables


def tables(args: Namespace, context: Context) -> None:
    async def search() -> None:
        found = await find_tables()
        if args.json:
            context.terminal.say_json([_table_json(table) for table in found])
        elif found:
            context.terminal.say(*(table_line(*each) for each in found))
        else:
            context.terminal.say(tell_problem(TableError(Problem.NOT_FOUND)))

    run_until_stopped(search())


def _table_json(table: Found) -> dict[str, object]:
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
    saves, has_damage = [], False
    for save in each_save(context.home):
        if isinstance(save, TableError):
            has_damage = True
            context.warn_of(save)
        else:
            saves.append(save)
    if args.json:
        facts = [
            {"id": s.id, "path": s.file, "player": s.summary.player, "finished": s.summary.is_over}
            for s in saves
        ]
        context.terminal.say_json(facts)
    elif saves:
        context.terminal.say(*(f"{s.id}  {when(s.date)}  {save_facts(s.summary)}" for s in saves))
    elif not has_damage:
        context.terminal.say(tell_problem(TableError(Problem.NO_GAMES)))
