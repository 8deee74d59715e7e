"""Joining: a live list of the tables on the network, and the code if one is needed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from cli.failure import WrongUsage
from cli.i18n import N_, _
from cli.screen.console import Console
from cli.screen.scene import Prompt
from cli.screen.scenes.settings import name_row
from cli.screen.scenes.table import sit_at
from cli.screen.scenes.waiting import wait_for
from cli.screen.widgets.canvas import Text
from cli.screen.widgets.form import Form, Row, switch
from cli.typed.join_line import Connect, Target, read_target
from cli.words.listings import table_facts
from cli.words.problems import tell_problem
from iota_net.errors import Problem, TableError
from iota_net.transport.discovery import FoundTable, find_tables


class TablesForm(Form):
    """Finishes with a `Target`."""

    heading = N_("Join a table")

    def __init__(self, console: Console, watch: bool) -> None:
        super().__init__(console)
        self.watch = watch
        self._tables: list[FoundTable] | None = None

    def rows(self) -> Sequence[Row]:
        if self._tables is None:
            about = _("Looking for tables...")
        elif self._tables:
            about = _("The host's screen shows both.")
        else:
            about = tell_problem(TableError(Problem.NOT_FOUND))
        watching = _("Follow the game without a seat.")
        return [
            *map(self._row, self._tables or ()),
            Row(_("Type a code or an address"), about, lambda: self.ask_for(Target())),
            switch(_("Only watch"), watching, self.watch, self._set_watch),
            name_row(self),
        ]

    async def keep_looking(self) -> None:
        while True:
            self._tables = await find_tables()
            self.console.refresh()

    def ask_for(self, known: Target) -> None:
        def accept(text: str) -> bool:
            try:
                typed = read_target([text])
            except WrongUsage as error:
                self.remark = Text(str(error), "fault")
                return False
            if typed != Target():
                self.console.finish(self, typed if typed.host else replace(known, code=typed.code))
            return True

        self.console.ask(Prompt(_("Code:") if known.host else _("Code or address:"), accept))

    def _row(self, table: FoundTable) -> Row:
        pick = partial(self._pick, table)
        return Row(table.beacon.host, _("Join this table."), pick, table_facts(table))

    def _pick(self, table: FoundTable) -> None:
        target = Target(None, table.address.ip, table.address.port)
        if table.beacon.needs_code:
            self.remark = Text(_("Type the nine digits on the host's screen."))
            self.ask_for(target)
        else:
            self.console.finish(self, target)

    def _set_watch(self, watch: bool) -> None:
        self.watch = watch


async def join_and_sit(
    console: Console, target: Target, connect: Connect, *, watch: bool = False
) -> None:
    """A target from the command line fails as a command does. One from the list returns to it."""
    form, is_given = TablesForm(console, watch), target != Target()
    while True:
        if target != Target():
            try:
                joining = connect(target, form.watch)
                session = await wait_for(console, _("Looking for the table..."), joining)
            except TableError as error:
                if is_given and error.problem is not Problem.NEEDS_CODE:
                    raise
                form.remark = Text(tell_problem(error), "fault")
                if error.problem in (Problem.NEEDS_CODE, Problem.WRONG_CODE):
                    form.ask_for(target)
            else:
                if session:
                    await sit_at(console, session)
                return
        looking, is_given = console.spawn(form.keep_looking()), False
        try:
            target = await console.show(form)
        finally:
            looking.cancel()
        if target is None:
            return
