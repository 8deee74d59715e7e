"""`iota join` with no code and no address, line by line."""

from cli.failure import Failure
from cli.i18n import _
from cli.plain.lines import Lines
from cli.terminal import Terminal
from cli.typed.join_line import Target
from cli.words.listings import table_facts
from iota_net.errors import Problem, TableError
from iota_net.transport.discovery import find_tables


async def pick_table(terminal: Terminal, lines: Lines | None) -> Target:
    tables = await find_tables()
    if not tables:
        raise TableError(Problem.NOT_FOUND)
    numbered = {str(number): table for number, table in enumerate(tables, 1)}
    terminal.say(*(f"{n}. {each.beacon.host}: {table_facts(each)}" for n, each in numbered.items()))
    choice = "1" if len(tables) == 1 else ""
    while choice not in numbered:
        if lines is None or not lines.is_typed:
            raise Failure(_("There are several tables: give the code or the address of one."))
        terminal.say(_("Type the number of a table:"))
        if (line := await lines.next()) is None:
            lines = None
        choice = (line or "").rstrip(".")
    return Target(None, numbered[choice].address.ip, numbered[choice].address.port)
