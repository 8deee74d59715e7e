"""Joining: a live list of the tables on the network, and the code if one is needed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from cli.i18n import N_, _
from cli.parsing.join_line import Target, read_target
from cli.screen.console import Console
from cli.screen.dialogs import ListDialog
from cli.screen.form import Form, Row, switch
from cli.screen.scene import Action, Prompt
from cli.screen.scenes.latecomer import choose_offer
from cli.screen.scenes.settings import name_row
from cli.screen.scenes.table import sit_at
from cli.screen.scenes.waiting import wait_for
from cli.seat.joining import JoinRequest
from cli.words.listings import table_facts, table_line
from cli.words.problems import tell_problem
from cli.words.text import Text
from iota_net.errors import Problem, TableError
from iota_net.table.events import Found
from iota_net.table.finding.destination import NoSeat, SeveralTables
from iota_net.transport.discovery import find_tables

_CAN_BE_ASKED = (Problem.NEEDS_CODE, Problem.SEVERAL_TABLES)


class TablesForm(Form):
    """Finishes with a `JoinRequest`."""

    heading = N_("Join a table")

    def __init__(self, console: Console, request: JoinRequest) -> None:
        super().__init__(console)
        self._request = request
        self._tables: list[Found] = []
        self._about = _("Looking for tables...")

    def rows(self) -> Sequence[Row]:
        watching = _("Follow the game without a seat.")
        return [
            *map(self._row, self._tables),
            Row(_("Type a code or an address"), self._about, partial(self._ask_for, Target())),
            switch(_("Only watch"), watching, self._request.watch, self._set_watch),
            name_row(self),
        ]

    def actions(self) -> Sequence[Action]:
        typing = (Action((d,), "", partial(self._ask_for, Target(), d)) for d in "0123456789")
        return [*typing, *super().actions()]

    def open_field(self, pasted: str) -> None:
        super().open_field(pasted)
        if not self.row.is_field:
            self._ask_for(Target())

    async def keep_looking(self) -> None:
        while True:
            try:
                self._tables = await find_tables()
                problem = None if self._tables else TableError(Problem.NOT_FOUND)
            except TableError as error:
                if error.problem is not Problem.NO_PERMISSION:
                    self.console.finish(self, error)
                    return
                problem = error
            self._about = tell_problem(problem) if problem else _("The host's screen shows both.")
            self.console.refresh()

    def explain(self, error: TableError, target: Target) -> None:
        self.remark = Text(tell_problem(error, in_menu=True), "fault")
        if isinstance(error, SeveralTables):
            items = {
                table_line(at, beacon): partial(self._go, Target(target.code, at.ip, at.port))
                for at, beacon in error.tables.items()
            }
            ListDialog(self, _("Which table?"), items, [self.remark])
        elif error.problem in (Problem.NEEDS_CODE, Problem.WRONG_CODE):
            self._ask_for(target)

    def _ask_for(self, known: Target, begun: str = "") -> None:
        def accept(text: str) -> bool:
            if (typed := read_target([text])) != Target():
                self._set_watch(self._request.watch or "--watch" in text)
                self._go(typed if typed.host else replace(known, code=typed.code))
            return True

        self.console.ask(Prompt(_("Code:") if known.host else _("Code or address:"), accept, begun))

    def _row(self, table: Found) -> Row:
        pick = partial(self._pick, table)
        return Row(table.beacon.host, _("Join this table."), pick, table_facts(*table))

    def _pick(self, table: Found) -> None:
        target = Target(None, table.address.ip, table.address.port)
        if table.beacon.needs_code:
            self.remark = Text(_("Type the nine digits on the host's screen."))
            self._ask_for(target)
        else:
            self._go(target)

    def _go(self, target: Target) -> None:
        self.console.finish(self, replace(self._request, target=target))

    def _set_watch(self, watch: bool) -> None:
        self._request = replace(self._request, watch=watch)


async def join_and_sit(console: Console, request: JoinRequest) -> None:
    """A target from the command line fails as a command does. One from the list returns to it."""
    form, is_given = TablesForm(console, request), request.target != Target()
    while True:
        if request.target != Target():
            try:
                joining = request.send(console.context)
                session = await wait_for(console, _("Looking for the table..."), joining)
            except NoSeat as error:
                if offer := await choose_offer(console, request, error):
                    request = offer
                    continue
                if is_given:
                    raise
            except TableError as error:
                if is_given and error.problem not in _CAN_BE_ASKED:
                    raise
                form.explain(error, request.target)
            else:
                if session:
                    await sit_at(console, session)
                return
        looking, is_given = console.spawn(form.keep_looking()), False
        try:
            answer = await console.show(form)
        finally:
            looking.cancel()
        if isinstance(answer, TableError):
            raise answer
        if answer is None:
            return
        request = answer
