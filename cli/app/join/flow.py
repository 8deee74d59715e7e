"""Joining: finding the table, and asking for whatever is missing to get a seat at it."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from cli.app.form import Form, answer_to, one_of
from cli.app.front_end import Flow, FrontEnd
from cli.app.join.latecomer import choose_how_to_stay
from cli.app.join.request import JoinRequest
from cli.app.popups import Prompt
from cli.app.rows import Row, switch
from cli.app.settings import has_name, name_row
from cli.app.table.table import sit_at
from cli.app.waiting import wait_for
from cli.failure import Failure, WrongUsage
from cli.i18n import _
from cli.parsing.join_line import Target, read_target
from cli.words.listings import table_facts, table_line
from cli.words.problems import tell_problem
from cli.words.text import Text
from iota_net.errors import Problem, TableError
from iota_net.protocol.messages import Address, Beacon
from iota_net.session import Session
from iota_net.table.events import Found
from iota_net.table.finding.destination import NoSeat, SeveralTables
from iota_net.transport.discovery import find_tables

Send = Callable[[JoinRequest], Awaitable[Session]]


class TablesForm(Form[Session]):
    """A live list of the tables on the network."""

    def __init__(self, front_end: FrontEnd, request: JoinRequest) -> None:
        super().__init__(front_end)
        self._request = request
        self._tables: list[Found] = []
        self._about = _("Looking for tables...")

    @property
    def heading(self) -> str:
        return _("Join a table")

    def begin(self) -> None:
        self.beside(self._keep_looking())

    def rows(self) -> Sequence[Row]:
        watching = _("Follow the game without a seat.")
        return [
            *map(self._row, self._tables),
            Row(_("Type a code or an address"), self._about, partial(self.take_text, "")),
            switch(_("Only watch"), watching, self._request.watch, self._set_watch),
            name_row(self.front_end),
        ]

    def take_text(self, begun: str) -> bool:
        def accept(text: str) -> None:
            if (typed := read_target([text])) != Target():
                self._set_watch(self._request.watch or "--watch" in text)
                self._go(typed)

        self.front_end.ask(Prompt(_("Code or address:"), accept, begun=begun))
        return True

    async def _keep_looking(self) -> None:
        while True:
            try:
                self._tables = await find_tables()
                problem = None if self._tables else TableError(Problem.NOT_FOUND)
            except TableError as error:
                if error.problem is not Problem.NO_PERMISSION:
                    raise
                problem = error
            self._about = tell_problem(problem) if problem else _("The host's screen shows both.")
            self.front_end.refresh()

    def _row(self, table: Found) -> Row:
        go = partial(self._go, Target(None, table.address.ip, table.address.port))
        return Row(table.beacon.host, _("Join this table."), go, table_facts(*table))

    def _go(self, target: Target) -> None:
        async def try_it(front_end: FrontEnd) -> None:
            request = replace(self._request, target=target)
            if session := await get_a_seat(front_end, request, is_typed=True):
                self.finish(session)

        self.remark = Text("")
        self.cover_with(try_it)

    def _set_watch(self, watch: bool) -> None:
        self._request = replace(self._request, watch=watch)


async def join_a_table(front_end: FrontEnd) -> None:
    if await has_name(front_end):
        await join_and_sit(front_end, JoinRequest())


async def join_and_sit(front_end: FrontEnd, request: JoinRequest) -> None:
    """Raises `TableError` or `Failure`, unless the table is chosen from a list that can say why."""
    if request.target != Target():
        session = await get_a_seat(front_end, request)
    elif front_end.redraws:
        session = await front_end.show(TablesForm(front_end, request))
    else:
        session = await get_a_seat(front_end, replace(request, target=await _only_table(front_end)))
    if session:
        await sit_at(front_end, session)


async def visit_the_table(front_end: FrontEnd, send: Send, home: Flow) -> None:
    """For a guest, who can come to no other. One who cannot be asked waits for the next game."""

    async def send_or_wait(request: JoinRequest) -> Session:
        try:
            return await send(request)
        except NoSeat:
            if front_end.can_ask:
                raise
            return await send(replace(request, next_game=True))

    if session := await get_a_seat(front_end, JoinRequest(), send=send_or_wait, home=home):
        await sit_at(front_end, session, home=home)


async def get_a_seat(
    front_end: FrontEnd,
    request: JoinRequest,
    *,
    send: Send | None = None,
    home: Flow | None = None,
    is_typed: bool = False,
) -> Session | None:
    """None if the player stops waiting. Raises what they cannot mend, or do not want to.

    `is_typed` says that any code was typed here, so that a wrong one is asked for again.
    """
    while True:
        joining = send(request) if send else request.send(front_end.profile)
        try:
            session = await wait_for(front_end, _("Looking for the table..."), joining)
            if session and request.is_undecided and not session.status.wants_next:
                return session if await choose_how_to_stay(front_end, session, home) else None
            return session
        except NoSeat:
            if request.is_undecided or not front_end.can_ask:
                raise
            request = replace(request, is_undecided=True)
        except SeveralTables as error:
            target = await _which_table(front_end, error.tables, request.target.code, error)
            request = replace(request, target=target)
        except TableError as error:
            is_wrong = error.problem is Problem.WRONG_CODE and is_typed
            if not ((error.problem is Problem.NEEDS_CODE or is_wrong) and front_end.can_ask):
                raise
            request, is_typed = (
                _unless_given_up(await _with_code(front_end, request, error), error),
                True,
            )


def _unless_given_up(request: JoinRequest | None, error: TableError) -> JoinRequest:
    if request is None:
        raise error
    return request


async def _with_code(
    front_end: FrontEnd, request: JoinRequest, error: TableError
) -> JoinRequest | None:
    def read(text: str) -> Target:
        if (typed := read_target([text])) == Target():
            raise WrongUsage(_("Type the nine digits on the host's screen."))
        return typed if typed.host else replace(request.target, code=typed.code)

    is_wrong = error.problem is Problem.WRONG_CODE
    about = tell_problem(error) if is_wrong else _("Type the nine digits on the host's screen.")
    target = await answer_to(front_end, _("Join a table"), about, _("Code:"), read)
    return replace(request, target=target) if target else None


async def _only_table(front_end: FrontEnd) -> Target:
    """After one search, for a front end that cannot keep a list up to date."""
    tables: dict[Address, Beacon | None] = dict(await find_tables())
    if not tables:
        raise TableError(Problem.NOT_FOUND)
    several = Failure(_("There are several tables: give the code or the address of one."))
    return await _which_table(front_end, tables, None, several)


async def _which_table(
    front_end: FrontEnd,
    tables: Mapping[Address, Beacon | None],
    code: str | None,
    otherwise: TableError | Failure,
) -> Target:
    options = {
        table_line(at, beacon): Target(code, at.ip, at.port) for at, beacon in tables.items()
    }
    if len(options) > 1 and front_end.can_ask:
        about = front_end.profile.tell_failure(otherwise) if code else ""
        if target := await one_of(front_end, _("Which table?"), about, options):
            return target
        raise otherwise
    for number, line in enumerate(options, 1):
        front_end.tell(Text(f"{number}. {line}"))
    if len(options) > 1:
        raise otherwise
    return next(iter(options.values()))
