"""`iota join` line by line. At a terminal it asks for whatever is missing."""

from dataclasses import replace

from cli.context import Context
from cli.failure import Failure, WrongUsage
from cli.i18n import _
from cli.parsing.join_line import Target, read_target
from cli.plain.lines import Lines
from cli.seat.joining import JoinRequest
from cli.words.listings import table_line
from cli.words.problems import tell_problem
from iota_net.errors import Problem, TableError
from iota_net.protocol.messages import Address, Beacon
from iota_net.session import Session
from iota_net.table.finding.destination import NoSeat, SeveralTables
from iota_net.transport.discovery import find_tables


async def join(context: Context, request: JoinRequest, lines: Lines | None) -> Session:
    asked = lines if lines and lines.is_typed else None
    if request.target == Target():
        tables: dict[Address, Beacon | None] = dict(await find_tables())
        if not tables:
            raise TableError(Problem.NOT_FOUND)
        why = Failure(_("There are several tables: give the code or the address of one."))
        request = replace(request, target=await _pick(context, tables, None, asked, why))
    while True:
        target = request.target
        try:
            return await request.send(context)
        except SeveralTables as error:
            why = Failure(tell_problem(error))
            target = await _pick(context, error.tables, target.code, asked, why)
        except NoSeat as error:
            if not asked:
                raise
            context.terminal.say(tell_problem(error, in_menu=True))
            request = await _choose(
                context, asked, request.offers(error, context.settings.player), error
            )
        except TableError as error:
            if error.problem is not Problem.NEEDS_CODE or not asked:
                raise
            typed = await _ask(context, asked, _("Type the table's code:"), {}, error)
            target = typed if typed.host else replace(target, code=typed.code)
        request = replace(request, target=target)


async def _choose(
    context: Context, lines: Lines, offers: dict[str, JoinRequest], otherwise: Exception
) -> JoinRequest:
    numbered = {str(n): request for n, request in enumerate(offers.values(), 1)}
    context.terminal.say(*(f"{n}. {offer}" for n, offer in enumerate(offers, 1)))
    while True:
        context.terminal.say(_("Type a number, or just Enter to give up:"))
        if not (line := await lines.next()):
            raise otherwise
        if chosen := numbered.get(line.rstrip(".")):
            return chosen


async def _pick(
    context: Context,
    tables: dict[Address, Beacon | None],
    code: str | None,
    asked: Lines | None,
    otherwise: Exception,
) -> Target:
    numbered = {str(n): Target(code, at.ip, at.port) for n, at in enumerate(tables, 1)}
    context.terminal.say(*(f"{n}. {table_line(*each)}" for n, each in enumerate(tables.items(), 1)))
    if len(tables) == 1:
        return numbered["1"]
    if not asked:
        raise otherwise
    return await _ask(context, asked, _("Type the number of a table:"), numbered, otherwise)


async def _ask(
    context: Context, lines: Lines, question: str, choices: dict[str, Target], otherwise: Exception
) -> Target:
    """One of the choices, or a code or an address."""
    while True:
        context.terminal.say(question)
        if (line := await lines.next()) is None:
            raise otherwise
        try:
            if (target := choices.get(line.rstrip(".")) or read_target([line])) != Target():
                return target
        except WrongUsage as error:
            context.terminal.say(str(error))
